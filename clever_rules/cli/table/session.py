"""The loop of the terminal game: bots move, the table is drawn, and a person answers."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from ...engine.game import Game
from ...engine.moves import Move
from ...errors import CleverError, RulesetError
from ...render.text.game import dice_lines, head_lines, sheet_lines
from ...render.text.look import look_of
from ...render.text.spans import WIDTH, Line, Span, bold, dim, flowed, joined, width_of
from . import advice
from .answers import read_answer
from .keeping import Keeper
from .menu import Decision, Menu
from .rolls import read_faces
from .scores import score_lines
from .screen import Screen, lines_of
from .story import Story

_SHORT = {"u": "undo", "q": "quit", "exit": "quit", "h": "help", "?": "help"}
_FEWEST = 3  # lines of news that are shown even where there is no room
_RECENT = 4  # lines of the story that stay in sight where there is room


class Session:
    """One sitting at a game. `bots` holds the bot of each seat that has one."""

    def __init__(
        self, keeper: Keeper, screen: Screen, names: Sequence[str], bots: Mapping[int, Callable[[Game, int], Move]]
    ) -> None:
        self.keeper, self.game, self.screen, self.names, self.bots = keeper, keeper.game, screen, names, bots
        self.look, self.story = look_of(self.game.ruleset), Story(self.game, names)
        self.people = [seat for seat in range(self.game.players) if seat not in bots]
        self.seat = self.people[0] if self.people else 0  # whose sheet is in sight
        self.has_manual_dice: bool = json.loads(self.game.to_json())["manual_dice"]
        self.decision: Decision | None = None
        self.menus: list[Menu] = []
        self.faces: list[tuple[str, int]] = []  # the part of a roll that has been typed
        self.notice: list[Line] = []
        if self.people and not self.game.is_over and not self.own_steps():
            self.notice.append(
                [dim("New to it? Type rules for the course of a turn, and help for a key to the sheet.")]
            )
        self.seen = len(self.story.told)  # the steps that came before the last answer
        self.has_changed, self.is_drawn, self.has_left = True, False, False
        self.commands: dict[str, Callable[[str], None]] = {
            "back": self._back,
            "help": lambda _: self._page(advice.help_lines(self.look, self.screen.size.columns)),
            "hint": self._hint,
            "log": lambda _: self._page([line for told in self.story.told for line in told.lines]),
            "quit": self._quit,
            "rules": lambda name: self._page(advice.rules_lines(self.game, name)),
            "save": self._save,
            "score": lambda _: self._page(score_lines(self.game, self.names, self.screen.size.columns)),
            "sheet": self._sheet,
            "undo": self._undo,
        }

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

    def own_steps(self) -> list[int]:
        """Where in the history the people moved or typed a roll."""
        steps = enumerate(self.game.history)
        return [index for index, step in steps if step.player in self.people or (step.roll and self.has_manual_dice)]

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
        elif not answer and len(self.menus[-1].items) > 1:
            self._back("")
        else:
            answer = answer or next(iter(self.menus[-1].items))
            chosen = read_answer(answer, self.decision, self.menus[-1], list(self.commands))
            if isinstance(chosen, Menu):
                self.menus.append(chosen)
                self._ask_again()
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
        self.faces += read_faces(answer, self._untyped(), self.look.layout["faces"])
        if self._untyped():
            self._ask_again()
        else:
            faces, self.faces = self.faces, []
            self.game.roll(faces)
            self.has_changed = True

    def _untyped(self) -> list[str]:
        return [die for die in self.game.dice_to_roll if die not in dict(self.faces)]

    def _move_on(self) -> None:
        """Let the bots move, and set up the next question."""
        game = self.game
        while (seat := next((seat for seat in game.waiting_for if seat in self.bots), None)) is not None:
            self._play(self.bots[seat](game, seat), seat)
        self.story.follow(game)
        self.faces, self.decision, self.menus = [], None, []
        self.has_changed = self.is_drawn = False
        if game.waiting_for:
            is_chain = self.seat in game.waiting_for and game.view()["sheets"][self.seat]["task"] != "pick"
            self.seat = self.seat if is_chain else game.waiting_for[0]
            self.decision = Decision(game, self.seat)
            self.menus = [self.decision.first_menu()]
        elif game.view()["active"] in self.people and not game.is_over:
            self.seat = game.view()["active"]
        if before := self.keeper.path:
            try:
                if (path := self.keeper.save()) != before:
                    self.notice += lines_of(f"{before} was changed or cannot be written, so the game is now in {path}.")
            except CleverError as error:
                self.notice += lines_of(f"! {error}")

    def _back(self, _: str) -> None:
        self.faces, self.menus = [], self.menus[:-1] or self.menus
        self._ask_again()

    def _undo(self, _: str) -> None:
        if self.faces:
            return self._back("")
        game, history, own = self.game, self.game.history, self.own_steps()
        if not own:
            raise CleverError("there is nothing to take back")
        self.notice = [[dim("Taken back: "), *self.story.told[own[-1]].lines[0]]]
        for step in history[own[-1] :]:
            if step.move or self.has_manual_dice:
                game.undo()
        self.seen, self.has_changed = len(game.history), True

    def _hint(self, adviser: str) -> None:
        if self.decision is None:
            raise CleverError("there is no move to choose now")
        try:
            menu, self.notice = advice.hint_menu(self.game, self.decision, adviser)
        except (RulesetError, OSError) as error:
            raise CleverError(f"there is no hint: {error}") from None
        self.menus = [self.menus[0], menu]
        self._ask_again()

    def _sheet(self, asked: str) -> None:
        numbers = [str(seat + 1) for seat in range(self.game.players)]
        if asked and asked not in numbers:
            raise CleverError(f"there is no player {asked[:20]}; type sheet and one of {', '.join(numbers)}")
        seat = numbers.index(asked) if asked else (self.seat + 1) % self.game.players
        self._page([[bold(f"The sheet of player {seat + 1} ({self.names[seat]})")], *self._sheet_lines(seat, ())])

    def _save(self, name: str) -> None:
        try:
            self.keeper.save_as(Path(name.strip("'\"")).expanduser()) if name else self.keeper.save()
        except (OSError, RuntimeError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise CleverError(f"the game was not saved: {reason}") from None
        self._tell(f"Saved in {self.keeper.path}, and kept there after every move.")

    def _quit(self, _: str) -> None:
        self.has_left = True

    def _tell(self, text: str) -> None:
        self.notice = [[bold(line[0].text)] for line in lines_of(text)]
        self._ask_again()

    def _page(self, lines: list[Line]) -> None:
        """Something to read, under the table as it stands."""
        self.screen.show([[], *lines, [], *self._question()])

    def _ask_again(self) -> None:
        """The question has changed, and the game has not."""
        if self.screen.is_live:
            self.is_drawn = False
        else:
            self.screen.show([*self._question(), *self.notice])

    def _draw(self) -> None:
        game, view, size = self.game, self.game.view(), self.screen.size
        offered = self.menus[-1].moves if self.menus[1:] or (self.menus and self.menus[0].source) else []
        top = [*head_lines(self.look, view, self._standing(), size.columns), *self._sheet_lines(self.seat, offered)]
        middle = (
            score_lines(game, self.names, size.columns) if game.is_over else dice_lines(self.look, view, size.columns)
        )
        notice = self.screen.fitted(self.notice)
        room = size.lines - len(top) - len(middle) - len(notice) - 2 - _FEWEST
        bottom = self.screen.fitted([*middle, *self._question(room), *notice])
        spare = size.lines - len(top) - len(bottom) - 1
        if spare < -_FEWEST:
            bottom += self.screen.fitted(
                [[dim(f"Scroll up for the rest, or enlarge the window (best: {WIDTH} columns).")]]
            )
        story = self._recent(spare)
        gap: list[Line] = [[]] if spare >= len(story) + 2 else []
        self.screen.show([*top, *gap, *story, *(gap if story else []), *bottom], anew=True)
        self.is_drawn = True

    def _recent(self, room: int) -> list[Line]:
        """All that happened since the last answer, and on a terminal what went before, as far as there is room."""
        told = self.story.told
        if self.screen.is_live:
            answers = [index for index, item in enumerate(told) if item.step.player in self.people]
            self.seen = max(answers, default=0)
        first = max(0, self.seen - 2 * _RECENT)
        lines = [self.screen.fitted(item.news) for item in told[first:]]
        old, new = (
            [line for part in parts for line in part]
            for parts in (lines[: self.seen - first], lines[self.seen - first :])
        )
        self.seen = len(told)
        if not self.screen.is_live:
            return new
        if len(new) > (most := max(room, _FEWEST)):
            return [new[0], [dim(f"… and {len(new) - most + 2} more lines; type log")], *new[2 - most :]]
        more = min(_RECENT, room) - len(new)
        return [*([dim(span.text) for span in line] for line in (old[-more:] if more > 0 else [])), *new]

    def _standing(self) -> list[Line]:
        totals = [self.game.score(seat).total for seat in range(self.game.players)]
        if len(totals) == 1:
            return [[bold(str(totals[0])), Span(" points")]]
        return [
            [bold(f"▸{name}: {total}") if seat == self.seat else Span(f"{name}: {total}")]
            for seat, (name, total) in enumerate(zip(self.names, totals, strict=True))
        ]

    def _sheet_lines(self, seat: int, offered: Sequence[Move]) -> list[Line]:
        sheet, score = self.game.view()["sheets"][seat], self.game.score(seat)
        return sheet_lines(self.look, sheet, score, offered, self.screen.size.columns, tinted=self.screen.is_tinted)

    def _question(self, room: int | None = None) -> list[Line]:
        """What is asked, with a menu that takes at most `room` rows if it can."""
        width = self.screen.size.columns
        if self.game.is_over:
            can_answer = self.screen.is_live and self.people
            return [[dim("Enter leaves the table. You can still type undo, save, log or sheet.")]] * bool(can_answer)
        if self.decision is None:
            return self._roll_question(width)
        menu = self.menus[-1]
        who = [Span(f"{self.names[self.seat]}: ")] if len(self.people) > 1 else []
        question = [span._replace(weight="bold") for span in (*who, *menu.question)]
        reminder = [dim("Enter goes back" if self.menus[1:] else "Type a number, or hint, undo, rules, help, quit")]
        fits = width_of(question) + 3 + width_of(reminder) <= width
        return [joined([question, reminder], "   ") if fits else question, *menu.lines(width, room)]

    def _roll_question(self, width: int) -> list[Line]:
        view, dice = self.game.view(), self._untyped()
        who = f"{self.names[view['active']]}: " if self.game.players > 1 else ""
        title = (
            "Passive roll" if view["phase"] == "passive" else f"Roll {view['roll']} of {self.look.layout['die_fields']}"
        )
        chips = ([self.look.die(die, dict(self.faces).get(die))] for die in self.game.dice_to_roll)
        lines = flowed([[bold(f"{who}{title}. Roll")], *chips], width)
        example = " ".join(str(index % self.look.layout["faces"] + 1) for index in range(len(dice)))
        lines.append(
            [dim(f"Type the faces in this order ({example}), or by name ({dice[0]} 1 ...). Or undo, help, quit.")]
        )
        if view["phase"] == "passive":
            lines.append([dim("Of two equal faces, the die that you type first counts as lower.")])
        return lines
