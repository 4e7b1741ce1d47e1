"""Plays one figure of a ruleset at several values, on the same dice."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from itertools import islice
from typing import Any

from ..bots.loading import BotSource
from ..errors import SetupError
from ..language.loading import Source, load_ruleset
from .comparison import change_of, compared, training_of
from .figures import TRUST_LEVELS
from .outputs import Output, opened
from .report.statement import sweep_statement
from .results import Sweep
from .statistics import RISK
from .study import Findings, Progress, Study
from .varying import MOST_VALUES, label_of, varied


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
    progress: Progress | None = None,
) -> Sweep:
    """Set one figure of a ruleset to each of some values, and compare each with `base`, or else with the ruleset.

    `figure` is a path of keys such as `"turn.rolls"`, in which the items of a list count from 1. The other arguments
    are those of `compare`.
    """
    study, training = Study.checked(games, seed, jobs, executor, progress), training_of(train_games, keep_bots)
    is_listed = isinstance(values, Iterable) and not isinstance(values, str)
    chosen = list(islice(values, MOST_VALUES + 1)) if is_listed else []
    if not 1 <= len(chosen) <= MOST_VALUES:
        raise SetupError(f"a sweep takes a list of 1 to {MOST_VALUES} values")
    rules = load_ruleset(ruleset)
    sides = [rules if base is None else load_ruleset(base)]
    sides += [varied(rules, figure, value, number) for number, value in enumerate(chosen, 1)]
    untrained = training.line_up([(side, bot) for side in sides], players)
    with opened([csv, report], [ruleset, base, bot]) as (rows, page):
        lineups, files = training.run(untrained, study)

        def summed_up(findings: Findings) -> Sweep:
            numbers = range(1, len(lineups))
            comparisons = tuple(compared(lineups, findings, n, study.seed, training.games, files) for n in numbers)
            first, risk = comparisons[0], RISK / len(chosen)
            totals = [change_of(findings.pair(n), ("total",), first.players, risk) for n in numbers]
            labels = [label_of(value) for value in chosen]
            return Sweep(
                ruleset=rules,
                figure=figure,
                values=chosen,
                labels=labels,
                games=first.games,
                seed=first.seed,
                players=first.players,
                train_games=training.games,
                statement=sweep_statement(labels, totals, comparisons),
                trust=min((each.trust for each in comparisons), key=lambda trust: TRUST_LEVELS.index(trust.level)),
                notes=list(dict.fromkeys(note for each in comparisons for note in each.notes)),
                bot_files=files,
                totals=totals,
                comparisons=comparisons,
            )

        result = study.run(lineups, rows, summed_up, [f"v{n}." for n in range(1, len(lineups))])
        if page:
            page.write(result.to_html())
    return result
