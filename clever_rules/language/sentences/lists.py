"""Conditions on lists: on some dice, or on the numbers in some cells."""

from ..expressions import MIRRORED, Node
from ..phrases import Claim
from ..vocabulary import ON_NEIGHBORS
from .amounts import Amounts
from .english import a, joined, listing, plural, spelled
from .players import players_claim
from .trees import OPPOSITE, is_condition, word

COMPARED = {"==": "", "<": "lower than ", "<=": "no higher than ", ">": "higher than ", ">=": "at least "}
HOW_MANY = {"==": "exactly", "<": "fewer than", "<=": "at most", ">": "more than", ">=": "at least"}
_LINES = {
    frozenset((word("numbers_above"), word("numbers_below"))): "column",
    frozenset((word("numbers_left"), word("numbers_right"))): "row",
}
_AS_HIGH = COMPARED | {"==": "equal to ", ">=": "at least as high as ", "!=": "different from "}


def list_claim(speaker: Amounts, node: Node) -> Claim | None:
    """A condition on a list as a simple clause, if it is such a condition."""
    match node:
        case Node("call", "any" | "all" as how, (Node(_, str(whom), (inner,)),)):
            return players_claim(speaker, how, whom, inner)
        case Node("each", str(sign), (number, listed)):
            return _against_each(speaker, number, sign, listed)
        case Node("not", _, (Node("each", str(sign), (number, listed)),)):
            one = _one(speaker, listed, "at least one")
            return Claim(speaker.operand(number), "be", _AS_HIGH[OPPOSITE[sign]] + one)
        case Node("among", _, (number, listed)):
            return _among(speaker, number, listed)
        case Node("not", _, (Node("among", _, (number, listed)),)):
            return _against_each(speaker, number, "!=", listed)
        case Node("and", _, (Node("not", _, (first,)), Node("not", _, (second,)))):
            if (line := _line(first, second, "among", None)) and first.parts[0] == second.parts[0]:
                return Claim(speaker.operand(first.parts[0]), "differ", f"from every other number in its {line}")
        case Node(sign, _, (amount, Node("number", int(size)))) if sign in HOW_MANY:
            return _against_number(speaker, amount, sign, size)
    return None


def _line(first: Node, second: Node, kind: str, value: str | None) -> str | None:
    """The row or the column whose two halves are the lists of two nodes of one kind."""
    is_alike = all((node.kind, node.value) == (kind, value) for node in (first, second))
    return _LINES.get(frozenset((first.parts[-1], second.parts[-1]))) if is_alike else None


def _against_each(speaker: Amounts, number: Node, sign: str, listed: Node) -> Claim:
    is_among_all = speaker.across(listed) and listed.value not in ON_NEIGHBORS
    if sign in ("<=", ">=") and is_among_all and listed.parts[0] == number:
        end = "lowest" if sign == "<=" else "highest"
        return Claim(speaker.you, "have", f"the {end} {speaker.measure(number)} (ties count)")
    if sign == "!=" and listed.value == "empty":
        return _among(speaker, number, listed)._replace(rest="no longer empty")
    if number.kind != "number":
        return Claim(speaker.operand(number), "be", _AS_HIGH[sign] + _one(speaker, listed, "every"))
    if sign == "!=" and _is_dice(speaker, listed):
        return Claim(_one(speaker, listed, "no"), "show", a(number.value))
    return Claim(_one(speaker, listed, "every"), "be", f"{_AS_HIGH[MIRRORED[sign]]}{number.value}")


def _among(speaker: Amounts, number: Node, listed: Node) -> Claim:
    if listed.value == "empty":
        return Claim(f"the cell for {speaker.operand(number)} in {speaker.cells(listed.parts[0])}", "be", "still empty")
    if number.kind == "number" and _is_dice(speaker, listed):
        return Claim(_one(speaker, listed, "at least one"), "show", a(number.value))
    if number.kind == "number" and listed.value == "numbers_in":
        is_one = len(speaker.definition.cells_of(listed.parts[0], speaker.area)[1]) == 1
        where = f"{'in' if is_one else 'somewhere in'} {speaker.cells(listed.parts[0])}"
        return Claim(speaker.you, "have", f"written {a(number.value)} {where}", is_perfect=True)
    return Claim(speaker.operand(number), "be", f"equal to {_one(speaker, listed, 'at least one')}")


