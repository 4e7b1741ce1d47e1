"""Sums and bonuses that have rules of their own on where they go."""

from collections.abc import Sequence

from ..language.definition import Definition
from ..language.model import Aimed, as_names, ignores, ways_of
from .cells import cell_in_area, named_cells
from .english import listing
from .nouns import area_name, area_names
from .requirements import waiver


def aimed_cells(definition: Definition, source: Aimed, areas: Sequence[str], where: str) -> str:
    """As in "the 6 in yellow" or "the very next cell in red". Empty if it may go in any cell `where` it enters."""
    if source.next_cell:
        among = f", if that is in {_cells_in(definition, source, areas)}" if source.cells else ""
        return f"the very next cell {where}, without skipping any{among}"
    if not source.cells:
        return ""
    is_one_cell = all(len(definition.grids[area].select(source.cells)) == 1 for area in areas)
    cells = _cells_in(definition, source, areas)
    return cells if is_one_cell else f"a cell of your choice in {cells}"


def _cells_in(definition: Definition, source: Aimed, areas: Sequence[str]) -> str:
    rules = definition.rules
    phrases = []
    for area in areas:
        grid = definition.grids[area]
        cells = grid.select(source.cells)
        title = area_name(rules, area) if len(rules.areas) > 1 else ""
        if len(cells) == 1:
            phrases.append(cell_in_area(grid, cells[0], title))
        else:
            phrases.append(named_cells(grid, source.cells) + (f" of {title}" if title else ""))
    return listing(phrases, "or")


def exemptions(definition: Definition, source: Aimed, areas: Sequence[str], noun: str) -> list[str]:
    """The sentences on what does not bind a source, which `noun` names, as in "a red link"."""
    ways = [way for area in areas for way in ways_of(definition.rules.areas[area]).values()]
    sentences = []
    if ignores(source, "order") and not source.next_cell and any(way.along for way in ways):
        can_always_skip = all(way.skipping for way in ways if way.along)
        out_of_turn = "skipped that cell" if can_always_skip else "not reached that cell yet"
        sentences.append(f"This works even if you have {out_of_turn}.")
        if any(way.skipping for way in ways):
            sentences.append("If it skips cells itself, you lose those as usual.")
    if "all" in as_names(source.ignores):
        if any(way.require for way in ways) or any(definition.rules.areas[area].require for area in areas):
            can_close = any(definition.rules.areas[area].closes is not None for area in areas)
            but_closing = ", but it cannot go in an area that is closed" if can_close else ""
            sentences.append(f"The area's other conditions do not apply to it{but_closing}.")
        return sentences

    areas_by_waiver: dict[str, list[str]] = {}
    for area in areas:
        for way in (None, *definition.rules.areas[area].ways):
            for rule in definition.requirements(area, way):
                if ignores(source, rule.name):
                    areas_by_waiver.setdefault(waiver(definition, area, rule, entries=noun), []).append(area)
    for text, its_areas in areas_by_waiver.items():
        only_there = (
            "" if set(its_areas) == set(areas) else f" That holds in {area_names(definition.rules, its_areas)}."
        )
        sentences.append(text + only_there)
    return sentences
