import json
import os
import pickle
import random
import re
import statistics
from pathlib import Path

import pytest
from lab_support import cheats, enters, fails_on_a_six, one_die, passes, read_rows

from clever_rules import CleverError, Game, IllegalMove, RulesetError, SetupError
from clever_rules.lab import BotFailure, compare, simulate


def test_two_rolls_of_a_die_average_seven():
    result = simulate(one_die(), enters, games=1500)
    assert (result.games, result.players, result.lowest, result.highest) == (1500, 1, 2, 12)
    assert result.mean == pytest.approx(7, abs=0.2)
    assert result.stdev == pytest.approx((2 * 35 / 12) ** 0.5, abs=0.15)
    assert result.high - result.mean == pytest.approx(1.9616 * result.stdev / 1500**0.5, rel=0.001)
    assert result.cells == {"row": {"c1": 1, "c2": 1, "c3": 0}}
    assert result.areas["row"].share == 1


def test_the_csv_has_a_row_for_each_game_whose_seed_replays_it(tmp_path):
    result = simulate("clever-cubed", enters, games=25, csv=tmp_path / "games.csv")
    rows = read_rows(tmp_path / "games.csv")
    totals = [int(row["total"]) for row in rows]
    assert [int(row["game"]) for row in rows] == list(range(25))
    assert (result.mean, result.stdev) == pytest.approx((statistics.mean(totals), statistics.stdev(totals)))
    assert sum(part.share for part in (result.areas | result.extras).values()) == pytest.approx(1)
    for row in rows[-3:]:
        game = Game("clever-cubed", seed=int(row["seed"]))
        while not game.is_over:
            game.play(enters(game, 0))
        sheet = game.view()["sheets"][0]
        assert int(row["total"]) == game.score(0).total
        assert int(row["won.fox"]) == sheet["bonuses"]["fox"]
        for name, action in sheet["actions"].items():
            assert (int(row[f"won.{name}"]), int(row[f"spent.{name}"])) == (action["won"], len(action["spent"]))


def test_bonuses_and_actions_are_counted_when_won_and_by_the_way_they_are_lost():
    ruleset = one_die(
        rounds={"by_players": [1], "bonuses": [["again", "star"]]},
        actions={"again": {"does": "reroll", "spaces": 1}},
        bonuses={"star": {"scores": 5}, "free": {"enters": ["row"], "number": 1}},
        area={"rewards": {"c1": ["again", "free"], "c2": {"give": "star", "if": "number > 1"}, "c3": "free"}},
    )
    result = simulate(ruleset, enters, games=4)
    counts = {name: (gains.won.mean, gains.lost.mean) for name, gains in (result.bonuses | result.actions).items()}
    assert counts == {"star": (1, 1), "free": (2, 1), "again": (1, 1)}
    assert result.bonuses["star"].lost_by["forfeited"] == 1
    assert result.bonuses["free"].lost_by["no_entry"] == 1
    assert result.actions["again"].lost_by["row_full"] == 1
    assert result.extras["star"].mean == 5


def test_games_and_not_seats_are_the_independent_units():
    shared = {"rolls": 1, "to_platter": "other.face < die.face", "passive": {"from": "anywhere"}}
    result = simulate(one_die(turn=shared), enters, players=3, games=100)  # all three enter the same three rolls
    assert result.high - result.mean == pytest.approx(1.984 * result.stdev / 100**0.5, rel=0.01)
    assert [seat.wins.mean for seat in result.seats] == pytest.approx([1 / 3] * 3)


def test_bots_rotate_through_the_seats_so_that_a_better_bot_is_no_better_seat(tmp_path):
    result = simulate(one_die(), [passes, enters, passes], games=30, csv=tmp_path / "games.csv")
    assert [(bot.name, bot.wins.mean) for bot in result.bots] == [("passes (1)", 0), ("enters", 1), ("passes (3)", 0)]
    assert [seat.wins.mean for seat in result.seats] == pytest.approx([1 / 3] * 3)
    assert [row["p1.bot"] for row in read_rows(tmp_path / "games.csv")[:3]] == ["enters", "passes (1)", "passes (3)"]
    assert "equally often" not in str(result)
    assert "equally often" in str(simulate(one_die(), [passes, enters], games=31))


