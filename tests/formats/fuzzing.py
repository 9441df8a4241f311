"""Damage match files at random, and look for a crash in reading them or writing them again.

A long run is `python -m tests.formats.fuzzing [COUNT] [SEED]`, with COUNT files of each format.
"""

import random
import re
import sys
import traceback
from contextlib import suppress

from benchmarks.random_play import random_match
from tavla import Rules
from tavla.formats import CannotHoldError, FileError, read_match, write_match
from tests.formats.samples import MAT, xg_file, xg_records

MATCHES = read_match(MAT.encode()).match, random_match(Rules("hypergammon", 3), seed=8)
SAMPLES = {kind: [write_match(each, kind) for each in MATCHES] for kind in ("mat", "sgf", "json")}
SAMPLES["xg"] = [xg_records(MATCHES[0])]

WORDS = {
    "mat": "Game 9|Takes|Drops|Beavers => 4|Doubles => 2|Wins 2 points|Losses 1 point|Resigns|66:"
    "|???|bar/20|6/off|0/6|3)|A : 2  B : 1|\t|\n|Illegal play (" + "1;" * 40 + ")"
    "|\n; Set Pos=-A----------------------a-/1\n|\n; Set Pos=-A------------------------\n",
    "sgf": ";W[double]|;B[double]|;W[take]|;B[drop]|;PL[B]|;DI[66]|;AE[a:y]|AW[y]|AB[a][z]|;CV[3]"
    "|;CV[0]|;CP[w]|RE[B+0]|RE[W+]|RU[CrawfordGame]|;W[11]|;B[21zy]|(|)|[|]|\\",
    "json": 'null|true|-1|1e99|[]|{}|"\\ud800"|"set_up"|"award"|"start_game"|"time_out"|[[6,8]]',
}
#: Where the fields of eXtreme Gammon's records lie.
OFFSETS = [*range(8, 136), 552, 880, 2308, 2480]


def damaged_text(text, words, chance):
    parts = re.findall(r"\w+|\W", text) if chance.random() < 0.6 else text.splitlines(True)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(parts) + 1)
        number = str(chance.choice((0, 1, 2, 7, 25, 26, 64, 10**9, 10**30)))
        new = chance.choice((*chance.choices(words, k=2), number, chance.choice([*parts, ""]), ""))
        parts[at : at + chance.choice((0, 1, 1, 3, 1000))] = [new]
    return "".join(parts).encode()


def damaged_xg(records, chance):
    records = [bytearray(record) for record in records]
    for _ in range(chance.randint(1, 4)):
        record = chance.choice(records)
        if chance.random() < 0.2:
            records.insert(chance.randrange(len(records)), bytearray(record))
        else:
            record[chance.choice(OFFSETS)] = chance.choice((0, 1, 2, 3, 4, 20, 127, 128, 254, 255))
    return xg_file(records, indexed=chance.random() < 0.5)


def crashes(kind, count, seed):
    chance, found = random.Random(seed), []
    for _ in range(count):
        sample = chance.choice(SAMPLES[kind])
        if kind == "xg":
            data = bytearray(damaged_xg(sample, chance))
        else:
            data = bytearray(damaged_text(sample, WORDS[kind].split("|"), chance))
        if data and chance.random() < 0.1:
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            with suppress(FileError, CannotHoldError):
                write_match(read_match(bytes(data)), chance.choice(("mat", "sgf", "json"))).encode()
        except Exception:
            found.append((traceback.format_exc(), bytes(data)))
    return found


if __name__ == "__main__":
    total, first_seed = [*map(int, sys.argv[1:]), *(10_000, 1)[len(sys.argv) - 1 :]]
    for name in SAMPLES:
        failures = crashes(name, total, first_seed)
        print(f"{name}: {total:,} damaged files, {len(failures)} crashes")
        for trace, file in dict(failures).items():
            print(trace, file[:2000])
