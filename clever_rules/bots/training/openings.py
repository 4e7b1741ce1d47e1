"""What each seat at each size of table has really scored, as the target for its estimate before the first roll.

A review measures a player against that estimate. TD(lambda) alone is slow to get it right: a large table is rare in
training, and an error has to travel back through the whole game.
"""

from collections import deque
from statistics import fmean

import numpy as np

from ..network import Array
from .batches import Trajectory

_MOST_GAMES_KEPT = 1000  # for each opening
_GAMES_PER_WEIGHT = 40  # the mean of this many games counts as much as one position in a step of learning


class Openings:
    """For each opening, a row of `inputs`, the mean of the gains that followed it, and that mean's weight."""

    def __init__(self, scales: Array) -> None:
        self._scales = scales
        self._gains_by_row: dict[bytes, deque[float]] = {}
        self.inputs: Array = np.zeros((0, len(scales)), np.float32)
        self.mean_gains: Array = np.zeros(0, np.float32)
        self.weights: Array = np.zeros(0, np.float32)

    def add(self, whole_games: list[Trajectory]) -> None:
        """Take in some trajectories that begin before the first roll."""
        if not whole_games:
            return
        for trajectory in whole_games:
            gains = self._gains_by_row.setdefault(trajectory.rows[0].tobytes(), deque(maxlen=_MOST_GAMES_KEPT))
            gains.append(float(trajectory.gains.sum()))
        self.inputs = np.array([np.frombuffer(row, np.int16) for row in self._gains_by_row], np.float32) * self._scales
        self.mean_gains = np.array([fmean(gains) for gains in self._gains_by_row.values()], np.float32)
        self.weights = np.array([len(gains) / _GAMES_PER_WEIGHT for gains in self._gains_by_row.values()], np.float32)
