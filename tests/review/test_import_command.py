import json

from tavla.formats import read_match, write_match
from tests.formats.test_commands import tavla
from tests.review.samples import MATCH
from tests.web.players import succeeded


def test_a_folder_is_imported_past_duplicates_and_bad_files(tmp_path):
    folder = tmp_path / "matches"
    (folder / "older").mkdir(parents=True)
    files = {
        "a.mat": MATCH,
        "b.mat": MATCH[: MATCH.index("6/2") + 2],
        "c.sgf": write_match(read_match(MATCH.encode()), "sgf"),
        "notes.md": "Not a match, and it does not claim to be one.",
        "older/no ending": MATCH.replace("Bob", "Cem"),
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    (folder / "older" / "loop").symlink_to(folder)

    result = tavla("import", tmp_path / "missing", folder, "--data", tmp_path / "data", "--json")
    missing, first, cut_off, again, other = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert "No such file" in missing["error"]
    assert "line 8" in cut_off["error"]
    assert (first["duplicate"], other["duplicate"]) == (False, False)
    assert again == {"file": str(folder / "c.sgf"), "id": first["id"], "duplicate": True}


def test_a_running_server_sees_what_is_imported(browser, tmp_path):
    file = tmp_path / "match.mat"
    file.write_text(MATCH, "utf-8")
    result = tavla("import", file, file, "--data", tmp_path)
    assert result.exit_code == 0
    assert result.stdout.endswith("1 imported, 1 already in the library.\n")
    (match,) = succeeded(browser.get("/api/library"))["matches"]
    assert (match["names"], match["score"]) == (["Ann", "Bob"], [5, 0])
