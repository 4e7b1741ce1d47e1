"""Dice and sums: what the game needs, and how some of them are pointed out."""

from collections.abc import Sequence

from ..definition import Definition
from ..expressions import Node
from ..model import Rules, areas_entered, faces_of, gifts, highest_face, title_of
from ..steps import die_fields, has_platter
from .clauses import Speaker
from .english import a, joined, listing, runs, sentence, spelled
from .names import area_names, die_name, die_title
from .players import anyone
from .statements import Statement, authored, says
from .trees import tree

PLACES = {"pool": "the pool", "platter": "the platter", "fields": "the die fields"}
_LYING = {
    "pool": "in the pool",
    "platter": "on the platter",
    "fields": "on the die fields",
    "aside": "that are set aside",
    "out": "that have left the game",
}
_GOING = {"field": "to the die field of this roll", "aside": "aside", "out": "out of the game"}


def has_places(definition: Definition) -> bool:
    """Whether dice move about so much that players need a word for the pool."""
    rules, steps = definition.rules, definition.steps
    is_moving = any(placed.step.move or placed.step.to in ("aside", "out") for placed in steps)
    is_moving |= any(action.into for action in rules.actions.values())
    return is_moving or has_platter(rules, steps) or die_fields(rules, steps) > 0


def going(place: str) -> str:
    """As in "to the platter"."""
    return _GOING.get(place) or f"to {PLACES[place]}"


def some_dice(definition: Definition, names: str | Sequence[str] | None, word: str = "and") -> str:
    """The dice that a ruleset names by their own names or by their places."""
    rules, wanted = definition.rules, [names] if isinstance(names, str) else list(names or ())
    can_leave = any(die.leaves is not None for die in rules.dice.values())
    every = "all the dice that are still in the game" if can_leave else _all_dice(rules)
    if {"all", "anywhere"} & set(wanted):
        return every
    parts = []
    for place in (name for name in wanted if name in _LYING):
        if place != "pool" or has_places(definition):
            parts.append(f"the dice {_LYING[place]}")
        else:
            parts.append("the chosen dice" if any(p.step.ask and p.step.roll for p in definition.steps) else every)
    dice = [name for name in wanted if name in rules.dice]
    return listing([*parts, *([_named_dice(rules, dice, word)] if dice else [])], word) or "no dice"


def _all_dice(rules: Rules) -> str:
    return {1: "the die", 2: "both dice"}.get(len(rules.dice), f"all {spelled(len(rules.dice), 'die')}")


def _named_dice(rules: Rules, dice: list[str], word: str) -> str:
    if len(dice) == 1:
        return die_name(rules, dice[0])
    if word == "and" and set(dice) == set(rules.dice):
        return _all_dice(rules)
    if kind := _kind(rules, dice):
        return f"{'one of ' * (word == 'or')}the {spelled(len(dice))} {kind} dice"
    return (
        f"the {listing((title_of(name, rules.dice[name]) for name in dice), word)} {'dice' if word == 'and' else 'die'}"
    )


def are_nameless(rules: Rules) -> bool:
    """Whether all the dice are alike to players, who then tell them apart only by their faces."""
    first, *others = rules.dice.values()
    return not (first.title or first.enters) and all(die == first for die in others)


def die_kind(rules: Rules, name: str) -> str:
    """As in "white", also for one of several white dice."""
    alike = [other for other, die in rules.dice.items() if die.color == rules.dice[name].color]
    return (alike[1:] and _kind(rules, alike)) or title_of(name, rules.dice[name])


def _kind(rules: Rules, dice: list[str]) -> str:
    """The word in which the titles of some dice end, if those are all the dice of their color."""
    endings = {title_of(name, rules.dice[name]).rpartition(" ")[2] for name in dice}
    alike = [name for name, die in rules.dice.items() if die.color == rules.dice[dice[0]].color]
    return endings.pop() if len(endings) == 1 and set(alike) == set(dice) else ""


def taken_from(definition: Definition, names: str | Sequence[str] | None) -> str:
    """As in "the platter", for what follows "one die from"."""
    wanted = [names] if isinstance(names, str) else list(names or ())
    if wanted and set(wanted) <= set(PLACES) and has_places(definition):
        return listing((PLACES[name] for name in wanted), "or")
    return "anywhere" if {"all", "anywhere"} & set(wanted) else f"among {some_dice(definition, wanted)}"


def sum_entry(definition: Definition, name: str) -> str:
    """A sum and where it goes, as the object of "enter"."""
    rules, added = definition.rules, definition.rules.sums[name]
    dice = some_dice(definition, added.dice)
    if added.plus_one_of:
        dice += f" {'plus' if added.number is None else 'and'} {some_dice(definition, added.plus_one_of, 'or')}"
    dice += f" (the {added.title})" if added.title else ""
    areas = areas_entered(rules, added)
    where = (
        ""
        if len(rules.areas) == 1
        else " in any one area"
        if added.enters == "any"
        else f" in {area_names(rules, areas)}"
    )
    if number := tree(definition, ("sums", name, "number")):
        return f"{dice} as one number{where}, which is {Speaker(definition).amount(number)}"
    if not _reads_number(definition, areas):
        return f"{dice} together{where}"
    return f"{'the sum of ' * (not added.plus_one_of)}{dice}{where}"


def _reads_number(definition: Definition, areas: Sequence[str]) -> bool:
    """Whether the number that is entered matters in some areas."""
    return any(
        path[0] == "areas"
        and path[1] in areas
        and path[2] != "number"
        and node.words() & {"number", "die.number", "die.face"}
        for path, node in definition.expressions.items()
    )


