"""The build hands files around in memory, by their path."""

import gzip
import hashlib
import io
import tarfile
import zipfile
from pathlib import Path

Files = dict[str, bytes]

PACKAGE = Path(__file__).parents[2]
PYODIDE = PACKAGE.parents[1] / "node_modules/pyodide"


def read_folder(folder: Path) -> Files:
    found = sorted(path for path in folder.rglob("*") if path.is_file())
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in found
        if "__pycache__" not in path.parts and not path.name.endswith(".d.ts")
    }


def read_zip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def within(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def digest(files: Files) -> str:
    whole = hashlib.sha256()
    for name, content in sorted(files.items()):
        whole.update(name.encode() + hashlib.sha256(content).digest())
    return whole.hexdigest()[:10]


# Neither archive holds a date: the same sources give the same site, and so no needless update.
def zipped(files: Files) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def packed(files: Files) -> bytes:
    """A gzipped tar, which a browser unpacks much faster than Python would a zip."""
    with tarfile.open(None, "w", buffer := io.BytesIO(), format=tarfile.USTAR_FORMAT) as archive:
        for name, content in sorted(files.items()):
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return gzip.compress(buffer.getvalue(), mtime=0)
