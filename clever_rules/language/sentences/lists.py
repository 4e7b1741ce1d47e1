"""Conditions on lists: on some dice, on the numbers in some cells, or on all players."""

from ..definition import Definition
from ..expressions import MIRRORED, Node
from ..phrases import Claim
from ..vocabulary import FUNCTIONS, WORDS
from .amounts import Amounts
from .english import a, joined, listing, plural, spelled
from .trees import OPPOSITE, constant, denied, is_condition, tree, word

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
            return _of_players(speaker, how, whom, inner)
        case Node("each", "<=" | ">=" as sign, (own, Node("call", "others" | "everyone", (theirs,)))) if own == theirs:
            return Claim(
                speaker.you,
                "have",
                f"the {'lowest' if sign == '<=' else 'highest'} {speaker.measure(own)} (ties count)",
            )
        case Node("each", "!=", (Node("number", number), listed)) if _is_dice(speaker, listed):
            return Claim(_one(speaker, listed, "no"), "show", a(number))
        case Node("each", str(sign), (Node("number", number), listed)):
            return Claim(_one(speaker, listed, "every"), "be", f"{_AS_HIGH[MIRRORED[sign]]}{number}")
        case Node("each", str(sign), (number, listed)):
            return Claim(speaker.operand(number), "be", _AS_HIGH[sign] + _one(speaker, listed, "every"))
        case Node("not", _, (Node("each", str(sign), (number, listed)),)):
            return Claim(
                speaker.operand(number), "be", _AS_HIGH[OPPOSITE[sign]] + _one(speaker, listed, "at least one")
            )
        case Node("among", _, (Node("number", number), listed)) if _is_dice(speaker, listed):
            return Claim(_one(speaker, listed, "at least one"), "show", a(number))
        case Node("among", _, (Node("number", number), Node("call", "numbers_in", (cells,)))):
            is_one = len(speaker.definition.cells_of(cells, speaker.area)[1]) == 1
            return Claim(
                speaker.you,
                "have",
                f"written {a(number)} {'in' if is_one else 'somewhere in'} {speaker.cells(cells)}",
                is_perfect=True,
            )
        case Node(
            "and",
            _,
            (Node("not", _, (Node("among", _, (one, first)),)), Node("not", _, (Node("among", _, (other, second)),))),
        ) if one == other and (line := _LINES.get(frozenset((first, second)))):
            return Claim(speaker.operand(one), "differ", f"from every other number in its {line}")
        case Node(
            sign,
            _,
            (
                Node("+", _, (Node("call", "count", (first,)), Node("call", "count", (second,)))),
                Node("number", int(size)),
            ),
        ) if sign in HOW_MANY and (line := _LINES.get(frozenset((first, second)))):
            return Claim(f"its {line}", "hold", f"{HOW_MANY[sign]} {spelled(size, 'other number')}")
        case Node(sign, _, (Node("call", "count", parts), Node("number", int(size)))) if (
            sign in HOW_MANY and is_condition(parts[0]) and not speaker.across(parts[0])
        ):
            return _some_of(speaker, parts, f"{HOW_MANY[sign]} {spelled(size)}")
        case Node("among", _, (number, Node("call", "empty", (cells,)))):
            return Claim(f"the cell for {speaker.operand(number)} in {speaker.cells(cells)}", "be", "still empty")
        case Node("among", _, (number, listed)):
            return Claim(speaker.operand(number), "be", f"equal to {_one(speaker, listed, 'at least one')}")
        case Node("not", _, (Node("among", _, (number, Node("call", "empty", (cells,)))),)):
            return Claim(f"the cell for {speaker.operand(number)} in {speaker.cells(cells)}", "be", "no longer empty")
        case Node("not", _, (Node("among", _, parts),)):
            return list_claim(speaker, Node("each", "!=", parts))
        case Node(sign, _, (Node("call", str(function), (listed, *more)), Node("number", int(size)))) if (
            sign in HOW_MANY
        ):
            return _sized(speaker, function, listed, more, sign, size)
    return None


def anyone(definition: Definition, node: Node) -> Node:
    """A condition that is tested for every player, as one that says so where it matters."""
    return Node("call", "any", (Node("call", "everyone", (node,)),)) if is_personal(definition, node) else node


def is_personal(definition: Definition, node: Node) -> bool:
    """Whether an expression can differ from player to player."""
    if node.kind not in ("word", "call") or node.value == "everyone":
        return node.value != "everyone" and any(is_personal(definition, part) for part in node.parts)
    if node.value in ("areas_closed", "is_closed"):
        return not closes_for_all(definition)
    topic = (WORDS if node.kind == "word" else FUNCTIONS)[str(node.value)].topic
    is_shared = topic in ("rules", "dice", "entered") or node.value in ("round", "roll", "players")
    return not is_shared or any(is_personal(definition, part) for part in node.parts)


def closes_for_all(definition: Definition) -> bool:
    """Whether an area that closes is always closed for everybody."""
    closings = [node for area in definition.rules.areas if (node := tree(definition, ("areas", area, "closes")))]
    is_chained = any(part.value in ("areas_closed", "is_closed") for node in closings for part in node.walk())
    return not is_chained and not any(is_personal(definition, node) for node in closings)


def _of_players(speaker: Amounts, how: str, whom: str, inner: Node) -> Claim:
    other, player = speaker.of_others(), str(FUNCTIONS[whom].phrase)
    subject = str(FUNCTIONS[how].phrase).format(player)
    if how == "any":
        subject = "another player" if whom == "others" else subject if inner.kind == "not" else "any player"
    elif _is_negative(inner):
        subject, inner = f"no {player}", denied(inner)
    if (claim := other.claim(inner)) and claim.subject == other.you:
        return claim._replace(subject=subject)
    is_on_score = inner.kind in MIRRORED and inner.parts[0].value == "score" and inner.parts[1].kind == "number"
    if is_on_score and (owned := speaker.of_others(f"{subject}'s").claim(inner)):
        return owned
    if claim and inner.value == "is_closed":
        return claim._replace(rest=f"{claim.rest} for {subject}")
    return Claim("this", "be", f"true of {subject}: {other.clause(inner)}")


def _some_of(speaker: Amounts, conditions: tuple[Node, ...], how_many: str) -> Claim:
    if all((each.kind, each.value) == ("call", "is_full") for each in conditions):
        cells = listing(speaker.cells(each.parts[0]) for each in conditions)
        return Claim(speaker.you, "have", f"completed {how_many} of {cells}", is_perfect=True)
    return Claim(f"{how_many} of these", "be", f"true ({'; '.join(map(speaker.clause, conditions))})", is_plural=True)


def _is_negative(node: Node) -> bool:
    return node.kind == "not" or (node.kind in ("==", "<=") and constant(node.parts[1]) == 0)


def _is_dice(speaker: Amounts, node: Node) -> bool:
    return (items := speaker.items(node)) is not None and items.noun == "die"


def _one(speaker: Amounts, node: Node, which: str) -> str:
    """As in "every die in the pool"."""
    if items := speaker.items(node):
        measure = f"the {items.measure} of" * bool(items.measure)
        if items.owner == "the":
            return joined(measure, which, items.noun, items.rest)
        return joined(measure, "each" if which == "every" else which, "of", items.owner, plural(items.noun), items.rest)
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
