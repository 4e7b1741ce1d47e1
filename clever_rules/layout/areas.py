"""One area's part of the layout: its cells, groups and rewards, together with its ways and score terms."""

from ..language.analysis.reads import looks_across_edges
from ..language.definition import Definition
from ..language.expressions import Node
from ..language.grid import PLACE, Grid
from ..language.model import ATTRIBUTES, Group, Reward, as_names, rewards_of, title_of, ways_of
from ..language.vocabulary import FUNCTIONS
from ..wording.races import is_race
from ..wording.summaries import area_summary
from .data_types import Data
from .icons import abbreviations, full_color
from .prize_places import cell_labels, prize_place
from .score_terms import term_layout
from .ways import way_layout


def area_layout(definition: Definition, name: str, letters: str) -> Data:
    """An `AreaLayout`. `letters` is the abbreviation of its title."""
    area = definition.rules.areas[name]
    grid = definition.grids[name]
    nodes = _expression_nodes(definition, name)
    groups = _group_layouts(grid, nodes)
    has_connected_entries = any(way.connected_cells is not None for way in ways_of(area).values())
    return {
        "name": name,
        "title": title_of(name, area),
        "letters": letters,
        "color": full_color(area.color),
        "rows": grid.rows,
        "columns": grid.columns,
        "row_titles": [str(title) for title in area.row_titles or ()],
        "column_titles": [str(title) for title in area.column_titles or ()],
        "numbered": _numbered_lines(nodes),
        "touching": has_connected_entries or any(looks_across_edges(node) for node in nodes),
        "closes": area.closes is not None,
        "cells": _cell_layouts(grid, groups),
        "groups": groups,
        "ways": [way_layout(definition, grid, way_name, way) for way_name, way in ways_of(area).items()],
        "rewards": [_reward_layout(definition, grid, cells, reward) for cells, reward in rewards_of(area).items()],
        "score": [term_layout(definition, grid, term_name, term) for term_name, term in area.score.items()],
        "summary": area_summary(definition, name),
    }


def _expression_nodes(definition: Definition, area: str) -> list[Node]:
    """Every part of every expression in an area's rules."""
    nodes: list[Node] = []
    for path, tree in definition.expressions.items():
        if path[:2] == ("areas", area):
            nodes += tree.walk()
    return nodes


def _words_read(nodes: list[Node]) -> set[str]:
    return {str(node.value) for node in nodes if node.kind == "word"}


def _numbered_lines(nodes: list[Node]) -> list[str]:
    """Which of "rows" and "columns" the rules count, so that they need their numbers printed."""
    words = _words_read(nodes)
    return [f"{line}s" for line in ("row", "column") if f"cell.{line}" in words]


def _cell_layouts(grid: Grid, groups: list[Data]) -> list[Data]:
    tints = _tints(groups)
    regions = _region_labels(grid)
    return [
        {
            "label": grid.label(cell),
            "title": grid.names[cell].replace("_", " ") if cell in grid.names else None,
            "row": grid.row(cell),
            "column": grid.column(cell),
            **{attribute: grid.shown(attribute, cell) for attribute in ATTRIBUTES},
            "tint": tints.get(grid.label(cell)),
            "region": regions.get(cell),
            "start": grid.start.get(cell),
        }
        for cell in grid.cells
    ]


def _tints(groups: list[Data]) -> dict[str, str]:
    """For each cell's label, the color of the last group that holds it and has one."""
    tints: dict[str, str] = {}
    for group in groups:
        if group["color"]:
            tints |= dict.fromkeys(group["cells"], group["color"])
    return tints


def _region_labels(grid: Grid) -> dict[int, str]:
    """For each cell that lies in a region, the label of that region's first cell."""
    in_regions = {cell for group in grid.area.regions for cell in grid.groups[group]}
    labels = {}
    for first, cells in grid.regions.items():
        for cell in in_regions.intersection(cells):
            labels[cell] = grid.label(first)
    return labels


def _group_layouts(grid: Grid, nodes: list[Node]) -> list[Data]:
    """The groups that a player has to see: those with a color or a shape, and those that a rule refers to."""
    referred_to = _cells_named_in_expressions(grid, nodes) | _cells_named_in_lists(grid)
    visible = {}
    for name, written in grid.area.groups.items():
        group = written if isinstance(written, Group) else Group()  # the short form gives only the cells
        if group.color or group.shape or name in referred_to:
            visible[name] = group
    titles = {name: title_of(name, group) for name, group in visible.items()}
    letters = abbreviations(titles)
    return [
        {
            "name": name,
            "title": titles[name],
            "letters": letters[name],
            "color": full_color(group.color) if group.color else None,
            "shape": group.shape,
            "cells": cell_labels(grid, grid.groups[name]),
        }
        for name, group in visible.items()
    ]


def _cells_named_in_expressions(grid: Grid, nodes: list[Node]) -> set[str]:
    """The names by which an area's expressions refer to some of its cells. The names of groups are among them."""
    names = set()
    for node in nodes:
        if node.kind == "in_group":
            names.add(str(node.value))
        elif node.kind == "call" and FUNCTIONS[str(node.value)].takes == "cells":
            names.add(str(node.parts[0].value))
        elif node.kind == "cells":
            area, _, cells = str(node.value).partition(".")
            if area == grid.name:
                names.add(cells)
    return names


def _cells_named_in_lists(grid: Grid) -> set[str]:
    """The same for the lists of cells in its rewards, score terms and ways."""
    area = grid.area
    lists = [*area.rewards, *(term.of for term in area.score.values()), *(way.cells for way in area.ways.values())]
    names: set[str] = set()
    for text in filter(None, lists):
        names.update(text.lower().replace(",", " ").split())
    return names


def _reward_layout(definition: Definition, grid: Grid, cells_text: str, reward: Reward) -> Data:
    cells = grid.select(cells_text)
    return {
        "cells": cell_labels(grid, sorted(cells)),
        "place": prize_place(grid, cells, _line_named_by(cells_text)),
        "needs": reward.at or len(cells),
        "counts": reward.counts,
        "gives": list(as_names(reward.give)),
        "otherwise": list(as_names(reward.otherwise)),
        "conditional": reward.condition is not None or grid.area.rewards_if is not None,
        "race": is_race(definition, grid.name, cells_text),
    }


def _line_named_by(cells_text: str) -> str | None:
    """Whether a text such as `r2` or `c3 in GROUP` names a "row" or a "column". None for any other list of cells."""
    first, *rest = cells_text.lower().split()
    if rest and rest[0] != "in":
        return None
    place = PLACE.fullmatch(first)
    if place is None:
        return None
    row, column = place.group(1, 2)
    if row and column:
        return None
    return "row" if row else "column"
