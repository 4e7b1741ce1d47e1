"""A saved game from its start to its score."""

from collections.abc import Iterator

from ...engine.game import Game
from ...render.text.game import dice_lines, sheet_lines
from ...render.text.spans import Line, Span, bold
from .scores import score_lines
from .story import Story


def whole_story(game: Game, story: Story, width: int, *, tinted: bool) -> Iterator[Line]:
    look, start = story.look, story.start
    yield [bold(look.layout["title"]), Span(f", {game.players} players" if game.players > 1 else ", solo")]
    if start == Game(game.ruleset, game.players, manual_dice=True).view():
        yield from ([], story.round_line(start["round"]))
    else:
        yield [Span(f"It starts from a position in round {start['round']}.")]
        begun = Game.from_position(game.ruleset, start, manual_dice=True)
        yield from _sheets(begun, story, width, tinted)
        yield from (*dice_lines(look, start, width), [])
    for told in story.told:
        for line in told.lines:
            yield from ([], line) if line[0].weight == "bold" else ([Span("  "), *line],)
    yield from _sheets(game, story, width, tinted)
    yield []
    if not game.is_over:
        view = game.view()
        yield [Span(f"The game is unfinished, in round {view['round']} of {view['rounds']}.")]
    yield from score_lines(game, story.names, width)


def _sheets(game: Game, story: Story, width: int, tinted: bool) -> Iterator[Line]:
    for player, sheet in enumerate(game.view()["sheets"]):
        yield []
        if game.players > 1:
            yield [bold(story.names[player])]
        yield from sheet_lines(story.look, sheet, game.score(player), (), width, tinted=tinted)
