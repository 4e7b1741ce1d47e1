"""Finds the faults of a ruleset: those that keep it from loading, and those that only its meaning or its play shows."""

from ..engine.examples import applicable_examples, play_example
from ..errors import Problem, RulesetError
from ..language.loading import Source, load_with_warnings
from .idle_rules import idle_rules
from .trial_games import TrialGames
from .warnings import warnings_of


def check_ruleset(source: Source) -> tuple[Problem, ...]:
    """Every error and warning of a ruleset, in the order of their lines. The result is the same on every run.

    A ruleset that loads also has its examples run, some seeded games played, and its sheet searched for parts that
    can never be used.
    """
    try:
        ruleset, warnings_of_the_text = load_with_warnings(source)
    except RulesetError as error:
        return error.problems
    trial_games = TrialGames(ruleset)
    trial_games.play()
    idle = idle_rules(ruleset, trial_games)
    faults = trial_games.faults
    for name in applicable_examples(ruleset):
        try:
            play_example(ruleset, name)
        except RulesetError as error:
            for problem in error.problems:
                faults.setdefault(problem, problem)
    warnings = warnings_of(ruleset, trial_games.ends_that_never_came(), idle)
    problems = [*faults.values(), *warnings_of_the_text, *warnings]
    return tuple(sorted(problems, key=lambda problem: (problem.file, problem.line, problem.column)))
