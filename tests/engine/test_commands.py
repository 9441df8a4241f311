import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from tavla.cli import build_app
from tavla.engine import rollout

START = "4HPwATDgc/ABMA"


def tavla(*arguments):
    return CliRunner().invoke(build_app(), arguments)


def test_hint_ranks_plays_as_json():
    plays = json.loads(tavla("hint", START, "--dice", "31", "--json").stdout)["plays"]
    assert (plays[0]["play"], plays[0]["result"]) == ("8/5 6/5", "sGfwATDgc/ABMA")
    assert len(plays) == 16


def test_hint_takes_dice_and_score_from_the_id():
    after_crawford = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:4:6:0:7:10"
    cube = json.loads(tavla("hint", after_crawford, "--json").stdout)["cube"]
    assert (cube["double"], cube["take"], cube["double_pass"]) == (True, True, 1)
    assert "1. 8/5 6/5" in tavla("hint", after_crawford.replace(":00:", ":31:")).stdout


def test_one_bad_id_does_not_stop_the_others():
    done = tavla("hint", "nonsense", START, "--json")
    bad, good = map(json.loads, done.stdout.splitlines())
    assert (done.exit_code, "nonsense" in bad["error"], good["cube"]["double"]) == (1, True, False)


def test_rollout_of_named_plays():
    options = "--dice", "31", "--play", "24/20", "--games", "4", "--truncate", "2", "--json"
    answer = json.loads(tavla("rollout", START, *options).stdout)
    assert (answer["games"], [each["play"] for each in answer["plays"]]) == (4, ["24/20"])
    assert answer["plays"][0]["error"] > 0


def test_ctrl_c_prints_the_rollout_so_far(monkeypatch):
    def interrupted(*question, roll_out=rollout.roll_out_cube):
        yield next(roll_out(*question))
        raise KeyboardInterrupt

    monkeypatch.setattr(rollout, "roll_out_cube", interrupted)
    done = tavla("rollout", START, "--truncate", "1", "--threads", "1")
    assert done.exit_code == 0
    assert "144 games each" in done.stdout
    assert "No double, take." in done.stdout


@pytest.mark.parametrize("statement", ["import tavla", "import tavla.cli; tavla.cli.build_app()"])
def test_heavy_libraries_load_only_when_needed(statement):
    check = "import sys; print(*{'numba', 'numpy', 'fastapi'} & set(sys.modules))"
    loaded = subprocess.check_output([sys.executable, "-c", f"{statement}; {check}"], text=True)
    assert loaded.split() == []
