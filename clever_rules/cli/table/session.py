"""The loop of the terminal game: bots move, the table is drawn, and a person answers."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from rich.text import Text

from ...bots import Review
from ...engine.game import Game
from ...engine.moves import Move
from ...errors import CleverError, IllegalMove, RulesetError
from ...extras import MissingExtra
from ...language.model import Shown
from ...render.text.columns import packed
from ...render.text.lines import bold, dim, line
from ...table import Keeper, Narrator, Pad
from ...table.hints import hinted_entry, hints
from ...table.pad import ends_with_correction
from ...table.pad_wording import open_total_note
from ...table.typed_dice import DiceParser
from ...table.undo import own_steps, take_back
from .answers import read_answer
from .console import Screen, lines_of, styled
from .correcting import Proposal, pad_to_correct, proposal, steps_page
from .decision import Decision
from .display import Display
from .help_pages import help_lines, rules_lines
from .menu import Item, Menu, numbered_menu
from .recovery import Recovery
from .review_page import costliest_moves, position_lines, review_page, review_with_progress
from .score_table import score_lines
from .window import Window

_ALIASES = {"u": "undo", "q": "quit", "exit": "quit", "h": "help", "?": "help", "m": "more"}
_FIRST_ADVICE = "New to it? Type rules for the course of a turn, and help for a key to the sheet."
_FIRST_ADVICE_ON_A_PAD = "Type an area, then the cell or number, in one line if you like. Or correct, help."
_USUAL_JUDGE = "expert"
_MOVES_IN_A_REVIEW = 5  # for each player
_LONGEST_QUOTE = 20  # characters of an answer that an error repeats


class Session:
    """A game at the terminal, from when it is started or resumed until it is left. `bots` go by their seats."""

    def __init__(
        self, keeper: Keeper, screen: Screen, names: Sequence[str], bots: Mapping[int, Callable[[Game, int], Move]]
    ) -> None:
        self.game = keeper.game
        if isinstance(self.game, Pad):
            self.game.by_die = True
        self.recovery = Recovery(keeper)
        self.menus: list[Menu] = []  # the decision's first menu, and those that were opened from it
        self._screen = screen
        self._names = names
        self._bots = bots
        self._people = [seat for seat in range(self.game.players) if seat not in bots]
        self._display = Display(self.game, screen, names, self._people)
        self._seat = self._people[0] if self._people else 0  # whose sheet is in sight
        self._window = Window()
        self._last_review: Review | None = None  # until the game changes
        self._judge = _USUAL_JUDGE  # the bot of that review
        self._decision: Decision | None = None  # None while real dice are due, and after the end
        self._typed_faces: dict[str, Shown] = {}  # the part of a roll that has been typed
        self._notice: list[Text] = []  # shown below the question until the next answer
        self._has_game_changed = True
        self._needs_drawing = True
        self._has_left = False
        self._proposal: Proposal | None = None  # a correction that the next answer can accept
        self._commands: dict[str, Callable[[], None]] = {
            "back": self._back,
            "log": self._log,
            "menu": self._whole_menu,
            "more": self._more,
            "quit": self._quit,
            "score": self._score,
            "undo": self._undo,
        }
        self._commands_with_argument: dict[str, Callable[[str], None]] = {
            "correct": self._correct,
            "help": self._help,
            "hint": self._hint,
            "review": self._review,
            "rules": self._rules,
            "save": self._save,
            "sheet": self._sheet,
        }
        if self._people and not self.game.is_over and not self.has_begun:
            self._notice.append(dim(_FIRST_ADVICE_ON_A_PAD if isinstance(self.game, Pad) else _FIRST_ADVICE))
            if note := open_total_note(self.game.view()):
                self._notice.append(Text(note))

    @property
    def has_begun(self) -> bool:
        """Whether a person has moved or typed a roll."""
        return bool(own_steps(self.game, self._people))

    @property
    def _stays_after_end(self) -> bool:
        """Whether a person sits at the terminal, who may want to look around or undo once the game is over."""
        return self._screen.is_live and bool(self._people)

    @property
    def _width(self) -> int:
        return self._screen.size.columns

    def add_notice(self, text: str) -> None:
        """Say something below the next question."""
        self._notice += lines_of(text)

    def run(self) -> None:
        """Play until the game ends or a person quits. Raises `EOFError` at the end of input."""
        while not self._has_left:
            if self._has_game_changed:
                self._let_bots_move()
                self._prepare_question()
            if self._needs_drawing:
                self._draw()
            if self.game.is_over and not self._stays_after_end:
                return
            answer = self._screen.ask()
            self._notice = []
            try:
                self._handle(answer)
            except RulesetError:
                raise
            except IllegalMove as error:
                self._reply(f"! {Narrator(self.game.ruleset, self._names).refusal(error)}")
            except CleverError as error:
                self._reply(f"! {error}")

    # Between two questions

    def _let_bots_move(self) -> None:
        """The game is saved first too, so that a person's move is on disk while the bots think."""
        self._autosave()
        while True:
            waiting_bots = [seat for seat in self.game.waiting_for if seat in self._bots]
            if not waiting_bots:
                break
            seat = waiting_bots[0]
            self._play([self._bots[seat](self.game, seat)], seat)
        self._autosave()

    def _autosave(self) -> None:
        self.add_notice(self.recovery.update(is_worth_a_file=self.has_begun))

    def _prepare_question(self) -> None:
        """Catch up with the game: whose sheet is in sight, and what they have to decide."""
        game = self.game
        self._display.story.follow(game)
        self._has_game_changed = False
        self._needs_drawing = True
        self._typed_faces = {}
        self._window.follow_the_question()
        self._last_review = None
        self._decision = None
        self.menus = []
        if game.waiting_for:
            if not self._is_in_middle_of_step(self._seat):
                self._seat = game.waiting_for[0]
            self._decision = Decision(game, self._seat)
            self.menus = [self._decision.first_menu()]
        elif not game.is_over:
            active = game.view()["active"]
            if active in self._people:
                self._seat = active

    def _is_in_middle_of_step(self, seat: int) -> bool:
        """Whether a player has begun their part of a step, and so goes on before anybody else."""
        sheet = self.game.view()["sheets"][seat]
        return seat in self.game.waiting_for and (sheet["task"] != "pick" or "open_entry" in sheet)

    # Answers

    def _handle(self, answer: str) -> None:
        word, _, argument = answer.partition(" ")
        command = _ALIASES.get(answer.lower(), word.lower())
        proposed, self._proposal = self._proposal, None
        if proposed and command in ("yes", "y"):
            pad_to_correct(self.game).correct(proposed.step, proposed.replacement)
            self._has_game_changed = True
            return
        if command in ("review", "correct") and self._is_legal_move(answer):  # older rulesets may have such an action
            command = ""
        if command in self._commands and not argument:
            self._commands[command]()
        elif command in self._commands_with_argument and not (argument and self._is_legal_move(answer)):
            self._commands_with_argument[command](argument.strip())
        elif self.game.is_over:
            self._answer_after_end(answer)
        elif self._decision is None:
            self._answer_roll(answer)
        else:
            self._answer_menu(answer, self._decision)

    def _is_legal_move(self, answer: str) -> bool:
        """A ruleset may give a die or an action the name of a command, and then a whole move goes first."""
        notation = " ".join(answer.lower().split())
        return any(str(move) == notation for move in self.game.legal_moves(self._seat))

    def _answer_after_end(self, answer: str) -> None:
        if answer:
            raise CleverError(f"the game is over, and '{answer[:_LONGEST_QUOTE]}' is no command; help lists them")
        self._quit()

    def _answer_roll(self, answer: str) -> None:
        missing = {die: faces for die, faces in self.game.faces_to_roll.items() if die not in self._typed_faces}
        self._typed_faces.update(DiceParser(self.game.ruleset).roll(answer, missing))
        if len(self._typed_faces) < len(self.game.dice_to_roll):
            self._ask_again()
            return
        roll = self._typed_faces
        self._typed_faces = {}  # first, so that a refused roll is typed afresh
        self.game.roll(roll)
        self._has_game_changed = True

    def _answer_menu(self, answer: str, decision: Decision) -> None:
        """A bare Enter takes a menu's only answer, or else goes back, or else shows more of the sheet."""
        menu = self.menus[-1]
        if answer:
            self._choose(answer, decision)
        elif len(menu.items) == 1:
            (only_key,) = menu.items
            self._choose(only_key, decision)
        elif len(self.menus) > 1:
            self._back()
        else:
            self._more()

    def _choose(self, answer: str, decision: Decision) -> None:
        commands = sorted([*self._commands, *self._commands_with_argument])
        chosen = read_answer(answer, decision, self.menus[-1], commands)
        if isinstance(chosen, Menu):
            self._open_menus([*self.menus, chosen])
        else:
            self._play(chosen, decision.player)

    def _play(self, moves: Sequence[Move], seat: int) -> None:
        """Make moves. They are scored on a copy first, so that a faulty ruleset leaves no game that fails to open."""
        trial = self.game.copy()
        for move in moves:
            trial.play(move, seat)
        score_lines(trial, self._names, self._width)
        for move in moves:
            self.game.play(move, seat)
        self._has_game_changed = True

    def _open_menus(self, menus: list[Menu]) -> None:
        self.menus = menus
        self._typed_faces = {}
        self._window.follow_the_question()
        self._ask_again()

    # Commands

    def _back(self) -> None:
        """Leave the last menu unless it is the first, or forget the part of a roll that was typed."""
        self._open_menus(self.menus[:-1] if len(self.menus) > 1 else self.menus)

    def _correct(self, typed: str) -> None:
        pad = pad_to_correct(self.game)
        if typed:
            self._proposal = proposal(pad, typed)
        self._show_page(self._proposal.lines if self._proposal else steps_page(pad))

    def _help(self, _topic: str) -> None:
        self._show_page(help_lines(self._display.look, self._width))

    def _hint(self, adviser: str) -> None:
        """Offer the best moves as a menu. Without an `adviser`, the best bot at hand ranks them."""
        decision = self._decision
        if decision is None:
            raise CleverError("there is no move to choose now")
        try:
            found = hints(self.game, decision.player, adviser)
            entries = [hinted_entry(self.game, move, decision.player, adviser) for move, _ in found.ranked]
        except (RulesetError, OSError) as error:
            raise CleverError(f"there is no hint: {error}") from None
        items: dict[str, Item] = {}  # by their labels, which are the same for alike dice
        for moves, (move, score) in zip(entries, found.ranked, strict=True):
            item = decision.entry_item(moves) if len(moves) > 1 else decision.whole_item(move)
            items.setdefault(item.label.plain, item._replace(label=line(bold(f"{score:4}  "), item.label)))
        menu = numbered_menu(Text(f"The best moves, each with {found.meaning}."), items.values(), decision.choice)
        self._notice = lines_of(found.remark, "dim")
        self._open_menus([self.menus[0], menu._replace(is_hint=True)])

    def _log(self) -> None:
        self._show_page(self._display.log() or [Text("Nothing has happened yet.")])

    def _whole_menu(self) -> None:
        self._show_page(self._question_with_menu())

    def _more(self) -> None:
        """The next part of the sheet. Where the window has all of it but some notes, the sheet with those."""
        if self._window.page_count == 1 and not self._window.is_sheet_whole:
            self._sheet(str(self._seat + 1))
            return
        self._window.turn_page()
        self._ask_again()

    def _quit(self) -> None:
        self._has_left = True

    def _review(self, typed: str) -> None:
        """Judge the game by a bot. With a number, show the position of that costly move."""
        if isinstance(self.game, Pad):
            raise CleverError("a pad does not know the dice, so it has no review")
        if typed.isdecimal():
            self._show_costly_move(typed)
            return
        review = self._last_review = self._judged_by(typed or _USUAL_JUDGE)
        lines = self._screen.rendered(review_page(self.game, review, self._names, _MOVES_IN_A_REVIEW, self._judge))
        if costliest_moves(review, _MOVES_IN_A_REVIEW):
            lines.append(dim("Type review and a move's number to see the sheet as it was."))
        self._show_page(lines)

    def _judged_by(self, judge: str) -> Review:
        try:
            review = review_with_progress(self.game, judge)
        except (CleverError, MissingExtra, OSError) as error:
            raise CleverError(f"there is no review: {error}") from None
        self._judge = judge
        return review

    def _show_costly_move(self, number: str) -> None:
        review = self._last_review = self._last_review or self._judged_by(_USUAL_JUDGE)
        moves = {str(key): move for key, move in enumerate(costliest_moves(review, _MOVES_IN_A_REVIEW), 1)}
        if number not in moves:
            raise CleverError(f"type review and a number up to {len(moves)}" if moves else "no move was costly")
        _player, mistake = moves[number]
        self._show_page(position_lines(self.game, mistake, self._judge, self._screen))

    def _rules(self, name: str) -> None:
        self._show_page(rules_lines(self.game, name))

    def _save(self, name: str) -> None:
        try:
            path = Path(name.strip("'\"")).expanduser() if name else None
            self.recovery.keep_for_good(path)
        except (OSError, RuntimeError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise CleverError(f"the game was not saved: {reason}") from None
        self._reply(f"Saved in {self.recovery.keeper.path}, and kept there after every move.")

    def _score(self) -> None:
        self._show_page(score_lines(self.game, self._names, self._width))

    def _sheet(self, who: str) -> None:
        """Show the whole sheet of the player with this number or name, or else of the next player."""
        seats = {name.lower(): seat for seat, name in enumerate(self._names)}
        seats |= {str(seat + 1): seat for seat in range(self.game.players)}
        seat = seats.get(who.lower()) if who else (self._seat + 1) % self.game.players
        if seat is None:
            numbered = ", ".join(f"{seat} ({name})" for seat, name in enumerate(self._names, 1))
            raise CleverError(f"there is no player {who[:_LONGEST_QUOTE]}; type sheet and one of {numbered}")
        lines = packed(self._display.panels(seat), self._width)
        if self.game.players > 1:
            name = self._names[seat]
            lines = [bold("Your sheet" if name == "You" else f"The sheet of {name}"), *lines]
        self._show_page(lines)

    def _undo(self) -> None:
        if self._typed_faces:
            self._back()
            return
        if ends_with_correction(self.game):
            self.game.undo()
            self._notice = [dim("The correction is taken back.")]
            self._has_game_changed = True
            return
        peoples_steps = own_steps(self.game, self._people)
        finished_file = self.recovery.leave_file_behind() if self.game.is_over and peoples_steps else None
        take_back(self.game, self._people)
        taken_back = self._display.story.told[peoples_steps[-1]]  # the story has not followed the game back yet
        what = styled(self._display.look, taken_back.sentences[0]) if taken_back.sentences else "the unfinished entry"
        self._notice = [line(dim("Taken back: "), what)]
        if finished_file:
            self.add_notice(f"The finished game stays in {finished_file}.")
        self._display.steps_shown = len(self.game.history)
        self._has_game_changed = True

    # Output

    def _reply(self, text: str) -> None:
        """Say something about an answer, and ask again."""
        self._notice = lines_of(text, "bold")
        self._ask_again()

    def _show_page(self, lines: list[Text]) -> None:
        """Something to read. On a terminal it takes the table's place for a while, and any answer can follow it."""
        if not self._screen.is_live:
            self._screen.show([Text(), *lines, Text(), *self._question_with_menu()])
            return
        self._needs_drawing = True
        answer = self._screen.page(lines)
        if answer:
            self._handle(answer)

    def _ask_again(self) -> None:
        """Show the question, which may have changed though the game has not. A pipe is spared the rest."""
        if self._screen.is_live:
            self._needs_drawing = True
        else:
            self._screen.show([*self._question_with_menu(), *self._notice])

    def _draw(self) -> None:
        menu = self.menus[-1] if self.menus else None
        contents = self._display.contents(self._seat, menu, self._question(), self._notice)
        rows_above_prompt = self._screen.size.lines - 1
        self._screen.show(self._window.lines(contents, self._width, rows_above_prompt), anew=True)
        self._needs_drawing = False

    def _question(self) -> list[Text]:
        if self.game.is_over:
            if self._stays_after_end:
                commands = "undo, save, log or sheet"
                if not isinstance(self.game, Pad):
                    commands = f"review, {commands}"
                return [dim(f"Enter leaves the table. You can still type {commands}.")]
            return []
        if self._decision is None:
            return self._display.roll_question(self._typed_faces)
        return self._display.menu_question(self.menus[-1], self._seat, is_first=len(self.menus) == 1)

    def _question_with_menu(self) -> list[Text]:
        if not self.menus:
            return self._question()
        return [*self._question(), *self.menus[-1].lines(self._width)]
