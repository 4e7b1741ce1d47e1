"""The review of a game, as `clever-rules review` and the table show it."""

import sys
from collections.abc import Mapping, Sequence

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from ...bots import Mistake, Review, review
from ...engine.game import Game
from ...render.text.columns import packed
from ...render.text.game import dice_lines, text_panels
from ...render.text.lines import bold, dim, line
from ...render.text.look import look_of
from ...table import Choice
from ...table.costly_moves import CostlyMove, costly_move
from ...table.open_entries import Moves
from ...table.parts import PARTS
from ...wording.english import counted
from ..terminal import plain, progress_bar
from .console import Screen
from .menu_texts import MenuTexts

_MEANING = (
    "Opening is what the bot expects at the start. Skill is what the moves gave up against the bot's own. "
    "Luck is the rest, mostly the dice."
)


def review_with_progress(game: Game, bot: str) -> Review:
    """Judge a game, with a bar on the terminal meanwhile."""
    with progress_bar("Reviewing") as advance:
        return review(game, bot, lambda share_done: advance(share_done, ""))


def costliest_moves(review: Review, most_moves: int) -> list[tuple[int, Mistake]]:
    """The moves that a review lists, each with its player. They are numbered from 1 in this order."""
    return [(player.player, mistake) for player in review.players for mistake in player.mistakes[:most_moves]]


def review_page(game: Game, review: Review, names: Sequence[str], most_moves: int, judge: str) -> Group:
    """Each player's figures, and their costliest moves with the dice as they lay. `judge` names the review's bot."""
    parts: list[RenderableType] = [plain(f"Judged by {review.bot}.\n"), _figures_table(review, names), f"\n{_MEANING}"]
    numbered = list(enumerate(costliest_moves(review, most_moves), 1))
    for name, player in zip(names, review.players, strict=True):
        mistakes = {number: mistake for number, (seat, mistake) in numbered if seat == player.player}
        if not player.mistakes:
            parts.append(f"\n{name}: no move cost as much as a point.")
        elif mistakes:
            parts += [f"\n{name}: the costliest moves", _mistakes_table(game, mistakes, judge)]
    return Group(*parts)


def position_lines(game: Game, mistake: Mistake, judge: str, screen: Screen) -> list[Text]:
    """The sheet and the dice before a costly move, with a pointer at the cells of the better one."""
    look, width = look_of(game.ruleset), screen.size.columns
    costly = costly_move(game, mistake, judge)
    panels = text_panels(costly.earlier, costly.player, look.cells_of(costly.better), width, tinted=screen.is_tinted)
    cost = f", worth {counted(mistake.cost, 'point')} more"
    return [
        line(bold(f"Round {mistake.round}. Played: "), _label(costly, costly.played)),
        line(bold("Better: "), _label(costly, costly.better), cost),
        *dice_lines(look, costly.earlier.view(), width),
        *packed(panels, width),
    ]


def _label(costly: CostlyMove, moves: Moves) -> Text:
    texts = MenuTexts(costly.earlier, costly.player, Choice(costly.earlier, costly.player))
    return texts.entry_label(moves) if len(moves) > 1 else texts.label(moves[0], PARTS)


def _figures_table(review: Review, names: Sequence[str]) -> Table:
    total = "Total" if review.is_over else "Total to expect"
    table = Table("", *_number_columns("Opening", "Luck", "Skill", total), box=None, pad_edge=False)
    for name, player in zip(names, review.players, strict=True):
        table.add_row(name, str(player.opening), f"{player.luck:+}", str(player.skill), str(player.total))
    return table


def _mistakes_table(game: Game, mistakes: Mapping[int, Mistake], judge: str) -> Table:
    table = Table(*_number_columns("", "Cost", "Round"), Column(no_wrap=True), "", box=None, pad_edge=False)
    for number, mistake in mistakes.items():
        costly = costly_move(game, mistake, judge)
        played, better = _label(costly, costly.played), _label(costly, costly.better)
        table.add_row(bold(f"{number})"), str(mistake.cost), str(mistake.round), dim("Played"), played)
        table.add_row("", "", "", dim("Better"), better)
        for dice in dice_lines(look_of(game.ruleset), costly.earlier.view(), sys.maxsize):
            table.add_row("", "", "", "", dice)
    return table


def _number_columns(*titles: str) -> list[Column]:
    return [Column(title, justify="right") for title in titles]
