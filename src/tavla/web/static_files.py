"""Scripts and styles, under an address that changes with them, so that browsers can keep them."""

import hashlib
import mimetypes
from functools import cache
from pathlib import Path, PurePath

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

FOLDER = Path(__file__).with_name("static")

# Windows' registry often calls scripts plain text, and browsers then refuse them as modules.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("application/manifest+json", ".webmanifest")


@cache
def stamp() -> str:
    """The folder that pages name after `/static/`. It is worked out once, when first needed."""
    files = sorted(path for path in FOLDER.rglob("*") if path.is_file())
    return "v-" + hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]


class StampedFiles(StaticFiles):
    """Under an older stamp, or none, today's file is served but must be asked for again."""

    def __init__(self) -> None:
        super().__init__(directory=FOLDER)

    async def get_response(self, path: str, scope: Scope) -> Response:
        first, *rest = PurePath(path).parts or [""]
        file = str(PurePath(*rest)) if first.startswith("v-") else path
        response = await super().get_response(file, scope)
        if first == stamp():
            response.headers["cache-control"] = "max-age=31536000, immutable"
        return response
