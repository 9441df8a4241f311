"""The application: every module of `routes/`, behind the gate."""

import pkgutil
from importlib import import_module, metadata
from pathlib import Path

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from tavla.club.club import Club
from tavla.club.steward import Computer
from tavla.club.table import ScriptedThrow
from tavla.store.database import Database
from tavla.web import errors, routes
from tavla.web.gate import Gate
from tavla.web.identity import Identities
from tavla.web.site import Site
from tavla.web.static_files import StampedFiles


def create_app(
    data_dir: Path,
    shared: bool = False,
    public_url: str | None = None,
    throw: ScriptedThrow | None = None,
    computer: Computer | None = None,
) -> FastAPI:
    """`throw` and `computer` stand in for the dice and the engine, for tests to script."""
    club = Club(Database(data_dir), throw, computer)
    app = FastAPI(
        title="Tavla",
        summary="Backgammon matches, hints and evaluations.",
        version=metadata.version("tavla"),
        lifespan=lambda _: club.open(),
        docs_url=None,  # FastAPI's own pages load their scripts from another host.
        redoc_url=None,
        responses=errors.RESPONSES,
    )
    app.state.club = club
    app.state.site = site = Site(shared, public_url)
    app.state.identities = identities = Identities(club.database.secret("cookies"), shared)

    uploads: dict[str, int] = {}
    # Routes are tried in order, and nearly every request is for a match.
    for found in sorted(pkgutil.iter_modules(routes.__path__), key=lambda m: m.name != "matches"):
        module = import_module(f"{routes.__name__}.{found.name}")
        app.include_router(module.router)
        uploads |= getattr(module, "UPLOADS", {})
    app.mount("/static", StampedFiles())

    errors.handle_errors(app)
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=4)
    app.add_middleware(Gate, site=site, identities=identities, uploads=uploads)
    return app
