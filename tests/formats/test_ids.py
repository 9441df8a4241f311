import pytest

from tavla.formats import gnubg_id, parse_id, xgid
from tavla.rules import IllegalError, Stakes, UnreadableError

START = "-b----E-C---eE---c-e----B-"

# GNU Backgammon gives these IDs for these XGIDs.
PAIRS = [
    (f"{START}:0:0:1:00:0:0:0:0:10", "4HPwATDgc/ABMA:cAkAAAAAAAAE"),
    (f"{START}:0:0:1:31:0:0:0:7:10", "4HPwATDgc/ABMA:cInlAAAAAAAE"),
    ("-b----E-C--AeD---bAdb---A-:0:0:1:52:0:0:1:0:10", "sGfwATDgc+RBIA:cIkKAAAAAAAA"),
    ("---BBBBAAA---Ac-bbccbAA-A-:1:1:-1:63:4:3:0:5:10", "bFuFACWwu80BAA:EQGvADAAIAAE"),
    ("----abF-B--BbB-Bacbd----A-:0:0:1:41:6:2:1:7:10", "4O3CgAXgZ8wMIA:8AnmACAAMAAE"),
    ("aa-BBBCB---AbB---bbbbb-a-A:1:1:1:D:2:4:0:9:10", "sm2DAVBsuyEDQA:UREgAUAAEAAE"),
]


@pytest.mark.parametrize(("extreme", "gnu"), PAIRS)
def test_each_kind_of_id_converts_to_the_other(extreme, gnu):
    assert gnubg_id(parse_id(extreme).match) == gnu
    assert xgid(parse_id(gnu).match) == f"XGID={extreme}"


def test_stakes_are_seen_by_the_side_on_roll():
    where = parse_id(PAIRS[3][0])
    assert (where.dice, where.stakes) == ((6, 3), Stakes(2, "opponent", (2, 1)))
    assert parse_id(PAIRS[4][1]).stakes.crawford
    assert parse_id(PAIRS[5][1]).doubled


def test_a_position_id_alone_means_money_play():
    where = parse_id("4HPwATDgc/ABMA")
    assert (where.dice, where.stakes) == (None, Stakes())


def test_waiting_checkers_mean_acey_deucey():
    assert parse_id("AAAAAAAAAAAAAA~15~15").match.rules.variant.name == "acey-deucey"


@pytest.mark.parametrize(
    "text",
    [
        f"Look:\nXGID={PAIRS[1][0]}\n\nX:Player 1   O:Player 2\n 1. 8/5 6/5  eq:+0,166",
        "GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n        Match ID   : cInlAAAAAAAE\n +13-14",
        "Congratulation! GNUbg ID: 4HPwATDgc/ABMA:cInlAAAAAAAE.",
        "Position ID: 4HPwATDgc/ABMA Match ID: cInlAAAAAAAE",
        "4HPwATDgc/ABMA cInlAAAAAAAE",
        "cInlAAAAAAAE:4HPwATDgc/ABMA",
    ],
)
def test_an_id_is_found_in_the_text_around_it(text):
    assert gnubg_id(parse_id(text).match) == PAIRS[1][1]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("hello", UnreadableError),
        (f"XGID={START}:0:0:1:31", UnreadableError),
        (f"{START}:0:0:1:71:0:0:0:7:10", UnreadableError),
        ("4HPwATDgc/ABMA:cInl", UnreadableError),
        ("4HPwATDgc/ABMA:////////////", UnreadableError),
        (f"{START.replace('C', 'D')}:0:0:1:00:0:0:0:0:10", IllegalError),
        (f"{START}:13:1:1:00:0:0:0:0:10", IllegalError),
        (f"{START}:0:0:1:00:7:0:0:7:10", IllegalError),
    ],
)
def test_bad_ids(text, error):
    with pytest.raises(error):
        parse_id(text)
