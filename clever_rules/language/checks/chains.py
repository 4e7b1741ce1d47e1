"""Finds bonus chains that feed themselves."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..damage import Damage
from ..faults import Finding, Path
from ..model import Bonus, Rules, areas_entered, as_names
from .checker import Findings


class _Link(NamedTuple):
    """A rule that always gives something. It belongs to an area or an action row, and leads to others."""

    owner: str
    path: Path
    gift: str
    targets: set[str]  # the areas or action rows where the player can put the gift


def endless_chains(rules: Rules, damage: Damage) -> Findings:
    """Chains that the player can neither decline nor leave, and that no condition stops."""
    effects = {area: list(_effect_links(rules, damage, area)) for area in rules.areas}
    for first, *others in _closed_cycles(effects):
        area, gift = first.owner, first.gift
        message = (
            f"this bonus chain cannot end: every entry in {area} gives '{gift}', which always leads back to "
            f"{area}; give the effect an 'if' such as 'source != {gift}', or make the bonus optional"
        )
        yield Finding(first.path, message, causes=(("bonuses", gift), *(link.path for link in others)))

    last_spaces = {action: _last_space_links(rules, action) for action in rules.actions}
    for first, *others in _closed_cycles(last_spaces):
        chain = f"the last space of {first.owner} gives '{first.gift}', which leads back to it"
        yield Finding(first.path, f"this bonus chain cannot end: {chain}", causes=tuple(link.path for link in others))


def _effect_links(rules: Rules, damage: Damage, area: str) -> Iterator[_Link]:
    """The effects that follow every entry in an area with a bonus that cannot be skipped."""
    for name, effect in rules.areas[area].effects.items():
        path = ("areas", area, "effects", name)
        if effect.give is None or effect.give not in rules.bonuses:
            continue
        bonus = rules.bonuses[effect.give]
        is_certain = effect.condition is None and effect.for_each_die is None and not bonus.optional
        if is_certain and damage.is_intact(*path) and damage.is_intact("bonuses", effect.give):
            yield _Link(area, (*path, "give"), effect.give, _areas_of(rules, bonus))


def _areas_of(rules: Rules, bonus: Bonus) -> set[str]:
    """The areas that a bonus can enter, itself or through one of its options."""
    options = [rules.bonuses[name] for name in as_names(bonus.one_of) if name in rules.bonuses]
    return {area for option in options or [bonus] for area in areas_entered(rules, option)}


def _last_space_links(rules: Rules, action: str) -> list[_Link]:
    path = ("actions", action, "last_space")
    return [_Link(action, path, gift, {gift}) for gift in as_names(rules.actions[action].last_space)]


def _closed_cycles(links: Mapping[str, list[_Link]]) -> Iterator[list[_Link]]:
    """The cycles of links that have no way out. `links` holds those of each owner."""
    inescapable = _inescapable_links(links)
    seen: set[str] = set()
    for owner in inescapable:
        visited = []
        while owner not in seen:
            seen.add(owner)
            visited.append(owner)
            owner = min(inescapable[owner].targets)
        if owner in visited:
            yield [inescapable[each] for each in visited[visited.index(owner) :]]


def _inescapable_links(links: Mapping[str, list[_Link]]) -> dict[str, _Link]:
    """For each owner from which a chain never ends, its first link that leads only to such owners."""
    trapped = list(links)
    while True:
        still_trapped = set(trapped)
        found: dict[str, _Link] = {}
        for owner in trapped:
            for link in links[owner]:
                if link.targets and link.targets <= still_trapped:
                    found.setdefault(owner, link)
        if len(found) == len(trapped):
            return found
        trapped = list(found)
