"""What the rules can read about an entry before its cell is chosen."""

from collections.abc import Mapping
from typing import NamedTuple

from .areas import AreaTable
from .formulas import Facts
from .state import PLATTER, POOL


class Use(NamedTuple):
    """How a die comes to be entered: by whom, from where, and with which extra-die action, if any."""

    is_active: bool
    place: int
    extra: str | None = None


def die_facts(die: str, face: int, use: Use) -> Facts:
    """The facts that do not depend on the area or on a changed number."""
    counts_as_active = use.place > 0 if use.extra else use.is_active
    return {
        "source": die,
        "die.face": face,
        "die.field": max(use.place, 0),
        "die.on_field": use.place > 0,
        "die.on_platter": use.place == PLATTER,
        "entry.is_die": True,
        "entry.is_bonus": False,
        "entry.is_extra": use.extra is not None,
        "entry.is_active": counts_as_active,
        "entry.is_passive": not counts_as_active,
        "entry.field": use.place if counts_as_active else 0,
        "player.is_active": use.is_active,
    }


def die_entry(area: AreaTable, facts: Facts, number: int, faces: Mapping[str, int]) -> Facts:
    """The facts of a die that counts as `number` in an area. `faces` holds at least the dice that the area reads."""
    die = facts["source"]
    facts = facts | {f"number_of:{name}": number if name == die else faces[name] for name in area.dice_read}
    facts |= {"die.number": number, "partner.face": faces.get(area.model.partners.get(die, ""), 0)}
    return facts | {"number": area.number.run(facts)}


def pending_entries(
    area: AreaTable, source: str, numbers: list[int] | None, is_active: bool, faces: Mapping[str, int]
) -> list[tuple[int | None, Facts]]:
    """The N of `as N` and the facts for each number that a pending entry can take. None leaves the choice free."""
    base = die_facts(source, 0, Use(False, POOL))
    base |= {"entry.is_die": False, "entry.is_bonus": True, "entry.is_passive": False, "player.is_active": is_active}
    base |= {f"number_of:{name}": faces[name] for name in area.dice_read}
    partner = faces.get(area.model.bonus_partner or "", 0) if numbers is None else 0
    if partner:
        numbers = list(range(1, area.formulas.definition.rules.faces + 1))
    is_chosen = numbers is None or len(numbers) > 1
    entries = []
    for number in area.free_numbers() if numbers is None else numbers:
        facts = base | {"die.face": number, "die.number": number, "partner.face": partner}
        facts["number"] = area.number.run(facts) if partner else number
        entries.append((number if is_chosen else None, facts))
    return entries


def other_die_facts(name: str, face: int, place: int, is_swept: bool) -> Facts:
    return {
        "other": name,
        "other.face": face,
        "other.in_pool": place == POOL,
        "other.on_field": place > 0,
        "other.on_platter": place == PLATTER,
        "other.is_swept": is_swept,
    }
