"""Tools for designers: start and check a ruleset, let bots play it, and compare it with another."""

from ..authoring.checking import check_ruleset
from ..authoring.starter import new_variant
from .comparison import compare
from .playing import BotFailure
from .results import Comparison, Simulation, Sweep
from .simulation import simulate
from .sweeping import sweep
from .workers import WorkersLost

__all__ = [
    "BotFailure",
    "Comparison",
    "Simulation",
    "Sweep",
    "WorkersLost",
    "check_ruleset",
    "compare",
    "new_variant",
    "simulate",
    "sweep",
]
