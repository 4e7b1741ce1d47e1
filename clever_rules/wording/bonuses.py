"""Bonuses: the entry that each one makes, or the points that it scores."""

from collections.abc import Sequence

from ..language.analysis.answer import Answer
from ..language.analysis.points import can_an_area_be_negative
from ..language.definition import Definition
from ..language.model import Bonus, Rules, Way, areas_entered, ways_of
from .aims import aimed_cells, exemptions
from .conditions import Speaker
from .english import a, capital, counted, joined, listing, sentence
from .entered_numbers import free_numbers, written_for
from .nouns import area_names, gift_name, is_prize, no_such_gift
from .points import scoring
from .races import fixed_points
from .rewards import raced_for
from .simplifying import call, expression_at, literal, word
from .statements import Chapter, Passage, Statement, authors_sentence, remarks, with_authors_sentence

_FEWEST_IN_A_TABLE = 4
COMES_FIRST = "It comes before any other bonus that is waiting."


def bonus_chapters(definition: Definition) -> list[Chapter]:
    """The bonuses that make an entry, and then a chapter for each one that scores."""
    rules = definition.rules
    if not rules.bonuses:
        return []
    rows = [_table_row(definition, name) for name, bonus in rules.bonuses.items() if bonus.scores is None]
    passages = []
    if rows:
        passages = [Passage("prose", _general_rules(rules)), Passage("table", rows, head=("Bonus", "What it does"))]
    title = "Bonuses" if any(is_prize(rules, name) for name in rules.bonuses) else "Minus points"
    in_table = bonuses_with_listed_points(definition)
    if in_table:
        passages += _listed_points(definition, in_table)
    scoring_bonuses = [
        name for name, bonus in rules.bonuses.items() if bonus.scores is not None and name not in in_table
    ]
    return [Chapter("bonuses", title, passages), *(_scoring_chapter(definition, name) for name in scoring_bonuses)]


def bonus_use(definition: Definition, name: str) -> str:
    """What to do on winning a bonus."""
    return authors_sentence(definition, ("bonuses", name)) or _generated_use(definition, name)


def bonus_summary(definition: Definition, name: str) -> list[str]:
    """What a bonus does, and for an award of a race also how it is won."""
    cells = raced_for(definition, name)
    return [bonus_use(definition, name), *([f"It is won by completing {cells}."] if cells else [])]


def _generated_use(definition: Definition, name: str) -> str:
    if worth := expression_at(definition, ("bonuses", name, "scores")):
        return f"At the end of the game, each one {scoring(Speaker(definition), worth, 'scores', 'costs')}."
    bonus = definition.rules.bonuses[name]
    sentences = [sentence(bonus_command(definition, name))]
    sentences += exemptions(definition, bonus, areas_entered(definition.rules, bonus), "this bonus")
    if bonus.optional:
        sentences.append("You may skip it.")
    if bonus.first:
        sentences.append(COMES_FIRST)
    return joined(*sentences)


# Bonuses that make an entry


def _general_rules(rules: Rules) -> list[Statement]:
    can_skip_some = any(bonus.optional for bonus in rules.bonuses.values())
    unless = ", unless the table says that you may skip it" if can_skip_some else ""
    exceptions = ", unless the table says otherwise" if any(bonus.ignores for bonus in rules.bonuses.values()) else ""
    return remarks(
        f"Enter a bonus as soon as you win it, under the rules of its area{exceptions}. You cannot save it for later.",
        f"If it fits, you must enter it{unless}. If it fits nowhere, it is lost.",
        "A bonus can win further bonuses. When several are waiting, you choose their order.",
    )


def _table_row(definition: Definition, name: str) -> Statement:
    noun = gift_name(definition.rules, name)
    text = _generated_use(definition, name)
    generated = Statement(text, (("bonuses", name),), label=capital(noun), without_it=no_such_gift(definition, name))
    statement = with_authors_sentence(definition, generated)
    note = definition.rules.bonuses[name].note or ""
    return statement._replace(row=(capital(noun), joined(statement.text, note)))


def bonus_command(definition: Definition, name: str, here: str = "") -> str:
    """The entry that a bonus makes, as a command. `here` is the area that is being explained."""
    rules = definition.rules
    bonus = rules.bonuses[name]
    if bonus.one_of:
        return f"take your choice of {listing((a(gift_name(rules, other)) for other in bonus.one_of), 'or')}"

    areas = areas_entered(rules, bonus)
    if bonus.enters == "any":
        where = "in any area"
    elif areas == (here,):
        where = "here"
    else:
        where = f"in {area_names(rules, areas)}"

    if cells := aimed_cells(definition, bonus, areas, where):
        return _aimed_entry(definition, bonus, areas, cells)
    if bonus.number == "same":
        ways = _ways_in(rules, areas)
        verb = _marking_verbs(ways) if _only_mark(ways) else "enter"
        return f"{verb} the same number once more {where}"
    if bonus.number != "any":
        command = f"enter {a(bonus.number)} {where}"
        if len(areas) == 1 and (written := written_for(definition, areas[0], str(bonus.number))):
            command += f" as if you had rolled it: write {written}"
        return command
    if len(areas) > 1:
        return f"make one entry of your choice {where}, just as a bonus for that area alone would"
    return _free_entry(definition, areas[0], where)


