"""Plays one figure of a ruleset at several values, on the same dice."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from itertools import islice
from typing import Any

from ..bots.loading import BotSource
from ..errors import SetupError
from ..language.loading import Source, load_ruleset
from ..language.ruleset import Ruleset
from .comparison import change_of, comparison_of
from .figures import TRUST_LEVELS
from .findings import Findings
from .lineups import Lineup
from .measures import TOTAL
from .outputs import Output, open_outputs
from .report.conclusions import sweep_statement
from .results import Sweep
from .statistics import RISK
from .study import Progress, Study
from .training import Training
from .varying import MOST_VALUES, label_of, with_value


def sweep(
    ruleset: Source,
    figure: str,
    values: Iterable[Any],
    bot: BotSource | Sequence[BotSource] = "expert",
    *,
    base: Source | None = None,
    train_games: int = 0,
    keep_bots: str | os.PathLike[str] | None = None,
    games: int = 1000,
    players: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    executor: Executor | None = None,
    csv: Output = None,
    report: Output = None,
    probe: bool = False,
    progress: Progress | None = None,
) -> Sweep:
    """Set one figure of a ruleset to each of some values, and compare each with `base`, or else with the ruleset.

    `figure` is a path of keys such as `"turn.rolls"`, in which the items of a list count from 1. The other arguments
    are those of `compare`.
    """
    study = Study.checked(games, seed, jobs, executor, progress)
    training = Training.checked(train_games, keep_bots)
    value_list = _checked_values(values)
    swept = load_ruleset(ruleset)
    rulesets = [swept if base is None else load_ruleset(base)]
    rulesets += [with_value(swept, figure, value, number) for number, value in enumerate(value_list, 1)]
    untrained = training.line_up([(side, bot) for side in rulesets], players)
    csv_prefixes = ["base.", *(f"v{side}." for side in range(1, len(rulesets)))]

    with open_outputs(csv, report, inputs=[ruleset, base, bot]) as outputs:
        lineups, bot_files = training.run(untrained, study)

        def sum_up(findings: Findings) -> Sweep:
            return _sweep_of(swept, figure, value_list, lineups, findings, study.seed, training.games, bot_files)

        return study.run(lineups, sum_up, outputs, csv_prefixes, probe=probe)


def _checked_values(values: Iterable[Any]) -> list[Any]:
    """The values as a list. An endless iterator is read only far enough to refuse it. Raises `SetupError`."""
    if isinstance(values, Iterable) and not isinstance(values, str):
        value_list = list(islice(values, MOST_VALUES + 1))
        if 1 <= len(value_list) <= MOST_VALUES:
            return value_list
    raise SetupError(f"a sweep takes a list of 1 to {MOST_VALUES} values")


def _sweep_of(
    ruleset: Ruleset,
    figure: str,
    values: list[Any],
    lineups: Sequence[Lineup],
    findings: Findings,
    seed: int,
    train_games: int,
    bot_files: list[str],
) -> Sweep:
    """The result of a sweep. Side 0 is the base, and each value has one side after it."""
    sides = range(1, len(lineups))
    players = lineups[0].players
    comparisons = tuple(comparison_of(lineups, findings, side, seed, train_games, bot_files) for side in sides)
    shared_risk = RISK / len(values)
    totals = [change_of(findings.paired(side), TOTAL, players, shared_risk) for side in sides]
    labels = [label_of(value) for value in values]
    trusts = [comparison.trust for comparison in comparisons]
    notes = [note for comparison in comparisons for note in comparison.notes]
    return Sweep(
        ruleset=ruleset,
        figure=figure,
        values=values,
        labels=labels,
        games=findings.games,
        seed=seed,
        players=players,
        train_games=train_games,
        statement=sweep_statement(labels, totals, comparisons),
        trust=min(trusts, key=lambda trust: TRUST_LEVELS.index(trust.level)),
        notes=list(dict.fromkeys(notes)),
        bot_files=bot_files,
        totals=totals,
        comparisons=comparisons,
    )
