"""Rule coverage: what each named rule did in a batch of games. It is to a ruleset what test coverage is to a program.

A `Coverage` is a log of the machine, so a game that is played without one pays nothing for it.
"""

from .counting import Coverage, by_name, count_finished_game, spends
from .rules import NamedRule, named_rules

__all__ = ["Coverage", "NamedRule", "by_name", "count_finished_game", "named_rules", "spends"]
