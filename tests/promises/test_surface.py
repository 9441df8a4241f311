"""What a release made public must work in every later one. Additions pass; removals fail."""

import re
from functools import reduce
from importlib import import_module
from inspect import Parameter, signature
from pathlib import Path

import pytest

import tavla
from tests.promises.surface import LISTS, lines_of, promised

DOCS = Path(__file__).parents[2] / "docs"
LIBRARY = [
    re.fullmatch(r"([\w.]+)(?:\((.*)\))?(?:: (.*))?", line) for line in lines_of("library.txt")
]
VARIADIC = Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD


def broken_calls(arguments, function):
    """How `function` fails callers who were promised these arguments."""
    before = signature(eval(f"lambda {arguments}: None")).parameters
    now = signature(function).parameters
    now = {name: each for name, each in now.items() if name != "self"}
    for place, (name, old) in enumerate(before.items()):
        new = now.get(name)
        if new is None:
            yield f"{name} is gone"
            continue
        has_moved = new.kind is not old.kind or list(now).index(name) != place
        if has_moved and old.kind is not old.KEYWORD_ONLY:
            yield f"{name} has moved"
        any_will_do = old.default is ... and new.default is not new.empty
        if old.default not in (old.empty, new.default) and not any_will_do:
            yield f"{name} has another default"
    for name, new in now.items():
        if name not in before and new.default is new.empty and new.kind not in VARIADIC:
            yield f"{name} is new and required"


def test_the_library_keeps_its_names_and_arguments():
    broken = []
    for path, arguments, members in (line.groups() for line in LIBRARY):
        thing = reduce(getattr, path.split(".")[1:], tavla)
        if arguments is not None:
            broken += [f"{path}: {how}" for how in broken_calls(arguments, thing)]
        if members:
            present = {*dir(thing), *getattr(thing, "__dataclass_fields__", ())}
            broken += [f"{path}.{name} is gone" for name in members.split() if name not in present]
    assert not broken


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        (lambda a, b=1, d=0, c=2, *, e=3: None, []),
        (lambda a, b=1: None, ["c is gone"]),
        (lambda a, *, b=1, c=2: None, ["b has moved"]),
        (lambda a, b=1, *, c=3: None, ["c has another default"]),
        (lambda a, b=1, *, c=2, d: None, ["d is new and required"]),
    ],
)
def test_only_a_change_that_breaks_a_caller_counts(now, broken):
    assert list(broken_calls("a, b=1, *, c=2", now)) == broken


@pytest.mark.parametrize("part", ["", ".rules", ".engine", ".formats", ".analysis", ".rl"])
def test_a_package_exports_only_what_is_promised(part):
    paths = {line[1] for line in LIBRARY}
    exported = import_module(f"tavla{part}").__all__
    assert not [name for name in exported if not {f"tavla{part}.{name}", f"tavla.{name}"} & paths]


def test_the_docs_name_all_that_is_promised():
    def words_in(*pages):
        return set(re.findall(r"\w+", "".join((DOCS / page).read_text("utf-8") for page in pages)))

    names = {
        name for line in LIBRARY for name in [line[1].split(".")[-1], *(line[3] or "").split()]
    }
    assert not names - words_in("library.md", "reinforcement-learning.md")
    manual = (DOCS / "command-line.md").read_text("utf-8")
    assert not [command for command in promised("commands.txt") if f"`{command}" not in manual]


@pytest.mark.parametrize("name", LISTS)
def test_commands_and_routes_keep_their_parts(name):
    now, before = LISTS[name](), promised(name)
    assert not before.keys() - now.keys()
    assert not [
        (thing, part) for thing in before for part in before[thing] if part not in now[thing]
    ]
