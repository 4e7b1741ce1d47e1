"""Sums of dice: what they add up, and where they go."""

from collections.abc import Sequence

from ..language.analysis.reads import topics_of
from ..language.definition import Definition
from ..language.model import Names, Rules, Sum, areas_entered, as_names, is_aimed, shown_faces
from ..language.topics import Topic
from .aims import aimed_cells, exemptions
from .conditions import Speaker
from .dice import one_die_of, shared_kind, some_dice
from .english import a, joined, listing
from .nouns import area_names, sum_title
from .simplifying import expression_at
from .statements import Statement, authors_sentence, remarks, with_authors_sentence


def sum_rule(definition: Definition, name: str) -> Statement:
    """What a sum is made of, and where it goes."""
    rules = definition.rules
    dice_sum = rules.sums[name]
    title = sum_title(rules, name)
    areas = areas_entered(rules, dice_sum)
    cells = aimed_cells(definition, dice_sum, areas, "of its area")
    text = joined(
        f"To use the {title}, enter {_sum_entry(definition, name, is_named=False)}.",
        f"It goes in {cells}." if cells else "",
        *exemptions(definition, dice_sum, areas, f"the {title}"),
    )
    return with_authors_sentence(definition, Statement(text, (("sums", name),), without_it=f"There is no {title}."))


def sum_remarks(definition: Definition) -> list[Statement]:
    """The author's notes on sums, and the sentence of each that needs one. The steps that enter them say the rest."""
    statements = []
    for name, dice_sum in definition.rules.sums.items():
        if has_own_sentence(definition, name):
            statements.append(sum_rule(definition, name))
        statements += remarks(dice_sum.note or "")
    return statements


def has_own_sentence(definition: Definition, name: str) -> bool:
    return bool(authors_sentence(definition, ("sums", name))) or is_aimed(definition.rules.sums[name])


def sum_entries(definition: Definition, names: Sequence[str]) -> list[str]:
    """Some sums as objects of "enter". Those that differ only in the color of their die and their area make one."""
    if not _differ_only_in_color(definition, names):
        return [_entry_after(definition, name, names[:index]) for index, name in enumerate(names)]
    sums = [definition.rules.sums[name] for name in names]
    partner = some_dice(definition, sums[0].plus_one_of, "or")
    colored = some_dice(definition, [str(dice_sum.dice) for dice_sum in sums], "or")
    return [f"the sum of {partner} and {colored}, in the area of that die's color"]


def _entry_after(definition: Definition, name: str, earlier: Sequence[str]) -> str:
    """A sum as the object of "enter", in short if only its name tells it from the one before."""
    sums = definition.rules.sums
    fields = {"dice", "plus_one_of", "one_of_each", "number", "enters"}
    if earlier and sums[earlier[-1]].model_dump(include=fields) == sums[name].model_dump(include=fields):
        return f"the same dice as {a(sum_title(definition.rules, name))}"
    return _sum_entry(definition, name)


def _differ_only_in_color(definition: Definition, names: Sequence[str]) -> bool:
    """Whether each of several sums adds one die to the same choice of partners, for the area of that die's color."""
    if len(names) < 2:
        return False
    rules = definition.rules
    partners = rules.sums[names[0]].plus_one_of
    for name in names:
        dice_sum = rules.sums[name]
        if not isinstance(dice_sum.dice, str) or dice_sum.dice not in rules.dice:
            return False
        if dice_sum.number is not None or dice_sum.plus_one_of != partners or _needs_its_name(definition, name):
            return False
        colors = [rules.areas[area].color for area in areas_entered(rules, dice_sum)]
        if colors != [rules.dice[dice_sum.dice].color]:
            return False
    return bool(partners)


def _sum_entry(definition: Definition, name: str, *, is_named: bool = True) -> str:
    """A sum and where it goes, as the object of "enter"."""
    rules = definition.rules
    dice_sum = rules.sums[name]
    dice = some_dice(definition, dice_sum.dice)
    if dice_sum.one_of_each:
        dice = listing(one_die_of(definition, names) for names in dice_sum.one_of_each)
    if dice_sum.plus_one_of:
        link = "plus" if dice_sum.number is None else "and"
        dice += f" {link} {some_dice(definition, dice_sum.plus_one_of, 'or')}"
    if is_named and _needs_its_name(definition, name):
        dice += f" (the {sum_title(rules, name)})"

    areas = areas_entered(rules, dice_sum)
    if len(rules.areas) == 1:
        where = ""
    elif dice_sum.enters == "any":
        where = " in any one area"
    else:
        where = f" in {area_names(rules, areas)}"

    if number := expression_at(definition, ("sums", name, "number")):
        return f"{dice} as one number{where}, which is {Speaker(definition).amount(number)}"
    if dice_sum.one_of_each and len(_sets_with_numbers(rules, dice_sum)) < 2:
        return f"{dice} together{where}"
    if not _number_matters(definition, areas):
        return f"the result of {dice}{' on the sheet' if dice_sum.enters == 'any' else where}"
    is_one_die = len(as_names(dice_sum.dice)) == 1 and as_names(dice_sum.dice)[0] in rules.dice
    return f"{dice}{where}" if dice_sum.plus_one_of or is_one_die else f"the sum of {dice}{where}"


def what_the_number_is(definition: Definition) -> str:
    """The sentence on what the areas call the number, if that is always a plain sum of dice. Otherwise empty."""
    rules = definition.rules
    sums = list(rules.sums.values())
    if not sums or any(each.number is not None for each in sums) or not _number_matters(definition, list(rules.areas)):
        return ""
    sets = _sets_with_numbers(rules, sums[0])
    if len(sums) == 1 and len(sets) == 1 and (kind := shared_kind(rules, list(as_names(sets[0])))):
        return f"“The number” is the one that your {kind} die shows."
    zeros = ", in which a face without a number counts as 0" if rules.named_faces else ""
    return f"“The number” is the sum of the dice that you enter{zeros}."


def _sets_with_numbers(rules: Rules, dice_sum: Sum) -> list[Names]:
    """Those sets of a sum's `one_of_each` in which a die can show a number."""

    def has_numbers(name: str) -> bool:
        is_a_place = name not in rules.dice  # where any die may lie
        return is_a_place or any(isinstance(face, int) for face in shown_faces(rules, rules.dice[name]))

    return [names for names in dice_sum.one_of_each or () if any(map(has_numbers, as_names(names)))]


def _needs_its_name(definition: Definition, name: str) -> bool:
    """Whether a sum has a title or rules of its own, or another rule asks if it is being entered."""
    dice_sum = definition.rules.sums[name]
    if dice_sum.title or is_aimed(dice_sum):
        return True
    tests = [node for whole in definition.expressions.values() for node in whole.walk() if node.kind == "is"]
    return any(part.value == name for test in tests for part in test.parts)


def _number_matters(definition: Definition, areas: Sequence[str]) -> bool:
    """Whether a rule of some areas reads the number that is entered."""
    for path, node in definition.expressions.items():
        match path:
            case ("areas", area, field, *_) if area in areas and field != "number":
                if not topics_of(node).isdisjoint({Topic.NUMBER, Topic.COUNTS_AS, Topic.FACE}):
                    return True
    return False
