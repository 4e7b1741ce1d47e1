"""What does an expression read? The records of the vocabulary say it for each word."""

from collections.abc import Iterator

from ..definition import Definition
from ..expressions import Node
from ..faults import Path
from ..topics import AT_A_CELL, CONSTANTS, Topic, Topics
from ..vocabulary import FUNCTIONS, WORDS


def topic_of(node: Node) -> Topic:
    """What one part of an expression reads by itself, leaving its own parts aside."""
    if node.kind in ("word", "is"):
        return WORDS[str(node.value)].reads
    if node.kind == "call":
        return FUNCTIONS[str(node.value)].reads
    if node.kind == "in_group":
        return Topic.CELL
    if node.kind == "item":
        return Topic.ITEM
    return Topic.RULES


def topics_of(*trees: Node) -> Topics:
    """All that some expressions read and that can change. It is empty for a constant."""
    topics = frozenset(topic_of(node) for tree in trees for node in tree.walk()) - CONSTANTS
    if Topic.ITEM in topics and not any(tree.open_items() for tree in trees):
        return topics - {Topic.ITEM}  # each `for` lies within them, and they read its list
    return topics


def parts_reading(topics: Topics | set[Topic], *trees: Node) -> Iterator[Node]:
    """The words and function calls in some expressions that read one of some topics."""
    return (node for tree in trees for node in tree.walk() if topic_of(node) in topics)


def names_read(topics: Topics | set[Topic], *trees: Node) -> set[str]:
    """The named things, such as dice or counters, that some expressions read through functions of some topics."""
    return {str(node.parts[0].value) for node in parts_reading(topics, *trees) if node.kind == "call"}


def as_written(node: Node) -> str:
    """A word, or a function with the name that it is given, as in `won(fox)`."""
    if node.kind == "call" and node.parts[0].kind == "name":
        return f"{node.value}({node.parts[0].value})"
    return str(node.value)


def looks_across_edges(node: Node) -> bool:
    """Whether a word asks which cells share an edge, so that a sheet has to show that."""
    return node.kind == "word" and WORDS[str(node.value)].looks_across_edges


def is_list_of_conditions(node: Node) -> bool:
    """Whether an expression gives a yes or a no for each of some players or items, as `others(has(key))` does."""
    node = node.without_own_words()
    if node.kind == "for":
        return node.parts[1].is_condition()
    is_list = node.kind == "list" or topic_of(node) == Topic.OTHER_PLAYERS
    return is_list and node.parts[0].is_condition()


def compares_faces(node: Node) -> bool:
    """Whether a part asks which faces are the same. There, and only there, named faces differ from each other."""
    asks_for_sameness = (
        node.kind in ("==", "!=", "in", "among")
        or (node.kind == "each" and node.value in ("==", "!="))
        or (node.kind == "call" and node.value in ("count", "alike", "different"))
    )
    return asks_for_sameness and all(part.reads_faces() for part in node.parts)


def looks_at_same_cell(node: Node) -> bool:
    """Whether a function such as `others` looks at the cell in hand on other sheets."""
    return topic_of(node) == Topic.OTHER_PLAYERS and not topics_of(node.parts[0]).isdisjoint(AT_A_CELL)


def shape_of(node: Node) -> tuple[object, ...]:
    """An expression without its place in a text, so that equal ones compare equal."""
    return tuple((part.kind, part.value, len(part.parts)) for part in node.walk())


def area_of(path: Path) -> str | None:
    """The area in which the expression at a path stands."""
    return str(path[1]) if path[0] == "areas" else None


def is_score_term(path: Path) -> bool:
    return path[0] == "areas" and path[2] == "score"


def is_of_reward(path: Path) -> bool:
    return path[0] == "areas" and path[2] == "rewards"


def has_contested_rewards(definition: Definition) -> bool:
    """Whether it depends on the other sheets who wins a reward, as in a race."""
    of_rewards = [tree for path, tree in definition.expressions.items() if is_of_reward(path)]
    return Topic.OTHER_PLAYERS in topics_of(*of_rewards)


def is_scored_outside_areas(path: Path) -> bool:
    """Whether an expression is the worth of a scoring bonus, or belongs to an extra."""
    return path[0] in ("bonuses", "extras")


def scoring_rules(definition: Definition) -> dict[Path, Node]:
    """Every expression that goes into a player's total."""
    return {
        path: tree
        for path, tree in definition.expressions.items()
        if is_score_term(path) or is_scored_outside_areas(path)
    }


def entry_rules(definition: Definition, area: str) -> dict[Path, Node]:
    """The expressions that decide whether an entry fits an area, what it writes and what it wins."""
    return {
        path: tree
        for path, tree in definition.expressions.items()
        if area_of(path) == area and path[2] not in ("score", "closes", "number") and path[-1] != "for_each_die"
    }