def test_one_game_has_no_spread_and_no_intervals():
    result = simulate(one_die(), enters, games=1)
    assert (result.stdev, result.low, result.high, result.areas["row"].low) == (None,) * 4
    assert "no confidence intervals" in str(result)
    json.dumps(result.to_dict(), allow_nan=False)


def test_a_total_of_zero_has_no_shares():
    assert simulate(one_die(), passes, games=3).areas["row"].share is None


def test_neighboring_seeds_share_no_games_and_more_games_extend_a_study(tmp_path):
    def seeds(seed, games):
        simulate(one_die(), "random", games=games, seed=seed, csv=tmp_path / "games.csv")
        return [row["seed"] for row in read_rows(tmp_path / "games.csv")]

    assert len({*seeds(0, 50), *seeds(1, 50), *seeds(-1, 50)}) == 150
    assert seeds(0, 50)[:7] == seeds(0, 7)
    assert max(map(len, seeds(2**200, 5))) <= 15  # a spreadsheet would round a longer number


def test_a_random_bot_draws_afresh_in_each_game_and_leaves_the_global_generator_alone():
    before = random.getstate()
    result = simulate(one_die(), "random", games=1200)
    assert result.cells["row"]["c2"] == pytest.approx(1 / 4, abs=0.04)  # it enters each roll or passes
    assert result.cells["row"]["c1"] == pytest.approx(3 / 4, abs=0.04)
    assert random.getstate() == before


def test_a_users_bot_sees_no_seed_or_future_dice_and_cannot_disturb_the_game():
    def meddles(game, player):
        move = enters(game, player)
        assert json.loads(game.to_json()).get("seed") is None
        game.play("pass")
        assert game.is_over or game.dice_to_roll
        return move

    assert simulate(one_die(), meddles, games=30).scores == simulate(one_die(), enters, games=30).scores


def test_a_bot_that_raises_is_reported_with_the_seed_and_the_game():
    with pytest.raises(BotFailure, match=r"(?s)fails_on_a_six.*KeyError.*lab_support.py:\d+") as caught:
        simulate(one_die(), fails_on_a_six, games=50)
    failure = pickle.loads(pickle.dumps(caught.value))
    assert f"seed {failure.seed}" in str(failure)
    assert isinstance(caught.value.__cause__, KeyError)
    game = Game(one_die(), seed=failure.seed)
    with pytest.raises(KeyError):
        while True:
            game.play(fails_on_a_six(game, 0))
    assert game.view() == failure.game.view()


@pytest.mark.parametrize("bot", [cheats, lambda game, player: None, lambda game, player: 3])
def test_an_illegal_move_is_reported_with_the_seed(bot):
    with pytest.raises(BotFailure, match="illegal") as caught:
        simulate(one_die(), bot)
    assert f"seed {caught.value.seed}" in str(caught.value)
    with pytest.raises(IllegalMove):
        Game(one_die(), seed=caught.value.seed).play(bot(caught.value.game, 0))


@pytest.mark.parametrize("bot", [enters, "greedy", lambda game, player: [game.score(player), enters(game, player)][1]])
def test_a_fault_of_the_rules_in_play_is_not_blamed_on_the_bot(bot):
    with pytest.raises(RulesetError, match=r"in the game with seed \d+"):
        simulate(one_die(area={"score": {"sum": {"points": "12 // (total - 3)"}}}), bot, games=200)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 0}, "games must be"),
        ({"games": 2.5}, "games must be"),
        ({"jobs": -1}, "jobs must be"),
        ({"seed": "x"}, "a seed is"),
        ({"players": 4}, "1 to 3 players"),
        ({"executor": 4}, "executor must be"),
        ({"bot": []}, "at least one bot"),
        ({"bot": "gready"}, "greedy"),
        ({"bot": ["random", "greedy"], "players": 3}, "one for each player"),
    ],
)
def test_a_bad_request_names_its_cause(options, cause):
    with pytest.raises(CleverError, match=cause):
        simulate(one_die(), **{"bot": "random"} | options)