def sum_entries(definition: Definition, names: Sequence[str]) -> list[str]:
    """Some sums as objects of "enter". Those that differ only in the color of their die and their area make one."""
    rules, sums = definition.rules, [definition.rules.sums[name] for name in names]
    dice = [die for added in sums if (die := added.dice) in list(rules.dice)]
    if (
        names[1:]
        and len(dice) == len(names)
        and not any(added.title for added in sums)
        and len({(str(added.plus_one_of), added.number) for added in sums}) == 1
    ):
        colors = [[rules.areas[area].color for area in areas_entered(rules, added)] for added in sums]
        if sums[0].plus_one_of and sums[0].number is None and colors == [[rules.dice[str(die)].color] for die in dice]:
            partner, own = (
                some_dice(definition, sums[0].plus_one_of, "or"),
                some_dice(definition, list(map(str, dice)), "or"),
            )
            return [f"the sum of {partner} and {own}, in the area of that die's color"]
    return [sum_entry(definition, name) for name in names]


def sum_rule(definition: Definition, name: str) -> Statement:
    title = title_of(name, definition.rules.sums[name])
    return authored(
        definition,
        Statement(f"To use the {title}, enter {sum_entry(definition, name)}.", (("sums", name),), thing=title),
    )


def sum_remarks(definition: Definition) -> list[Statement]:
    """What the author has to say about sums. The steps that enter them say the rest."""
    said = []
    for name, added in definition.rules.sums.items():
        said += [sum_rule(definition, name)] * bool(says(definition, ("sums", name)))
        said += [Statement(added.note)] if added.note else []
    return said


def dice_rules(definition: Definition) -> list[Statement]:
    """Which dice the game needs, and where each goes."""
    rules = definition.rules
    each = {name: _die_rule(rules, name) for name in rules.dice}
    plain = [name for name, die in rules.dice.items() if die.enters == [name] and not die.note]
    plain = [name for name in plain if rules.dice[name].color == rules.areas[name].color]
    silent = [name for name, die in rules.dice.items() if die.enters is None and not die.note]
    sums = [sum_rule(definition, name) for name in rules.sums if not says(definition, ("sums", name))]
    said = [_needed(rules)._replace(parts=(*(each[name] for name in silent), *sums))]
    said += [rule for name in rules.dice for rule in _faces(rules, name)]
    said += [rule for name, rule in each.items() if name not in plain + silent]
    if plain:
        which = (
            "Each die"
            if len(plain) == len(rules.dice)
            else f"Each of {some_dice(definition, plain)}"
            if silent
            else "Each of the other dice"
        )
        said.append(Statement(f"{which} goes in the area of its own color.", parts=tuple(each[name] for name in plain)))
    return said


def _needed(rules: Rules) -> Statement:
    kinds: dict[str, list[str]] = {}
    for name, die in rules.dice.items():
        kinds.setdefault(die.color, []).append(name)
    names = []
    for dice in kinds.values():
        kind = dice[1:] and _kind(rules, dice)
        names += [f"{spelled(len(dice))} {kind}"] if kind else [title_of(name, rules.dice[name]) for name in dice]
    count = f"You need {spelled(len(rules.dice), 'die')}{'' if are_nameless(rules) else f': {listing(names)}'}."
    unless = ", unless it says otherwise below" * any(die.faces or die.wild for die in rules.dice.values())
    faces = f"Each has the faces {runs(range(1, rules.faces + 1))}{unless}."
    return Statement(joined(count, faces), (("faces",),))


def _faces(rules: Rules, name: str) -> list[Statement]:
    die, faces, said = rules.dice[name], faces_of(rules, rules.dice[name]), []
    if die.faces:
        shown = runs(faces) if isinstance(die.faces, int) else listing(faces)
        said.append(Statement(sentence(f"{die_name(rules, name)} has the faces {shown}"), (("dice", name, "faces"),)))
    if die.wild:
        text = (
            f"The {die.wild} of {die_name(rules, name)} is a star. When you enter that die, the star is any number "
            f"from 1 to {highest_face(rules, die)} that you like. For everything else, it counts as {a(die.wild)}."
        )
        said.append(Statement(text, (("dice", name, "wild"),)))
    return said


def _die_rule(rules: Rules, name: str) -> Statement:
    die = rules.dice[name]
    goes = "is wild: it goes in any area" if die.enters == "any" else f"goes in {area_names(rules, gifts(die.enters))}"
    text = sentence(f"{die_name(rules, name)} {'is never entered on its own' if die.enters is None else goes}")
    return Statement(joined(text, die.note or ""), (("dice", name),), thing=die_title(rules, name))


def leaving_rules(definition: Definition) -> list[Statement]:
    """When dice leave the game."""
    rules, each, is_by_color = definition.rules, [], True
    for name, die in rules.dice.items():
        if node := tree(definition, path := ("dice", name, "leaves")):
            when = Speaker(definition).clause(anyone(definition, node))
            each.append(
                Statement(sentence(f"{die_name(rules, name)} leaves the game once a step ends and {when}"), (path,))
            )
            is_own = node == Node("call", "is_closed", (Node("name", name),))
            is_by_color &= is_own and rules.areas[name].color == die.color
    if is_by_color and len(each) == len(rules.areas) > 1:
        text = "As soon as an area is closed, the die of its color leaves the game. No later step can use it."
        return [Statement(text, brief="A closed area's die leaves the game.", parts=tuple(each))]
    return each
