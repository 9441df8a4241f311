"""Every example in the README and the docs, tried as a reader would."""

import doctest
import re
import shlex
from itertools import takewhile
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from tavla import Match, Rules
from tavla.cli import build_app
from tavla.formats import write_match
from tavla.rules import Double, Pass

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
MATCH_FILE = re.compile(r"[\w-]+\.(mat|txt|sgf|xg|xgp)")
# These run for minutes or until they are stopped, or need a match of the reader's own.
ONLY_PARSED = {"serve", "external", "rollout", "duel", "solve", "train", "verify"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, *languages):
    """Each block's first line number and its text."""
    text = page.read_text(encoding="utf-8")
    found = (block for block in BLOCK.finditer(text) if block[1] in languages)
    return [(text.count("\n", 0, block.start(2)), block[2]) for block in found]


def commands(page):
    """The arguments of each `tavla` line, up to any pipe or redirection."""
    for _, text in blocks(page, "sh", "console", "bash", "shell"):
        for line in text.replace("\\\n", " ").splitlines():
            if found := re.match(r" *(?:\$ )?(?:\w+=\S* )*tavla\b(.*)", line):
                words = shlex.split(found[1], comments=True)
                words = list(takewhile(lambda word: word not in ("|", ">", "&", "&&"), words))
                yield words if words and not words[0].startswith("-") else ["serve", *words]


def pages_with(examples):
    pages = [page for page in PAGES if list(examples(page))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def match_file(tmp_path, monkeypatch):
    """`match.mat`, in a working folder and with saved matches of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TAVLA_DATA", str(tmp_path / "data"))
    match = Match(Rules(length=5)).roll((3, 1)).play("8/5 6/5").roll((6, 1)).play("24/23 8/2")
    path = tmp_path / "match.mat"
    path.write_text(write_match(match.apply(Double(0)).apply(Pass(1)), "mat"), encoding="utf-8")
    return path


@pages_with(lambda page: blocks(page, "pycon"))
@pytest.mark.usefixtures("match_file")
def test_the_python_examples_give_what_they_show(page):
    names, report = {}, []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    for line, text in blocks(page, "pycon"):
        example = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), line)
        assert runner.run(example, out=report.append, clear_globs=False).attempted
        names = example.globs
    assert not report, "".join(report)


@each_page
def test_no_python_example_escapes_being_run(page):
    assert not blocks(page, "python", "py"), "write it as a pycon block"


@pages_with(commands)
def test_the_commands_work(page, match_file):
    app = build_app()
    group = get_command(app)
    for name, *arguments in commands(page):
        reaches_outside = any(word.startswith(("/", "~", "--scheduler")) for word in arguments)
        if name in ONLY_PARSED or reaches_outside:
            group.commands[name].make_context(name, arguments)
            continue
        # A file is recognised by its content, so one match can stand in for any.
        for word in filter(MATCH_FILE.fullmatch, arguments):
            Path(word).write_bytes(match_file.read_bytes())
        done = CliRunner().invoke(app, [name, *arguments], input="", catch_exceptions=False)
        assert done.exit_code == 0, f"tavla {name} {shlex.join(arguments)}\n{done.output}"


@each_page
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
