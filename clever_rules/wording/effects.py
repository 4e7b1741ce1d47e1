"""An area's effects: what follows an entry there."""

from ..language.definition import Definition
from ..language.expressions import Node
from ..language.model import areas_entered
from .bonuses import COMES_FIRST, bonus_command
from .conditions import Speaker
from .english import joined, sentence
from .nouns import area_name, gift_name, one_gift, winning_verb
from .simplifying import FALSE, IS_PICK, all_of, conjuncts, expression_at, for_any_bonus, operation, word
from .statements import Statement, with_authors_sentence

_OCCASIONS = {
    IS_PICK: "when you enter your own pick here as the active player",
    word("entry.is_die"): "when you enter a die here",
    word("entry.is_bonus"): "when you enter a bonus here",
    word("entry.is_extra"): "when you enter an extra die here",
}


def effect_rule(definition: Definition, area: str, name: str) -> Statement:
    rules = definition.rules
    effect = rules.areas[area].effects[name]
    path = ("areas", area, "effects", name)
    condition = expression_at(definition, (*path, "if"))
    dice = expression_at(definition, (*path, "for_each_die"))
    speaker = Speaker(definition, area)

    if effect.give is None:
        where = "here" if effect.may_enter == area else f"in {area_name(rules, effect.may_enter or area)}"
        brief = f"{_search_for_dice(speaker, condition, dice)} You may enter each of them {where} too."
        gone = f"An entry here does not let you enter other dice {where}."
        text = f"{brief} Each counts as the number that it shows."
        return with_authors_sentence(definition, Statement(text, (path,), brief, without_it=gone))

    gift = effect.give
    condition, happens_once = _without_guard_against_itself(condition, gift)
    search = _search_for_dice(speaker, condition, dice)
    occasion, proviso = ("for each one", "") if search else _occasion(speaker, condition)
    bonus = rules.bonuses.get(gift)
    details = []
    if bonus is None or bonus.scores is not None:
        outcome = f"{winning_verb(rules, gift)} {one_gift(rules, gift)}"
    else:
        outcome = _extra_entry(definition, area, gift, condition)
        details.append(f"This extra entry is called {one_gift(rules, gift)}.")
        if bonus.first:
            details.append(COMES_FIRST)

    brief = joined(search, sentence(f"{occasion}, you {outcome}{proviso}"))
    if happens_once:
        added = f"added {bonus.number}" if bonus and isinstance(bonus.number, int) else gift_name(rules, gift)
        brief += f" The {added} does not win yet another."
    elif _is_never_for_a_bonus(definition, area, condition):
        details.append(f"A bonus never wins {one_gift(rules, gift)}.")
        if bonus and area in areas_entered(rules, bonus):
            details.append(f"Nor does one {gift_name(rules, gift)} win another.")
    gone = f"An entry here never wins {one_gift(rules, gift)} in this way."
    statement = with_authors_sentence(definition, Statement(brief, (path,), brief, gives=(gift,), without_it=gone))
    return Statement(joined(statement.text, *details), brief=statement.brief, parts=(statement,))


def _is_never_for_a_bonus(definition: Definition, area: str, condition: Node | None) -> bool:
    """Whether bonuses make entries in an area, but never meet a condition."""
    rules = definition.rules
    has_bonuses = any(area in areas_entered(rules, bonus) for bonus in rules.bonuses.values())
    return has_bonuses and condition is not None and for_any_bonus(condition, rules) == FALSE


def _without_guard_against_itself(condition: Node | None, gift: str) -> tuple[Node | None, bool]:
    """A condition without a closing `and source != GIFT`, and whether it had one."""
    guard = operation("not", Node("is", "source", (Node("name", gift),)))
    match condition:
        case Node("and", _, (rest, last)) if last == guard:
            return rest, True
    return condition, False


def _occasion(speaker: Speaker, condition: Node | None) -> tuple[str, str]:
    """The opening of an effect's sentence, and what is left of its condition for the sentence's end."""
    if condition is None:
        return "after each entry here", ""
    if condition in _OCCASIONS:
        return _OCCASIONS[condition], ""
    first, *rest = conjuncts(condition)
    if entered := speaker.what_is_entered(first):
        occasion = f"when you enter {entered} here"
    elif first in _OCCASIONS:
        occasion = _OCCASIONS[first]
    else:
        occasion, rest = "when you make an entry here", [condition]
    return occasion, f", but only {speaker.if_clause(all_of(rest))}" if rest else ""


def _number_demanded(condition: Node | None) -> int | None:
    """The N of the condition `number == N`."""
    match condition:
        case Node("==", _, (Node("word", "number"), Node("number", int(number)))):
            return number
    return None


def _search_for_dice(speaker: Speaker, condition: Node | None, dice: Node | None) -> str:
    """The sentence for an effect's `for_each_die`. Empty if it has none."""
    if dice is None:
        return ""
    if dice == word("other.is_swept") and condition is None:
        return sentence(f"{_OCCASIONS[IS_PICK]}, look at the dice that it sends to the platter")
    occasion, proviso = _occasion(speaker, condition)
    return sentence(f"{occasion}, look for {speaker.dice_that(dice, 'every other die')}{proviso}")


def _extra_entry(definition: Definition, area: str, name: str, condition: Node | None) -> str:
    """The entry that an effect's bonus makes, as what follows "you"."""
    bonus = definition.rules.bonuses[name]
    repeats_the_number = bonus.number is not None and _number_demanded(condition) == bonus.number
    if bonus.enters == [area] and repeats_the_number:
        return f"{'may' if bonus.optional else 'must'} enter another {bonus.number} here"
    return f"{'may' if bonus.optional else 'must also'} {bonus_command(definition, name, area)}"
