"""Conditions on lists: on some dice, on the numbers in some cells, or on a number of each player."""

from ..language.analysis.answer import Answer
from ..language.analysis.places import have_usual_faces
from ..language.expressions import MIRRORED, Node
from ..language.vocabulary import ON_NEIGHBORS
from ..language.word_forms import Claim
from .amounts import HOW_MANY, AmountSpeaker, PerPlayer, measure_of
from .comparisons import COMPARED, ENTRY, SCORED_CELLS, face_noun, means_none
from .english import a, joined, listing, plural, spelled, times
from .player_conditions import players_claim
from .simplifying import OPPOSITE, call, is_call, literal, operation, word

_LINES_BY_HALVES = {
    frozenset((word("numbers_above"), word("numbers_below"))): "column",
    frozenset((word("numbers_left"), word("numbers_right"))): "row",
}
_COMPARED_WITH_ITEM = COMPARED | {"==": "equal to ", ">=": "at least as high as ", "!=": "different from "}


def list_claim(speaker: AmountSpeaker, node: Node) -> Claim | None:
    """A condition on a list as a simple clause, if it is such a condition."""
    match node:
        case Node("call", "any" | "all" as quantifier, (Node(_, str(players), (condition,)),)):
            return players_claim(speaker, quantifier, players, condition)
        case Node("each", str(sign), (number, numbers)):
            return _against_each(speaker, number, sign, numbers)
        case Node("not", _, (Node("each", str(sign), (number, numbers)),)):
            some_item = _quantified_item(speaker, numbers, "at least one")
            return Claim(speaker.operand(number), "be", _COMPARED_WITH_ITEM[OPPOSITE[sign]] + some_item)
        case Node("among", _, (number, numbers)):
            return _among(speaker, number, numbers)
        case Node("not", _, (Node("among", _, (number, numbers)),)):
            return _against_each(speaker, number, "!=", numbers)
        case Node("and", _, (Node("not", _, (Node("among") as first,)), Node("not", _, (Node("among") as second,)))):
            line = line_of_halves(first, second)
            if line and first.parts[0] == second.parts[0]:
                return Claim(speaker.operand(first.parts[0]), "differ", f"from every other number in its {line}")
        case Node("and", _, (Node("==", _, (alike, Node("number", int(most)))), two_numbers)):
            return _two_sets_claim(speaker, alike, most, two_numbers)
        case Node(sign, _, (amount, Node("number", int(size)))) if sign in HOW_MANY:
            return _size_claim(speaker, amount, sign, size)
    return None


def line_of_halves(first: Node, second: Node) -> str | None:
    """Gives "row" or "column", if two expressions end in the lists of the numbers on opposite sides of a cell."""
    return _LINES_BY_HALVES.get(frozenset((first.parts[-1], second.parts[-1])))


def _is_dice(speaker: AmountSpeaker, numbers: Node) -> bool:
    items = speaker.list_items(numbers)
    return items is not None and items.noun == "die"


def _quantified_item(speaker: AmountSpeaker, numbers: Node, quantifier: str) -> str:
    """As in "every die in the pool". The `quantifier` is "every", "no" or "at least one"."""
    if items := speaker.list_items(numbers):
        if items.owner == "the":
            return joined(measure_of(items), quantifier, items.noun, items.rest)
        which = "each" if quantifier == "every" else quantifier
        return joined(measure_of(items), which, "of", items.owner, plural(items.noun), items.rest)
    if numbers.value in ON_NEIGHBORS:
        return speaker.whole_list(numbers)
    player, measure = speaker.per_player(numbers) or PerPlayer("", "")
    return f"{quantifier} {player}'s {measure}"


# A number and the items of a list


