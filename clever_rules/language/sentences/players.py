"""Conditions on other players, and on all of them."""

from ..definition import Definition
from ..expressions import MIRRORED, Node
from ..phrases import Claim
from ..vocabulary import FUNCTIONS, ON_NEIGHBORS, WORDS
from .amounts import Amounts
from .trees import constant, denied, tree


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
    is_shared = topic in ("rules", "dice", "entered") or node.value in ("round", "rounds", "roll", "players")
    return not is_shared or any(is_personal(definition, part) for part in node.parts)


def closes_for_all(definition: Definition) -> bool:
    """Whether an area that closes is always closed for everybody."""
    closings = [node for area in definition.rules.areas if (node := tree(definition, ("areas", area, "closes")))]
    is_chained = any(part.value in ("areas_closed", "is_closed") for node in closings for part in node.walk())
    return not is_chained and not any(is_personal(definition, node) for node in closings)


def players_claim(speaker: Amounts, how: str, whom: str, inner: Node) -> Claim:
    """That a condition holds for `any` or `all` of the `others` or of `everyone`."""
    other, player = speaker.of_others(), str(FUNCTIONS[whom].phrase)
    subject = str(FUNCTIONS[how].phrase).format(player)
    if whom in ON_NEIGHBORS:
        subject = f"the {player}"
    elif how == "any":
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


def _is_negative(node: Node) -> bool:
    return node.kind == "not" or (node.kind in ("==", "<=") and constant(node.parts[1]) == 0)
