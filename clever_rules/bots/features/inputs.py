"""What a trained bot sees of a position, derived from the ruleset alone.

Bot files hold the inputs by name. So a name's meaning and scale can never change; a new meaning needs a new name.
"""

from collections.abc import Container
from functools import lru_cache

from ...engine.door import program_of
from ...language.ruleset import Ruleset
from .feature_list import FeatureList
from .feature_reader import FeatureReader
from .of_sheet import add_area, add_gift, add_pending_entries, add_score
from .of_table import add_dice, add_other_sheets, add_stage, add_turns


class Inputs:
    """The inputs of a network for one ruleset. Each has a name, and a scale by which the network multiplies it.

    `unit` is the points that count as 1. With `known_names`, it leaves out the features that have none of those.
    """

    def __init__(self, ruleset: Ruleset, unit: float, known_names: Container[str] | None) -> None:
        self.program = program = program_of(ruleset)
        self.unit = unit

        features = FeatureList(known_names)
        for area in program.areas:
            add_area(features, program, area)
        for gift in program.gifts:
            add_gift(features, gift)
        add_pending_entries(features, program)
        add_turns(features, program)
        add_stage(features, program)
        add_dice(features, program)
        self.score_inputs = add_score(features, program, unit)  # the index of the input for each part of the score
        add_other_sheets(features, program, unit)

        self.names = features.names
        self.scales = features.scales
        self._features = features.features

    def reader(self) -> FeatureReader:
        """A new reader of these inputs."""
        return FeatureReader(self.program, self._features, len(self.names), max(round(self.unit), 1))


@lru_cache(maxsize=16)
def inputs_of(ruleset: Ruleset, unit: float = 1, known_names: frozenset[str] | None = None) -> Inputs:
    """A ruleset's `Inputs`, from a cache."""
    return Inputs(ruleset, unit, known_names)
