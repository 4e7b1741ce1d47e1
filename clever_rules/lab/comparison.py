"""Plays two rulesets on the same dice, and tells their differences from noise."""

from collections.abc import Sequence
from concurrent.futures import Executor

from ..bots.loading import BotSource
from ..errors import SetupError
from ..language.loading import Source, load_ruleset
from .fairness import cautions, trained_further
from .measures import cells_of, sheet_measures
from .playing import Lineup, line_up
from .report.statement import statement
from .results import Change, Comparison, Verdict
from .simulation import summed_up
from .statistics import RISK, Estimate, Key, Tally
from .study import Output, Progress, Study, counted, opened

_KINDS = {"area": "areas", "extra": "extras"} | {k: k for k in ("won", "lost", "spent", "seat_wins", "bot_wins")}


def compare(
    base: Source,
    variant: Source,
    bot: BotSource | Sequence[BotSource] = "expert",
    *,
    variant_bot: BotSource | Sequence[BotSource] | None = None,
    train_games: int = 0,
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
    learn from that many more games of its own rules. The other arguments are those of `simulate`.
    """
    study, train_games = Study.checked(games, seed, jobs, executor), counted("train_games", train_games, 0)
    first = line_up(load_ruleset(base), bot, players)
    lineups = [first, line_up(load_ruleset(variant), bot if variant_bot is None else variant_bot, first.players)]
    if len(first.bots) != len(lineups[1].bots):
        raise SetupError(f"the variant needs as many bots as the base, which has {len(first.bots)}")
    with opened([csv, report], [base, variant, bot, variant_bot]) as (rows, page):
        notes = cautions(first, lineups[1], train_games)
        if train_games:
            lineups = trained_further(lineups, train_games, study, progress)
        findings = study.run(lineups, rows, progress)
        sides = [summed_up(lineups[n], study.seed, findings.tallies[n], findings.spreads[n]) for n in (0, 1)]
        total = _change(findings.tallies, ("total",), first.players, RISK)
        changes = _changes(lineups, findings.tallies)
        result = Comparison(
            games=study.games,
            seed=study.seed,
            players=first.players,
            train_games=train_games,
            statement=statement(sides[0], sides[1], total, changes),
            notes=notes + sides[0].notes,
            total=total,
            changes=changes,
            cells=_cell_changes(lineups, findings.tallies),
            differences=dict(sorted(findings.spreads[2].counts.items())),
            base=sides[0],
            variant=sides[1],
        )
        if page:
            page.write(result.to_html())
    return result


def _changes(lineups: Sequence[Lineup], tallies: Sequence[Tally]) -> dict[str, dict[str, Change]]:
    """Every measure but the total and the cells. They share one risk, by Bonferroni's rule."""
    first = lineups[0]
    counts = {"seat_wins": first.players, "bot_wins": len(first.bots)}
    wins: list[Key] = [(kind, n) for kind, count in counts.items() if count > 1 for n in range(count)]
    old, new = ([*sheet_measures(lineup.ruleset), *wins] for lineup in lineups)
    keys = dict.fromkeys(old + new)
    changes: dict[str, dict[str, Change]] = {kind: {} for kind in _KINDS.values()}
    for key in keys:
        change = _change(tallies, key, first.whole_win if key in wins else first.players, RISK / len(keys))
        if key not in old:
            change = Change(None, change.variant, change.difference, "added")
        elif key not in new:
            change = Change(change.base, None, change.difference, "removed")
        changes[_KINDS[str(key[0])]][str(key[1])] = change
    return changes


def _cell_changes(lineups: Sequence[Lineup], tallies: Sequence[Tally]) -> dict[str, dict[str, Change]]:
    """How often the cells that both sheets have are filled. They share one risk too."""
    old, new = (cells_of(lineup.ruleset) for lineup in lineups)
    shared = {area: [cell for cell in cells if cell in new[area]] for area, cells in old.items() if area in new}
    risk = RISK / max(sum(map(len, shared.values())), 1)
    return {
        area: {cell: _change(tallies, ("cell", area, cell), lineups[0].players, risk) for cell in cells}
        for area, cells in shared.items()
    }


def _change(tallies: Sequence[Tally], key: Key, per: int, risk: float) -> Change:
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
