"""The loop of the terminal game: bots move, the table is drawn, and a person answers."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from rich.text import Text

from ...engine.game import Game
from ...engine.moves import Move
from ...errors import CleverError, RulesetError
from ...render.text.lines import bold, dim, line
from ...render.text.packing import packed
from ...table import Keeper, Pad
from ...table.taking_back import own_steps, take_back
from . import advice
from .answers import read_answer
from .decision import Decision
from .drawing import Drawing
from .menu import Menu
from .recovery import Recovery
from .rolls import read_faces
from .scores import score_lines
from .screen import Screen, lines_of, styled

_SHORT = {"u": "undo", "q": "quit", "exit": "quit", "h": "help", "?": "help", "m": "more"}
_AT_FIRST = "New to it? Type rules for the course of a turn, and help for a key to the sheet."
_ON_A_PAD = "Type an area, then the cell or number, in one line if you like. Or undo, help."


class Session:
    """One sitting at a game. `bots` holds the bot of each seat that has one."""

    def __init__(
        self, keeper: Keeper, screen: Screen, names: Sequence[str], bots: Mapping[int, Callable[[Game, int], Move]]
    ) -> None:
        self.game, self.screen, self.names, self.bots = keeper.game, screen, names, bots
        self.people = [seat for seat in range(self.game.players) if seat not in bots]
        self.recovery, self.drawing = Recovery(keeper), Drawing(self.game, screen, names, self.people)
        self.seat = self.people[0] if self.people else 0  # whose sheet is in sight
        self.turned = 0  # how often they asked for more of it
        self.decision: Decision | None = None
        self.menus: list[Menu] = []
        self.faces: dict[str, int] = {}  # the part of a roll that has been typed
        self.notice: list[Text] = []
        if self.people and not self.game.is_over and not self.has_begun:
            self.notice.append(dim(_ON_A_PAD if isinstance(self.game, Pad) else _AT_FIRST))
        self.has_changed, self.is_drawn, self.has_left = True, False, False
        self.commands: dict[str, Callable[[str], None]] = {
            "back": self._back,
            "help": lambda _: self._page(advice.help_lines(self.drawing.look, self.screen.size.columns)),
            "hint": self._hint,
            "log": lambda _: self._page(self.drawing.log() or [Text("Nothing has happened yet.")]),
            "menu": lambda _: self._page(self._whole_question()),
            "more": self._more,
            "quit": self._quit,
            "rules": lambda name: self._page(advice.rules_lines(self.game, name)),
            "save": self._save,
            "score": lambda _: self._page(score_lines(self.game, self.names, self.screen.size.columns)),
            "sheet": self._sheet,
            "undo": self._undo,
        }

    @property
    def has_begun(self) -> bool:
        """Whether a person has moved or typed a roll."""
        return bool(own_steps(self.game, self.people))

    def run(self) -> None:
        """Play until the game ends or a person quits. Raises `EOFError` at the end of input."""
        while not self.has_left:
            if self.has_changed:
                self._move_on()
            if not self.is_drawn:
                self._draw()
            if self.game.is_over and not (self.screen.is_live and self.people):
                return
            answer = self.screen.ask()
            self.notice = []
            try:
                self._answer(answer)
            except RulesetError:
                raise
            except CleverError as error:
                self._tell(f"! {error}")

    def _answer(self, answer: str) -> None:
        word, _, rest = answer.partition(" ")
        command = _SHORT.get(word.lower(), word.lower())
        takes_more = command in ("help", "hint", "rules", "save", "sheet")
        if command in self.commands and (not rest or (takes_more and not self._is_move(answer))):
            self.commands[command](rest.strip())
        elif self.game.is_over:
            self.has_left = True
        elif self.decision is None:
            self._roll(answer)
        elif not answer and len(self.menus[-1].items) != 1:
            self._back("") if self.menus[1:] else self._more("")
        else:
            answer = answer or next(iter(self.menus[-1].items))
            chosen = read_answer(answer, self.decision, self.menus[-1], list(self.commands))
            if isinstance(chosen, Menu):
                self._open([*self.menus, chosen])
            else:
                self._play(chosen, self.decision.player)

    def _play(self, move: Move, seat: int) -> None:
        """A move is tried on a copy, so that a fault in the scoring cannot leave a game that fails to open."""
        trial = self.game.copy()
        trial.play(move, seat)
        score_lines(trial, self.names, self.screen.size.columns)
        self.game.play(move, seat)
        self.has_changed = True

    def _is_move(self, answer: str) -> bool:
        """A ruleset may give a die or an action the name of a command."""
        return " ".join(answer.lower().split()) in map(str, self.game.legal_moves(self.seat))

    def _roll(self, answer: str) -> None:
        dice = {die: faces for die, faces in self.game.faces_to_roll.items() if die not in self.faces}
        self.faces.update(read_faces(answer, dice))
        if len(self.faces) < len(self.game.dice_to_roll):
            self._ask_again()
        else:
            faces, self.faces = self.faces, {}
            self.game.roll(faces)
            self.has_changed = True

    def _move_on(self) -> None:
        """Let the bots move, and set up the next question. A person's move is on disk before they think."""
        game = self.game
        self._keep()
        while (seat := next((seat for seat in game.waiting_for if seat in self.bots), None)) is not None:
            self._play(self.bots[seat](game, seat), seat)
        self._keep()
        self.drawing.story.follow(game)
        self.faces, self.decision, self.menus, self.turned = {}, None, [], 0
        self.has_changed = self.is_drawn = False
        if game.waiting_for:
            self.seat = self.seat if self._goes_on() else game.waiting_for[0]
            self.decision = Decision(game, self.seat)
            self.menus = [self.decision.first_menu()]
        elif game.view()["active"] in self.people and not game.is_over:
            self.seat = game.view()["active"]

    def _goes_on(self) -> bool:
        """Whether the player in sight is in the middle of their part of a step."""
        return self.seat in self.game.waiting_for and self.game.view()["sheets"][self.seat]["task"] != "pick"

    def _keep(self) -> None:
        self.notice += lines_of(self.recovery.keep(has_begun=self.has_begun and not self.game.is_over))

    def _open(self, menus: list[Menu]) -> None:
        self.faces, self.menus, self.turned = {}, menus, 0
        self._ask_again()

    def _back(self, _: str) -> None:
        self._open(self.menus[:-1] or self.menus)

    def _more(self, _: str) -> None:
        self.turned += 1
        self._ask_again()

    def _undo(self, _: str) -> None:
        if self.faces:
            return self._back("")
        told = [self.drawing.story.told[index] for index in own_steps(self.game, self.people)[-1:]]
        take_back(self.game, self.people)
        self.notice = [line(dim("Taken back: "), styled(self.drawing.look, told[0].sentences[0]))]
        self.drawing.seen, self.has_changed = len(self.game.history), True

    def _hint(self, adviser: str) -> None:
        if self.decision is None:
            raise CleverError("there is no move to choose now")
        try:
            menu, self.notice = advice.hint_menu(self.game, self.decision, adviser)
        except (RulesetError, OSError) as error:
            raise CleverError(f"there is no hint: {error}") from None
        self._open([self.menus[0], menu])

    def _sheet(self, asked: str) -> None:
        numbers = [str(seat + 1) for seat in range(self.game.players)]
        if asked and asked not in numbers:
            raise CleverError(f"there is no player {asked[:20]}; type sheet and one of {', '.join(numbers)}")
        seat = numbers.index(asked) if asked else (self.seat + 1) % self.game.players
        title = [bold(f"The sheet of player {seat + 1} ({self.names[seat]})")] if numbers[1:] else []
        self._page([*title, *packed(self.drawing.panels(seat), self.screen.size.columns)])

    def _save(self, name: str) -> None:
        try:
            self.recovery.name(Path(name.strip("'\"")).expanduser() if name else None)
        except (OSError, RuntimeError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise CleverError(f"the game was not saved: {reason}") from None
        self._tell(f"Saved in {self.recovery.keeper.path}, and kept there after every move.")

    def _quit(self, _: str) -> None:
        self.has_left = True

    def _tell(self, text: str) -> None:
        self.notice = [bold(part.plain) for part in lines_of(text)]
        self._ask_again()

    def _page(self, lines: list[Text]) -> None:
        """Something to read. On a terminal it takes the table's place for a while, and any answer can follow it."""
        if not self.screen.is_live:
            return self.screen.show([Text(), *lines, Text(), *self._whole_question()])
        self.is_drawn = False
        if answer := self.screen.page(lines):
            self._answer(answer)

    def _ask_again(self) -> None:
        """The question has changed, and the game has not."""
        if self.screen.is_live:
            self.is_drawn = False
        else:
            self.screen.show([*self._whole_question(), *self.notice])

    def _draw(self) -> None:
        frame = self.drawing.frame(self.seat, self.menus[-1] if self.menus else None, self._question(), self.notice)
        width, rows = self.screen.size
        self.screen.show(frame.lines(width, rows - 1, self.turned), anew=True)
        self.is_drawn = True

    def _question(self) -> list[Text]:
        if self.game.is_over:
            can_answer = self.screen.is_live and self.people
            return [dim("Enter leaves the table. You can still type undo, save, log or sheet.")] * bool(can_answer)
        if self.decision is None:
            return self.drawing.roll_question(self.faces)
        return self.drawing.menu_question(self.menus[-1], self.seat, is_first=not self.menus[1:])

    def _whole_question(self) -> list[Text]:
        return [*self._question(), *(self.menus[-1].lines(self.screen.size.columns) if self.menus else [])]
