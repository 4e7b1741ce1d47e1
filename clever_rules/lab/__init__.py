"""Tools for designers: start and check a ruleset, let bots play it, and compare it with another."""

from .checking import check_ruleset
from .comparison import compare
from .playing import BotFailure
from .results import Comparison, Simulation
from .simulation import simulate
from .starter import new_variant

__all__ = ["BotFailure", "Comparison", "Simulation", "check_ruleset", "compare", "new_variant", "simulate"]
