"""The two decorators that compile kernels."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

from tavla.engine.cache_folder import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba compiles a function anew for each integer type and each literal constant that it is passed.
# These two hand it the one common type.
int64 = cast(Callable[[Any], int], np.int64)
boolean = cast(Callable[[Any], bool], np.bool_)

# Without the runtime (`_nrt`) a kernel cannot allocate, and does not count references either.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def _sources_hash() -> str:
    """Numba notices a change only in a kernel's own file, so the cache is keyed on them all."""
    here = Path(__file__).parent
    sources = [here.parent / "layout.py", *sorted(here.glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]


_CACHE = str(cache_folder() / "kernels" / _sources_hash())


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code on disk."""
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = theirs


def inner(function: Function) -> Function:
    """Compile a function that only other kernels call."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))
