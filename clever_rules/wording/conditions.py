"""Expressions that give a yes or a no, as clauses."""

from typing import NamedTuple

from ..language.analysis.reads import topics_of
from ..language.expressions import MIRRORED, Node
from ..language.topics import Topic
from ..language.word_forms import Claim, Count
from .amounts import AmountSpeaker
from .cells import line_of, named_cells
from .comparisons import DIE, ENTRY, OTHER_DIE, SCORED_CELLS, as_subject, comparison_claim, one_of_claim, parity_claim
from .english import a, listing
from .list_conditions import list_claim
from .nouns import flagged_by, group_name, one_gift, source_names
from .simplifying import IS_PICK, TRUE, all_of, conjuncts, operation, word

_FEWEST_SAID_AS_ONE = 3
ABOUT_A_DIE = {"source": DIE}
"""The nouns for a rule that asks about a die which is not being entered."""


class SplitClause(NamedTuple):
    """A clause with its subject apart, so that a sentence can put another one in its place."""

    subject: str
    predicate: str


class Speaker(AmountSpeaker):
    """Words the expressions of one place in a ruleset. It expects them in their simple form."""

    def clause(self, node: Node, must: bool = False) -> str:
        """A condition as a fact, or with `must` as a demand."""
        if for_each := self._clause_for_each(node, must):
            return for_each
        if split := self.split_clause(node, must):
            return f"{split.subject} {split.predicate}"
        match node:
            case Node("and", _, parts):
                return listing(self._inner_clause(part, must) for part in parts)
            case Node("or", _, parts):
                return "either " + listing((self._inner_clause(part, must) for part in parts), "or")
            case Node("if", _, (condition, then, otherwise)):
                first = self._inner_clause(then, must)
                second = self._inner_clause(otherwise, must)
                return f"{first} if {self._inner_clause(condition)}, and otherwise {second}"
        # What is left compares two conditions.
        both = " and ".join(f"({self.clause(part)})" for part in node.parts)
        how_many = "both or neither" if node.kind == "==" else "exactly one"
        return f"{how_many} of {both} {'must be' if must else 'is'} true"

    def _clause_for_each(self, node: Node, must: bool) -> str:
        """An `and` or an `or` that says the same of all areas, rows or columns, said once. Empty for any other."""
        if node.kind not in ("and", "or") or len(node.parts) < _FEWEST_SAID_AS_ONE:
            return ""
        varying = _varying_names(node.parts)
        if not varying:
            return ""
        if sorted(varying) == sorted(self.rules.areas):
            kind, nouns = "area", {f"area {varying[0]}": "that area"}
        else:
            all_lines = {tuple(lines): key for key, lines in self.definition.names.lines.items()}
            lines, _, area = all_lines.get(tuple(varying), "").removesuffix(")").partition("(")
            if not lines:
                return ""
            line = lines.removesuffix("s")
            kind = line if len(self.rules.areas) == 1 else f"{line} of {self.area_phrase(area)}"
            nouns = {f"cells {varying[0]}": f"that {line}"}
        quantifier = "every" if node.kind == "and" else "at least one"
        return f"for {quantifier} {kind}, {self.with_nouns(nouns).clause(node.parts[0], must)}"

    def _inner_clause(self, node: Node, must: bool = False) -> str:
        """A clause inside another: in brackets, unless it is a simple one."""
        clause = self.clause(node, must)
        return clause if self.claim(node) else f"({clause})"

    def split_clause(self, node: Node, must: bool = False) -> SplitClause | None:
        """A condition's subject and predicate, if all of it is about one subject."""
        if claim := self.claim(node):
            return SplitClause(claim.subject, claim.predicate(must))
        if node.kind not in ("and", "or") or self._clause_for_each(node, must):
            return None
        claims = list(filter(None, map(self.claim, node.parts)))
        subjects = {claim.subject for claim in claims}
        if len(claims) < len(node.parts) or len(subjects) > 1 or "there" in subjects:
            return None
        first = claims[0]
        if all(_can_share_a_verb(first, claim) for claim in claims):
            rests = listing((claim.rest for claim in claims), node.kind)
            return SplitClause(first.subject, f"{first.inflected(must)} {rests}")
        return SplitClause(first.subject, listing((claim.predicate(must) for claim in claims), node.kind))

    def opening_clause(self, node: Node) -> str:
        """A condition with "if" before it, or with "when" if it is about what is entered."""
        claim = self.claim(node)
        conjunction = "when" if claim and claim.verb == "enter" else "if"
        return f"{conjunction} {self.clause(node)}"

    def what_is_entered(self, condition: Node) -> str:
        """As in "a 3" or "the white die", for a condition that only says what is entered. Otherwise empty."""
        match condition:
            case Node("is", "source", names):
                return source_names(self.rules, (name.value for name in names))
            case Node("==", _, (Node("word", "number"), Node("number", number))):
                return a(number)
            case Node("own", str(name)) if self.is_own_noun(name) and Topic.HAND in topics_of(condition):
                return a(self.own_title(name))
        return ""

    def dice_that(self, node: Node, noun: str, subject: str = OTHER_DIE) -> str:
        """The dice that meet a condition on `subject`, as in "each other die that lies in the pool"."""
        if node == TRUE:
            return noun
        split = self.split_clause(node)
        if split and split.subject == subject:
            return f"{noun} that {split.predicate}"
        about_the_die, others = self._parts_about(node, subject)
        if about_the_die and others:
            return (
                f"{self.dice_that(all_of(about_the_die), noun, subject)}, provided that {self.clause(all_of(others))}"
            )
        return f"{noun} for which {self.clause(node)}"

    def _parts_about(self, node: Node, subject: str) -> tuple[list[Node], list[Node]]:
        """The parts of an `and` that have some subject, and its other parts."""
        parts = conjuncts(node)
        about_it = [part for part in parts if (claim := self.claim(part)) and claim.subject == subject]
        return about_it, [part for part in parts if part not in about_it]

    def claim(self, node: Node) -> Claim | None:
        """A condition as one simple clause, if it is one."""
        if node not in self._claims:
            self._claims[node] = list_claim(self, node) or self._claim(node)
        return self._claims[node]

    def _claim(self, node: Node) -> Claim | None:
        match node:
            case Node("truth", value):
                return Claim("this", "be", "always so" if value else "never so")
            case Node("not", _, (inner,)):
                return self._denied_claim(inner)
            case Node("own", name):
                return self._own_word_claim(node, str(name))
            case Node("word" | "call"):
                return self._vocabulary_claim(node)
            case Node("is", die, names):
                options = source_names(self.rules, (name.value for name in names))
                subject = OTHER_DIE if die == "other" else self.nouns.get("source")
                return Claim(subject, "be", options) if subject else Claim("you", "enter", options)
            case Node("and") if node == IS_PICK:
                return Claim(DIE, "be", "the active player's own pick")
            case Node("and", _, (Node(">=", _, (number, low)), Node("<=", _, (same, high)))) if number == same:
                return Claim(as_subject(self, number), "be", f"from {self.operand(low)} to {self.operand(high)}")
            case Node("in_group", group):
                return self._group_claim(str(group))
            case Node("in", _, (subject, *options)):
                return one_of_claim(self, subject, options)
            case Node("if", _, (condition, then, otherwise)):
                return self._alternatives_claim(condition, then, otherwise)
            case Node(sign) if sign in MIRRORED:
                return parity_claim(node) or self._comparison_claim(node)
        return None

    def _denied_claim(self, node: Node) -> Claim | None:
        claim = self.claim(node)
        return claim.denied() if claim else None

    def _comparison_claim(self, node: Node) -> Claim | None:
        left, right = node.parts
        if node.kind != "!=":
            return None if left.is_condition() else comparison_claim(self, left, node.kind, right)
        if isinstance(self.phrase(left), Count) and right.kind == "number" and right.value == 0:
            return self.claim(operation(">", left, right))
        return self._denied_claim(operation("==", left, right))

    def _vocabulary_claim(self, node: Node) -> Claim | None:
        match node:
            case Node("word", "die.is_flagged"):
                return Claim(DIE, "be", flagged_by(self.rules))
            case Node("word", "other.is_flagged"):
                return Claim(OTHER_DIE, "be", flagged_by(self.rules))
            case Node("word", "die.is_kept"):
                return Claim(DIE, "have", "been kept back from a reroll in this turn", is_perfect=True)
            case Node("call", "has", (Node(_, str(name)),)) if name in self.rules.counters:
                return Claim(self.you, "have", one_gift(self.rules, name))
            case Node("call", "is_even" | "is_odd" as function, (number,)):
                return Claim(as_subject(self, number), "be", "even" if function == "is_even" else "odd")
        phrase = self.phrase(node)
        return self.fill_in_claim(phrase, node) if isinstance(phrase, Claim) else None

    def _own_word_claim(self, node: Node, name: str) -> Claim:
        """One of the author's own conditions: a time of the game, something that a player has, or just a name."""
        title = self.own_title(name)
        if not self.is_own_noun(name):
            return Claim(f"the condition “{title}”", "be", "met")
        if _tells_the_time(node):
            return Claim("this", "be", f"the {title}")
        return Claim(self.you, "have", a(title))

    def _alternatives_claim(self, condition: Node, then: Node, otherwise: Node) -> Claim | None:
        """`A if CONDITION else B`, where A and B have the same subject and verb."""
        first = self.claim(then)
        second = self.claim(otherwise)
        if first is None or second is None or first.is_denied:
            return None
        if first._replace(rest="") != second._replace(rest=""):
            return None
        if condition == word("player.is_active"):
            return first._replace(rest=f"{first.rest} on your own turn, or {second.rest} when you are passive")
        return first._replace(rest=f"{first.rest} if {self.clause(condition)}, or else {second.rest}")

    def _group_claim(self, name: str) -> Claim:
        """`cell in GROUP`."""
        grid = self.definition.grids[self.area or ""]
        if name not in grid.groups:  # the name of one cell
            if self.is_scoring_one_cell:
                return Claim(SCORED_CELLS, "be", named_cells(grid, name))
            return Claim(ENTRY, "go", f"in {named_cells(grid, name)}")
        group = grid.groups[name]
        title = group_name(grid.area, name)
        such_a_cell = a(f"{title} cell")
        if self.is_scoring_one_cell:
            return Claim(SCORED_CELLS, "be", such_a_cell)
        if grid.area.regions and name not in grid.area.regions:
            touched = [first for first, cells in grid.regions.items() if not set(group).isdisjoint(cells)]
            if all(first in group for first in touched):
                return Claim(ENTRY, "go", f"in a region with {such_a_cell}")
            return Claim(ENTRY, "go", f"in a region whose first cell in reading order is {such_a_cell}")
        if line_of(grid, group):
            return Claim(ENTRY, "go", f"in {named_cells(grid, name)}")
        return Claim(ENTRY, "go", f"in {such_a_cell}" if len(group) > 1 else f"in the {title} cell")


def _varying_names(conditions: tuple[Node, ...]) -> list[str]:
    """Of conditions that differ only in one name, that name in each. Empty if they differ in any other way."""
    trees = [list(condition.walk()) for condition in conditions]
    if len({len(tree) for tree in trees}) > 1:
        return []
    found = set()
    for nodes in zip(*trees, strict=True):
        if len({(node.kind, node.value) for node in nodes}) > 1:
            if any(node.kind not in ("name", "cells") for node in nodes):
                return []
            found.add(tuple(str(node.value) for node in nodes))
    return list(found.pop()) if len(found) == 1 else []


def _can_share_a_verb(first: Claim, other: Claim) -> bool:
    return other.verb == first.verb and other.is_perfect == first.is_perfect and not other.is_denied


def _tells_the_time(node: Node) -> bool:
    """Whether an expression reads the round or the roll, and besides at most the number of players."""
    reads = topics_of(node)
    reads_the_clock = not reads.isdisjoint({Topic.ROUND, Topic.ROLL}) or "rounds" in node.words()
    return reads_the_clock and reads <= {Topic.ROUND, Topic.ROLL, Topic.PLAYER_COUNT}
