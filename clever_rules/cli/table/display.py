"""What the terminal shows of a game: the standing, a sheet, the dice, the story and the question."""

from collections.abc import Collection, Mapping, Sequence

from rich.text import Text

from ...engine.game import Game
from ...engine.moves import Move
from ...language.model import Shown
from ...render.text.columns import TextPanel
from ...render.text.game import dice_lines, head_lines, held_actions, text_panels
from ...render.text.lines import bold, dim, flowed, line
from ...render.text.look import look_of
from ...table import Pad, Sentence, Story, Told
from ...table.open_entries import is_entry_open
from ...table.questions import is_dealt, lots, roll_title
from .console import Screen, styled
from .menu import Menu
from .score_table import score_lines
from .window import WindowContents

_EARLIER_STEPS = 8  # before the news, which may still be in sight
_LONG_REMINDER = "Type a number, or hint, undo, more, help, quit"
_SHORT_REMINDER = "Type a number, or help"


class Display:
    """Makes the screens of one game. `people` are the seats that no bot plays."""

    def __init__(self, game: Game, screen: Screen, names: Sequence[str], people: Sequence[int]) -> None:
        self._game = game
        self._screen = screen
        self._names = names
        self._people = people
        self.look = look_of(game.ruleset)
        self.story = Story(game, names)
        self.steps_shown = len(self.story.told)  # so that a pipe is told each step once

    @property
    def _width(self) -> int:
        return self._screen.size.columns

    def contents(self, seat: int, menu: Menu | None, question: list[Text], notice: list[Text]) -> WindowContents:
        """The next screen, with one seat's sheet. The steps that it tells count as shown."""
        offered = self._offered_cells(seat, menu)
        earlier, news = self._earlier_and_news()
        self.steps_shown = len(self.story.told)
        return WindowContents(
            head=head_lines(self.look, self._game.view(), self._standing(seat), self._width),
            panels=self.panels(seat, offered),
            summaries=self._panel_summaries(seat),
            earlier=earlier,
            news=news,
            dice_and_question=self._screen.fitted([*self._dice_or_final_score(), *question]),
            menu=menu,
            notice=self._screen.fitted(notice),
        )

    # The sheet and the table

    def panels(self, seat: int, offered: Mapping[str, Collection[str]] | None = None) -> list[TextPanel]:
        """A seat's sheet, with a pointer at each cell on offer."""
        return text_panels(self._game, seat, offered, self._width, tinted=self._screen.is_tinted)

    def _offered_cells(self, seat: int, menu: Menu | None) -> Mapping[str, Collection[str]]:
        """The cells to point at, by area. There are none until the player has chosen what to enter."""
        if menu and (menu.is_hint or any(item.entry for item in menu.items.values())):
            moves: list[Move] = []
            for item in menu.items.values():
                moves += item.entry or item.choice.moves
            return self.look.cells_of(moves)
        if menu is None or not menu.choice.chosen:
            return {}
        offered = menu.choice.cells
        if isinstance(self._game, Pad) and len(offered) > 1 and not self._game.view()["sheets"][seat]["pending"]:
            return {}  # before an area is chosen, a pad offers nearly every cell
        return offered

    def _panel_summaries(self, seat: int) -> dict[str, Text]:
        """By the name of each panel, a few letters to stand in for it."""
        area_points = self._game.score(seat).areas
        summaries = {name: line(self.look.area(name), f" {points}") for name, points in area_points.items()}
        summaries[":actions"] = held_actions(self.look, self._game.view()["sheets"][seat])
        summaries[":extras"] = Text()
        return summaries

    def _standing(self, seat_in_sight: int) -> list[Text]:
        """Each player's total."""
        if self._game.players == 1:
            return [line(bold(str(self._game.score(0).total)), " points")]
        totals = []
        for seat, name in enumerate(self._names):
            text = f"{name}: {self._game.score(seat).total}"
            totals.append(bold(f"▸{text}") if seat == seat_in_sight else Text(text))
        return totals

    def _dice_or_final_score(self) -> list[Text]:
        if len(self._game.dice_to_roll) == len(self.look.dice):
            return []  # the question names them all
        if self._game.is_over:
            return score_lines(self._game, self._names, self._width)
        return dice_lines(self.look, self._game.view(), self._width)

    # Questions

    def menu_question(self, menu: Menu, seat: int, *, is_first: bool) -> list[Text]:
        """The question of a menu, with the longest reminder of what to type that fits beside it."""
        who = f"{self._names[seat]}: " if len(self._people) > 1 else ""
        question = Text.assemble(who, menu.question, style="bold")
        if not is_first:
            reminders = ["Enter goes back"]
        elif is_entry_open(self._game, seat):
            reminders = ["Type a number, cells, or undo", "Or undo"]
        elif isinstance(self._game, Pad):
            reminders = [_SHORT_REMINDER]  # a pad has no hints
        else:
            reminders = [_LONG_REMINDER, _SHORT_REMINDER]
        for reminder in reminders:
            text = line(question, "   ", dim(reminder))
            if text.cell_len <= self._width:
                return [text]
        return [question]

    def roll_question(self, typed: Mapping[str, Shown]) -> list[Text]:
        """Asks for the faces of real dice, or for what was drawn. `typed` has the faces that were given already."""
        game, view = self._game, self._game.view()
        who = f"{self._names[view['active']]}: " if game.players > 1 else ""
        title = f"{who}{roll_title(game.ruleset, view)}."
        missing = {die: faces for die, faces in game.faces_to_roll.items() if die not in typed}

        first_die = next(iter(missing))
        drawable = lots(game.ruleset, first_die)
        if drawable:
            answers = [line(bold(f"{face}) "), self.look.gift(drawable[int(face) - 1])) for face in missing[first_die]]
            return flowed([bold(f"{title} Which one did you draw?"), *answers], self._width, "  ", 2)

        dice = [self.look.die(die, typed.get(die)) for die in game.dice_to_roll]
        return [*flowed([bold(title), *dice], self._width), *map(dim, self._how_to_type_faces(missing))]

    def _how_to_type_faces(self, dice: Mapping[str, Sequence[Shown]]) -> list[str]:
        names = self.look.die_names
        examples = [names.face(die, faces[index % len(faces)]) for index, (die, faces) in enumerate(dice.items())]
        in_order = " ".join(examples)
        first_die, its_faces = next(iter(dice.items()))
        named = names.showing(first_die, its_faces[0])
        by_name = "" if named == names.face(first_die, its_faces[0]) else f", or by name ({named} ...)"
        advice = [f"Type the faces in this order ({in_order}){by_name}."]
        if any(names.face(die, face) == "★" for die, faces in dice.items() for face in faces):
            advice.append("For a ★, type *.")
        if is_dealt(self._game.ruleset, self._game.view()):
            advice.append("Of two equal faces, the die that you type first counts as lower.")
        return advice

    # The story

    def log(self) -> list[Text]:
        """All that has happened."""
        return [styled(self.look, sentence) for told in self.story.told for sentence in told.sentences]

    def _earlier_and_news(self) -> tuple[list[Text], list[Text]]:
        """What went before a person's last move, and what came of it. A pipe is told only what it has not seen."""
        steps = self.story.told
        if not self._screen.is_live:
            return [], self._story_lines(steps[self.steps_shown :])
        own_moves = [index for index, told in enumerate(steps) if told.step.player in self._people and told.sentences]
        last_move = max(own_moves, default=0)
        earlier = steps[:last_move][-_EARLIER_STEPS:]
        return self._story_lines(earlier), self._story_lines(steps[last_move:])

    def _story_lines(self, steps: Sequence[Told]) -> list[Text]:
        """Some steps, but for what the table shows anyway. The log has all."""
        sentences: list[Sentence] = []
        is_entry_begun = False
        for told in steps:
            is_idle = self._screen.is_live and not is_entry_begun and self._is_idle_bot_move(told)
            sentences += told.sentences[1:] if is_idle else told.sentences
            is_entry_begun = not told.sentences
        return [styled(self.look, sentence) for sentence in sentences if sentence.tone != "aside"]

    def _is_idle_bot_move(self, told: Told) -> bool:
        """Whether a bot moved without changing its sheet, which is not worth a line of a window."""
        player = told.step.player
        if not told.step.move or player in self._people:
            return False
        own_events = [event for event in told.events if event.player == player and event.cause != "round"]
        return not any(event.kind in ("marked", "won") for event in own_events)
