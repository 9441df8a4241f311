"""Any bytes give a match or a `FileError`. `python -m tests.formats.fuzzing` tries far more."""

import pytest

from tavla.formats import MAX_FILE_BYTES, FileError, read_match
from tests.formats.fuzzing import SAMPLES, crashes
from tests.formats.samples import MAT, xg_file, xg_header

HEAD = "0 point match\nGame 1\n"


@pytest.mark.parametrize("kind", SAMPLES)
def test_damaged_files_never_crash_a_reader_or_a_writer(kind):
    assert crashes(kind, count=250, seed=0) == []


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: MAT.encode().ljust(MAX_FILE_BYTES + 1), "20 MB"),
        (lambda: xg_file([xg_header(), bytes(MAX_FILE_BYTES)]), "20 MB"),
        (lambda: xg_file([xg_header(), bytes(MAX_FILE_BYTES)], indexed=False), "20 MB"),
        (lambda: (HEAD + "Game 2\n" * 2000).encode(), "2,000 games"),
        (lambda: b"(;GM[6])" * 2001, "2,000 games"),
        (lambda: MAT.replace("Bob", "B" * 101).encode(), "100 characters"),
        (lambda: b"(;GM[6]" + b"(" * 300_000, "300,000 lines"),
        (lambda: (HEAD + "1) 21:    21:\n" * 260).encode(), "500 illegal plays"),
    ],
)
def test_a_file_past_a_limit_is_told_which(make, limit):
    with pytest.raises(FileError, match=f"over the limit of {limit}"):
        read_match(make())


def test_a_file_at_the_limits_is_read():
    text = (HEAD + "Game 2\n" * 1998 + f"Game 3\n{'A' * 100} : 0   B : 0\n").encode()
    assert len(read_match(text.ljust(MAX_FILE_BYTES)).match.games) == 2000
