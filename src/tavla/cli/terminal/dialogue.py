"""The prompt: asking a player what to do, and doing it."""

from tavla.cli.terminal.hints import hint_for
from tavla.cli.terminal.screen import LEVELS, Screen
from tavla.cli.terminal.seat import Seat
from tavla.club.requests import Verb
from tavla.club.session import COMPUTER, Session
from tavla.errors import TavlaError
from tavla.formats import xgid
from tavla.rules import MESSAGES, Play, parse_dice
from tavla.rules.errors import quoted

HELP = """\
8/5 6/5    Make a play. Also 24/18*/13, bar/22, 6/off(2), and in/20 in Acey-Deucey.
hint       Show the best plays or the right cube action. ? does the same.
moves      List the legal plays. After hint or moves, type a play's number to make it.
double     Also take, pass, beaver, accept and refuse, or their first letters.
resign     Offer a single game; or resign gammon, or resign backgammon.
board      Show the board again.
id         Show the position's XGID.
quit       Leave. Every move is saved already."""

_ANSWERS: tuple[Verb, ...] = ("roll", "double", "take", "pass", "beaver", "accept", "refuse", "end")
_RESIGNED = {"": 1, "single": 1} | {name: level for level, name in enumerate(LEVELS, start=1)}
_RECAP = 2  # Events told again on coming back: the last play, and the roll after it.


class Dialogue:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._screen = Screen(seat.table.header)
        self._told = max(len(seat.table.events) - _RECAP, 0)
        self._shown: object = None
        self._numbered: list[Play] = []

    def run(self) -> None:
        """Until the match is over. Quitting raises `EOFError`, as the end of input does."""
        while True:
            self._seat.look()
            self._tell_news()
            if self._session.phase == "over":
                return self._screen.tell_end(self._session)
            if not self._go_on_unasked():
                self._ask()

    @property
    def _session(self) -> Session:
        return self._seat.table.session

    @property
    def _viewer(self) -> int:
        """The person, or of two people the one who must decide."""
        holders, turn = self._session.header.holders, self._session.turn
        return 1 - holders.index(COMPUTER) if COMPUTER in holders else turn or 0

    def _tell_news(self) -> None:
        events, alone = self._seat.table.events, COMPUTER in self._session.header.holders
        for event in events[self._told :]:
            self._screen.tell(event, self._viewer if alone else event.seat or 0)
            self._numbered = []
        self._told = len(events)

    def _go_on_unasked(self) -> bool:
        """Do what leaves no choice, if anything does."""
        seat, session, match = self._seat, self._session, self._session.match
        if seat.awaits_computer:
            self._say_if_warming()
            seat.wait_for_computer()
        elif "seed" in seat.allowed:
            seat.act("seed")
        elif session.phase == "play" and not match.legal_plays():
            seat.act("play", steps=[])
        elif "roll" in seat.allowed and not (
            session.typed_dice or match.can_double or match.result
        ):
            seat.act("roll")
        else:
            return False
        return True

    def _ask(self) -> None:
        match = self._session.match
        view = match.position_for(self._viewer), match.cube, len(match.games)
        if match.phase != "opening" and view != self._shown:
            self._screen.show_board(self._session, self._viewer)
            self._shown = view
        alone = COMPUTER in self._session.header.holders or self._session.turn is None
        name = "" if alone else f"{self._screen.names[self._viewer]}: "
        typed = " ".join(input(f"{name}{self._question()} > ").lower().split())
        try:
            self._obey(typed)
        except TavlaError as error:
            self._screen.say(str(error), style="yellow")

    def _question(self) -> str:
        session, match, allowed = self._session, self._session.match, self._seat.allowed
        if match.phase == "move" and match.dice:
            plays = match.legal_plays()
            forced = f" (Enter plays {plays[0]})" if len(plays) == 1 else ""
            return f"Play {match.dice[0]}-{match.dice[1]}{forced}"
        if match.phase == "name":
            return "Name a double, 1 to 6"
        if match.phase == "opening":
            names = self._screen.names[self._viewer], self._screen.names[1 - self._viewer]
            dice = "Type the opening dice ({}, then {})".format(*names)
            begin = dice if session.typed_dice else "Enter begins the next game"
            return f"{begin}, or type end" if "end" in allowed else begin
        if session.is_computers_turn:
            return "Type Tavla's roll"
        if match.phase == "roll":
            roll = "Type your roll" if session.typed_dice else "Roll (Enter)"
            return f"{roll} or double" if "double" in allowed else roll
        *others, last = (verb for verb in allowed if verb in _ANSWERS)
        return f"{', '.join(others)} or {last}".capitalize()

    def _obey(self, typed: str) -> None:
        match typed.split(maxsplit=1):
            case ["quit" | "q" | "exit"]:
                raise EOFError
            case ["help"]:
                self._screen.say(HELP)
            case ["hint" | "h" | "?"]:
                self._hint()
            case ["moves" | "m"]:
                self._list_plays()
            case ["board"]:
                self._screen.show_board(self._session, self._viewer)
            case ["id"]:
                self._screen.say(xgid(self._session.match))
            case ["resign", *level]:
                if "".join(level) not in _RESIGNED:
                    raise TavlaError("Type resign, resign gammon or resign backgammon.")
                self._seat.act("resign", value=_RESIGNED["".join(level)])
            case _:
                self._decide(typed)

    def _decide(self, typed: str) -> None:
        seat, session = self._seat, self._session
        begun = (v for v in seat.allowed if v in _ANSWERS and typed and v.startswith(typed))
        # A verb that is out of place goes to the club as well, which says why it is.
        verb = next(begun, None) or next((v for v in _ANSWERS if v == typed), None)
        types_dice = session.typed_dice and "roll" in seat.allowed
        if verb and not (verb == "roll" and session.typed_dice):
            seat.act(verb)
        elif types_dice:
            dice = parse_dice(typed)
            turned = session.phase == "opening" and self._viewer
            seat.act("roll", dice=dice[::-1] if turned else dice)
        elif session.phase == "play":
            self._play(typed)
        elif session.phase == "name":
            dice = parse_dice(typed * 2 if len(typed) == 1 else typed)
            if dice[0] != dice[1]:
                raise TavlaError(MESSAGES["expected_name"])
            seat.act("name_double", die=dice[0])
        elif not typed and "roll" in seat.allowed:
            seat.act("roll")
        elif typed:
            raise TavlaError(f"{quoted(typed)} is no answer here. Type help to see what is.")

    def _play(self, typed: str) -> None:
        numbered = {str(number): play for number, play in enumerate(self._numbered, start=1)}
        if typed in numbered:
            self._seat.act("play", steps=numbered[typed].legs)
        elif typed:
            self._seat.act("play", play=typed)
        elif len(plays := self._session.match.legal_plays()) == 1:
            self._seat.act("play", steps=plays[0].legs)
        else:
            raise TavlaError("Type a play such as 8/5 6/5, or hint, moves or help.")

    def _hint(self) -> None:
        match = self._session.match
        if self._session.is_computers_turn:
            raise TavlaError(MESSAGES["not_your_turn"])
        self._say_if_warming()
        lines, self._numbered = self._seat.think(lambda engine: hint_for(engine, match))
        self._screen.say(*lines)

    def _list_plays(self) -> None:
        self._numbered = self._session.match.legal_plays()
        lines = [f"{number}. {play}" for number, play in enumerate(self._numbered, start=1)]
        self._screen.say(*lines or ["There are no dice to play."])

    def _say_if_warming(self) -> None:
        if self._seat.engine_is_warming:
            self._screen.say("Tavla is warming up...", style="dim")
