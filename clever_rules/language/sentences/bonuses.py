"""Bonuses: what each does."""

from ..definition import Definition
from ..expressions import Node
from ..model import Bonus, areas_entered, ways_of
from .clauses import Speaker
from .english import a, capital, joined, listing, sentence
from .names import area_names, gift_name, winning
from .numbers import free_numbers, worked_out
from .points import scoring
from .statements import Chapter, Passage, Statement, authored, remarks, says
from .trees import tree, word


def bonus_use(definition: Definition, name: str) -> str:
    """What to do on winning a bonus."""
    return says(definition, ("bonuses", name)) or _use(definition, name)


def _use(definition: Definition, name: str) -> str:
    if worth := tree(definition, ("bonuses", name, "scores")):
        return f"At the end of the game, each one {scoring(Speaker(definition), worth, 'scores', 'costs')}."
    return joined(sentence(bonus_deed(definition, name)), bonus_provisos(definition.rules.bonuses[name]))


def bonus_provisos(bonus: Bonus) -> str:
    return joined("You may skip it." * bonus.optional, "It comes before any other bonus that is waiting." * bonus.first)


def bonus_deed(definition: Definition, name: str, here: str = "") -> str:
    """The entry that a bonus makes, as a command. `here` is the area that is being explained."""
    rules, bonus = definition.rules, definition.rules.bonuses[name]
    if bonus.one_of:
        return f"take your choice of {listing((a(gift_name(rules, other)) for other in bonus.one_of), 'or')}"
    areas = areas_entered(rules, bonus)
    where = "in any area" if bonus.enters == "any" else "here" if areas == (here,) else f"in {area_names(rules, areas)}"
    ways = [way for area in areas for way in ways_of(rules.areas[area]).values()]
    marks = listing(dict.fromkeys(way.mark for way in ways if way.write is None), "or")
    is_marking = all(way.write is None for way in ways)
    if bonus.number == "same":
        return f"{marks if is_marking else 'enter'} the same number once more {where}"
    if bonus.number != "any":
        written = worked_out(definition, areas[0], str(bonus.number)) if len(areas) == 1 else ""
        return f"enter {a(bonus.number)} {where}" + f", like a die: write {written}" * bool(written)
    if areas[1:]:
        return f"make one entry of your choice {where}, just as a bonus for that area alone would"
    if not marks:
        if rules.areas[areas[0]].bonus_partner:
            return f"enter a number of your choice {where}, as described there"
        return f"enter {free_numbers(definition, areas[0])} {where}, as if you had rolled it"
    noun = "region" if rules.areas[areas[0]].regions else "cell"
    if not is_marking:
        return f"{marks} a {noun} of your choice {where}, or enter {free_numbers(definition, areas[0])} there"
    if len(ways) == 1 and ways[0].along:
        return f"{marks} {f'any {noun} beyond your last entry' if ways[0].skipping else f'the next {noun}'} {where}"
    return f"{marks} a {noun} of your choice {where}"


def bonus_chapters(definition: Definition) -> list[Chapter]:
    """The bonuses that make an entry, and then a chapter for each one that scores."""
    rules, rows, counted = definition.rules, [], []
    for name, bonus in rules.bonuses.items():
        title, rule = capital(gift_name(rules, name)), (("bonuses", name),)
        if bonus.scores is None:
            said = authored(
                definition, Statement(_use(definition, name), rule, label=title, thing=gift_name(rules, name))
            )
            rows.append(said._replace(row=(title, joined(said.text, bonus.note or ""))))
        else:
            text = f"At the end of the game, {bonus_worth(definition, name)}."
            passage = Passage("prose", [authored(definition, Statement(text, rule, text)), *_tally(definition, name)])
            counted.append(Chapter("bonus", title, [passage], name, bonus.note))
    unless = ", unless the table says that you may skip it" * any(bonus.optional for bonus in rules.bonuses.values())
    general = remarks(
        "Enter a bonus as soon as you win it, under the rules of its area. You cannot save it for later.",
        f"If it fits, you must enter it{unless}. If it fits nowhere, it is lost.",
        "A bonus can win further bonuses. When several are waiting, you choose their order.",
    )
    passages = [Passage("prose", general), Passage("table", rows, head=("Bonus", "What it does"))] if rows else []
    is_all_loss = all(winning(rules, name) == "take" for name in rules.bonuses)
    return (
        [Chapter("bonuses", "Minus points" if is_all_loss else "Bonuses", passages), *counted] if rules.bonuses else []
    )


def bonus_worth(definition: Definition, name: str) -> str:
    """What a scoring bonus is worth, as a clause."""
    title, worth = gift_name(definition.rules, name), tree(definition, ("bonuses", name, "scores")) or Node("number", 0)
    subject = f"the {title}, if it was drawn," if _is_drawn_only(definition, name) else f"each {title}"
    return f"{subject} {scoring(Speaker(definition), worth, 'scores', 'costs')}"


def _is_drawn_only(definition: Definition, name: str) -> bool:
    """Whether a bonus comes from a draw, which never gives it twice."""
    return any(name in (placed.step.drawn_from or ()) for placed in definition.steps)


def _tally(definition: Definition, name: str) -> list[Statement]:
    if _is_drawn_only(definition, name):
        return []
    is_lowest = tree(definition, ("bonuses", name, "scores")) == Node("call", "min", (word("areas"),))
    return remarks(
        "So it is worth nothing if that area scores 0, and it takes points away if that area is negative." * is_lowest,
        "Keep count of how many you have.",
    )
