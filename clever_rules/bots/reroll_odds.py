"""All that a few dice can show, and the chances of getting there from the dice that a player keeps."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, product
from math import comb, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_MOST_HANDS = 500
_MOST_ROLLS = 10_000

THROWN = 0
"""In a hand, it stands for the face of a die that is thrown again."""

Hand = tuple[int, ...]
"""A face for each die, or `THROWN`."""

ByHand = NDArray[np.float64]
"""A number for each of the `hands` of a `RerollOdds`."""


class Die(NamedTuple):
    """Dice of the same `group` are alike: no rule tells them apart."""

    group: int
    faces: tuple[int, ...]


class RerollOdds:
    """The `hands` that some dice can show, and how rerolls lead from one to another.

    `reroll_sizes` says how many of the dice a reroll may throw.
    """

    def __init__(self, dice: tuple[Die, ...], reroll_sizes: tuple[int, ...]) -> None:
        self._dice = dice
        self._groups: dict[int, list[int]] = {}  # the indexes of each group's dice
        for index, die in enumerate(dice):
            self._groups.setdefault(die.group, []).append(index)

        all_rolls = product(*(die.faces for die in dice))
        self.hands = sorted({self._sorted(roll) for roll in all_rolls})
        self._index_of_hand = {hand: index for index, hand in enumerate(self.hands)}
        self._known_chances: dict[Hand, ByHand] = {}

        rerolls: list[tuple[int, ...]] = []  # each has the indexes of the dice that it throws
        for size in reroll_sizes:
            rerolls += combinations(range(len(dice)), size)
        index_of_kept: dict[Hand, int] = {}
        rows = []
        for hand in self.hands:
            kept_hands = [self._kept(hand, thrown) for thrown in rerolls]
            rows.append([index_of_kept.setdefault(kept, len(index_of_kept)) for kept in kept_hands])
        self._kept_by_hand_and_reroll = np.array(rows, int)
        self._chances_by_kept = np.array([self.chances(kept) for kept in index_of_kept])

    def _sorted(self, faces: Hand) -> Hand:
        """The one hand that stands for all in which alike dice trade faces."""
        hand = list(faces)
        for group in self._groups.values():
            rising_faces = sorted(faces[die] for die in group)
            for die, face in zip(group, rising_faces, strict=True):
                hand[die] = face
        return tuple(hand)

    def _kept(self, hand: Hand, thrown: tuple[int, ...]) -> Hand:
        """What is left of a hand when the dice with some indexes are thrown."""
        return self._sorted(tuple(THROWN if die in thrown else face for die, face in enumerate(hand)))

    def chances(self, kept: Hand) -> ByHand:
        """The chance of each hand, when the dice that are not kept are thrown."""
        if kept not in self._known_chances:
            self._known_chances[kept] = self._work_out_chances(kept)
        return self._known_chances[kept]

    def _work_out_chances(self, kept: Hand) -> ByHand:
        in_order = self._sorted(kept)
        if in_order != kept:
            return self.chances(in_order)
        if THROWN in kept:
            die = kept.index(THROWN)
            outcomes = [(*kept[:die], face, *kept[die + 1 :]) for face in self._dice[die].faces]
            mean: ByHand = np.mean([self.chances(outcome) for outcome in outcomes], axis=0)
            return mean
        certain = np.zeros(len(self.hands))
        certain[self._index_of_hand[kept]] = 1
        return certain

    def worth_with_rerolls(self, worth_of_stopping: ByHand, rerolls: int) -> ByHand:
        """What each hand is worth with some rerolls left, given what it is worth without."""
        worth = worth_of_stopping
        if self._kept_by_hand_and_reroll.size == 0:  # no reroll is possible
            return worth
        for _ in range(rerolls):
            worth_of_kept = self._chances_by_kept @ worth
            worth_of_best_reroll = worth_of_kept[self._kept_by_hand_and_reroll].max(axis=1)
            worth = np.maximum(worth_of_stopping, worth_of_best_reroll)
        return worth


@lru_cache(maxsize=64)
def odds_of(dice: tuple[Die, ...], reroll_sizes: tuple[int, ...]) -> RerollOdds | None:
    """The odds of some dice, or None if they can fall in too many ways to weigh each."""
    hand_count = 1
    for die, alike_dice in Counter(dice).items():
        different_faces = len(set(die.faces))
        hand_count *= comb(different_faces + alike_dice - 1, alike_dice)  # combinations with repetition
    roll_count = prod(len(die.faces) for die in dice)
    if hand_count > _MOST_HANDS or roll_count > _MOST_ROLLS:
        return None
    return RerollOdds(dice, reroll_sizes)


class RerollPlan:
    """What each hand is worth in one turn, with any number of rerolls left."""

    def __init__(self, odds: RerollOdds, worth_of_stopping: ByHand) -> None:
        self._odds = odds
        self._worth_by_rerolls = {0: worth_of_stopping}

    def worth_of_keeping(self, kept: Hand, rerolls: int) -> float:
        """The mean worth of throwing the dice that are not kept, with some rerolls left after that."""
        if rerolls not in self._worth_by_rerolls:
            self._worth_by_rerolls[rerolls] = self._odds.worth_with_rerolls(self._worth_by_rerolls[0], rerolls)
        return float(self._odds.chances(kept).dot(self._worth_by_rerolls[rerolls]))
