"""How a variant's sheet and dice look different: titles, colors, symbols and shapes."""

from collections.abc import Iterator
from typing import NamedTuple

from ..language.definition import Definition
from ..language.faults import Path
from ..language.model import Group, Titled, title_of
from .bonuses import bonuses_with_listed_points
from .english import a, sentence
from .nouns import area_name, die_name, gift_name, group_name
from .statements import ChapterKey


class NewLook(NamedTuple):
    """A sentence about the field at a path, and the chapter to which it belongs."""

    chapter: ChapterKey
    path: Path
    text: str


class _Shown(NamedTuple):
    """Something that players see. `noun` is what the rulebook calls it, and `colored` what has its color."""

    part: Titled | Group
    chapter: ChapterKey
    noun: str
    colored: str


def new_looks(definition: Definition, parent: Definition) -> Iterator[NewLook]:
    """The changes to the looks of all that both rulesets have."""
    before = dict(_things_shown(parent))
    for path, now in _things_shown(definition):
        if path in before:
            for field, clause in _changes(str(path[-1]), now, before[path]):
                yield NewLook(now.chapter, (*path, field), sentence(clause))


def _things_shown(definition: Definition) -> Iterator[tuple[Path, _Shown]]:
    rules = definition.rules
    for name, die in rules.dice.items():
        yield ("dice", name), _Shown(die, ChapterKey("set-up"), die_name(rules, name), die_name(rules, name))
    for name, face in rules.named_faces.items():
        noun = f"the face “{title_of(name, face)}”"
        yield ("named_faces", name), _Shown(face, ChapterKey("set-up"), noun, noun)
    for name, area in rules.areas.items():
        chapter = ChapterKey("area", name)
        yield ("areas", name), _Shown(area, chapter, area_name(rules, name), area_name(rules, name))
        for key, group in area.groups.items():
            cell = f"each {group_name(area, key)} cell"
            yield (
                ("areas", name, "groups", key),
                _Shown(group if isinstance(group, Group) else Group(), chapter, cell, cell),
            )
    for name, action in rules.actions.items():
        noun = f"the {gift_name(rules, name)}"
        yield ("actions", name), _Shown(action, ChapterKey("action", name), noun, f"the icon of {noun}")
    for name, bonus in rules.bonuses.items():
        noun = f"the {gift_name(rules, name)}"
        has_own_chapter = bonus.scores is not None and name not in bonuses_with_listed_points(definition)
        chapter = ChapterKey("bonus", name) if has_own_chapter else ChapterKey("bonuses")
        yield ("bonuses", name), _Shown(bonus, chapter, noun, f"the icon of {noun}")
    for name, counter in rules.counters.items():
        yield ("counters", name), _Shown(counter, ChapterKey("counters"), f"the {gift_name(rules, name)}", "")
    for name, extra in rules.extras.items():
        yield ("extras", name), _Shown(extra, ChapterKey("end"), f"the score for “{title_of(name, extra)}”", "")


def _changes(name: str, now: _Shown, before: _Shown) -> Iterator[tuple[str, str]]:
    """Each field that looks different, with a clause that says so."""
    title = title_of(name, now.part)
    if title != title_of(name, before.part):
        yield "title", f"{before.noun} is called “{title}” in this variant"
    color, symbol, shape = (getattr(now.part, field, None) for field in ("color", "symbol", "shape"))
    if _in_six_digits(color) != _in_six_digits(getattr(before.part, "color", None)):
        yield "color", f"{now.colored} has another color"
    if symbol != getattr(before.part, "symbol", None):
        yield "symbol", f"{now.colored} shows {f'“{symbol}”' if symbol else 'another symbol'}"
    if shape != getattr(before.part, "shape", None):
        yield "shape", f"{now.noun} shows {a(shape) if shape else 'no shape'}"


def _in_six_digits(color: str | None) -> str:
    """A color in one spelling."""
    digits = (color or "").removeprefix("#").lower()
    return "".join(2 * digit for digit in digits) if len(digits) == len("rgb") else digits
