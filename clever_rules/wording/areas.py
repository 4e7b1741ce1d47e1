"""An area's chapter: what it looks like, how to enter in it, what it wins and how it scores."""

from collections.abc import Iterable
from itertools import pairwise, takewhile

from ..language.definition import Definition
from ..language.grid import SIDES, Grid
from ..language.model import ATTRIBUTES, areas_entered, title_of
from .cells import (
    cell_title,
    cells_by_position,
    coordinates,
    has_coordinates,
    has_gaps,
    is_known_by_its_line,
    is_lettered,
    is_numbered,
    is_one_thing,
    is_tinted,
    line_of,
    lines_name,
    shape,
)
from .ending import extras_won_in
from .english import a, capital, listing, numbered
from .entry_rules import dice_taken, entry_rules, way_wording
from .nouns import area_name, die_name, group_name, mark_words
from .rewards import race_table, reward_rules, rewards_left_to_the_picture
from .score_terms import score_rules
from .statements import Chapter, Passage, Statement, remarks

_SCORING = "Scoring"
_WINNING = "What you win"
_RACE_HEAD = ("What you complete", "If you are first", "If not")
_MAY_DIFFER = ("what you win", "the scoring")
"""The topics in which an area can differ from an earlier one, and still refer to it for its other rules."""
_LONGEST_RUN_LISTED = 6
_FIGURE_NOUNS = {
    "printed": "numbers",
    "multiplier": "multipliers",
    "minimum": "minimums",
    "maximum": "maximums",
    "points": "points",
}


def area_chapter(definition: Definition, name: str) -> Chapter:
    area = definition.rules.areas[name]
    passages = [
        Passage("prose", _introduction(definition, name)),
        Passage("pictured", _picture_in_words(definition.grids[name])),
        Passage("list", entry_rules(definition, name), "How to enter"),
        Passage("table", way_wording(definition, name).table(), head=("Cell", "What you write")),
        Passage("prose", reward_rules(definition, name), _WINNING),
        Passage("table", race_table(definition, name), head=_RACE_HEAD),
        Passage("appendix", rewards_left_to_the_picture(definition, name)),
        Passage("list", score_rules(definition, name) + extras_won_in(definition, name), _SCORING),
    ]
    return Chapter("area", capital(title_of(name, area)), passages, name, area.note)


def _introduction(definition: Definition, name: str) -> list[Statement]:
    grid = definition.grids[name]
    statements = [Statement(f"This area has {shape(grid)}.", (("areas", name),)), *_line_titles(grid)]
    if any(die.enters for die in definition.rules.dice.values()):
        statements += remarks(_dice_to_pick(definition, name))
    if grid.names:
        statements.append(_cell_names(grid))
    statements += [_starting_mark(grid, mark) for mark in dict.fromkeys(grid.start.values())]
    if has_gaps(grid) and _reads_along_lines(definition, name):
        statements += remarks("Ignore the gaps: a row or a column carries on beyond them.")
    if grid.area.regions:
        statements.append(_regions(grid))
    groups = [group for group in grid.area.groups if not (_is_drawn(grid, group) or is_known_by_its_line(grid, group))]
    return statements + [_group(grid, group) for group in groups]


def _line_titles(grid: Grid) -> list[Statement]:
    statements = []
    for kind, titles, start in (("row", grid.area.row_titles, "top"), ("column", grid.area.column_titles, "left")):
        if titles:
            path = ("areas", grid.name, f"{kind}_titles")
            text = f"The {kind}s are {_called(titles)} from the {start}."
            statements.append(Statement(text, (path,), without_it=f"Its {kind}s go by their numbers."))
    if has_coordinates(grid):
        statements += remarks(f"A cell goes by its column and its row, as in {coordinates(grid, grid.cells[-1])}.")
    return statements


def _called(titles: list[str]) -> str:
    """As in "lettered A to O"."""
    if len(titles) > 2 and is_numbered(titles):
        return f"numbered 1 to {titles[-1]}"
    if len(titles) > 2 and is_lettered(titles):
        return f"lettered {titles[0]} to {titles[-1]}"
    return f"called {listing(titles)}"


