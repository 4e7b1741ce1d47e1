"""An expression as a small typed tree. `expression_parser.py` makes it from text."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from .vocabulary import FUNCTIONS, WORDS

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
"""For each comparison, the one that says the same with its sides exchanged."""

_NEVER_CONDITIONS = ("number", "name", "cells", "face", "item", "list", "for", "negative", "+", "-", "*", "//", "%")
_FACE_WORDS = ("cell.face", "die.face", "other.face", "number_of", "hand", "pool", "platter", "fields")


class Node(NamedTuple):
    """One part of an expression, `offset` characters into its text.

    | kind | value | parts |
    |---|---|---|
    | `number` | the number | |
    | `truth` | True or False | |
    | `word` | one of `WORDS` | |
    | `name` | a name from the ruleset | |
    | `face` | one of the ruleset's `named_faces` | |
    | `own` | one of the ruleset's own `words` | what it stands for |
    | `cells` | `AREA` or `AREA.CELLS` | |
    | `call` | one of `FUNCTIONS` | its arguments |
    | `is` | `source` or `other` | the `name`s of which it must be one |
    | `in_group` | the group in which `cell` must lie | |
    | `in` | | a number, then the numbers of which it must be one |
    | `among` | | a number, and the list that must hold it |
    | `each` | a comparison's sign | a number, and the list to each of which it is compared |
    | `list` | | its items: numbers, or else conditions |
    | `only` | | in a `list`: a condition, and an item that is only there if that holds |
    | `for` | the name of its item | a list, what each item gives, and the condition for that if there is one |
    | `item` | that name | |
    | `if` | | the condition, then the two results |
    | `not`, `negative` | | one |
    | `and`, `or` | | two or more |
    | `+ - * // %`, `== != < <= > >=` | | two |
    """

    kind: str
    value: int | str | None = None
    parts: tuple["Node", ...] = ()
    offset: int = 0

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, each before its parts."""
        yield self
        for part in self.parts:
            yield from part.walk()

    def is_condition(self) -> bool:
        """Whether it gives a yes or a no."""
        if self.kind in ("own", "if", "only"):
            result = self.parts[-1]  # both results of an `if` have the same type
            return result.is_condition()
        if self.kind == "word":
            return WORDS[str(self.value)].type == "truth"
        if self.kind == "call":
            return FUNCTIONS[str(self.value)].type == "truth"
        return self.kind not in _NEVER_CONDITIONS

    def without_own_words(self) -> "Node":
        """What it stands for if it is one of the ruleset's own words, and else itself."""
        return self.parts[0].without_own_words() if self.kind == "own" else self

    def reads_faces(self) -> bool:
        """Whether it is a face or a list of faces, in which named faces can be told apart."""
        node = self.without_own_words()
        return node.kind == "face" or (node.kind in ("word", "call") and node.value in _FACE_WORDS)

    def open_items(self) -> set[str]:
        """The loop variables that it reads, but whose `for` stands outside it."""
        if self.kind == "item":
            return {str(self.value)}
        items = set[str]().union(*(part.open_items() for part in self.parts))
        return items - {str(self.value)} if self.kind == "for" else items

    def words(self) -> set[str]:
        """The words that it reads."""
        words = set()
        for node in self.walk():
            if node.kind in ("word", "is"):
                words.add(str(node.value))
            elif node.kind == "in_group":
                words.add("cell")
        return words

    def names(self, function: str) -> set[str]:
        """The names to which it applies a function."""
        calls = [node for node in self.walk() if node.kind == "call" and node.value == function]
        return {str(call.parts[0].value) for call in calls}


class Names(NamedTuple):
    """The ruleset's names that an expression can use."""

    by_kind: Mapping[str, Collection[str]]  # area, die, face, action, counted, source, step and group
    own: Mapping[str, str]  # the ruleset's own words, with their texts; of one with cases, that is its `otherwise`
    cases: Mapping[str, Sequence[tuple[str, str]]]  # by own word: the `if` and the `then` of each
    cells: Mapping[str, str]  # the groups and named cells that need no area before them, each as `AREA.CELLS`
    lines: Mapping[str, Sequence[str]]  # by `rows(AREA)` and `columns(AREA)`: those, each as `AREA.CELLS`
    areas_sharing: Mapping[str, Sequence[str]]  # for a group or a cell that several areas have, those areas
    meanings: Mapping[str, str]  # what each name stands for, such as "a die"
    area: str | None = None  # in which the expression stands
    reward: Node | None = None  # in the `if` of a reward: whether a sheet has completed that