def _against_number(speaker: Amounts, amount: Node, sign: str, size: int) -> Claim | None:
    if amount.kind == "+" and (line := _line(amount.parts[0], amount.parts[1], "call", "count")):
        return Claim(f"its {line}", "hold", f"{HOW_MANY[sign]} {spelled(size, 'other number')}")
    if amount.kind != "call" or amount.value not in ("count", "alike", "straight"):
        return None
    listed, *more = amount.parts
    if is_condition(listed) and not speaker.across(listed):
        return _some_of(speaker, amount.parts, f"{HOW_MANY[sign]} {spelled(size)}")
    return _sized(speaker, str(amount.value), listed, more, sign, size)


def _some_of(speaker: Amounts, conditions: tuple[Node, ...], how_many: str) -> Claim:
    if all((each.kind, each.value) == ("call", "is_full") for each in conditions):
        cells = listing(speaker.cells(each.parts[0]) for each in conditions)
        return Claim(speaker.you, "have", f"completed {how_many} of {cells}", is_perfect=True)
    return Claim(f"{how_many} of these", "be", f"true ({'; '.join(map(speaker.clause, conditions))})", is_plural=True)


def _is_dice(speaker: Amounts, node: Node) -> bool:
    return (items := speaker.items(node)) is not None and items.noun == "die"


def _one(speaker: Amounts, node: Node, which: str) -> str:
    """As in "every die in the pool"."""
    if items := speaker.items(node):
        measure = f"the {items.measure} of" * bool(items.measure)
        if items.owner == "the":
            return joined(measure, which, items.noun, items.rest)
        return joined(measure, "each" if which == "every" else which, "of", items.owner, plural(items.noun), items.rest)
    if node.value in ON_NEIGHBORS:
        return speaker.whole(node)
    whom, what = speaker.across(node) or ("", "")
    return f"{which} {whom}'s {what}"


def _so_many(speaker: Amounts, count: Node, how: str, size: int) -> Claim | None:
    """As in "there are at least two dice on the platter"."""
    is_plural = size != 1 or how == "no"
    if not (thing := speaker.thing(count, is_plural=is_plural)):
        return None
    some = f"no {plural(thing[0])}" if how == "no" else f"{how} {spelled(size, thing[0])}"
    return Claim("there", "be", joined(some, thing[1]), is_plural=is_plural)


def _sized(speaker: Amounts, function: str, listed: Node, more: list[Node], sign: str, size: int) -> Claim | None:
    """How long a list is, or how long a set or a run among some dice."""
    if sign == ">":
        sign, size = ">=", size + 1
    is_none = (sign, size) in (("==", 0), ("<=", 0), ("<", 1))
    if (
        function == "count"
        and not more
        and listed in (word("pool"), word("platter"))
        and (is_none or (sign, size) == (">=", 1))
    ):
        return Claim(f"the {listed.value}", "be", "empty", is_denied=not is_none)
    if function == "count" and not more and (listed.kind, listed.value) == ("call", "empty") and is_none:
        return Claim(speaker.you, "have", f"no empty cell in {speaker.cells(listed.parts[0])}")
    if function == "count" and not (more and _is_dice(speaker, listed)):
        return _so_many(speaker, Node("call", "count", (listed, *more)), "no" if is_none else HOW_MANY[sign], size)
    if not _is_dice(speaker, listed):
        return None
    dice, rest = speaker.whole(listed), (speaker.items(listed) or ("", ""))[1]
    some = joined(f"{HOW_MANY[sign]} {spelled(size, 'die')}", rest)
    is_all = size == len(speaker.rules.dice) and sign in ("==", ">=")
    if function == "alike" and (sign == ">=" or is_all):
        return Claim(
            joined(f"all {spelled(size, 'die')}", rest) if is_all else some,
            "show",
            "the same number",
            is_plural=size != 1,
        )
    if function == "alike":
        return Claim(f"the commonest number among {dice}", "appear", f"on {HOW_MANY[sign]} {spelled(size)} of them")
    if function == "straight" and (sign == ">=" or is_all):
        return Claim(dice, "show", f"{'at least ' * (not is_all)}{spelled(size)} consecutive numbers", is_plural=True)
    if function == "count" and more:
        return Claim(
            some,
            "show",
            listing(a(n.value) if n.kind == "number" else speaker.operand(n) for n in more),
            is_plural=size != 1,
        )
    return None
