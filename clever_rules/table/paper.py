"""Checks and scores a finished paper sheet that somebody has typed in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..engine.diceless import STATED, Span, Tally, Written, replay
from ..engine.door import Area, Program, fields, listed_marks, mark_code, program_of
from ..engine.scoring import Score
from ..language.faults import Fault, Path
from ..language.layout_index import Index, index_of
from ..language.ruleset import Ruleset
from ..language.sentences.english import listing

FORMAT = 1
_KEYS = ("format", "ruleset", "players", "areas", *STATED)
_OF_A_VIEW = ("decision", "pending", "task", "used_dice", "closed", "seen")  # so that a view's sheet can be given


@dataclass(frozen=True)
class Flaw:
    """Something wrong, with its `path` in the data. An entry that breaks a rule has the rest too."""

    message: str
    path: Path = ()
    area: str | None = None
    cell: str | None = None
    code: str | None = None
    rule: str | None = None


@dataclass(frozen=True)
class Doubt:
    """Something that the marks leave open. A count lies from `least` to `most`, where None is no limit."""

    name: str
    message: str
    least: int | None = None
    most: int | None = None


@dataclass
class Verdict:
    """Either `flaws`, or a `score` that counts the least of what is in doubt, with the count of each bonus."""

    flaws: list[Flaw]
    score: Score | None = None
    bonuses: dict[str, int] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)


def judge_sheet(ruleset: Ruleset, data: object) -> Verdict:
    """`data` has `areas` as in a position, and may say what the marks cannot: `bonuses`, `actions` and `players`."""
    program, index = program_of(ruleset), index_of(ruleset)
    try:
        sheet = _checked(ruleset, data)
        players = sheet.get("players") and fields.number(sheet["players"], "players", 1, len(program.rounds))
        flaws: list[Flaw] = []
        marks = _marks(program, sheet["areas"], flaws)
        found = replay(program, list(marks))
        for (area, cell, _), error in found.faults.items():
            path = next(path for written, path in marks.items() if written.cell == cell)
            flaws.append(Flaw(str(error), path, area.name, program.labels[cell], error.code, error.rule))
        if flaws:
            return Verdict(flaws)
        stated = {key: sheet[key] for key in STATED if key in sheet}
        tally = Tally(program, list(marks), found.prizes, stated, players or None)
    except Fault as fault:
        return Verdict([Flaw(fault.message)])
    if flaws := list(_miscounts(index, tally)):
        return Verdict(flaws)
    return Verdict([], tally.score, tally.counts, list(_doubts(index, tally)))


def _checked(ruleset: Ruleset, data: object) -> dict[str, Any]:
    if isinstance(data, Mapping) and fields.number(data.get("format", FORMAT), "format", 1, 10**9) > FORMAT:
        raise Fault(f"it has format {data['format']}, and this release reads up to {FORMAT}; upgrade clever-rules")
    if not isinstance(data, Mapping) or not any(str(key).strip().lower() == "areas" for key in data):
        raise Fault("a sheet needs 'areas:', with the marks of each area indented below it")
    sheet = fields.mapping(data, "a key of the sheet", _KEYS + _OF_A_VIEW)
    if sheet.get("ruleset") not in (None, ruleset.name):
        raise Fault(f"this sheet is of {fields.quoted(sheet['ruleset'])}, not of {ruleset.name}")
    return sheet


def _marks(program: Program, given: object, flaws: list[Flaw]) -> dict[Written, Path]:
    """The marks that can be read, each with its place in the data. The others add to the `flaws`."""
    if not isinstance(given, Mapping | None):
        raise Fault("areas must be a mapping of names to marks")
    areas, marks = {area.name: area for area in program.areas}, dict[int, tuple[Written, Path]]()
    for name, content in (given or {}).items():
        try:
            area = areas[fields.word(name, "areas", areas)]
        except Fault as fault:
            flaws.append(Flaw(fault.message, ("areas", name)))
            continue
        parts = [({key: value}, key) for key, value in content.items()] if isinstance(content, Mapping) else []
        for part, key in parts or [(content, None)]:
            path = ("areas", name) if key is None else ("areas", name, key)
            try:
                for written in _written(program, area, part):
                    if marks.setdefault(written.cell, (written, path))[0] != written:
                        raise Fault(f"{area.name} {program.labels[written.cell]} is given twice")
            except Fault as fault:
                flaws.append(Flaw(fault.message, path))
    return dict(marks.values())


def _written(program: Program, area: Area, given: object) -> Iterator[Written]:
    grid = program.definition.grids[area.name]
    firsts = {part: first for first, cells in grid.regions.items() for part in cells}
    for cell, mark in listed_marks(area, grid, given).items():
        is_cover = cell != firsts[cell] and mark == "cross" and any(way.write for way in area.ways)
        if mark != grid.start.get(cell) and not is_cover:  # a region's number stands in its first cell
            yield Written(area, area.first_cell + firsts[cell], mark_code(mark))


def _miscounts(index: Index, tally: Tally) -> Iterator[Flaw]:
    for name, count in tally.said.items():
        least, most = tally.possible[name]
        limit = index.bonuses[name]["most"] if name in index.bonuses else None
        path = ("actions" if name in index.actions else "bonuses", name)
        if count < least or (most is not None and count > most):
            yield Flaw(f"{name} is given as {count}, but the marks make it {_range(tally.possible[name])}", path)
        elif most is None and limit is not None and count > limit:
            yield Flaw(f"{name} is given as {count}, but a game allows at most {limit}", path)


def _doubts(index: Index, tally: Tally) -> Iterator[Doubt]:
    for name, span in tally.open().items():
        key, gain = "actions" if name in index.actions else "bonuses", 0
        if name in tally.score.extras:
            gain = tally.best.extras[name] - tally.score.extras[name]
        known = f"The marks do not show how often {index.title(name)} was taken"
        if span.most is not None:
            known = f"By the marks, {index.title(name)} was won {_range(span)} times"
        counted = f"The total counts {tally.counts.get(name, span.least)}"
        counted += f"; {span.most} would make it {tally.score.total + gain}" if gain else ""
        yield Doubt(name, f"{known}. {counted}. To settle it, add '{key}: {{{name}: N}}'.", *span)
    if words := tally.unread():
        assumed = "The total is as for a solo game in which nothing happened but what the file says."
        yield Doubt("scoring", f"The scoring reads {listing(words)}, which the marks do not show. {assumed}")


def _range(span: Span) -> str:
    if span.most is None:
        return f"at least {span.least}"
    return (
        str(span.least)
        if span.least == span.most
        else f"{span.least} {'or' if span.most == span.least + 1 else 'to'} {span.most}"
    )
