"""What the worker runs: Pyodide, the packages, and Tavla itself."""

import io
import json
import subprocess
import sys
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from babel.messages.mofile import write_mo

from tavla.pocket.build.bytecode import compiled
from tavla.pocket.build.engine import engine_files
from tavla.pocket.build.files import (
    PACKAGE,
    PYODIDE,
    Files,
    digest,
    packed,
    read_folder,
    read_zip,
    within,
    zipped,
)
from tavla.web.i18n import LANGUAGES, read_catalogue

WHEELS = Path(__file__).with_name("wheels.txt")

_NETS = "engine/data"
_NOT_ON_A_DEVICE = ("cli/", "external/", "pocket/build/", "rl/", "training/", "web/")
_UNUSED_IN_THE_STANDARD_LIBRARY = {
    *("_pydatetime", "_pyio", "_pyrepl", "argparse", "bdb", "cProfile", "cmd", "compileall"),
    *("configparser", "doctest", "filecmp", "fileinput", "ftplib", "http", "imaplib", "mailbox"),
    *("modulefinder", "multiprocessing", "netrc", "optparse", "pdb", "pickletools", "plistlib"),
    *("poplib", "profile", "pstats", "pyclbr", "pydoc", "smtplib", "socketserver", "symtable"),
    *("tabnanny", "tarfile", "timeit", "tomllib", "trace", "unittest", "wave", "wsgiref", "xml"),
    *("xmlrpc", "zipapp", "logging/config", "logging/handlers", "urllib/request"),
}


def packages(cache: Path) -> Files:
    """Everything for site-packages but Tavla's own source."""
    folder = cache / f"wheels-{digest({'pins': WHEELS.read_bytes()})}"
    if not (folder / "whole").exists():
        options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary", ":all:"]
        # PyYAML has no pure wheel, but that of any platform works without its compiled part.
        options += ["--platform", "win_amd64", "--python-version", "3.11"]
        command = [sys.executable, "-m", "pip", "download", *options, "--require-hashes"]
        subprocess.run([*command, "--requirement", WHEELS, "--dest", folder], check=True)
        (folder / "whole").touch()
    files = engine_files(cache)
    for wheel in folder.glob("*.whl"):
        files |= {name: data for name, data in read_zip(wheel).items() if not name.endswith(".pyd")}
    return files


def later_nets() -> Files:
    """Those of the other games, which come when first needed."""
    nets = (PACKAGE / _NETS).glob("*.npz")
    return {net.name: net.read_bytes() for net in nets if net.stem != "backgammon"}


def python_files(others: Files, cache: Path) -> Files:
    imported = {name: others[name] for name in others if ".dist-info/" not in name}
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    parts = {
        "lock.json": json.dumps(lock).encode(),
        # Some hosts do not know that .mjs is a script.
        "pyodide.js": (PYODIDE / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": zipped(compiled(_standard_library(), cache, optimize=2)),
        # Not .gz, which some hosts would unpack on the way.
        "packages.pack": packed(compiled(imported, cache, optimize=2)),
        "tavla.pack": packed(compiled(_tavla(), cache, optimize=0)),
    }
    sizes = {name: len(parts[name]) for name in parts if not name.endswith(".js")}
    return parts | {"sizes.json": json.dumps(sizes).encode()}


def _tavla() -> Files:
    files = read_folder(PACKAGE)
    left_out = (*_NOT_ON_A_DEVICE, *within(_NETS, later_nets()))
    own = {name: files[name] for name in files if not name.startswith(left_out)}
    own |= {f"pocket/{language}.mo": _catalogue(language) for language in LANGUAGES}
    about = f"Name: tavla\nVersion: {version('tavla')}\n".encode()
    return within("tavla", own) | {"tavla-0.dist-info/METADATA": about}


def _catalogue(language: str) -> bytes:
    catalogue = read_catalogue(language)
    catalogue.creation_date = catalogue.revision_date = datetime.min  # English has no file.
    write_mo(compiled := io.BytesIO(), catalogue)
    return compiled.getvalue()


def _standard_library() -> Files:
    return {
        name: content
        for name, content in read_zip(PYODIDE / "python_stdlib.zip").items()
        if not {name.partition("/")[0], name.removesuffix(".py")} & _UNUSED_IN_THE_STANDARD_LIBRARY
    }
