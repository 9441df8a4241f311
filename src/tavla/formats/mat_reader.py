"""Reading Jellyfish-style text (.mat, .txt), which has no specification and a dozen dialects."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from tavla.formats.record import FileError, Record, check_games, named_record
from tavla.formats.replay import replay
from tavla.formats.sheet import CubeAction, CubeWord, Sheet, Turn
from tavla.rules import BAR, IllegalMove, Position, RuleError, Rules
from tavla.rules.errors import quoted
from tavla.rules.notation import read_legs

HEADER = re.compile(r"^[ \t]*+([0-9]{1,6})[ \t]++points?[ \t]++match\b", re.IGNORECASE | re.M)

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
#: A lone cell that starts past this offset is in the right column.
_LEFT_COLUMN = 20

_TAG = re.compile(r'[;#\s]*+(?:\[([^"\]]*+)"(.*)"\s*\]|([^:]{1,40}):(.*))')
_GAME = re.compile(r"game\s*+[0-9]+\s*+[:.]?", re.IGNORECASE)
# Names may hold colons and digits themselves, so a wide gap between the columns is sought first.
_SCORES = [
    re.compile(rf"(.*?):\s*+([0-9]{{1,9}}+){gap}(.*):\s*+([0-9]{{1,9}})")
    for gap in (r"(?:\t|\s\s)", r"\s")
]
_ROW = re.compile(r"(?<!\S)[0-9]{1,5}\)")
_CELL = re.compile(
    r"(?<![\w/])(?:([1-6])([1-6]) ?:|(double|redouble|take|accept|drop|pass|reject|beaver|raccoon"
    r"|resign|loss|lose|win)(?:e?s)?\b)",
    re.IGNORECASE,
)
_BOARD = re.compile(r"illegal\s++play\s*+\((.*?(?:;\s*+-?[0-9]++\s*+){28});?\s*\)", re.IGNORECASE)
_NO_MOVE = re.compile(r"(?:can ?not|can't|no) moves?\.?|-*")
_POINTS = re.compile(r"([0-9]{1,9}) ?points?\b.*|(?:the )?(?:game|match)\b.*")
_CUBE_WORDS: dict[str, CubeWord] = {
    **dict.fromkeys(("double", "redouble"), "double"),
    **dict.fromkeys(("beaver", "raccoon"), "beaver"),
    **dict.fromkeys(("take", "accept"), "take"),
    **dict.fromkeys(("drop", "pass", "reject"), "drop"),
}


def read_mat(text: str) -> Record:
    reader = _Reader()
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if line and not line.isspace():
            reader.read(line.rstrip(), f"line {number}")
    record = reader.record()
    if lines[-1].strip() and isinstance(record.match.last_action, IllegalMove):
        raise FileError("The file is cut off in the middle of a play.", f"line {len(lines)}")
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
    #: An action alone on its row, put in the left column for want of indentation.
    lone: Turn | CubeAction | None = None

    def read(self, line: str, place: str) -> None:
        bare = line.strip()
        sheet = self.sheets[-1] if self.sheets else None
        if len(bare) > _MAX_LINE:
            if sheet and bare[0] not in ";#":
                raise FileError(f"The line is longer than {_MAX_LINE:,} characters.", place)
        elif sheet and not sheet.score and not sheet.entries and self._score_line(sheet, bare):
            pass
        elif header := HEADER.match(bare):
            if self.length not in (None, int(header[1])):
                raise FileError("A second match begins here; a file holds one.", place)
            self.length, self.header_place = int(header[1]), place
        elif self.length is not None and _GAME.fullmatch(bare):
            self.sheets.append(Sheet(place))
            self.lone = None
            check_games(len(self.sheets))
        elif sheet is None:
            self._preamble(bare, place)
        elif bare[0] not in ";#":
            self._rows(sheet, line, place)

    def record(self) -> Record:
        if not self.sheets:
            raise FileError("No game follows; the file may be cut off.", self.header_place)
        match = replay(self._rules(), self.sheets)
        tags = {ours: self.tags.get(theirs.lower(), "") for theirs, ours in TAGS.items()}
        date = re.match(r"(\d{4})[-./](\d\d)[-./](\d\d)", tags["date"] or self.tags.get("date", ""))
        tags["date"] = "-".join(date.groups()) if date else ""
        tagged = self.tags.get("player1", ""), self.tags.get("player2", "")
        left, right = (self._full_name(name, tagged) for name in self.names or tagged)
        return named_record(match, (left, right), tags)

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
                jacoby=is_on("jacoby", "jacobyrule", "jacobirule"),
                beavers=is_on("beaver", "beavers"),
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
        if self.length is not None and _ROW.match(line) and _CELL.search(line):
            raise FileError("Plays begin before any line such as 'Game 1'.", place)

    def _score_line(self, sheet: Sheet, line: str) -> bool:
        found = _SCORES[0].fullmatch(line) or _SCORES[1].fullmatch(line)
        if not found or line.startswith("; "):
            return False
        names, score = (found[1].strip(), found[3].strip()), (int(found[2]), int(found[4]))
        if self.names and names != self.names and names == self.names[::-1]:
            raise FileError("The players change columns in this game.", sheet.place)
        self.names, sheet.score = self.names or names, score
        return True

    def _rows(self, sheet: Sheet, line: str, place: str) -> None:
        # The board of an illegal play holds names, which must not be taken for cells.
        boards = iter([found[1] for found in _BOARD.finditer(line)] if "(" in line else ())
        line = (_BOARD.sub("illegal", line) if ";" in line else line).partition(";")[0]
        marks = [found.start() for found in _ROW.finditer(line)]
        # A second row may be glued on; its columns are counted from its own number.
        cuts = [0, *marks[1:], len(line)]
        for start, end in pairwise(cuts):
            self._row(sheet, line[start:end], place, boards)

    def _row(self, sheet: Sheet, row: str, place: str, boards: Iterator[str]) -> None:
        cells = list(_CELL.finditer(row))
        lead = row[: cells[0].start()] if cells else row
        if lead.strip() and not _ROW.fullmatch(lead.strip()):
            # A signature or a note may follow a finished game.
            if (
                sheet.points is None
                or _ROW.match(row.strip())
                or "game".startswith(lead.strip().lower())
            ):
                raise FileError(f"Cannot read {quoted(lead.strip())}; is the file cut off?", place)
            return
        for index, cell in enumerate(cells):
            end = cells[index + 1].start() if cell is not cells[-1] else len(row)
            rest = " ".join(row[cell.end() : end].lower().split())
            alone = len(cells) == 1
            player = int(len(lead.expandtabs()) > _LEFT_COLUMN) if alone else index % 2
            word = (cell[3] or "").lower()
            if word and word not in _CUBE_WORDS:
                # One tab says nothing about the column.
                unsure = alone and re.fullmatch(r"\s*(?:\d+\))?\t", lead) and not player
                self._result(sheet, None if unsure else player, word, rest, place)
                continue
            if index > 1:
                raise FileError("A row holds one action for each player, not three.", place)
            if word:
                self._add(sheet, CubeAction(place, player, _CUBE_WORDS[word]), alone)
            else:
                turn = Turn(place, player, (int(cell[1]), int(cell[2])))
                self._add(sheet, _with_play(turn, rest, boards), alone)

    def _add(self, sheet: Sheet, entry: Turn | CubeAction, alone: bool) -> None:
        entries = sheet.entries
        if self.lone and entry.player == 0 and (len(entries) < 2 or entries[-2].player == 0):
            self.lone.player = 1  # Turns alternate, so its indentation must have been lost.
        self.lone = entry if alone and entry.player == 0 else None
        entries.append(entry)

    def _result(self, sheet: Sheet, column: int | None, word: str, rest: str, place: str) -> None:
        if word != "resign":
            points = _POINTS.fullmatch(rest)
            if not points:
                raise FileError("The result has no points; is the file cut off?", place)
            if points[1] and (word == "win" or sheet.points is None):
                sheet.points = int(points[1])
        if column is None:
            sheet.winner = _likely_winner(sheet, rest, self.length or 0)
        elif word == "win":
            sheet.winner = column
        elif sheet.winner is None:
            sheet.winner = 1 - column


def _likely_winner(sheet: Sheet, words: str, length: int) -> int | None:
    """The winner of a result that stands in no column, where the rest of the game shows it."""
    if sheet.winner is not None:
        return sheet.winner
    if "match" in words and sheet.score and sheet.points:
        able = [player for player in (0, 1) if sheet.score[player] + sheet.points >= length]
        if len(able) == 1:
            return able[0]
    last = sheet.entries[-1] if sheet.entries else None
    unplayed = isinstance(last, Turn) and last.legs is None and last.result is None
    return 1 - (last.player or 0) if last and unplayed else None


def _with_play(turn: Turn, text: str, boards: Iterator[str]) -> Turn:
    try:
        if text == "illegal" and (board := next(boards, None)):
            turn.result = _board(board)
        elif _NO_MOVE.fullmatch(text):
            turn.legs = ()
        elif text.strip("?"):
            turn.legs = tuple(read_legs(text)[0])
    except RuleError as error:
        raise FileError(str(error), turn.place) from None
    return turn


def _board(fields: str) -> Position:
    """Snowie's board, seen by the next player: the other's bar, 24 points, the bar, two dice."""
    counts = [int(field.strip()[:4]) for field in fields.split(";")[-28:-2]]
    mover = {point: counts[point] for point in range(1, BAR) if counts[point] > 0}
    opponent = {BAR - point: -counts[point] for point in range(1, BAR) if counts[point] < 0}
    return Position.from_points(mover | {BAR: abs(counts[BAR])}, opponent | {BAR: abs(counts[0])})
