import csv

import pytest

from tavla.formats import read_match, write_match
from tests.formats.samples import REAL_FILES, story

TABLE = REAL_FILES / "expected.tsv"

pytestmark = pytest.mark.skipif(not TABLE.exists(), reason="no real match files are here")


def test_each_file_reads_as_expected_and_converts():
    lines = TABLE.read_text("utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        record = read_match(REAL_FILES / row["file"])
        match = record.match
        found = match.rules.length, len(match.games), "{}-{}".format(*match.score), record.rolls
        expected = [row[key] for key in ("length", "games", "score", "rolls", "left", "right")]
        assert [*map(str, found), *record.players] == expected, row["file"]
        assert record.illegal_plays == ("an illegal play" in row["oddities"]), row["file"]
        kind = "sgf" if row["file"].endswith((".mat", ".txt")) else "mat"
        assert story(read_match(write_match(record, kind).encode()).match) == story(match)


def test_one_match_in_four_formats():
    names = "xg-01.mat", "xg-02.txt", "gnubg-03.sgf", "xg-01.xg"
    first, *others = (story(read_match(REAL_FILES / name).match) for name in names)
    assert others == [first] * 3