@pytest.mark.parametrize("name", ["=1+1", "+x", "-2", "@SUM(A1)", "\t=1", "a;=1", 'a,"=1"\n=2'])
def test_a_bots_name_is_never_a_formula_in_a_spreadsheet(name, tmp_path):
    def bot(game, player):
        return "pass"

    bot.__name__ = name
    simulate(one_die(), bot, games=1, csv=tmp_path / "games.csv")
    (row,) = read_rows(tmp_path / "games.csv")
    assert row["bot"][0] not in "+-@\t"
    assert not set(row["bot"]) & set('=;,"')
    assert row["total"] == "0"


@pytest.mark.parametrize("option", ["csv", "report"])
@pytest.mark.parametrize("place", ["missing/out", "."])
def test_an_unwritable_output_is_found_before_any_game(option, place, tmp_path):
    with pytest.raises(OSError, match=re.escape(tmp_path.name)):
        simulate(one_die(), cheats, **{option: tmp_path / place})


def test_an_output_never_replaces_the_ruleset_or_the_other_output(tmp_path):
    ruleset = tmp_path / "game.yaml"
    ruleset.write_text(json.dumps(one_die()))
    for outputs in ({"csv": ruleset}, {"csv": tmp_path / "out", "report": tmp_path / "." / "out"}):
        with pytest.raises(SetupError, match="choose another name"):
            simulate(ruleset, enters, **outputs)
    assert [path.read_text() for path in tmp_path.iterdir()] == [json.dumps(one_die())]


def test_a_failed_study_leaves_the_files_as_they_were(tmp_path):
    (tmp_path / "games.csv").write_text("old")
    with pytest.raises(BotFailure):
        simulate(one_die(), fails_on_a_six, csv=tmp_path / "games.csv", report=tmp_path / "report.html")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_json_and_csv_of_format_1_stay_as_they_are(tmp_path):
    samples = Path(__file__).parents[1] / "samples"
    extra = {"actions": {"again": {"does": "reroll", "spaces": 1}}, "bonuses": {"star": {"scores": 5}}}
    base, variant = (one_die(name, area={"rewards": {"c1": name}}, **extra) for name in ("again", "star"))
    result = compare(base, variant, [enters, passes], games=4, seed=1, csv=tmp_path / "games.csv")
    prose = ("statement", "notes", "description")

    def figures(text):
        pairs = lambda items: {key: value for key, value in items if key not in prose}  # noqa: E731
        return json.loads(text, parse_float=lambda number: round(float(number), 5), object_pairs_hook=pairs)

    def known(new, old):
        """What is left of the new data without the fields that were added since."""
        if isinstance(old, dict):
            return {key: known(new[key], old[key]) for key in old}
        return [known(*pair) for pair in zip(new, old, strict=True)] if isinstance(old, list) else new

    data, rows = figures((samples / "study-1.json").read_text()), read_rows(samples / "study-1.csv")
    assert known(figures(json.dumps(result.to_dict())), data) == data
    assert known(read_rows(tmp_path / "games.csv"), rows) == rows


def test_the_length_of_a_game_is_counted_in_rounds_and_moves():
    result = simulate(one_die(rounds={"by_players": [1, 2]}, area={"columns": 4}), passes, players=2, games=3)
    assert (result.length.rounds.mean, result.length.moves.mean, result.length.by_rounds) == (2, 4, {2: 1})
    assert "A game lasts 2 rounds, and a player makes 4.0 moves" in str(result)


def test_a_favored_seat_is_named_and_an_even_game_is_called_even():
    def first_only(game, player):
        return "pass" if player else enters(game, player)

    assert (
        simulate(one_die(), first_only, players=2, games=40).statement[0].startswith("Seat 1 wins more than its share")
    )
    assert simulate(one_die(), passes, players=2, games=40).statement[0].startswith("No seat is favored")


def test_a_name_that_cannot_be_written_is_refused_before_the_first_game(tmp_path):
    name = "what?.csv" if os.name == "nt" else "long" * 100
    with pytest.raises(OSError):
        simulate(one_die(), "random", csv=tmp_path / name, progress=lambda *_: pytest.fail("games were played"))


def test_names_that_differ_in_case_give_two_files_or_are_refused(tmp_path):
    try:
        simulate(one_die(), "random", games=1, csv=tmp_path / "A.out", report=tmp_path / "a.out")
    except SetupError:
        (tmp_path / "A.out").touch()
        assert (tmp_path / "a.out").exists()
    else:
        assert len(os.listdir(tmp_path)) == 2