def _against_each(speaker: AmountSpeaker, number: Node, sign: str, numbers: Node) -> Claim:
    """That a number compares in the same way with every item of a list."""
    is_about_all_players = speaker.per_player(numbers) is not None and numbers.value not in ON_NEIGHBORS
    if sign in ("<=", ">=") and is_about_all_players and numbers.parts[0] == number:
        extreme = "lowest" if sign == "<=" else "highest"
        return Claim(speaker.you, "have", f"the {extreme} {speaker.measure(number)} (ties count)")
    if sign == "!=" and numbers.value == "empty":
        return Claim(_cell_for(speaker, number, numbers), "be", "no longer empty")
    every_item = _quantified_item(speaker, numbers, "every")
    if number.kind == "face" and sign == "==":
        return Claim(every_item, "show", speaker.face(number))
    if number.kind not in ("number", "face"):
        return Claim(speaker.operand(number), "be", _COMPARED_WITH_ITEM[sign] + every_item)
    if sign == "!=" and _is_dice(speaker, numbers):
        return Claim(_quantified_item(speaker, numbers, "no"), "show", speaker.face(number))
    return Claim(every_item, "be", f"{_COMPARED_WITH_ITEM[MIRRORED[sign]]}{number.value}")


def _among(speaker: AmountSpeaker, number: Node, numbers: Node) -> Claim:
    """That a list holds a number."""
    if numbers.value == "empty":
        return Claim(_cell_for(speaker, number, numbers), "be", "still empty")
    some_item = _quantified_item(speaker, numbers, "at least one")
    if number == word("cell.face"):
        shown_by = "one of the dice that you enter" if numbers == word("hand") else some_item
        return Claim(ENTRY, "go", f"in a cell of the {face_noun(speaker)} that {shown_by} shows")
    if number.kind in ("number", "face") and _is_dice(speaker, numbers):
        return Claim(some_item, "show", speaker.face(number))
    if number.kind == "number" and numbers.value == "numbers_in":
        (cells,) = numbers.parts
        where = "in" if speaker.is_one_cell(cells) else "somewhere in"
        return Claim(speaker.you, "have", f"written {a(number.value)} {where} {speaker.cells(cells)}", is_perfect=True)
    if number.kind == "number" and numbers == word("numbers"):
        return Claim(SCORED_CELLS, "hold", a(number.value))
    return Claim(speaker.operand(number), "be", f"equal to {some_item}")


def _cell_for(speaker: AmountSpeaker, number: Node, empty_cells: Node) -> str:
    return f"the cell for {speaker.operand(number)} in {speaker.cells(empty_cells.parts[0])}"


# How long a list is, or a set or a run in it


def _size_claim(speaker: AmountSpeaker, amount: Node, sign: str, size: int) -> Claim | None:
    """An amount compared with a fixed `size`, if it measures a list."""
    if amount.kind == "+" and all(is_call(part, "count") for part in amount.parts):
        line = line_of_halves(*amount.parts)
        return Claim(f"its {line}", "hold", f"{HOW_MANY[sign]} {spelled(size, 'other number')}") if line else None
    if amount.kind == "-" and speaker.counted_thing(amount):
        return _count_claim(speaker, amount, sign, size)
    if amount == call("different", word("numbers")):
        return Claim(SCORED_CELLS, "hold", f"{HOW_MANY[sign]} {spelled(size, 'different number')}")
    if not is_call(amount, "count", "alike", "straight"):
        return None
    first = amount.parts[0]
    if first.is_condition():
        return _some_of(speaker, amount.parts, sign, size)
    if sign == ">":
        sign = ">="
        size += 1
    if amount.value == "count":
        return _count_claim(speaker, amount, sign, size)
    if not _is_dice(speaker, first):
        return _pattern_in_cells(str(amount.value), sign, size) if first == word("numbers") else None
    if amount.value == "alike":
        return _alike_claim(speaker, first, sign, size)
    return _straight_claim(speaker, first, sign, size)


def _pattern_in_cells(function: str, sign: str, size: int) -> Claim:
    """`alike` or `straight`, for the numbers in the cells that are scored."""
    if function == "alike":
        if sign == ">=":
            return Claim(SCORED_CELLS, "hold", f"the same number at least {times(size)}")
        return Claim("its commonest number", "appear", f"{HOW_MANY[sign]} {times(size)}")
    return Claim(SCORED_CELLS, "hold", f"{HOW_MANY[sign]} {spelled(size)} consecutive numbers (in any order)")


