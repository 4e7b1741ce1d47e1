"""One sheet without dice. An entry is allowed if the machine allows it with some dice on the table.

This is the score pad's door. It stands apart from `engine.door` because it brings in all of the wording.
"""

from .moves import Deed, counts_rounds, pad_moves, refuse
from .paper import Written, replay
from .sheet import changed, diceless_of
from .tally import STATED, Span, Tally

__all__ = [
    "STATED", "Deed", "Span", "Tally", "Written", "changed", "counts_rounds", "diceless_of", "pad_moves", "refuse",
    "replay",
]  # fmt: skip
