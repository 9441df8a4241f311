"""What the engine needs in a browser besides its own Python: NumPy, and the kernels compiled."""

import hashlib
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

from tavla.engine.cache_folder import replacing
from tavla.engine.kernels.sources import sources_hash

_HERE = Path(__file__).parent
_TOOLS = "engine.py", "lane_bits.py", "linker.txt", "retarget.py", "sample.py"
_PYODIDE = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]

# What `import numpy` and `numpy.random` load, and the licences.
_NUMPY_KEPT = re.compile(
    r"numpy/((_core|_typing|_utils|lib|linalg|matrixlib|random)/)?[^/]+\.(py|so)|.*/licenses/.*"
)
_NUMPY_LEFT_OUT = re.compile(r"_tests\.|/_simd\.|lapack_lite\.|conftest|recfunctions")


def engine_files(cache: Path) -> dict[str, bytes]:
    """By their paths in site-packages. Downloads and compiled kernels are kept in `cache`."""
    with zipfile.ZipFile(_wheel("numpy.txt", cache, *_PYODIDE)) as wheel:
        names = filter(_NUMPY_KEPT.fullmatch, wheel.namelist())
        files = {name: wheel.read(name) for name in names if not _NUMPY_LEFT_OUT.search(name)}
    with zipfile.ZipFile(_kernels(cache)) as kernels:
        files |= {f"tavla/engine/kernels/{name}": kernels.read(name) for name in kernels.namelist()}
    return files


def _wheel(pins: str, cache: Path, *platform: str) -> Path:
    """The one wheel that a file of pins names. Pip checks its hash."""
    folder = cache / f"wheel-{hashlib.sha256((_HERE / pins).read_bytes()).hexdigest()[:16]}"
    if not any(folder.glob("*.whl")):
        download = "-m pip download --quiet --disable-pip-version-check --require-hashes --no-deps"
        where = ["--only-binary=:all:", *platform, "-r", str(_HERE / pins), "-d", str(folder)]
        subprocess.run([sys.executable, *download.split(), *where], check=True)
    return next(folder.glob("*.whl"))


def _kernels(cache: Path) -> Path:
    """An archive of the module and its list of entries."""
    archive = cache / f"kernels-{_kernels_key()}.zip"
    if archive.exists():
        return archive
    print("Compiling the engine for WebAssembly, which takes a minute or two", file=sys.stderr)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        # Numba must write portable, unoptimised code, and a kernel from its cache has none to show.
        settings = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "TAVLA_CACHE": temporary}
        retarget = [sys.executable, "-m", "tavla.pocket.build.retarget", temporary]
        subprocess.run(retarget, env=os.environ | settings, check=True)
        link = "wasm-ld -shared --experimental-pic --import-memory --export-dynamic --strip-debug"
        files = "compiled.o -o compiled.wasm"
        subprocess.run([_linker(cache, folder), *f"{link} {files}".split()], cwd=folder, check=True)
        with replacing(archive) as file, zipfile.ZipFile(file, "w") as packed:
            for name in ("compiled.wasm", "compiled.json"):
                packed.write(folder / name, name)
    return archive


def _kernels_key() -> str:
    """A hash of the kernels, of their callers (which choose their types), and of these tools."""
    engine = _HERE.parents[1] / "engine"
    kernels = [f"tavla.engine.kernels.{path.stem}" for path in engine.glob("kernels/*.py")]
    tools = [_HERE / name for name in _TOOLS]
    others = b"".join(path.read_bytes() for path in [*sorted(engine.glob("*.py")), *tools])
    key = f"{sources_hash(*kernels)} {version('numba')}".encode() + others
    return hashlib.sha256(key).hexdigest()[:16]


def _linker(cache: Path, folder: Path) -> Path:
    """Zig's program alone, without the 19,000 files of its libraries."""
    with zipfile.ZipFile(_wheel("linker.txt", cache)) as wheel:
        program = Path(wheel.extract(f"ziglang/zig{'.exe' if os.name == 'nt' else ''}", folder))
    program.chmod(0o755)
    return program
