"""Bounds the numbers that an area's `number` can give, without running it."""

from ..expressions import Node

Range = tuple[int, int]


def number_range(node: Node, faces: int) -> Range:
    """A lowest and a highest value that an expression over faces never passes."""
    if isinstance(node.value, int):
        return node.value, node.value
    if node.kind == "word":
        return faces if node.value == "faces" else 1, faces
    if node.value == "count":
        return 0, len(node.parts)
    parts = [number_range(part, faces) for part in node.parts[node.kind == "if" :]]
    lows, highs = zip(*parts, strict=True)
    (low, high), (least, most) = parts[0], parts[-1]
    match node.value or node.kind:
        case "+" | "sum":
            return sum(lows), sum(highs)
        case "-":
            return low - most, high - least
        case "negative":
            return -high, -low
        case "*":
            corners = [left * right for left in (low, high) for right in (least, most)]
        case "//":
            divisors = [right for right in (least, -1, 1, most) if right and least <= right <= most]
            corners = [left // right for left in (low, high) for right in divisors] or [0]
        case "%":
            return min(least + 1, 0), max(most - 1, 0)
        case "abs":
            return max(low, -high, 0), max(high, -low)
        case "half":
            return (low + 1) // 2, (high + 1) // 2
        case "min":
            return min(lows), min(highs)
        case "max":
            return max(lows), max(highs)
        case _:  # the two results of an `if`
            corners = [*lows, *highs]
    return min(corners), max(corners)
