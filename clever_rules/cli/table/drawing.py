"""What the terminal shows of a game."""

from collections.abc import Collection, Mapping, Sequence

from rich.text import Text

from ...engine.game import Game
from ...render.text.game import dice_lines, head_lines, held, sheet_panels
from ...render.text.lines import bold, dim, flowed, line
from ...render.text.look import look_of
from ...render.text.packing import Panel
from ...table import Pad, Sentence, Story, Told
from ...table.questions import is_dealt, lots, roll_title
from .frame import Frame
from .menu import Menu
from .scores import score_lines
from .screen import Screen, styled

_EARLIER = 8  # steps before the news that may still be in sight


class Drawing:
    """The screens of one game. `people` are the seats that no bot plays."""

    def __init__(self, game: Game, screen: Screen, names: Sequence[str], people: Sequence[int]) -> None:
        self.game, self.screen, self.names, self.people = game, screen, names, people
        self.look, self.story = look_of(game.ruleset), Story(game, names)
        self.seen = len(self.story.told)  # the steps that were told before the last answer

    def frame(self, seat: int, menu: Menu | None, question: list[Text], notice: list[Text]) -> Frame:
        game, look, width, fitted = self.game, self.look, self.screen.size.columns, self.screen.fitted
        view = game.view()
        offered = menu.choice.cells if menu and "source" in menu.choice.chosen else {}
        if isinstance(game, Pad) and len(offered) > 1 and not view["sheets"][seat]["pending"]:
            offered = {}  # nearly every cell is
        marked = [event.area for told in self.story.told for event in told.events if event.player == seat]
        wanted = [*(area for area in look.areas if area in offered), *[area for area in marked if area][-1:]]
        summaries = {name: line(look.area(name), f" {points}") for name, points in game.score(seat).areas.items()}
        summaries |= {":actions": held(look, view["sheets"][seat]), ":extras": Text()}
        table = score_lines(game, self.names, width) if game.is_over else dice_lines(look, view, width)
        if len(game.dice_to_roll) == len(look.dice):
            table = []  # the question names them all
        earlier, news = self._told()
        return Frame(
            head=head_lines(look, view, self._standing(seat), width),
            panels=self.panels(seat, offered),
            wanted=wanted,
            summaries=summaries,
            earlier=earlier,
            news=news,
            table=fitted([*table, *question]),
            menu=menu,
            notice=fitted(notice),
        )

    def panels(self, seat: int, offered: Mapping[str, Collection[str]] | None = None) -> list[Panel]:
        sheet, score = self.game.view()["sheets"][seat], self.game.score(seat)
        return sheet_panels(self.look, sheet, score, offered, self.screen.size.columns, tinted=self.screen.is_tinted)

    def log(self) -> list[Text]:
        return [styled(self.look, sentence) for told in self.story.told for sentence in told.sentences]

    def menu_question(self, menu: Menu, seat: int, *, is_first: bool) -> list[Text]:
        who = f"{self.names[seat]}: " if len(self.people) > 1 else ""
        question = Text.assemble(who, menu.question, style="bold")
        reminders = ["Type a number, or hint, undo, rules, help, quit", "Type a number, or help"]
        reminders = reminders[isinstance(self.game, Pad) :]  # it has no hints
        lines = (line(question, "   ", dim(text)) for text in (reminders if is_first else ["Enter goes back"]))
        return [next((text for text in lines if text.cell_len <= self.screen.size.columns), question)]

    def roll_question(self, typed: dict[str, int]) -> list[Text]:
        """`typed` has the faces that were given already."""
        game, view = self.game, self.game.view()
        who = f"{self.names[view['active']]}: " if game.players > 1 else ""
        title, width, look = f"{who}{roll_title(game.ruleset, view)}.", self.screen.size.columns, self.look
        dice = {die: faces for die, faces in game.faces_to_roll.items() if die not in typed}
        first = next(iter(dice))
        if drawn := lots(game.ruleset, first):
            keys = (line(bold(f"{face}) "), look.gift(drawn[face - 1])) for face in dice[first])
            return flowed([bold(f"{title} Which one did you draw?"), *keys], width, "  ", 2)
        lines = flowed([bold(title), *(look.die(die, typed.get(die)) for die in game.dice_to_roll)], width)
        example = " ".join(str(faces[index % len(faces)]) for index, faces in enumerate(dice.values()))
        lines.append(dim(f"Type the faces in this order ({example}), or by name ({first} {dice[first][0]} ...)."))
        lines += (dim(f"For the ★ of {die}, type {wild}.") for die in dice if (wild := look.dice[die]["wild"]))
        if is_dealt(game.ruleset, view):
            lines.append(dim("Of two equal faces, the die that you type first counts as lower."))
        return lines

    def _standing(self, shown: int) -> list[Text]:
        totals = [self.game.score(seat).total for seat in range(self.game.players)]
        if len(totals) == 1:
            return [line(bold(str(totals[0])), " points")]
        return [
            bold(f"▸{name}: {total}") if seat == shown else Text(f"{name}: {total}")
            for seat, (name, total) in enumerate(zip(self.names, totals, strict=True))
        ]

    def _told(self) -> tuple[list[Text], list[Text]]:
        """What went before the last answer, and what came of it. A pipe is told each thing once."""
        told, first = self.story.told, self.seen
        if self.screen.is_live:
            first = max((index for index, item in enumerate(told) if item.step.player in self.people), default=0)
        self.seen = len(told)
        earlier, news = self._lines(told[max(0, first - _EARLIER) : first]), self._lines(told[first:])
        return earlier if self.screen.is_live else [], news

    def _lines(self, steps: Sequence[Told]) -> list[Text]:
        """In a window, a bot's moves are told only where they change its sheet. The log has all."""
        sentences: list[Sentence] = []
        for told in steps:
            is_bots = self.screen.is_live and told.step.move and told.step.player not in self.people
            changes = any(
                e.kind in ("marked", "won") and e.player == told.step.player and e.cause != "round" for e in told.events
            )
            sentences += told.sentences[bool(is_bots and not changes) :]
        return self.screen.fitted(styled(self.look, said) for said in sentences if said.tone != "aside")
