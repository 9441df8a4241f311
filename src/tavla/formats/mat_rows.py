"""The rows of one game of a .mat file: a cell for the left player and one for the right."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from tavla.formats.record import FileError
from tavla.formats.sheet import CubeAction, CubeWord, Sheet, Turn
from tavla.rules import BAR, OFF, Position, RuleError
from tavla.rules.errors import quoted
from tavla.rules.notation import read_legs

#: A lone cell that starts past this offset is in the right column.
_LEFT_COLUMN = 20

_ROW = re.compile(r"(?<!\S)[0-9]{1,5}\)")
# A long left cell may leave no blank at all before the right one.
_CELL = re.compile(
    r"([1-6][1-6]|00) ?:|(?<![a-z])(double|redouble|take|accept|drop|pass|reject|beaver|raccoon"
    r"|resign|loss|lose|win)(?:e?[sd])?\b",
    re.IGNORECASE,
)
_BOARD = re.compile(r"illegal\s++play\s*+\(((?:[^;]*+;){39}[^;)]*+);?\s*\)", re.I)
_NO_MOVE = re.compile(r"(?:can ?not|can't|no) moves?\.?|-*")
_NOT_RECORDED = re.compile(r"\?+|illegal (?:play|move)")
_POINTS = re.compile(r"([0-9]{1,9}) ?points?\b.*|(?:the )?(?:game|match)\b.*")
_CUBE_WORDS: dict[str, CubeWord] = {
    **dict.fromkeys(("double", "redouble"), "double"),
    **dict.fromkeys(("beaver", "raccoon"), "beaver"),
    **dict.fromkeys(("take", "accept"), "take"),
    **dict.fromkeys(("drop", "pass", "reject"), "drop"),
}


def is_row(line: str) -> bool:
    return bool(_ROW.match(line) and _CELL.search(line))


@dataclass
class RowReader:
    """Fills in `sheet`, a game of a match to `length`."""

    sheet: Sheet
    length: int
    #: The last action, if it stood alone on a row whose indentation may have been lost.
    doubtful: Turn | CubeAction | None = None
    #: Whether the last cell was a resignation, which the next may answer.
    resigning: bool = False

    def read(self, line: str, place: str) -> None:
        boards: list[str] = []
        if ";" in line:
            # The board of an illegal play holds names, which must not be taken for cells.
            boards = _BOARD.findall(line)
            line = _BOARD.sub("board", line).partition(";")[0]
        # A second row may be glued on; its columns are counted from its own number.
        marks = [found.start() for found in _ROW.finditer(line)]
        unused = iter(boards)
        for start, end in pairwise([0, *marks[1:], len(line)]):
            self._row(line[start:end], place, unused)

    def _row(self, row: str, place: str, boards: Iterator[str]) -> None:
        cells = list(_CELL.finditer(row))
        lead = row[: cells[0].start()] if cells else row
        if (words := lead.strip()) and not _ROW.fullmatch(words):
            # A signature or a note may follow a finished game.
            if self.sheet.points is None or _ROW.match(words) or "game".startswith(words.lower()):
                raise FileError(f"Cannot read {quoted(words)}; is the file cut off?", place)
            return
        alone = len(cells) == 1
        # Two actions are left and right wherever they stand; a result may follow a right one.
        by_offset = alone or (len(cells) == 2 and (cells[1][2] or "").lower() == "win")
        first = int(by_offset and len(lead.expandtabs()) > _LEFT_COLUMN)
        for index, cell in enumerate(cells):
            end = len(row) if cell is cells[-1] else cells[index + 1].start()
            rest = " ".join(row[cell.end() : end].lower().split())
            player = (first + index) % 2
            dice, word = cell[1], (cell[2] or "").lower()
            # A run of blanks that became one tab, or was trimmed, says nothing about the column.
            unplaced = alone and not player and (not lead or lead.endswith("\t"))
            answers, self.resigning = self.resigning, word == "resign"
            if answers and word in ("accept", "reject"):
                self.sheet.winner = self.sheet.winner if word == "accept" else None
            elif word and word not in _CUBE_WORDS:
                self._result(None if unplaced else player, word, rest, place)
                if unplaced and not lead and self.sheet.winner is None and word == "win":
                    self.sheet.winner = 0
            elif index > 1:
                raise FileError("A row holds one action for each player, not three.", place)
            elif word:
                self._add(CubeAction(place, player, _CUBE_WORDS[word]), unplaced)
            elif dice != "00":  # Backgammon Studio's mark for resigning without a roll.
                turn = Turn(place, player, (int(dice[0]), int(dice[1])))
                opens = alone and not self.sheet.entries
                self._add(_with_play(turn, rest, boards), unplaced or opens)

    def _add(self, entry: Turn | CubeAction, doubtful: bool) -> None:
        entries = self.sheet.entries
        if self.doubtful and entry.player == 0 and (len(entries) < 2 or entries[-2].player == 0):
            self.doubtful.player = 1  # Turns alternate.
        self.doubtful = entry if doubtful and entry.player == 0 else None
        entries.append(entry)

    def _result(self, column: int | None, word: str, rest: str, place: str) -> None:
        sheet = self.sheet
        if word != "resign":
            points = _POINTS.fullmatch(rest)
            if not points:
                raise FileError("The result has no points; is the file cut off?", place)
            if points[1] and (word == "win" or sheet.points is None):
                sheet.points = int(points[1])
        if column is not None and word == "win":
            sheet.winner = column
        elif sheet.winner is None:
            sheet.winner = self._likely_winner(rest) if column is None else 1 - column

    def _likely_winner(self, words: str) -> int | None:
        """The winner of a result that stands in no column, where the rest of the game shows it."""
        score, points, entries = self.sheet.score, self.sheet.points, self.sheet.entries
        if "match" in words and score and points:
            able = [player for player in (0, 1) if score[player] + points >= self.length]
            if len(able) == 1:
                return able[0]
        last = entries[-1] if entries else None
        return 1 - last.player if isinstance(last, Turn) and not last.is_played else None


def _with_play(turn: Turn, text: str, boards: Iterator[str]) -> Turn:
    try:
        if text == "board" and (board := next(boards, None)):
            turn.result = _board(board, turn.place)
        elif _NO_MOVE.fullmatch(text):
            turn.legs = ()
        elif not _NOT_RECORDED.fullmatch(text):
            # Some write 0/0 for a die that is left over when the last checker is off.
            turn.legs = tuple([leg for leg in read_legs(text)[0] if leg != (OFF, OFF)])
    except RuleError as error:
        raise FileError(str(error), turn.place) from None
    return turn


def _board(text: str, place: str) -> Position:
    """Snowie's board, seen by the next player: the other's bar, 24 points, the bar, two dice."""
    try:
        counts = [int(field) for field in text.split(";")[-28:-2]]
    except ValueError:
        raise FileError("Cannot read the board of the illegal play.", place) from None
    mover = {point: counts[point] for point in range(1, BAR) if counts[point] > 0}
    opponent = {BAR - point: -counts[point] for point in range(1, BAR) if counts[point] < 0}
    return Position.from_points(mover | {BAR: abs(counts[BAR])}, opponent | {BAR: abs(counts[0])})
