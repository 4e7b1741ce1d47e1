"""What can happen in a ruleset, as far as it takes the machine to tell. It builds on `language/analysis/`.

What is known is worked out by the machine itself, and the rest stands for every value that it can have.
"""

from .entries import rewards_of_area
from .named_numbers import fitting_numbers, numbers_of_sum
from .reach import AreaReach, Reach, TooIntricate
from .traits import (
    can_lose_points,
    can_lose_points_by_passing,
    can_score_between_moves,
    everything_in,
    expressions_of,
    is_solitary,
    others_matter,
)
from .waived import waived_requirements

__all__ = [
    "AreaReach",
    "Reach",
    "TooIntricate",
    "can_lose_points",
    "can_lose_points_by_passing",
    "can_score_between_moves",
    "everything_in",
    "expressions_of",
    "fitting_numbers",
    "is_solitary",
    "numbers_of_sum",
    "others_matter",
    "rewards_of_area",
    "waived_requirements",
]
