"""Conditions on other players, and on all of them."""

from ..language import topics
from ..language.analysis.reads import topic_of, topics_of
from ..language.definition import Definition
from ..language.expressions import MIRRORED, Node
from ..language.topics import Topic
from ..language.vocabulary import FUNCTIONS, ON_NEIGHBORS
from ..language.word_forms import Claim
from .amounts import AmountSpeaker, as_of
from .english import joined
from .simplifying import call, constant, expression_at, negated, word

AT_THE_SAME_TIME = "Entries that are made at the same time still count."
"""For what takes effect only when the step is over."""


def for_any_player(definition: Definition, node: Node) -> Node:
    """A condition that is tested for each player in turn. If it can differ between them, it becomes one about any."""
    return call("any", call("everyone", node)) if is_personal(definition, node) else node


def is_personal(definition: Definition, node: Node) -> bool:
    """Whether an expression can differ from player to player."""
    if node.kind in ("word", "call"):
        if node.value == "everyone":
            return False
        if _reads_closed_areas(node):
            return not closes_for_all(definition)
        if not _is_the_same_for_all(node):
            return True
    return any(is_personal(definition, part) for part in node.parts)


def _is_the_same_for_all(node: Node) -> bool:
    """Whether a word or a function, apart from its arguments, reads nothing that belongs to one player."""
    return topic_of(node) in topics.CONSTANTS | topics.ROLLED | {Topic.ROUND, Topic.ROLL, Topic.PLAYER_COUNT}


def _reads_closed_areas(node: Node) -> bool:
    return topic_of(node) == Topic.CLOSED


def closes_for_all(definition: Definition) -> bool:
    """Whether an area that closes is always closed for everybody."""
    conditions = [expression_at(definition, ("areas", area, "closes")) for area in definition.rules.areas]
    closings = [condition for condition in conditions if condition]
    for closing in closings:
        if any(map(_reads_closed_areas, closing.walk())):
            return False  # `is_personal` would ask this function again
    return not any(is_personal(definition, closing) for closing in closings)


def players_claim(speaker: AmountSpeaker, quantifier: str, players: str, condition: Node) -> Claim:
    """That a condition holds for `any` or `all` of some `players`, such as the `others` or `everyone`."""
    noun = str(FUNCTIONS[players].phrase)
    if players in ON_NEIGHBORS:
        subject = f"the {noun}"
    elif quantifier == "any" and players != "everyone":
        subject = "another player"
    elif quantifier == "any" and condition.kind != "not":  # "any player has not" could be read as "none has"
        subject = "any player"
    elif quantifier == "all" and _is_negative(condition):
        subject = f"no {noun}"
        condition = negated(condition)
    else:
        subject = str(FUNCTIONS[quantifier].phrase).format(noun)
    claim = _claim_about(speaker, subject, condition)
    return claim._replace(rest=joined(claim.rest, as_of(players)))


def _claim_about(speaker: AmountSpeaker, subject: str, condition: Node) -> Claim:
    """A condition on the sheets of the players who are called `subject`."""
    other = speaker.for_others()
    claim = other.claim(condition)
    if word("cell.is_marked") in (condition, negated(condition)) and claim:
        return claim._replace(subject=subject, verb="have", rest=f"{claim.rest} the same cell", is_perfect=True)
    if claim and claim.subject == other.you:
        return claim._replace(subject=subject)
    if _compares_a_score_with_a_number(condition):
        possessive_claim = speaker.for_others(your=f"{subject}'s").claim(condition)
        if possessive_claim:
            return possessive_claim
    if claim and condition.value == "is_closed":
        return claim._replace(rest=f"{claim.rest} for {subject}")
    if not topics_of(condition).isdisjoint(topics.AT_A_CELL):
        return Claim("this", "be", f"true of the same cell on the sheet of {subject}: {other.clause(condition)}")
    return Claim("this", "be", f"true of {subject}: {other.clause(condition)}")


def _compares_a_score_with_a_number(node: Node) -> bool:
    if node.kind not in MIRRORED:
        return False
    left, right = node.parts
    return left.value == "score" and right.kind == "number"


def _is_negative(node: Node) -> bool:
    """Whether a condition would be worded with "not" or "no"."""
    return node.kind == "not" or (node.kind in ("==", "<=") and constant(node.parts[1]) == 0)
