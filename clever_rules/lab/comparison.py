"""Plays two rulesets on the same dice, and tells their differences from noise."""

import os
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace

from ..bots.loading import BotSource
from ..errors import SetupError
from ..language.loading import Source, load_ruleset
from .diagnosis import diagnosis_of_variant
from .figures import Change, Verdict
from .findings import Findings, Paired
from .lineups import Lineup
from .measures import TOTAL, cell_labels, end_titles, sheet_measures
from .outputs import Output, open_outputs
from .report.conclusions import comparison_statement
from .results import Comparison
from .simulation import simulation_of
from .statistics import RISK, Estimate, Key
from .study import Progress, Study
from .training import Training
from .trust import cautions, earned, trust_in
from .unreached import untested_changes

Changes = dict[str, dict[str, Change]]

# For each kind of measure, the group of `Comparison.changes` that has it.
_GROUPS = {
    "area": "areas",
    "extra": "extras",
    "won": "won",
    "lost": "lost",
    "spent": "spent",
    "seat_wins": "seat_wins",
    "bot_wins": "bot_wins",
}


def compare(
    base: Source,
    variant: Source,
    bot: BotSource | Sequence[BotSource] = "expert",
    *,
    variant_bot: BotSource | Sequence[BotSource] | None = None,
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
) -> Comparison:
    """Play both rulesets on the same dice, and say what the variant changes and what is within noise.

    `bot` plays both sides, unless the variant has a `variant_bot`. With `train_games`, each side's trained bots first
    learn from that many more games of its own rules. They are kept in the folder `keep_bots`, if given, where a later
    study finds them instead of training again. The other arguments are those of `simulate`.
    """
    study = Study.checked(games, seed, jobs, executor, progress)
    training = Training.checked(train_games, keep_bots)
    sides = [(load_ruleset(base), bot), (load_ruleset(variant), bot if variant_bot is None else variant_bot)]
    untrained = training.line_up(sides, players)
    base_bot_count, variant_bot_count = (len(lineup.bots) for lineup in untrained)
    if variant_bot_count != base_bot_count:
        raise SetupError(f"the variant needs as many bots as the base, which has {base_bot_count}")

    with open_outputs(csv, report, inputs=[base, variant, bot, variant_bot]) as outputs:
        lineups, bot_files = training.run(untrained, study)

        def sum_up(findings: Findings) -> Comparison:
            return comparison_of(lineups, findings, 1, study.seed, training.games, bot_files)

        return study.run(lineups, sum_up, outputs, csv_prefixes=["base.", "variant."], probe=probe)


def comparison_of(
    lineups: Sequence[Lineup], findings: Findings, side: int, seed: int, train_games: int, bot_files: list[str]
) -> Comparison:
    """One of the later sides against side 0, which is the base."""
    base, variant = lineups[0], lineups[side]
    base_result = simulation_of(base, seed, findings, 0)
    variant_result = simulation_of(variant, seed, findings, side)
    paired = findings.paired(side)
    total = change_of(paired, TOTAL, base.players, RISK)
    changes = _sheet_and_win_changes(base, variant, paired) | _length_changes(base, variant, paired)
    untested = untested_changes(base, variant, (paired.base, paired.variant))
    trust = trust_in(base, variant, total, findings.games)
    return Comparison(
        games=findings.games,
        seed=seed,
        players=base.players,
        train_games=train_games,
        statement=comparison_statement(base_result, variant_result, total, changes),
        notes=cautions(base, variant, is_trained=train_games > 0) + base_result.notes,
        total=total,
        changes=changes,
        cells=_cell_changes(base, variant, paired),
        differences=dict(sorted(findings.differences[side].spread.counts.items())),
        base=base_result,
        variant=variant_result,
        trust=earned(trust, [clause for clause, _ in untested], base_result, variant_result),
        bot_files=bot_files,
        diagnosis=diagnosis_of_variant(base_result, variant_result, untested),
    )


def _sheet_and_win_changes(base: Lineup, variant: Lineup, paired: Paired) -> Changes:
    """The points, counts and wins. They share one risk, by Bonferroni's rule."""
    wins = _win_measures(base)
    in_base = sheet_measures(base.ruleset) + wins
    in_variant = sheet_measures(variant.ruleset) + wins
    measures = list(dict.fromkeys(in_base + in_variant))
    risk = RISK / len(measures)

    changes: Changes = {group: {} for group in _GROUPS.values()}
    for measure in measures:
        per = base.whole_win if measure in wins else base.players
        change = change_of(paired, measure, per, risk)
        if measure not in in_base:
            change = replace(change, base=None, verdict="added")
        elif measure not in in_variant:
            change = replace(change, variant=None, verdict="removed")
        kind, name = map(str, measure)
        changes[_GROUPS[kind]][name] = change
    return changes


def _win_measures(lineup: Lineup) -> list[Key]:
    """The wins of each seat and of each bot, where there are several."""
    measures: list[Key] = []
    if lineup.players > 1:
        measures += [("seat_wins", seat) for seat in range(lineup.players)]
    if len(lineup.bots) > 1:
        measures += [("bot_wins", index) for index in range(len(lineup.bots))]
    return measures


def _length_changes(base: Lineup, variant: Lineup, paired: Paired) -> Changes:
    """How long a game lasts, and what ends it. They share one risk too."""
    ends = end_titles(base.ruleset) | end_titles(variant.ruleset)
    divisors = {"rounds": 1, "moves": base.players}  # rounds are counted for a game, and moves for a player
    risk = RISK / (len(divisors) + len(ends))
    return {
        "length": {name: change_of(paired, (name,), per, risk) for name, per in divisors.items()},
        "ends": {name: change_of(paired, ("end", name), 1, risk) for name in ends},
    }


def _cell_changes(base: Lineup, variant: Lineup, paired: Paired) -> Changes:
    """How often the cells that both sheets have are filled. They share one risk too."""
    variant_cells = cell_labels(variant.ruleset)
    shared_cells = {}
    for area, cells in cell_labels(base.ruleset).items():
        if area in variant_cells:
            shared_cells[area] = [cell for cell in cells if cell in variant_cells[area]]
    cell_count = sum(len(cells) for cells in shared_cells.values())
    risk = RISK / max(cell_count, 1)

    changes = {}
    for area, cells in shared_cells.items():
        changes[area] = {cell: change_of(paired, ("cell", area, cell), base.players, risk) for cell in cells}
    return changes


def change_of(paired: Paired, measure: Key, per: int, risk: float) -> Change:
    """How a measure, divided by `per`, differs between two sides, and whether that is more than noise."""
    difference = paired.difference.estimate(measure, per, risk)
    differing_games = paired.difference.nonzero[measure]
    # A few games could all lean one way by chance, however narrow their interval is.
    chance_that_all_agree = 2 * 0.5**differing_games
    verdict: Verdict
    if not differing_games:
        verdict = "same"
    elif difference.low is None or difference.high is None or chance_that_all_agree > risk:
        verdict = "too_few"
        difference = Estimate(difference.mean, None, None)
    elif difference.low > 0:
        verdict = "higher"
    elif difference.high < 0:
        verdict = "lower"
    else:
        verdict = "noise"
    return Change(paired.base.mean(measure, per), paired.variant.mean(measure, per), difference, verdict)
