"""Reading Jellyfish-style text (.mat, .txt), which has no specification and a dozen dialects."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tavla.formats.ids import board_from_letters
from tavla.formats.mat_rows import RowReader, is_row
from tavla.formats.record import FileError, Record, check_games, check_lines, named_record
from tavla.formats.replay import replay
from tavla.formats.sheet import Placing, Sheet
from tavla.rules import IllegalMove, Match, RuleError, Rules, variant
from tavla.rules.errors import quoted

HEADER = re.compile(
    r"^[ \t]*+([0-9]{1,6})[- \t]++points?[ \t]++match\b",
    re.IGNORECASE | re.MULTILINE,
)

#: Our tags, by the names they have here.
TAGS = {
    "Site": "site",
    "Event": "event",
    "Round": "round",
    "EventDate": "date",
    "Transcriber": "annotator",
}
VARIATIONS = {
    "backgammon": "Backgammon",
    "nackgammon": "NackGammon",
    "hypergammon": "HyperGammon (3)",
    "hypergammon-2": "HyperGammon (2)",
    "hypergammon-1": "HyperGammon (1)",
}
_VARIANTS = {re.sub(r"\W", "", text.lower()): name for name, text in VARIATIONS.items()}
_VARIANTS |= {"hypergammon": "hypergammon", "standard": "backgammon", "": "backgammon"}

_MAX_LINE = 1000
_MONEY_LENGTHS = (9999, 99999)

_TAG = re.compile(r'[;#\s]*+(?:\[([^"\]]*+)"(.*)"\s*+\]|([^:]{1,40}+):(.*))')
_GAME = re.compile(r"game\s*+#?[0-9]++\s*+(?:[:.]|\(.*\)|of [0-9]+)?", re.IGNORECASE)
_SET_UP = re.compile(r";\s*+set\s*+pos\s*+=\s*+([-a-o]{26})(?:/(-?[0-9]{1,2}))?", re.IGNORECASE)
# Names may hold colons and digits themselves, so a wide gap between the columns is sought first.
_LEFT_SCORES = [re.compile(rf":\s*+([0-9]{{1,9}}+){gap}") for gap in (r"(?:\t|\s\s)", r"\s", "")]


def read_mat(text: str) -> Record:
    reader, read, number, counted = _Reader(), 0, 1, 0
    for line in re.finditer(r"[^\n]+", text):
        number += text.count("\n", counted, line.start())
        counted = line.start()
        check_lines(read := read + 1)
        if not line[0].isspace():
            reader.read(line[0].rstrip(), f"line {number}")
    record = reader.record()
    if text[-1] != "\n" and isinstance(record.match.last_action, IllegalMove):
        raise FileError("The file is cut off in the middle of a play.", f"line {number}")
    return record


def plain_name(name: str) -> str:
    """A name as a score line can hold it, since other programs split that line at , and :."""
    return " ".join(re.sub(r"[,:;#]", " ", name).split()) or "?"


@dataclass
class _Reader:
    length: int | None = None
    header_place: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    names: tuple[str, str] | None = None
    sheets: list[Sheet] = field(default_factory=list)
    #: The games in which the players have changed columns.
    crossed: list[Sheet] = field(default_factory=list)
    rows: RowReader | None = None

    def read(self, line: str, place: str) -> None:
        bare = line.strip()
        sheet = self.rows and self.rows.sheet
        if len(bare) > _MAX_LINE:
            if sheet and bare[0] not in ";#":
                raise FileError(f"The line is longer than {_MAX_LINE:,} characters.", place)
        elif sheet and not sheet.score and not sheet.entries and self._score_line(sheet, bare):
            pass
        elif header := HEADER.match(bare):
            length = int(header[1])
            if self.length not in (None, length):
                raise FileError("A second match begins here; a file holds one.", place)
            self.length, self.header_place = length, place
        elif self.length is not None and _GAME.fullmatch(bare):
            self.rows = RowReader(Sheet(place), self.length)
            self.sheets.append(self.rows.sheet)
            check_games(len(self.sheets))
        elif self.rows is None:
            self._preamble(bare, place)
        elif bare[0] not in ";#":
            self.rows.read(line, place)
        elif found := _SET_UP.match(bare):
            self.rows.sheet.entries.append(_placing(found, place))

    def record(self) -> Record:
        if not self.sheets:
            raise FileError("No game follows; the file may be cut off.", self.header_place)
        for sheet in self.crossed:
            sheet.change_sides()
        match = self._match()
        tags = {ours: self.tags.get(theirs.lower(), "") for theirs, ours in TAGS.items()}
        date = re.match(r"(\d{4})[-./](\d\d)[-./](\d\d)", tags["date"] or self.tags.get("date", ""))
        tags["date"] = "-".join(date.groups()) if date else ""
        tagged = self.tags.get("player1", ""), self.tags.get("player2", "")
        left, right = (self._full_name(name, tagged) for name in self.names or tagged)
        return named_record(match, (left, right), tags)

    def _match(self) -> Match:
        rules = self._rules()
        try:
            return replay(rules, self.sheets)
        except FileError:
            # Some servers offer Nackgammon and write no tags at all.
            if "variation" not in self.tags:
                with suppress(FileError):
                    match = replay(replace(rules, variant=variant("nackgammon")), self.sheets)
                    if not Record(match).illegal_plays:
                        return match
            raise

    def _full_name(self, name: str, tagged: tuple[str, str]) -> str:
        """The score line says who is in which column; a tag may spell the name out."""
        name = name.strip()
        if name in tagged:
            return name
        name = re.sub(r",\s*-?[0-9]+(?:[.,/][0-9]+)*$", "", name)
        return next((tag for tag in tagged if tag and plain_name(tag) == name), name)

    def _rules(self) -> Rules:
        def is_on(*keys: str, default: bool = False) -> bool:
            values = [self.tags[key].lower() for key in keys if key in self.tags]
            return values[0] in ("on", "true", "yes", "1") if values else default

        variation = self.tags.get("variation", "")
        name = _VARIANTS.get(re.sub(r"\W", "", variation.lower()))
        if name is None:
            raise FileError(f"Tavla does not play the variation {quoted(variation)}.")
        try:
            return Rules(
                name,
                0 if self.length in _MONEY_LENGTHS else self.length or 0,
                cube=self.tags.get("cubelimit") != "1",
                crawford=is_on("crawford", "crawfordrule", default=True),
                jacoby=is_on("jacoby", "jacobi", "jacobyrule", "jacobirule"),
                beavers=is_on("beaver", "beavers"),
                raccoons=is_on("raccoon", "raccoons"),
            )
        except RuleError as error:
            raise FileError(str(error), self.header_place) from None

    def _preamble(self, line: str, place: str) -> None:
        key = ""
        if tag := _TAG.fullmatch(line):
            key = re.sub(r"\W", "", tag[1] or tag[3] or "").lower()
            self.tags[key] = (tag[2] or tag[4] or "").strip()
        if re.search(r"backgammon ?\+ ?1\b", line, re.IGNORECASE) and not key.startswith("player"):
            raise FileError("Tavla does not play Backgammon +1, which has 16 checkers.", place)
        if self.length is not None and is_row(line):
            raise FileError("Plays begin before any line such as 'Game 1'.", place)

    def _score_line(self, sheet: Sheet, line: str) -> bool:
        head, _, points = line.rpartition(":")
        if line.startswith("; ") or not re.fullmatch(r"\s*[0-9]{1,9}", points):
            return False
        found = next(filter(None, (pattern.search(head) for pattern in _LEFT_SCORES)), None)
        if not found:
            return False
        names = head[: found.start()].strip(), head[found.end() :].strip()
        if self.names and names != self.names and names == self.names[::-1]:
            self.crossed.append(sheet)
        self.names, sheet.score = self.names or names, (int(found[1]), int(points))
        return True


def _placing(found: re.Match[str], place: str) -> Placing:
    """An XGID's board with the left player in capitals, and the right player's log2 of the cube."""
    try:
        placing = Placing(place, board=board_from_letters(found[1]))
    except RuleError as error:
        raise FileError(str(error), place) from None
    if code := int(found[2] or 0):
        placing.cube, placing.owner = 2 ** abs(code), int(code > 0)
    return placing
