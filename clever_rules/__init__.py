"""A rules engine for roll-and-write dice games, in which the rules are data."""

from .errors import CleverError, IllegalMove, Problem, RulesetError, SaveError, SetupError
from .language.loading import load_ruleset
from .language.ruleset import Ruleset
