import json

import pytest
from typer.testing import CliRunner

from tavla import Match, Rules, TavlaError
from tavla.cli import build_app
from tavla.formats import Record, read_match, write_match
from tests.formats.samples import MAT, story


def tavla(*arguments):
    return CliRunner().invoke(build_app(), [*map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def mat(tmp_path):
    path = tmp_path / "match.mat"
    path.write_text(MAT, "utf-8")
    return path


def test_show_goes_on_past_bad_files(mat, tmp_path):
    (tmp_path / "bad.mat").write_text("hello")
    result = tavla("show", tmp_path / "bad.mat", tmp_path / "none", tmp_path, mat, "--json")
    *bad, good = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert [set(line) for line in bad] == [{"file", "error"}] * 3
    facts = {"length": 3, "players": ["Zoë", "Bob"], "games": 2, "score": [1, 3], "rolls": 6}
    assert good == good | facts | {"file": str(mat)}


def test_show_names_a_file_as_it_was_given(mat, monkeypatch):
    monkeypatch.chdir(mat.parent)
    assert json.loads(tavla("show", "./match.mat", "--json").stdout)["file"] == "./match.mat"


def test_show_as_text(mat):
    result = tavla("show", mat)
    assert result.exit_code == 0
    assert "Zoë 1-3 Bob" in result.stdout
    assert "Game 2 at 1-0: Bob wins 4 points (resigned)" in result.stdout


def test_a_name_sends_no_commands_to_the_terminal(mat):
    mat.write_text(write_match(Record(Match(), ("\x1b]0;x\x07", "Bob")), "json"))
    assert "?]0;x? 0-0 Bob" in tavla("show", mat).stdout


@pytest.mark.parametrize("name", ["out.sgf", "out.JSON", "out.txt"])
def test_convert(mat, name):
    assert tavla("convert", mat, mat.with_name(name)).exit_code == 0
    assert story(read_match(mat.with_name(name)).match) == story(read_match(mat).match)


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("match.mat", "cannot hold the all-or-nothing double"),
        ("out.xg", "Tavla writes .mat"),
        ("turkish.json", "the same file"),
        ("no/folder.json", "Cannot write"),
    ],
)
def test_a_refused_conversion_touches_no_file(mat, target, cause):
    source = mat.with_name("turkish.json")
    source.write_text(write_match(Match(Rules("turkish")).roll((2, 1)), "json"))
    before = {path: path.read_bytes() for path in mat.parent.iterdir()}
    with pytest.raises(TavlaError, match=cause):
        tavla("convert", source, mat.parent / target)
    assert {path: path.read_bytes() for path in mat.parent.iterdir()} == before
