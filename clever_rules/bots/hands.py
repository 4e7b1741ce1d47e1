"""All that a few dice can show, and the chances of getting there from the dice that a player keeps."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, product
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

_MOST_HANDS = 500
_MOST_ROLLS = 10_000

Hand = tuple[int, ...]
"""A face for each die, or 0 for one that is thrown."""

Dice = tuple[tuple[int, tuple[int, ...]], ...]
"""For each die, a number that alike dice share, and its faces."""

Worth = NDArray[np.float64]


class Hands:
    """`sizes` says how many of the dice a reroll may throw."""

    def __init__(self, dice: Dice, sizes: tuple[int, ...]) -> None:
        self._dice = dice
        self._kinds = [[die for die, (kin, _) in enumerate(dice) if kin == kind] for kind in sorted(dict(dice))]
        self._chances: dict[Hand, Worth] = {}
        self.hands = sorted({self._sorted(faces) for faces in product(*(faces for _, faces in dice))})
        self._places = {hand: place for place, hand in enumerate(self.hands)}
        thrown = [some for size in sizes for some in combinations(range(len(dice)), size)]
        keeps: dict[Hand, int] = {}
        self._keeps_of = np.array(
            [[keeps.setdefault(self._without(hand, some), len(keeps)) for some in thrown] for hand in self.hands], int
        )
        self._outcomes = np.array([self.chances(kept) for kept in keeps])

    def _sorted(self, faces: Hand) -> Hand:
        """The one hand that stands for all in which alike dice trade faces."""
        hand = list(faces)
        for kind in self._kinds:
            for die, face in zip(kind, sorted(faces[die] for die in kind), strict=True):
                hand[die] = face
        return tuple(hand)

    def _without(self, hand: Hand, thrown: tuple[int, ...]) -> Hand:
        return self._sorted(tuple(0 if die in thrown else face for die, face in enumerate(hand)))

    def chances(self, kept: Hand) -> Worth:
        """The chance of each hand, when the dice that are not kept are thrown."""
        if kept not in self._chances:
            if (usual := self._sorted(kept)) != kept:
                found = self.chances(usual)
            elif 0 in kept:
                die = kept.index(0)
                found = np.mean([self.chances((*kept[:die], face, *kept[die + 1 :])) for face in self._dice[die][1]], 0)
            else:
                found = np.zeros(len(self.hands))
                found[self._places[kept]] = 1
            self._chances[kept] = found
        return self._chances[kept]

    def with_rerolls(self, stopping: Worth, rerolls: int) -> Worth:
        """What each hand is worth with some rerolls left, given what it is worth without."""
        worth = stopping
        for _ in range(rerolls if self._keeps_of.size else 0):
            worth = np.maximum(stopping, (self._outcomes @ worth)[self._keeps_of].max(axis=1))
        return worth


@lru_cache(maxsize=64)
def hands_of(dice: Dice, sizes: tuple[int, ...]) -> Hands | None:
    """None if the dice can fall in too many ways to weigh each."""
    count = prod(comb(len(set(faces)) + alike - 1, alike) for (_, faces), alike in Counter(dice).items())
    is_small = count <= _MOST_HANDS and prod(len(faces) for _, faces in dice) <= _MOST_ROLLS
    return Hands(dice, sizes) if is_small else None
