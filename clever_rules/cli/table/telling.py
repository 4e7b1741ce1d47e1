"""A saved game from its start to its score."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from ...engine.events import Event
from ...engine.game import Game
from ...render.text.game import dice_lines, sheet_panels, when
from ...render.text.lines import bold, line
from ...render.text.look import look_of
from ...render.text.packing import packed
from ...table import Narrator, Pad, Story
from .scores import score_lines
from .screen import Screen, styled


def whole_story(game: Game, story: Story, names: Sequence[str], screen: Screen) -> Iterator[Text]:
    look, start, width = look_of(game.ruleset), story.start, screen.size.columns
    yield line(bold(look.layout["title"]), f", {game.players} players" if game.players > 1 else ", solo")
    if isinstance(game, Pad):
        yield Text("A score pad.")
    elif start == Game(game.ruleset, game.players, manual_dice=True).view():
        yield from (Text(), styled(look, Narrator(game.ruleset).event(Event(kind="round", number=start["round"]))))
    else:
        yield Text(f"It starts from a position in round {start['round']}.")
        yield from _sheets(Game.from_position(game.ruleset, start, manual_dice=True), names, screen)
        yield from (*dice_lines(look, start, width), Text())
    for told in story.told:
        for sentence in told.sentences:
            text = styled(look, sentence)
            yield from (Text(), text) if sentence.tone == "heading" else (line("  ", text),)
    yield from _sheets(game, names, screen)
    yield Text()
    if not game.is_over:
        view = game.view()
        yield Text("The game is unfinished" + f", in {when(view)}" * (view["phase"] != "pad") + ".")
    yield from score_lines(game, names, width)


def _sheets(game: Game, names: Sequence[str], screen: Screen) -> Iterator[Text]:
    look, width = look_of(game.ruleset), screen.size.columns
    for player, sheet in enumerate(game.view()["sheets"]):
        yield Text()
        if game.players > 1:
            yield bold(names[player])
        yield from packed(sheet_panels(look, sheet, game.score(player), None, width, tinted=screen.is_tinted), width)
