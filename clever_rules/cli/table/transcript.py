"""A saved game from its start to its score."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from ...engine.events import Event
from ...engine.game import Game
from ...engine.view_types import View
from ...render.text.columns import packed
from ...render.text.game import dice_lines, round_title, text_panels
from ...render.text.lines import bold, line
from ...render.text.look import look_of
from ...table import Narrator, Pad, Story
from .console import Screen, styled
from .score_table import score_lines


def transcript(game: Game, story: Story, names: Sequence[str], screen: Screen) -> Iterator[Text]:
    """How the game started, each step, and the sheets and scores that it came to."""
    look = look_of(game.ruleset)
    yield line(bold(look.layout["title"]), f", {game.players} players" if game.players > 1 else ", solo")
    yield from _opening(game, story.start, names, screen)
    for told in story.told:
        for sentence in told.sentences:
            if sentence.tone == "heading":
                yield Text()
                yield styled(look, sentence)
            else:
                yield line("  ", styled(look, sentence))
    yield from _sheets(game, names, screen)
    yield Text()
    if not game.is_over:
        view = game.view()
        when = "" if view["phase"] == "pad" else f", in {round_title(view)}"
        yield Text(f"The game is unfinished{when}.")
    yield from score_lines(game, names, screen.size.columns)


def _opening(game: Game, start: View, names: Sequence[str], screen: Screen) -> Iterator[Text]:
    """The heading of the first round, or the position from which the game was set up."""
    look = look_of(game.ruleset)
    if isinstance(game, Pad):
        yield Text("A score pad.")
    elif start == Game(game.ruleset, game.players, manual_dice=True).view():
        first_round = Event(kind="round", number=start["round"])
        yield Text()
        yield styled(look, Narrator(game.ruleset).event(first_round))
    else:
        yield Text(f"It starts from a position in round {start['round']}.")
        yield from _sheets(Game.from_position(game.ruleset, start, manual_dice=True), names, screen)
        yield from dice_lines(look, start, screen.size.columns)
        yield Text()


def _sheets(game: Game, names: Sequence[str], screen: Screen) -> Iterator[Text]:
    width = screen.size.columns
    for player in range(game.players):
        yield Text()
        if game.players > 1:
            yield bold(names[player])
        yield from packed(text_panels(game, player, None, width, tinted=screen.is_tinted), width)
