"""Collects features, and gives each of their inputs a name, a scale and a place in the row."""

from collections.abc import Container, Iterable, Sequence

from .feature_codes import RAMPS
from .feature_values import Feature

# The most flags that stand for one count
FEW_FLAGS = 6
SOME_FLAGS = 16
MANY_FLAGS = 24

NUMBER_SCALE = 1 / 8  # for a number on the sheet


class FeatureList:
    """With `known_names`, it leaves out each feature that has none of those among its inputs."""

    def __init__(self, known_names: Container[str] | None) -> None:
        self.features: list[Feature] = []
        self.names: list[str] = []  # by input
        self.scales: list[float] = []
        self._known_names = known_names

    def add(self, feature: Feature, names: Sequence[str], scale: float = 1) -> None:
        """Add a feature that has an input for each name."""
        if not any(self._is_known(name) for name in names):
            return
        feature.index = len(self.features)
        feature.first_input = len(self.names)
        self.features.append(feature)
        self.names += names
        self.scales += [scale] * len(names)

    def _is_known(self, name: str) -> bool:
        return self._known_names is None or name in self._known_names

    def add_flags(self, feature: Feature, before: str, counts: Iterable[int], after: str = "") -> None:
        """Add a feature with a flag for each of some counts, which is set once the value has reached that count.

        The flag for 3 is named "3+", with the texts `before` and `after` around it.
        """
        counts = sorted(counts)
        feature.encoding = RAMPS
        feature.levels = tuple(count - 1 for count in counts)
        self.add(feature, [f"{before}{count}+{after}" for count in counts])


def from_one_to(last: int) -> range:
    return range(1, last + 1)
