"""One module per command, each with a function named `command`.

Every module is loaded at each start, so slow imports (Numba, FastAPI) belong inside the function.
"""
