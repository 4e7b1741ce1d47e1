"""Finds bonus chains that feed themselves."""

from collections.abc import Mapping

from ..damage import Damage
from ..faults import Finding, Path
from ..model import Rules, areas_entered, gifts
from .checker import Findings

Link = tuple[Path, str, set[str]]
"""A rule that always gives something, the name of that, and the areas or action rows where the player can put it."""


def endless_chains(rules: Rules, damage: Damage) -> Findings:
    """Chains that the player can neither decline nor leave, and that no condition stops."""
    effects: dict[str, list[Link]] = {name: [] for name in rules.areas}
    for name, area in rules.areas.items():
        for key, effect in area.effects.items():
            path: Path = ("areas", name, "effects", key)
            bonus = rules.bonuses.get(effect.give or "")
            is_certain = effect.condition is None and effect.for_each_die is None and damage.spares(*path)
            if bonus and is_certain and not bonus.optional and damage.spares("bonuses", str(effect.give)):
                options = [rules.bonuses[one] for one in bonus.one_of or [] if one in rules.bonuses] or [bonus]
                targets = {target for option in options for target in areas_entered(rules, option)}
                effects[name].append(((*path, "give"), str(effect.give), targets))
    for path, given, causes in _cycles(effects):
        message = (
            f"this bonus chain cannot end: every entry in {path[1]} gives '{given}', which always leads back to "
            f"{path[1]}; give the effect an 'if' such as 'source != {given}', or make the bonus optional"
        )
        yield Finding(path, message, causes=(("bonuses", given), *causes))

    last_spaces: dict[str, list[Link]] = {
        name: [(("actions", name, "last_space"), given, {given}) for given in gifts(action.last_space)]
        for name, action in rules.actions.items()
    }
    for path, given, causes in _cycles(last_spaces):
        message = f"this bonus chain cannot end: the last space of {path[1]} gives '{given}', which leads back to it"
        yield Finding(path, message, causes=causes)


def _cycles(links: Mapping[str, list[Link]]) -> list[tuple[Path, str, tuple[Path, ...]]]:
    """One link of each cycle that has no way out, with the paths of its other links."""
    trapped = set(links)
    while True:
        traps = {name: [link for link in links[name] if link[2] and link[2] <= trapped] for name in trapped}
        if all(traps.values()):
            break
        trapped = {name for name in trapped if traps[name]}
    cycles, seen = [], set[str]()
    for name in filter(trapped.__contains__, links):
        walk = []
        while name not in seen:
            seen.add(name)
            walk.append(name)
            name = min(traps[name][0][2])
        if name in walk:
            (path, given, _), *others = (traps[step][0] for step in walk[walk.index(name) :])
            cycles.append((path, given, tuple(link[0] for link in others)))
    return cycles
