"""What follows an entry in an area."""

from ..definition import Definition
from ..expressions import Node
from .bonuses import bonus_deed, bonus_provisos
from .clauses import Speaker
from .english import a, capital, joined, sentence
from .names import area_name, one_gift, winning
from .statements import Statement
from .trees import IS_PICK, tree, word

_OCCASIONS = {
    IS_PICK: "when you enter your own pick here as the active player",
    word("entry.is_die"): "when you enter a die here",
    word("entry.is_bonus"): "when you enter a bonus here",
    word("entry.is_extra"): "when you enter an extra die here",
}


def effect_rule(definition: Definition, area: str, key: str) -> Statement:
    rules, speaker, path = definition.rules, Speaker(definition, area), ("areas", area, "effects", key)
    effect = rules.areas[area].effects[key]
    condition, dice = tree(definition, (*path, "if")), tree(definition, (*path, "for_each_die"))
    is_once = False
    if effect.give and condition and condition.kind == "and" and len(condition.parts) == 2:
        is_once = condition.parts[1] == Node("not", None, (Node("is", "source", (Node("name", effect.give),)),))
        condition = condition.parts[0] if is_once else condition
    opening, search = _occasion(speaker, condition), ""
    if dice == word("other.is_swept") and condition is None:
        search = f"{_OCCASIONS[IS_PICK]}, look at the dice that it sends to the platter"
    elif dice:
        search = f"{opening}, look for {speaker.dice(dice, 'every other die')}"
    if effect.give is None:
        where = "here" if effect.may_enter == area else f"in {area_name(rules, effect.may_enter or area)}"
        brief = f"{sentence(search)} You may enter each of them {where} too."
        return Statement(f"{brief} Each counts as the number that it shows.", (path,), brief)
    won, bonus = one_gift(rules, effect.give), rules.bonuses.get(effect.give)
    lead, opening = (sentence(search), "for each one") if search else ("", opening)
    if bonus is None or bonus.scores is not None:
        brief, provisos = joined(lead, sentence(f"{opening}, you {winning(rules, effect.give)} {won}")), ""
    else:
        deed = f"{'may' if bonus.optional else 'must also'} {bonus_deed(definition, effect.give, area)}"
        if (bonus.enters, condition) == ([area], Node("==", None, (word("number"), Node("number", bonus.number)))):
            deed = f"{'may' if bonus.optional else 'must'} enter another {bonus.number} here"
        brief = joined(lead, sentence(f"{opening}, you {deed}"))
        provisos = joined(
            f"This extra entry is called {won}.", bonus_provisos(bonus.model_copy(update={"optional": False}))
        )
    once = f"{capital(won)} does not win another." * is_once
    return Statement(
        joined(brief, provisos, once), (path,), joined(brief, "That happens only once." * is_once), gives=(effect.give,)
    )


def _occasion(speaker: Speaker, condition: Node | None) -> str:
    match condition:
        case None:
            return "after each entry here"
        case Node("==", _, (Node("word", "number"), Node("number", number))):
            return f"when you enter {a(number)} here"
    return _OCCASIONS.get(condition) or f"when you make an entry here and {speaker.clause(condition)}"
