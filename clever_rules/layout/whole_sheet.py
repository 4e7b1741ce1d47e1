"""The printed sheet and the dice as JSON-ready data. docs/layout.md lists the fields, which are kept for good."""

from ..language.analysis.gifts import count_that_ends, is_only_dealt_once
from ..language.analysis.places import die_fields, places_of
from ..language.definition import Definition
from ..language.model import (
    Action,
    Bonus,
    Die,
    Rules,
    Sum,
    areas_entered,
    as_names,
    has_fixed_rounds,
    is_only_bought,
    rounds_of,
    shown_faces,
    spaces_of,
    title_of,
)
from ..wording.bonuses import bonus_summary
from ..wording.summaries import action_summary, extra_summary
from .areas import area_layout
from .data_types import Data, IconLayout
from .icons import abbreviations, full_color, icons_of
from .patterns import as_number


def layout_of(definition: Definition) -> Data:
    """A `Layout`: everything that it takes to draw a ruleset, as fresh data."""
    rules = definition.rules
    letters = abbreviations({name: title_of(name, area) for name, area in rules.areas.items()})
    icons = icons_of(rules, letters)
    areas = [area_layout(definition, name, letters[name]) for name in rules.areas]
    return {
        "format": 1,
        "name": rules.name,
        "title": definition.title,
        "credits": rules.credits,
        "players": len(rounds_of(rules)),
        "faces": rules.faces,
        "named_faces": _named_face_layouts(rules, areas),
        "dice": [_die_layout(rules, name, die) for name, die in rules.dice.items()],
        "sums": [_sum_layout(rules, name, dice_sum) for name, dice_sum in rules.sums.items()],
        "places": places_of(definition),
        "die_fields": die_fields(definition),
        "open_ended": not has_fixed_rounds(rules),
        "rounds": _round_layouts(rules),
        "actions": [_action_layout(definition, name, action, icons[name]) for name, action in rules.actions.items()],
        "bonuses": [_bonus_layout(definition, name, bonus, icons[name]) for name, bonus in rules.bonuses.items()],
        "counters": [
            {"name": name, "title": title_of(name, counter), "most": _most_that_can_be_won(definition, name)}
            for name, counter in rules.counters.items()
        ],
        "areas": areas,
        "extras": [
            {"name": name, "title": title_of(name, extra), "summary": extra_summary(definition, name)}
            for name, extra in rules.extras.items()
        ],
    }


def _named_face_layouts(rules: Rules, areas: list[Data]) -> list[Data]:
    """A face without a symbol has letters, which are those of the cells in the group of its name, if there is one."""
    titles = {name: title_of(name, face) for name, face in rules.named_faces.items()}
    letters = abbreviations(titles) | {"blank": ""}
    letters |= {group["name"]: group["letters"] for area in areas for group in area["groups"]}
    return [
        {
            "name": name,
            "title": titles[name],
            "color": full_color(face.color) if face.color else None,
            "symbol": face.symbol or letters[name],
            "wild": face.wild,
            "costs": list(as_names(face.costs)),
        }
        for name, face in rules.named_faces.items()
    ]


def _die_layout(rules: Rules, name: str, die: Die) -> Data:
    return {
        "name": name,
        "title": title_of(name, die),
        "color": full_color(die.color),
        "enters": list(areas_entered(rules, die)),
        "faces": list(shown_faces(rules, die)),
        "wild": die.wild,
    }


def _sum_layout(rules: Rules, name: str, dice_sum: Sum) -> Data:
    return {
        "name": name,
        "title": title_of(name, dice_sum),
        "dice": list(as_names(dice_sum.dice)),
        "plus_one_of": list(dice_sum.plus_one_of or ()),
        "one_of_each": [list(as_names(names)) for names in dice_sum.one_of_each or ()],
        "enters": list(areas_entered(rules, dice_sum)),
    }


def _round_layouts(rules: Rules) -> list[Data]:
    """The rounds of the longest game. An open-ended game has those up to its last round bonus, and at least one."""
    rounds_by_players = rounds_of(rules)
    bonuses = rules.rounds.bonuses
    last_round = max(rounds_by_players) if has_fixed_rounds(rules) else max(len(bonuses), 1)
    bonuses_by_round = dict(enumerate(bonuses, 1))
    return [
        {
            "number": number,
            "players": [players for players, rounds in enumerate(rounds_by_players, 1) if number <= rounds],
            "gives": list(as_names(bonuses_by_round.get(number))),
        }
        for number in range(1, last_round + 1)
    ]


def _action_layout(definition: Definition, name: str, action: Action, icon: IconLayout) -> Data:
    refilled_each = None
    if action.per_turn:
        refilled_each = "turn"
    elif action.per_round:
        refilled_each = "round"
    return {
        "name": name,
        "title": title_of(name, action),
        "icon": icon,
        "does": action.does or "give",
        "per": refilled_each,
        "spaces": [] if is_only_bought(action) else list(spaces_of(action)),
        "costs": list(as_names(action.costs)),
        "gives": list(as_names(action.last_space)),
        "summary": action_summary(definition, name),
    }


def _bonus_layout(definition: Definition, name: str, bonus: Bonus, icon: IconLayout) -> Data:
    scores = definition.expressions.get(("bonuses", name, "scores"))
    if scores:
        does = "score"
    elif bonus.one_of:
        does = "choose"
    else:
        does = "enter"
    return {
        "name": name,
        "title": title_of(name, bonus),
        "icon": icon,
        "does": does,
        "enters": list(areas_entered(definition.rules, bonus)),
        "number": bonus.number if bonus.enters else None,
        "one_of": list(bonus.one_of or ()),
        "points": as_number(scores) if scores else None,
        "most": _most_that_can_be_won(definition, name) if scores else None,
        "summary": bonus_summary(definition, name),
    }


def _most_that_can_be_won(definition: Definition, gift: str) -> int | None:
    """How many end the game, or 1 for what can only be drawn by lot or chosen during the set-up. Otherwise None."""
    ending_count = count_that_ends(definition, gift)
    if ending_count is not None:
        return ending_count
    return 1 if is_only_dealt_once(definition, gift) else None