def _some_of(speaker: AmountSpeaker, conditions: tuple[Node, ...], sign: str, size: int) -> Claim:
    """That so many of several conditions hold."""
    how_many = f"{HOW_MANY[sign]} {spelled(size)}"
    if full_sets := speaker.sets_completed(conditions):
        some = joined(HOW_MANY[sign], spelled(size, full_sets.noun), full_sets.rest)
        return Claim(speaker.you, "have", f"completed {some}", is_perfect=True)
    if all(is_call(condition, "is_full") for condition in conditions):
        cells = listing(speaker.cells(condition.parts[0]) for condition in conditions)
        return Claim(speaker.you, "have", f"completed {how_many} of these ({cells})", is_perfect=True)
    clauses = "; ".join(map(speaker.clause, conditions))
    return Claim(f"{how_many} of these", "be", f"true ({clauses})", is_plural=size != 1)


def _count_claim(speaker: AmountSpeaker, count: Node, sign: str, size: int) -> Claim | None:
    is_none = means_none(sign, size)
    is_any = sign == ">=" and size == 1
    match count.parts:
        case (Node("word", "pool" | "platter" as place),) if is_none or is_any:
            return Claim(f"the {place}", "be", "empty", is_denied=is_any)
        case (Node("call", "empty", (cells,)),) if is_none:
            return Claim(speaker.you, "have", f"no empty cell in {speaker.cells(cells)}")
        case (Node("for", name, (dice, Node("item"), Node("not", _, (wanted,)))),) if is_none and _is_dice(
            speaker, dice
        ):
            every_die = f"the number on {_quantified_item(speaker, dice, 'every')}"
            claim = speaker.with_nouns({f"item {name}": every_die}).claim(wanted)
            if claim and claim.subject == every_die and every_die not in claim.rest:
                return claim
        case (dice, face) if _is_dice(speaker, dice):
            return Claim(_dice_of(speaker, dice, HOW_MANY[sign], size), "show", speaker.face(face), is_plural=size != 1)

    is_plural = size != 1 or is_none
    thing = speaker.counted_thing(count, is_plural=is_plural)
    if thing is None:
        return None
    some = f"no {plural(thing.noun)}" if is_none else f"{HOW_MANY[sign]} {spelled(size, thing.noun)}"
    return Claim("there", "be", joined(some, thing.rest), is_plural=is_plural)


def _dice_of(speaker: AmountSpeaker, dice: Node, quantifier: str, size: int) -> str:
    """As in "at least three dice in the pool"."""
    items = speaker.list_items(dice)
    return joined(quantifier, spelled(size, "die"), items.rest if items else "")


def _takes_all_dice(speaker: AmountSpeaker, sign: str, size: int) -> bool:
    return size == len(speaker.rules.dice) and sign in ("==", ">=")


def _alike_claim(speaker: AmountSpeaker, dice: Node, sign: str, size: int) -> Claim:
    takes_all = _takes_all_dice(speaker, sign, size)
    noun = "face" if speaker.rules.named_faces else "number"
    if takes_all or sign == ">=":
        subject = _dice_of(speaker, dice, "all" if takes_all else "at least", size)
        return Claim(subject, "show", f"the same {noun}", is_plural=size != 1)
    subject = f"the commonest {noun} among {speaker.whole_list(dice)}"
    return Claim(subject, "appear", f"on {HOW_MANY[sign]} {spelled(size)} of them")


def _two_sets_claim(speaker: AmountSpeaker, alike: Node, most: int, other: Node) -> Claim | None:
    """`alike(hand) == 3 and different(hand) == 2`, where the hand is all the dice."""
    rules = speaker.rules
    hand = word("hand")
    has_all_dice = bool(rules.sums) and all(dice_sum.dice == "all" for dice_sum in rules.sums.values())
    if alike != call("alike", hand) or other != operation("==", call("different", hand), literal(2)):
        return None
    if not has_all_dice or have_usual_faces(speaker.definition) is not Answer.YES or most >= len(rules.dice):
        return None
    if rules.named_faces or any(die.leaves is not None for die in rules.dice.values()):
        return None
    return Claim(
        spelled(most, "die"), "show", f"one number and {spelled(len(rules.dice) - most)} another", is_plural=most > 1
    )


def _straight_claim(speaker: AmountSpeaker, dice: Node, sign: str, size: int) -> Claim | None:
    run = f"{spelled(size)} consecutive numbers"
    if _takes_all_dice(speaker, sign, size):
        return Claim(speaker.whole_list(dice), "show", run, is_plural=True)
    if sign == ">=":
        return Claim(speaker.whole_list(dice), "show", f"at least {run}", is_plural=True)
    return None