def _is_drawn(grid: Grid, name: str) -> bool:
    """Whether the picture shows a group by its color or its shape."""
    return is_tinted(grid, name) or getattr(grid.area.groups[name], "shape", None) is not None


def _dice_to_pick(definition: Definition, area: str) -> str:
    dice = [die_name(definition.rules, die) for die in dice_taken(definition, area)]
    if dice:
        return f"You can pick {listing(dice, 'or')} for it."
    takes_a_sum = any(area in areas_entered(definition.rules, each) for each in definition.rules.sums.values())
    return "" if takes_a_sum else "You cannot pick a die for it."


def _cell_names(grid: Grid) -> Statement:
    names = [f"“{cell_title(grid, cell)}”" if cell in grid.names else "one without a name" for cell in grid.cells]
    return Statement(
        f"The cells are called {listing(names)}.",
        (("areas", grid.name, "names"),),
        without_it="The cells have no names.",
    )


def _starting_mark(grid: Grid, mark: int | str) -> Statement:
    """Where a mark or a number is printed from the start."""
    cells = [cell for cell, held in grid.start.items() if held == mark]
    has_a_middle = grid.rows == 1 and len(grid.cells) % 2 == 1
    if has_a_middle and cells == [grid.cells[len(grid.cells) // 2]]:
        where = "in the middle cell"
    elif len(cells) == 1:
        where = f"in {cells_by_position(grid, cells)}"
    else:
        where = f"in each cell of {cells_by_position(grid, cells)}"
        if not is_one_thing(grid, " ".join(map(grid.place, cells))):
            where = f"in {cells_by_position(grid, cells)}"
    path = ("areas", grid.name, "start")
    return Statement(
        f"{capital(a(mark))} is already printed {where}.",
        ((*path, mark), path),
        without_it=f"No {mark} is printed from the start.",
    )


def _reads_along_lines(definition: Definition, area: str) -> bool:
    """Whether a rule of an area reads the numbers to one side of a cell."""
    along_lines = {f"numbers_{side}" for side in SIDES}
    expressions = definition.expressions.items()
    return any(path[:2] == ("areas", area) and node.words() & along_lines for path, node in expressions)


def _regions(grid: Grid) -> Statement:
    kinds = listing((group_name(grid.area, group) for group in grid.area.regions), "or")
    text = (
        f"A region is a patch of cells of one kind ({kinds}) that are joined by their edges. "
        f"You always {mark_words(grid.area).verb} a whole region at once."
    )
    return Statement(
        text, (("areas", grid.name, "regions"),), without_it="There are no regions: each entry marks one cell."
    )


def _group(grid: Grid, name: str) -> Statement:
    cells = grid.groups[name]
    where = cells_by_position(grid, cells)
    if line := line_of(grid, cells):
        where = f"those in {lines_name(grid, line.kind, [line.number])}"
    cells_are = "cells are" if len(cells) > 1 else "cell is"
    path = ("areas", grid.name)
    return Statement(
        f"The {group_name(grid.area, name)} {cells_are} {where}.",
        ((*path, "groups", name), (*path, "map")),
        without_it=f"There are no {group_name(grid.area, name)} cells.",
    )


def _picture_in_words(grid: Grid) -> list[Statement]:
    """What only the area's picture shows, for those who cannot see it."""
    statements = []
    if has_gaps(grid) and grid.rows > 1:
        statements.append(_cells_between_gaps(grid))
    for figure in ATTRIBUTES:
        if getattr(grid.area, figure) and (figures := _figures_row_by_row(grid, figure)):
            text = f"From the left, the printed {_FIGURE_NOUNS[figure]} are {figures}."
            statements.append(
                Statement(text, (("areas", grid.name, figure),), without_it=f"No {_FIGURE_NOUNS[figure]} are printed.")
            )
    return statements + [
        _group(grid, group) for group in grid.area.groups if _is_drawn(grid, group) or is_known_by_its_line(grid, group)
    ]


def _cells_by_row(grid: Grid) -> dict[int, list[int]]:
    rows: dict[int, list[int]] = {}
    for cell in grid.cells:
        rows.setdefault(grid.row(cell), []).append(cell)
    return rows


def _cells_between_gaps(grid: Grid) -> Statement:
    spans = []
    for row, cells in _cells_by_row(grid).items():
        columns = [grid.column(cell) for cell in cells]
        spans.append(f"{numbered('column', columns)} of row {row}")
    path = ("areas", grid.name)
    return Statement(
        f"It has cells in {'; '.join(spans)}.", ((*path, "gaps"), (*path, "printed")), without_it="It has no gaps."
    )


def _figures_row_by_row(grid: Grid, figure: str) -> str:
    """As in "1, 2, blank in rows 1 and 2; 4, 5, 6 in row 3". Empty if no cell shows the figure."""
    rows_by_figures: dict[str, list[int]] = {}
    for row, cells in _cells_by_row(grid).items():
        shown = [grid.shown(figure, cell) for cell in cells]
        if any(value is not None for value in shown):
            rows_by_figures.setdefault(_figures_in_words(shown), []).append(row)
    items = []
    for figures, rows in rows_by_figures.items():
        items.append(figures if len(rows) == grid.rows else f"{figures} in {numbered('row', rows)}")
    return "; ".join(items)


def _figures_in_words(figures: list[int | None]) -> str:
    """As in "1, blank, 3", or "2 to 12" for a long run."""
    numbers = [figure for figure in figures if figure is not None]
    steps = {after - before for before, after in pairwise(numbers)}
    if len(numbers) == len(figures) > _LONGEST_RUN_LISTED and steps in ({1}, {-1}):
        return f"{numbers[0]} {'to' if steps == {1} else 'down to'} {numbers[-1]}"
    return ", ".join("blank" if figure is None else str(figure) for figure in figures)


# Areas that are alike


def without_repeats(definition: Definition, chapter: Chapter, all_chapters: Iterable[Chapter]) -> Chapter:
    """An area's chapter as it is printed. Where an earlier area has the same rules, it only says so."""
    for earlier in takewhile(lambda other: other is not chapter, all_chapters):
        if earlier.kind == chapter.kind == "area" and _texts(earlier, "entering") == _texts(chapter, "entering"):
            return _referring_to(definition, earlier, chapter)
    return chapter


def _referring_to(definition: Definition, earlier: Chapter, chapter: Chapter) -> Chapter:
    """A chapter with only what sets it apart from an earlier one."""
    differing = [topic for topic in _MAY_DIFFER if _texts(earlier, topic) != _texts(chapter, topic)]
    rules = f"Apart from {listing(differing)}, the rules" if differing else "The rules"
    looks = [text for text in picture_description(chapter) if text not in picture_description(earlier)]
    opening = remarks(f"{rules} are the same as for {area_name(definition.rules, earlier.name)}.", *looks)
    if "what you win" in differing and not _texts(chapter, "what you win"):
        opening += remarks("No cell of this area wins anything.")
    own = [passage for passage in chapter.passages if _topic(passage) in differing]
    return chapter._replace(passages=[Passage("prose", opening), *own])


def _topic(passage: Passage) -> str:
    if passage.title == _SCORING:
        return "the scoring"
    if passage.title == _WINNING or passage.head == _RACE_HEAD or passage.style == "appendix":
        return "what you win"
    return "looks" if passage.style == "pictured" else "entering"


def picture_description(chapter: Chapter) -> list[str]:
    """The sentences that say what a chapter's picture shows."""
    pictured = [passage for passage in chapter.passages if passage.style == "pictured"]
    return [statement.text for passage in pictured for statement in passage.statements]


def _texts(chapter: Chapter, topic: str) -> list[str]:
    """What a chapter says on a topic, with the exact wording behind it."""
    texts = []
    for passage in chapter.passages:
        if _topic(passage) == topic:
            for statement in passage.statements:
                texts += [statement.plain, *(rule.generated_text for rule in statement.rules())]
    return texts
