"""Expressions that give points, as what a player scores or loses."""

from ..expressions import Node
from .amounts import Amounts
from .english import counted, joined, listing, ordinal
from .names import area_name
from .trees import constant, word


def scoring(speaker: Amounts, node: Node, score: str = "score", lose: str = "lose") -> str:
    """As in "score 3 points", or "lose 3 points" for an amount that is written as a negative one."""
    match node:
        case Node("number", int(number)) if number < 0:
            return f"{lose} {counted(-number, 'point')}"
        case Node("negative", _, (inner,)):
            return f"{lose} {points(speaker, inner)}"
        case Node("*", _, (Node("number", int(rate)), count) | (count, Node("number", int(rate)))) if rate < 0:
            return f"{lose} {points(speaker, Node('*', None, (Node('number', -rate), count)))}"
        case Node("if", _, (condition, first, Node("number", 0))) if first.kind != "if":
            return f"{scoring(speaker, first, score, lose)} if {speaker.clause(condition)}"
    return f"{score} {points(speaker, node)}"


def points(speaker: Amounts, node: Node) -> str:
    """An amount as the object of "score"."""
    if (number := constant(node)) is not None:
        return counted(number, "point")
    match node:
        case Node("call", "min" | "max" as end, (Node("word", "areas"),)):
            return f"as many points as your {'lowest' if end == 'min' else 'highest'}-scoring area"
        case Node("call", "lowest" | "highest" as end, (Node("word", "areas"), Node("number", int(rank)))) if rank > 1:
            return f"as many points as your {ordinal(rank)}-{end}-scoring area"
        case Node("call", "min" | "max" as end, (Node("number", bound), other) | (other, Node("number", bound))):
            if other.kind == "call" and not other.parts[1:]:
                return f"{points(speaker, other)}, but at {'most' if end == 'min' else 'least'} {bound}"
        case Node("if", _, (condition, first, second)) if first.kind != "if":
            return f"{points(speaker, first)} if {speaker.clause(condition)}, and otherwise {points(speaker, second)}"
        case Node("*", _, (Node("number") as rate, count) | (count, Node("number") as rate)) if _units(speaker, count):
            return f"{points(speaker, rate)} for each {listing(_units(speaker, count))}"
        case Node("+") if not _units(speaker, node) and _is_rate(speaker, node):
            return ", plus ".join(points(speaker, part) for part in node.parts)
    return f"1 point for each {listing(units)}" if (units := _units(speaker, node)) else speaker.amount(node)


def _is_rate(speaker: Amounts, node: Node) -> bool:
    """Whether an amount is a fixed number, or so many points for each of something."""
    if node.kind == "+":
        return all(_is_rate(speaker, part) for part in node.parts)
    varying = [part for part in (node.parts if node.kind == "*" else (node,)) if part.kind != "number"]
    return node.kind == "number" or (len(varying) == 1 and bool(_units(speaker, varying[0])))


def _units(speaker: Amounts, node: Node) -> list[str]:
    """What a count or a sum of counts is made of, in the singular. Any other amount gives none."""
    rules = speaker.rules
    match node:
        case Node("+", _, (left, right)):
            first, second = _units(speaker, left), _units(speaker, right)
            return first + second if first and second else []
        case Node("-", _, (Node("number", every), started)) if (every, started) == (
            len(rules.areas),
            word("areas_started"),
        ):
            return ["area in which you have made no entry"]
        case Node("call", "min", parts) if all((part.kind, part.value) == ("call", "filled") for part in parts):
            areas = [str(part.parts[0].value) for part in parts]
            each = f"each of {listing(area_name(rules, name) for name in areas)}"
            return [
                f"complete set, which is one marked cell in {'every area' if set(areas) == set(rules.areas) else each}"
            ]
        case Node("call", "max", (listed,)) if (items := speaker.items(listed)) and items.measure:
            return [joined("cell of", items.owner, items.ends[1], items.noun, items.rest)]
    return [joined(*thing)] if (thing := speaker.thing(node, is_plural=False)) else []
