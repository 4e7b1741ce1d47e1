"""Plays two rulesets on the same dice, and tells their differences from noise."""

import os
from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path

from ..bots.loading import BotSource
from ..errors import SetupError
from ..language.loading import Source, load_ruleset
from .figures import Change, Verdict
from .lineups import Lineup
from .measures import cells_of, ends_of, sheet_measures
from .outputs import Output, opened
from .report.statement import statement
from .results import Comparison
from .simulation import summed_up
from .statistics import RISK, Estimate, Key, Tally
from .study import Findings, Progress, Study, counted
from .training import Training
from .trust import cautions, trust_in

_KINDS = {"area": "areas", "extra": "extras"} | {k: k for k in ("won", "lost", "spent", "seat_wins", "bot_wins")}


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
    progress: Progress | None = None,
) -> Comparison:
    """Play both rulesets on the same dice, and say what the variant changes and what is within noise.

    `bot` plays both sides, unless the variant has a `variant_bot`. With `train_games`, each side's trained bots first
    learn from that many more games of its own rules. They are kept in the folder `keep_bots`, if given, where a later
    study finds them instead of training again. The other arguments are those of `simulate`.
    """
    study, training = Study.checked(games, seed, jobs, executor, progress), training_of(train_games, keep_bots)
    sides = [(load_ruleset(base), bot), (load_ruleset(variant), bot if variant_bot is None else variant_bot)]
    untrained = training.line_up(sides, players)
    if len(untrained[0].bots) != len(untrained[1].bots):
        raise SetupError(f"the variant needs as many bots as the base, which has {len(untrained[0].bots)}")
    with opened([csv, report], [base, variant, bot, variant_bot]) as (rows, page):
        lineups, files = training.run(untrained, study)
        result = study.run(
            lineups, rows, lambda found: compared(lineups, found, 1, study.seed, training.games, files), ["variant."]
        )
        if page:
            page.write(result.to_html())
    return result


def training_of(games: int, folder: str | os.PathLike[str] | None) -> Training:
    """Raises `SetupError`."""
    if not isinstance(folder, str | os.PathLike | None):
        raise SetupError(f"keep_bots is a folder's path, not {folder!r}")
    return Training(counted("train_games", games, 0), None if folder is None else Path(folder))


def compared(
    lineups: Sequence[Lineup], findings: Findings, side: int, seed: int, train_games: int, bot_files: list[str]
) -> Comparison:
    """One of the later sides against the first."""
    pair, tallies = (lineups[0], lineups[side]), findings.pair(side)
    base, variant = (summed_up(lineups[n], seed, findings.tallies[n], findings.spreads[n]) for n in (0, side))
    total = change_of(tallies, ("total",), base.players, RISK)
    changes = _changes(pair, tallies) | _length_changes(pair, tallies)
    return Comparison(
        games=base.games,
        seed=seed,
        players=base.players,
        train_games=train_games,
        statement=statement(base, variant, total, changes),
        notes=cautions(*pair, bool(train_games)) + base.notes,
        total=total,
        changes=changes,
        cells=_cell_changes(pair, tallies),
        differences=dict(sorted(findings.differences(side).counts.items())),
        base=base,
        variant=variant,
        trust=trust_in(*pair, total, base.games),
        bot_files=bot_files,
    )


def _changes(lineups: Sequence[Lineup], tallies: Sequence[Tally]) -> dict[str, dict[str, Change]]:
    """The points, counts and wins. They share one risk, by Bonferroni's rule."""
    first = lineups[0]
    counts = {"seat_wins": first.players, "bot_wins": len(first.bots)}
    wins: list[Key] = [(kind, n) for kind, count in counts.items() if count > 1 for n in range(count)]
    old, new = ([*sheet_measures(lineup.ruleset), *wins] for lineup in lineups)
    keys = dict.fromkeys(old + new)
    changes: dict[str, dict[str, Change]] = {kind: {} for kind in _KINDS.values()}
    for key in keys:
        change = change_of(tallies, key, first.whole_win if key in wins else first.players, RISK / len(keys))
        if key not in old:
            change = Change(None, change.variant, change.difference, "added")
        elif key not in new:
            change = Change(change.base, None, change.difference, "removed")
        changes[_KINDS[str(key[0])]][str(key[1])] = change
    return changes


def _length_changes(lineups: Sequence[Lineup], tallies: Sequence[Tally]) -> dict[str, dict[str, Change]]:
    """How long a game lasts, and what ends it. They share one risk too."""
    ends = dict.fromkeys(name for lineup in lineups for name in ends_of(lineup.ruleset))
    counts, risk = {"rounds": 1, "moves": lineups[0].players}, RISK / (2 + len(ends))
    return {
        "length": {name: change_of(tallies, (name,), per, risk) for name, per in counts.items()},
        "ends": {name: change_of(tallies, ("end", name), 1, risk) for name in ends},
    }


def _cell_changes(lineups: Sequence[Lineup], tallies: Sequence[Tally]) -> dict[str, dict[str, Change]]:
    """How often the cells that both sheets have are filled. They share one risk too."""
    old, new = (cells_of(lineup.ruleset) for lineup in lineups)
    shared = {area: [cell for cell in cells if cell in new[area]] for area, cells in old.items() if area in new}
    risk = RISK / max(sum(map(len, shared.values())), 1)
    return {
        area: {cell: change_of(tallies, ("cell", area, cell), lineups[0].players, risk) for cell in cells}
        for area, cells in shared.items()
    }


def change_of(tallies: Sequence[Tally], key: Key, per: int, risk: float) -> Change:
    base, variant, paired = tallies
    difference, differing = paired.estimate(key, per, risk), paired.nonzero[key]
    verdict: Verdict
    if not differing:
        verdict = "same"
    elif difference.low is None or difference.high is None or 2 * 0.5**differing > risk:
        # So few games could all lean one way by chance, however narrow their interval is.
        verdict, difference = "too_few", Estimate(difference.mean, None, None)
    else:
        verdict = "higher" if difference.low > 0 else "lower" if difference.high < 0 else "noise"
    return Change(base.mean(key, per), variant.mean(key, per), difference, verdict)
