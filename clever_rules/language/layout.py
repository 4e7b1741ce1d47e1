"""The printed sheet and the dice as JSON-ready data. docs/layout.md lists the fields, which are kept for good."""

from collections.abc import Iterator

from .definition import Definition
from .expressions import Node
from .layout_areas import area_layout
from .layout_icons import full_color, icons_of, letters_of
from .layout_types import Data, IconLayout
from .model import (
    Action,
    Bonus,
    Die,
    Rules,
    Sum,
    areas_entered,
    faces_of,
    gifts,
    has_fixed_rounds,
    rewards_of,
    rounds_of,
    spaces_of,
    title_of,
)
from .sentences import action_summary, extra_summary
from .sentences.bonuses import bonus_use
from .steps import die_fields, has_platter


def layout(definition: Definition) -> Data:
    """Everything that it takes to draw a ruleset, as fresh data."""
    rules = definition.rules
    letters = letters_of({name: title_of(name, area) for name, area in rules.areas.items()})
    icons = icons_of(rules, letters)
    return {
        "format": 1,
        "name": rules.name,
        "title": rules.title or rules.name,
        "credits": rules.credits,
        "players": len(rounds_of(rules)),
        "faces": rules.faces,
        "dice": [_die(rules, name, die) for name, die in rules.dice.items()],
        "sums": [_sum(rules, name, added) for name, added in rules.sums.items()],
        "places": _places(definition),
        "die_fields": die_fields(rules, definition.steps),
        "open_ended": not has_fixed_rounds(rules),
        "rounds": list(_rounds(rules)),
        "actions": [_action(definition, name, action, icons[name]) for name, action in rules.actions.items()],
        "bonuses": [_bonus(definition, name, bonus, icons[name]) for name, bonus in rules.bonuses.items()],
        "counters": [
            {"name": name, "title": title_of(name, counter), "most": _most(definition, name)}
            for name, counter in rules.counters.items()
        ],
        "areas": [area_layout(definition, name, letters[name]) for name in rules.areas],
        "extras": [
            {"name": name, "title": title_of(name, extra), "summary": extra_summary(definition, name)}
            for name, extra in rules.extras.items()
        ],
    }


def _die(rules: Rules, name: str, die: Die) -> Data:
    return {
        "name": name,
        "title": title_of(name, die),
        "color": full_color(die.color),
        "enters": list(areas_entered(rules, die)),
        "faces": list(faces_of(rules, die)),
        "wild": die.wild,
    }


def _sum(rules: Rules, name: str, added: Sum) -> Data:
    return {
        "name": name,
        "title": title_of(name, added),
        "dice": list(gifts(added.dice)),
        "plus_one_of": list(added.plus_one_of or ()),
        "enters": list(areas_entered(rules, added)),
    }


def _places(definition: Definition) -> list[str]:
    """Where dice can come to lie, besides the die fields."""
    rules, steps = definition.rules, [placed.step for placed in definition.steps]
    named = {step.to for step in steps} | {action.into for action in rules.actions.values()}
    reached = {
        "pool": True,
        "platter": has_platter(rules, definition.steps),
        "aside": "aside" in named or any(step.ask and step.roll for step in steps),
        "out": "out" in named or any(die.leaves is not None for die in rules.dice.values()),
    }
    return [place for place, is_reached in reached.items() if is_reached]


def _rounds(rules: Rules) -> Iterator[Data]:
    by_players, bonuses = rounds_of(rules), rules.rounds.bonuses
    for index in range(max(by_players) if has_fixed_rounds(rules) else max(len(bonuses), 1)):
        yield {
            "number": index + 1,
            "players": [players for players, rounds in enumerate(by_players, 1) if rounds > index],
            "gives": list(gifts(bonuses[index] if index < len(bonuses) else None)),
        }


def _action(definition: Definition, name: str, action: Action, icon: IconLayout) -> Data:
    return {
        "name": name,
        "title": title_of(name, action),
        "icon": icon,
        "does": action.does or "give",
        "per": "turn" if action.per_turn else "round" if action.per_round else None,
        "spaces": list(spaces_of(action)),
        "gives": list(gifts(action.last_space)),
        "summary": action_summary(definition, name),
    }


def _bonus(definition: Definition, name: str, bonus: Bonus, icon: IconLayout) -> Data:
    scores = definition.expressions.get(("bonuses", name, "scores"))
    return {
        "name": name,
        "title": title_of(name, bonus),
        "icon": icon,
        "does": "score" if scores else "choose" if bonus.one_of else "enter",
        "enters": list(areas_entered(definition.rules, bonus)),
        "number": bonus.number if bonus.enters else None,
        "one_of": list(bonus.one_of or ()),
        "points": scores.value if scores and scores.kind == "number" else None,
        "most": _most(definition, name) if scores else None,
        "summary": [bonus_use(definition, name)],
    }


def _most(definition: Definition, name: str) -> int | None:
    """How many end the game, or 1 for what can only be drawn by lot or chosen during the set-up."""
    rules = definition.rules
    ends = (definition.expressions[definition.end(end)] for end in rules.ends)
    options = (option for tree in ends for option in (tree.parts if tree.kind == "or" else [tree]))
    if counts := [count for option in options if (count := _count_reached(option, name))]:
        return min(counts)
    once: list[str] = []
    often = [*rules.rounds.bonuses, *(gift for each in rules.actions.values() for gift in (each.give, each.last_space))]
    for placed in definition.steps:
        once += placed.step.drawn_from or ()
        (once if placed.part == "setup" else often).extend(placed.step.choose or ())
        often.append(placed.step.give)
    for area in rules.areas.values():
        often += [gift for reward in rewards_of(area).values() for gift in (reward.give, reward.otherwise)]
        often += [effect.give for effect in area.effects.values()]
    return 1 if once.count(name) == 1 and not any(name in gifts(gift) for gift in often) else None


def _count_reached(node: Node, name: str) -> int | None:
    """The N in `won(NAME) >= N`."""
    if node.kind not in (">=", ">", "==") or node.parts[1].kind != "number":
        return None
    counted, count = node.parts[0], int(node.parts[1].value or 0) + (node.kind == ">")
    return count if counted[:2] == ("call", "won") and counted.parts[0].value == name and count > 0 else None
