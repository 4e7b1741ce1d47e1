"""A step as one reader of the rulebook meets it: who is called "you", and which condition it has."""

import sys
from copy import copy
from typing import Self

from ..language.definition import Definition
from ..language.expressions import Node
from ..language.steps import Placed
from ..language.word_forms import third_person
from .comparisons import DIE
from .conditions import ABOUT_A_DIE, Speaker
from .english import numbered, sentence
from .nouns import source_names
from .simplifying import TRUE, all_of, conjuncts, expression_at, for_player_count
from .statements import Statement

ANY_READER = ""
"""The reader of a step outside the turn, where nobody is active or passive."""
_ALL_ROUNDS = range(1, sys.maxsize)


class StepContext:
    """What all the sentences about one step share.

    `reader` is the role of the player who is called "you": "active", "others" or `ANY_READER`. `is_solo` says whether
    the text is for a solo game, for one with several players, or for both (None).
    """

    def __init__(self, definition: Definition, placed: Placed, reader: str, is_solo: bool | None = None) -> None:
        self.definition = definition
        self.rules = definition.rules
        self.placed = placed
        self.step = placed.step
        self.is_solo = is_solo
        self.is_readers_own = _is_readers_own(placed, reader)
        self.subject = "you" if self.is_readers_own else _players_concerned(placed, reader)
        self.speaker = Speaker(definition) if self.is_readers_own else Speaker(definition).for_others()
        self.pronoun = self.speaker.you
        condition = self.expression("if")
        self.condition = None if condition == TRUE else condition

    def without_condition(self) -> Self:
        """The same step, for sentences that follow one which has said its condition."""
        unconditional = copy(self)
        unconditional.condition = None
        return unconditional

    def rounds(self) -> range:
        """The rounds in which the step can come up, as far as its condition plainly tells."""
        return _rounds_of(self.condition)

    def expression(self, field: str) -> Node | None:
        """The expression in one of the step's fields, as far as the number of players leaves it open."""
        node = expression_at(self.definition, self.placed.at(field))
        return None if node is None else for_player_count(node, self.is_solo)

    def statement(self, aspect: str, text: str, brief: str = "") -> Statement:
        """A statement about the step. Its `aspect` tells it from the others, so that a variant can change just one."""
        return Statement(text, ((*self.placed.path, aspect), self.placed.path), brief)

    def subject_with(self, verb: str) -> str:
        """As in "you win" or "every player wins"."""
        return f"{self.subject} {verb if self.is_readers_own else third_person(verb)}"

    def first_sentence(self, clause: str) -> str:
        """The step's main clause as a sentence, with its condition."""
        if self.condition is None:
            return sentence(clause)
        if in_rounds := rounds_meeting(self.condition):
            return sentence(f"{in_rounds}, {clause}")
        condition = self.speaker.clause(self.condition)
        if self.is_readers_own:
            return sentence(f"if {condition}, {clause}")
        return sentence(f"{clause}, but only if {condition}")

    def with_only(self, dice: str) -> str:
        """A phrase that ends in some dice, with the limit that the step's `only` puts on them."""
        only = self.expression("only")
        return f"{dice}, but only {self._dice_meeting(only)}" if only else dice

    def _dice_meeting(self, only: Node) -> str:
        """As in "a die that shows a 6", or "the white die, and only if it shows a 6"."""
        speaker = Speaker(self.definition, nouns=ABOUT_A_DIE)
        if not self.is_readers_own:
            speaker = speaker.for_others()
        named = next((part for part in conjuncts(only) if part.kind == "is"), None)
        if named is None:
            return speaker.dice_that(only, "a die", DIE)
        dice = source_names(self.rules, (name.value for name in named.parts))
        rest = [part for part in conjuncts(only) if part is not named]
        if not rest:
            return dice
        split = speaker.split_clause(all_of(rest))
        clause = f"it {split.predicate}" if split and split.subject == DIE else speaker.clause(all_of(rest))
        return f"{dice}, and only if {clause}"


def _rounds_of(condition: Node | None) -> range:
    """The rounds that meet a condition which only compares the round with a number. For any other, all of them."""
    match condition:
        case Node(sign, _, (Node("word", "round"), Node("number", int(number)))):
            by_sign = {
                ">": range(number + 1, _ALL_ROUNDS.stop),
                ">=": range(number, _ALL_ROUNDS.stop),
                "<": range(1, number),
                "<=": range(1, number + 1),
                "==": range(number, number + 1),
            }
            return by_sign.get(sign, _ALL_ROUNDS)
    return _ALL_ROUNDS


def rounds_meeting(condition: Node) -> str:
    """As in "from round 4 on", for a condition that only compares the round with a number. Otherwise empty."""
    rounds = _rounds_of(condition)
    if not rounds or rounds == _ALL_ROUNDS:
        return ""
    return f"from round {rounds.start} on" if rounds.stop == _ALL_ROUNDS.stop else f"in {numbered('round', rounds)}"


def _is_readers_own(placed: Placed, reader: str) -> bool:
    """Whether a step is told as something that the reader does."""
    step = placed.step
    concerns_players = step.ask or step.give or step.lose
    each_tests_for_themselves = reader == ANY_READER and placed.who == "everyone" and step.condition is not None
    return not concerns_players or placed.who == reader or each_tests_for_themselves


def _players_concerned(placed: Placed, reader: str) -> str:
    if placed.who == "active":
        return "the active player" if placed.part == "turn" else "the starting player"
    if placed.who == "others":
        return "every other player"
    return "every player, you included," if reader == "active" else "every player"
