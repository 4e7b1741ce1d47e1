"""A study of any ruleset finds what its games, played one by one, show."""

from collections import Counter
from pathlib import Path

import pytest
from lab_support import enters, passes, read_rows
from support import BUNDLED

from clever_rules import Game, load_ruleset
from clever_rules.bots import load_bot
from clever_rules.engine.coverage import Coverage, count_finished_game, named_rules
from clever_rules.engine.door import program_of, state_of
from clever_rules.lab import compare, simulate, sweep
from clever_rules.lab.lineups import line_up
from clever_rules.lab.playing import GameRunner, _hashed

VARIANTS = sorted((Path(__file__).parents[2] / "examples" / "variants").glob("*.yaml"))


def replayed(ruleset, seed):
    """The game, and how often player 1 won, lost and spent each thing after the opening."""
    game, counts = Game(ruleset, 2, seed=seed), Counter()
    sheet = game.view()["sheets"][1]
    while not game.is_over:
        player = game.waiting_for[0]
        for event in game.play(enters(game, player), player):
            if event.player == 1 and event.kind in ("won", "lost", "spent"):
                counts[f"{event.kind}.{'(dice)' if event.name in game.view()['dice'] else event.name}"] += (
                    event.number or 1
                )
    return game, counts, sheet


@pytest.mark.parametrize("source", [*BUNDLED, *VARIANTS], ids=lambda source: Path(source).stem)
def test_the_counts_of_a_study_are_those_of_the_events(source, tmp_path):
    ruleset = load_ruleset(source)
    result = simulate(ruleset, enters, players=2, games=1, csv=tmp_path / "games.csv")
    (row,) = read_rows(tmp_path / "games.csv")
    game, counts, opening = replayed(ruleset, int(row["seed"]))
    score, view = game.score(1), game.view()
    assert (int(row["p1.total"]), int(row["rounds"])) == (score.total, view["round"])
    assert {name: int(row[f"p1.area.{name}"]) for name in score.areas} == score.areas
    assert {name: int(row[f"p1.extra.{name}"]) for name in score.extras} == score.extras
    at_once = {f"won.{name}" for name, count in opening["bonuses"].items() if count}
    at_once |= {f"won.{name}" for name, action in opening["actions"].items() if action["won"]}
    at_once |= {f"won.{item['source']}" for item in opening["pending"]}
    found = {key[3:]: int(value) for key, value in row.items() if key.startswith(("p1.won", "p1.lost", "p1.spent"))}
    assert {key: n for key, n in found.items() if n and key not in at_once} == {
        key: n for key, n in counts.items() if key not in at_once
    }
    marked = Counter(
        (area, cell) for sheet in view["sheets"] for area, cells in sheet["areas"].items() for cell in cells
    )
    assert {
        (area, cell): 2 * share for area, cells in result.cells.items() for cell, share in cells.items() if share
    } == marked
    assert "Mean score" in str(result)


@pytest.mark.parametrize("ruleset", ["qwixx", "qwinto", "yahtzee"])
def test_reports_are_written_for_every_kind_of_game(ruleset):
    result = compare(ruleset, ruleset, ["greedy", "random"], games=4)
    assert "changed nothing" in result.to_html()
    assert "Heat map" in result.base.to_html()


def test_a_game_that_ends_early_says_when_and_why():
    length = simulate("qwixx", passes, games=3).length  # the fourth penalty ends it
    assert (length.by_rounds, sorted(length.ends.values())) == ({4: 1}, [0, 1])


def test_a_figure_of_a_game_with_steps_can_be_swept():
    result = sweep("qwixx", "bonuses.penalty.scores", [-5, -2], passes, games=30)
    assert [total.variant for total in result.totals] == [-20, -8]


@pytest.mark.parametrize("name", BUNDLED)
def test_a_study_of_the_random_bot_plays_that_bots_games_and_counts_every_rule_as_a_check_does(name):
    ruleset = load_ruleset(name)
    runner, full = GameRunner(line_up(ruleset, "random", 2)), Coverage(program_of(ruleset), 2)
    for seed in range(3):
        game = Game(ruleset, 2, seed=seed)
        bots = [load_bot("random", ruleset, seed=_hashed(f"bot {seed} {seat}")) for seat in range(2)]
        while not game.is_over:
            game.play(bots[game.waiting_for[0]](game, game.waiting_for[0]))
        count_finished_game(full, state_of(game))
        played = runner.play(seed, seed)
        assert [played.total(seat) for seat in range(2)] == [game.score(seat).total for seat in range(2)]
    for rule, games, expected in zip(
        named_rules(program_of(ruleset)), runner.games_by_rule, full.games_with_act, strict=True
    ):
        if rule.kind == "requirement":  # it is counted only until it has acted
            assert bool(games) == bool(expected), rule
        elif rule.kind != "offer":
            assert games == expected, rule
