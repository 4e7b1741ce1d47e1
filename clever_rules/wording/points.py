"""Expressions that give points, as what a player scores or loses."""

from ..language.expressions import Node
from .amounts import AmountSpeaker
from .english import counted, joined, listing, ordinal
from .nouns import area_name
from .simplifying import cases_of, is_call, literal, operation


def scoring(speaker: AmountSpeaker, node: Node, score: str = "score", lose: str = "lose") -> str:
    """As in "score 3 points", or "lose 3 points" for an amount that is written as a negative one.

    `score` and `lose` are the two verbs.
    """
    match node:
        case Node("number", int(number)) if number < 0:
            return f"{lose} {counted(-number, 'point')}"
        case Node("negative", _, (loss,)):
            return f"{lose} {points(speaker, loss)}"
        case Node("*", _, (Node("number", int(rate)), count) | (count, Node("number", int(rate)))) if rate < 0:
            loss = operation("*", literal(-rate), count)
            return f"{lose} {points(speaker, loss)}"
        case Node("if", _, (condition, then, Node("number", 0))) if not cases_of(node):
            return f"{scoring(speaker, then, score, lose)} if {speaker.clause(condition)}"
    return f"{score} {points(speaker, node)}"


def points(speaker: AmountSpeaker, node: Node) -> str:
    """An amount as the object of "score"."""
    match node:
        case Node("number", int(number)):
            return counted(number, "point")
        case Node("call", "min" | "max" as function, (Node("word", "areas"),)):
            return f"as many points as your {'lowest' if function == 'min' else 'highest'}-scoring area"
        case Node("call", "lowest" | "highest" as end, (Node("word", "areas"), Node("number", int(rank)))) if rank > 1:
            return f"as many points as your {ordinal(rank)}-{end}-scoring area"
        case Node("call", "min" | "max" as function, (Node("number", bound), other) | (other, Node("number", bound))):
            if other.kind == "call" and len(other.parts) == 1:
                return f"{points(speaker, other)}, but {'at most' if function == 'min' else 'at least'} {bound}"
        case Node("if", _, (condition, then, otherwise)) if not cases_of(node):
            return f"{points(speaker, then)} if {speaker.clause(condition)}, and otherwise {points(speaker, otherwise)}"
        case Node("*", _, (Node("number") as rate, count) | (count, Node("number") as rate)):
            if things := _things_counted(speaker, count):
                return f"{points(speaker, rate)} for each {listing(things)}"
    if things := _things_counted(speaker, node):
        return f"1 point for each {listing(things)}"
    if is_call(node, "count") and all(part.is_condition() for part in node.parts):
        return f"1 point for each of these that is true: {'; '.join(map(speaker.clause, node.parts))}"
    if node.kind == "+" and _is_fixed_or_for_each(speaker, node):
        return ", plus ".join(points(speaker, part) for part in node.parts)
    return speaker.amount(node)


def _is_fixed_or_for_each(speaker: AmountSpeaker, node: Node) -> bool:
    """Whether an amount is a fixed number, so many points for each of something, or a sum of such amounts."""
    if node.kind == "number":
        return True
    if node.kind == "+":
        return all(_is_fixed_or_for_each(speaker, part) for part in node.parts)
    factors = node.parts if node.kind == "*" else (node,)
    varying = [factor for factor in factors if factor.kind != "number"]
    return len(varying) == 1 and bool(_things_counted(speaker, varying[0]))


def _things_counted(speaker: AmountSpeaker, node: Node) -> list[str]:
    """What a count or a sum of counts is made of, in the singular. Any other amount gives none."""
    match node:
        case Node("+", _, (left, right)):
            first = _things_counted(speaker, left)
            second = _things_counted(speaker, right)
            return first + second if first and second else []
        case Node("-", _, (Node("number", total), Node("word", "areas_started"))) if total == len(speaker.rules.areas):
            return ["area in which you have made no entry"]
        case Node("call", "min", counts) if all(is_call(count, "filled") for count in counts):
            return [_complete_set(speaker, [str(count.parts[0].value) for count in counts])]
        case Node("call", "max", (numbers,)):
            items = speaker.list_items(numbers)
            if items and items.measure:
                _, largest = items.ends
                return [joined("cell of", items.owner, largest, items.noun, items.rest)]
    thing = speaker.counted_thing(node, is_plural=False)
    return [thing.one] if thing else []


def _complete_set(speaker: AmountSpeaker, areas: list[str]) -> str:
    if set(areas) == set(speaker.rules.areas):
        where = "every area"
    else:
        where = f"each of {listing(area_name(speaker.rules, area) for area in areas)}"
    return f"complete set, which is one marked cell in {where}"
