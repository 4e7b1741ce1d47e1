"""The course of a game up to the turn: the idea, the set-up and the rounds."""

from itertools import groupby

from ..definition import Definition
from ..model import Rules, gifts, has_fixed_rounds, rounds_of
from ..steps import die_fields, has_platter
from .dice import dice_rules, has_places
from .english import capital, counted, joined, listing, runs, spelled
from .names import gift_names
from .statements import Chapter, Passage, Statement, remarks
from .turn import items


def overview(rules: Rules) -> Chapter:
    most = len(rounds_of(rules))
    players = "one player" if most == 1 else f"{runs(range(1, most + 1), 'or')} players"
    is_picking = any(die.enters for die in rules.dice.values())
    idea = remarks(
        f"Roll the dice{', pick the best of them' * is_picking} and enter them on your score sheet.",
        "Well-placed entries win bonuses, and one bonus can set off the next."
        * any(bonus.enters for bonus in rules.bonuses.values()),
        "You also win actions, which you keep until you need them."
        * any(action.spaces for action in rules.actions.values()),
        "The highest total wins." if most > 1 else "Aim for the highest total.",
    )
    said = Statement(f"This is a dice game for {players}.", (("players",),))
    return Chapter("overview", "Overview", [Passage("prose", [said, *idea])])


def set_up(definition: Definition) -> Chapter:
    start = "Give each player a score sheet and a pen, and choose who starts."
    said = remarks(start if rounds_of(definition.rules)[1:] else "Take a score sheet and a pen.")
    said += [*dice_rules(definition), *remarks(_places(definition))]
    said += items(definition, [placed for placed in definition.steps if placed.part == "setup"], "")
    return Chapter("set-up", "Set-up", [Passage("list", said)])


def _places(definition: Definition) -> str:
    rules, fields = definition.rules, die_fields(definition.rules, definition.steps)
    places = ["the pool, for dice that are still to be rolled"]
    places += [f"{spelled(fields, 'die field')}, for the active player's picks"] * bool(fields)
    places += ["the platter, for dice that are set aside"] * has_platter(rules, definition.steps)
    if not has_places(definition):
        return ""
    if not places[1:]:
        return "The dice that are in play are called the pool."
    return (
        f"Make room for the {spelled(len(places))} places where dice lie: {'; '.join(places[:-1])}; and {places[-1]}."
    )


def rounds(definition: Definition) -> Chapter:
    rules = definition.rules
    start, end = (
        items(definition, [placed for placed in definition.steps if placed.part == part], "")
        for part in ("round_start", "round_end")
    )
    won = [
        Statement(
            f"Round {index + 1} starts with {names}.",
            (("rounds", "bonuses", index),),
            row=(str(index + 1), capital(names)),
            gives=gifts(given),
        )
        for index, given in enumerate(rules.rounds.bonuses)
        if given and (names := gift_names(rules, given))
    ]
    is_counted = any("round" in node.words() for node in definition.expressions.values())
    has_rounds = has_fixed_rounds(rules) or bool(won or start or end) or is_counted or _is_timed_by_rounds(rules)
    opening = "At the start of these rounds, before any dice are rolled, every player wins a round bonus:"
    passages = [
        Passage("prose", [*_length(rules), *_order(definition, has_rounds)]),
        Passage("prose", remarks(opening * bool(won))),
        Passage("table", won, head=("Round", "Round bonus")),
        Passage("list", start, "At the start of each round" + ", after its bonus" * bool(won)),
        Passage("list", end, "At the end of each round"),
    ]
    return Chapter(
        "rounds", "Rounds and round bonuses" if won else "Rounds" if has_rounds else "Taking turns", passages
    )


def _is_timed_by_rounds(rules: Rules) -> bool:
    return (
        any(action.per_round for action in rules.actions.values())
        or any(counter.lasts == "round" for counter in rules.counters.values())
        or any(getattr(end, "after", None) == "round" for end in rules.ends.values())
    )


def _length(rules: Rules) -> list[Statement]:
    lengths = []
    for count, alike in groupby(enumerate(rounds_of(rules), 1), key=lambda pair: pair[1]):
        players = [number for number, _ in alike]
        lengths.append(f"{counted(count, 'round')} with {runs(players, 'or')} player{'s' * (players != [1])}")
    length = listing(lengths) if lengths[1:] else counted(rounds_of(rules)[0], "round")
    text = f"The game lasts {length}." if has_fixed_rounds(rules) else "The game has no fixed length."
    return [Statement(text, (("rounds", "by_players"), ("rounds", "count")), text * has_fixed_rounds(rules))]


def _order(definition: Definition, has_rounds: bool) -> list[Statement]:
    rules = definition.rules
    if not rounds_of(rules)[1:]:
        return []
    text = "The players take turns, always in the same order."
    if has_rounds:
        text = "In each round, the players take one turn each, always in the same order."
    if rules.rounds.turns == "one":
        text = joined("The players take turns, always in the same order.", "Each turn is one round.")
    is_shared = any(placed.part == "turn" and placed.who != "active" for placed in definition.steps)
    roles = f"On your own turn you are the active player{', and on the others you are passive' * is_shared}."
    return [Statement(text, (("rounds", "turns"),)), *remarks(roles)]
