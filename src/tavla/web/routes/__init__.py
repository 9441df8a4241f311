"""Routes, one module a topic. The application finds each module, and takes from it:

router   its `APIRouter`
UPLOADS  optional: {path: bytes}, for a path that takes more than the usual 64 KB
"""
