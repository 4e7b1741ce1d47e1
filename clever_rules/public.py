"""The names that the package itself offers."""

from .engine.events import Event, Step
from .engine.game import Game
from .engine.moves import Move
from .engine.scoring import Score
from .errors import CleverError, IllegalMove, Problem, RulesetError, SaveError, SetupError
from .language.loading import load_ruleset
from .language.ruleset import Ruleset

__all__ = [
    "CleverError",
    "Event",
    "Game",
    "IllegalMove",
    "Move",
    "Problem",
    "Ruleset",
    "RulesetError",
    "SaveError",
    "Score",
    "SetupError",
    "Step",
    "load_ruleset",
]
