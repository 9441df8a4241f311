import json

import pytest

from tavla.formats import Record, parse_id, write_match
from tests.formats.test_commands import tavla
from tests.rules.boards import board, set_up


@pytest.fixture
def file(tmp_path):
    match = set_up("4:1 1:1", "1:1", cube=2, cube_owner=1).roll((4, 1)).play("4/3/off")
    path = tmp_path / "match.json"
    path.write_text(write_match(Record(match, ("Ann {0}", "Bob")), "json"))
    return path


@pytest.mark.parametrize("threads", [1, 2])
def test_json_has_a_line_for_each_file(file, threads):
    result = tavla("analyze", file, file.parent / "none", file, "--json", "--threads", threads)
    first, missing, last = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first, set(missing)) == (1, last, {"file", "error"})
    ann, bob = first["players"]
    figures = [ann[key] for key in ("pr", "checker_pr", "cube_pr", "equity_lost", "luck")]
    assert figures == pytest.approx([1000, 1000, 0, 2, 14 / 36], abs=1e-3)
    assert (ann["name"], bob["name"], bob["mistakes"]) == ("Ann {0}", "Bob", [])
    assert parse_id(ann["mistakes"][0]["id"]).position == board("4:1 1:1", "1:1")


def test_text_names_the_worst_mistakes(file):
    result = tavla("analyze", file, "--level", "0-ply")
    assert result.exit_code == 0
    assert "Ann {0}: PR 1000.0, newcomer" in result.stdout
    assert "-2.000 in game 1 with 41: 4/off; best is 4/off 1/off" in result.stdout
    assert "Bob: no decisions to rate" in result.stdout