def _aimed_entry(definition: Definition, bonus: Bonus, areas: Sequence[str], cells: str) -> str:
    """The command for a bonus that is kept to some cells."""
    ways = _ways_in(definition.rules, areas)
    if bonus.number == "any":
        if _only_mark(ways):
            return f"{_marking_verbs(ways)} {cells}"
        number = listing(dict.fromkeys(free_numbers(definition, area) for area in areas), "or")
    else:
        number = "the same number" if bonus.number == "same" else a(bonus.number)
    return f"enter {number} in {cells}"


def _free_entry(definition: Definition, name: str, where: str) -> str:
    """The command for a bonus that leaves the entry in one area to the player."""
    area = definition.rules.areas[name]
    ways = _ways_in(definition.rules, [name])
    verbs = _marking_verbs(ways)
    if not verbs and area.bonus_partner:
        return f"enter a number of your choice {where}, as described there"
    if not verbs:
        return f"enter {free_numbers(definition, name)} {where}, as if you had rolled it"
    noun = "region" if area.regions else "cell"
    if not _only_mark(ways):
        return f"{verbs} a {noun} of your choice {where}, or enter {free_numbers(definition, name)} there"
    if len(ways) == 1 and ways[0].along:
        target = f"any {noun} beyond your last entry" if ways[0].skipping else f"the next {noun}"
        return f"{verbs} {target} {where}"
    return f"{verbs} a {noun} of your choice {where}"


def _ways_in(rules: Rules, areas: Sequence[str]) -> list[Way]:
    return [way for area in areas for way in ways_of(rules.areas[area]).values()]


def _only_mark(ways: list[Way]) -> bool:
    """Whether none of some ways writes a number."""
    return all(way.write is None for way in ways)


def _marking_verbs(ways: list[Way]) -> str:
    """As in "circle or cross". Empty if all the ways write numbers."""
    return listing(dict.fromkeys(way.mark for way in ways if way.write is None), "or")


# Bonuses that score


def bonuses_with_listed_points(definition: Definition) -> list[str]:
    """The bonuses that are always worth the same and of which no more is to be said, if they are enough for a table."""
    names = [
        name
        for name, bonus in definition.rules.bonuses.items()
        if fixed_points(definition, name) is not None and not (bonus.says or bonus.note or _is_drawn(definition, name))
    ]
    return names if len(names) >= _FEWEST_IN_A_TABLE else []


def _listed_points(definition: Definition, names: list[str]) -> list[Passage]:
    """What some bonuses are worth. Where the table of the races has said that already, the list is an appendix."""
    if all(raced_for(definition, name) for name in names):
        lead_in = "The points that you win for completing cells count at the end of the game. Note them as you go."
        rows = []
        for name in names:
            points = counted(fixed_points(definition, name) or 0, "point")
            row = (gift_name(definition.rules, name), f"{points}, for {raced_for(definition, name)}")
            rows.append(_points_row(definition, name)._replace(row=row))
        return [Passage("prose", remarks(lead_in)), Passage("appendix", rows)]
    lead_in = "These bonuses score points at the end of the game. Keep count of those that you win."
    rows = [_points_row(definition, name) for name in names]
    return [Passage("prose", remarks(lead_in)), Passage("table", rows, head=("Bonus", "Points"))]


def _points_row(definition: Definition, name: str) -> Statement:
    text = f"At the end of the game, {bonus_worth(definition, name)}."
    row = (capital(gift_name(definition.rules, name)), str(fixed_points(definition, name)))
    return Statement(text, (("bonuses", name),), row=row, without_it=no_such_gift(definition, name))


def _scoring_chapter(definition: Definition, name: str) -> Chapter:
    text = f"At the end of the game, {bonus_worth(definition, name)}."
    statements = [with_authors_sentence(definition, Statement(text, (("bonuses", name),), brief=text))]
    if not _is_drawn(definition, name):
        if expression_at(definition, ("bonuses", name, "scores")) == call("min", word("areas")):
            statements += remarks(_worth_of_a_poor_area(definition))
        statements += remarks("Keep count of how many you have.")
    title = capital(gift_name(definition.rules, name))
    return Chapter("bonus", title, [Passage("prose", statements)], name, definition.rules.bonuses[name].note)


def _worth_of_a_poor_area(definition: Definition) -> str:
    if can_an_area_be_negative(definition) is Answer.NO:
        return "So it is worth nothing if one of your areas scores 0."
    return "So it is worth nothing if that area scores 0, and it takes points away if that area is negative."


def bonus_worth(definition: Definition, name: str) -> str:
    """What a scoring bonus is worth, as a clause."""
    noun = gift_name(definition.rules, name)
    subject = f"the {noun}, if it was drawn," if _is_drawn(definition, name) else f"each {noun}"
    worth = expression_at(definition, ("bonuses", name, "scores")) or literal(0)
    return f"{subject} {scoring(Speaker(definition), worth, 'scores', 'costs')}"


def _is_drawn(definition: Definition, name: str) -> bool:
    """Whether a bonus comes from a draw, which never gives it twice."""
    return any(name in (placed.step.drawn_from or ()) for placed in definition.steps)
