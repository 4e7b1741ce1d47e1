"""Training by self-play, in Python and on the command line."""

import json
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np
import pytest
from bot_support import LADDER, LADDER_BOT, finished, ladder_variant, solo_mean
from support import BUNDLED, VARIANTS, local_cluster
from typer.testing import CliRunner

from clever_rules import Game, load_ruleset
from clever_rules.bots import BotError, TrainedBot, load_bot, rank_moves, train
from clever_rules.bots.botfile import CurvePoint, read_bot
from clever_rules.bots.features.inputs import inputs_of
from clever_rules.bots.network import Network
from clever_rules.bots.training import batches, learner, trainer
from clever_rules.bots.training.batches import Batch, Trajectory, play_batch
from clever_rules.bots.training.openings import Openings
from clever_rules.cli import build_app

RULES = load_ruleset(LADDER)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def stop_after(games):
    def progress(now):
        if now.games >= games:
            raise KeyboardInterrupt

    return progress


def test_training_learns_what_greed_misses():
    bot = train(RULES, games=600)
    assert solo_mean(RULES, bot, 50) > 1.5 * solo_mean(RULES, load_bot("greedy", RULES), 50)
    assert bot.curve[-1].games == 600
    assert bot.curve[-1].mean > 1.3 * bot.curve[0].mean
    assert finished(RULES, bot, bot).is_over


@pytest.mark.slow
def test_the_result_depends_on_the_seed_and_not_on_the_workers(tmp_path):
    train(RULES, games=100, seed=1, out="alone.bot")
    with ThreadPoolExecutor(3) as threads:
        train(RULES, games=100, seed=1, out="threads.bot", executor=threads)
    words = ["train", str(LADDER), "--games", "100", "--seed", "1", "--jobs", "2", "--out", "processes.bot"]
    assert CliRunner().invoke(build_app(), words).exit_code == 0
    train(RULES, games=100, seed=-1, out="other.bot")
    weights = {path.stem: json.loads(path.read_text())["weights"] for path in tmp_path.iterdir()}
    assert weights["alone"] == weights["threads"] == weights["processes"] != weights["other"]


def test_the_saved_bot_is_the_returned_one():
    bot, game = train(RULES, games=40, players=2, out="new.bot"), Game(RULES, 2, seed=1)
    assert rank_moves(game, bot="new.bot") == rank_moves(game, bot=bot)


def test_a_budget_in_minutes_ends_by_the_clock(monkeypatch):
    seconds = count(step=10)
    monkeypatch.setattr(trainer, "monotonic", lambda: next(seconds))
    shares = []
    train(RULES, minutes=0.5, progress=lambda now: shares.append(round(now.done, 2)))
    assert shares == [0, 0.33, 0.67, 1]


def test_training_goes_on_from_a_bot_and_makes_a_variant_its_own(tmp_path):
    longer = ladder_variant(tmp_path, rounds={"by_players": [4]}, areas={"purse": {"columns": 10}})
    assert load_bot(LADDER_BOT, longer).is_carried_over
    bot = train(longer, games=64, start=LADDER_BOT)
    assert not bot.is_carried_over
    assert solo_mean(longer, bot, 30) > 1.5 * solo_mean(longer, load_bot("greedy", longer), 30)


@pytest.mark.parametrize("score", [None, {"points": "1000 * total"}, {"points": "-total"}])
def test_training_copes_with_no_points_and_with_huge_or_negative_ones(tmp_path, score):
    areas = {"ladder": {"score": {"progress": None}}, "purse": {"score": {"pairs": score}}}
    rules = ladder_variant(tmp_path, areas=areas)
    assert all(np.isfinite(score) for _, score in rank_moves(Game(rules, seed=0), bot=train(rules, games=64)))


def trajectories_of(network, exploration):
    return play_batch(Batch(RULES, network, 1, 300, exploration, (0,))).trajectories


def test_exploration_keeps_some_sheets_out_of_an_area_and_then_ends(monkeypatch):
    monkeypatch.setattr(batches, "_SHARE_WITH_CARELESS_START", 0)
    names = inputs_of(RULES).names
    eager, first_cell = Network((len(names), 1), 1), names.index("area ladder: 1+ marked of c1")
    eager.layers[0].matrix[first_cell] = 50
    without_ladder = [sum(not each.rows[-1, first_cell] for each in trajectories_of(eager, share)) for share in (0, 1)]
    assert without_ladder[0] == 0 < without_ladder[1]


def test_some_games_start_late_from_careless_play_and_stay_out_of_the_curve():
    names = inputs_of(RULES).names
    played = play_batch(Batch(RULES, blank_network(RULES), 1, 100, 0, (0,)))
    late = [each for each in played.trajectories if not each.rows[0, names.index("own turns left 2+")]]
    assert late
    assert len(played.totals) <= 100 - len(late)


def blank_network(rules):
    return Network((len(inputs_of(rules).names), 1), 1)


def test_each_seats_trajectory_begins_before_the_first_roll(monkeypatch):
    monkeypatch.setattr(batches, "_SHARE_WITH_CARELESS_START", 0)
    monkeypatch.setattr(batches, "_SHARE_WITH_OTHER_PLAYER_COUNT", 0)
    rules = load_ruleset("pretty-clever")
    sixth_turn = inputs_of(rules).names.index("own turns left 6+")
    _first, second = play_batch(Batch(rules, blank_network(rules), 2, 1, 0, (0,))).trajectories
    assert second.rows[:2, sixth_turn].tolist() == [1, 0]  # after its first move, its own turn has begun


@pytest.mark.parametrize(("name", "learners"), [("qwixx", 1), ("pretty-clever", 3)])
def test_careless_opponents_sit_only_where_they_matter_and_are_not_learned_from(monkeypatch, name, learners):
    monkeypatch.setattr(batches, "_draw_player_count", lambda wanted, program, random: wanted)
    monkeypatch.setattr(batches, "_SHARE_WITH_CARELESS_START", 0)
    monkeypatch.setattr(batches, "_SHARE_WITH_CARELESS_OPPONENTS", 1)
    rules = load_ruleset(name)
    played = play_batch(Batch(rules, blank_network(rules), 3, 4, 0, (0,), looks_ahead=True))
    assert len(played.trajectories) == 4 * learners
    assert len(played.typical_games) == len(played.totals) == (0 if learners == 1 else 12)


def test_only_games_that_look_ahead_count_as_typical():
    assert not play_batch(Batch(RULES, blank_network(RULES), 1, 10, 0, (0,))).typical_games


def test_looking_ahead_does_not_show_as_progress(monkeypatch):
    play, quick_totals = batches.play_training_game, []

    def play_and_note(search, start, trainees, effort, random):
        play(search, start, trainees, effort, random)
        if effort.passes == 0:
            quick_totals.append(trainees[0].totals[-1])

    monkeypatch.setattr(batches, "play_training_game", play_and_note)
    played = play_batch(Batch(RULES, blank_network(RULES), 1, 10, 0, (0,), looks_ahead=True))
    assert played.totals == quick_totals != []


def test_each_opening_has_the_mean_of_its_games_and_a_weight_that_grows_with_them():
    def game(opening, *gains):
        return Trajectory(np.array([[opening], [7], [9]], np.int16), np.array(gains, np.float32))

    openings = Openings(np.array([0.5], np.float32))
    openings.add([game(2, 1, 2), game(4, 10, 10)])
    openings.add([game(2, 3, 4)])
    assert openings.inputs.tolist() == [[1], [2]]
    assert openings.mean_gains.tolist() == [5, 20]
    assert openings.weights[0] == 2 * openings.weights[1]


def test_the_premium_for_balance_is_the_lowest_area_once_for_each_other_area():
    assert learner.premium_for_balance(np.array([[9, 2, 5], [0, 8, 8]], np.float32)).tolist() == [4, 0]
    assert learner.premium_for_balance(np.array([[9]], np.float32)).tolist() == [0]


def test_the_premium_for_balance_is_gone_halfway_and_a_trained_bot_gets_none(monkeypatch):
    shares = []
    monkeypatch.setattr(learner.Learner, "learn", lambda self, result, rate, balance, games: shares.append(balance))
    train(RULES, games=128)
    train(RULES, games=32, start=LADDER_BOT)
    assert shares == [1, 0.5, 0, 0, 0]


def test_errors_follow_td_lambda_within_each_game():
    gains = np.array([[3], [5], [0], [9], [1], [9]], np.float32)
    estimates = np.array([[10], [10], [2], [77], [5], [77]], np.float32)
    errors, decay = learner.td_errors(gains, estimates, np.array([3, 5]), 0.5), 0.5
    assert errors[:, 0].tolist() == pytest.approx([3 + decay * (-3 + decay * -2), -3 + decay * -2, -2, 0, -4, 0])


@pytest.mark.parametrize(
    ("means", "error", "verdict", "words"),
    [
        (range(100, 300, 10), 2, True, r"still improving, so.* by \+80.0 ± 2.8 points"),
        ([*range(100, 300, 40), *[300] * 15], 2, False, "leveled off"),
        ([300] * 20, 20, None, "too early"),
        ([100, 200], 2, None, "does not show"),
    ],
)
def test_the_second_half_of_a_curve_says_whether_a_bot_is_still_improving(means, error, verdict, words):
    file = read_bot(LADDER_BOT)
    curve = [CurvePoint(100 * place, mean) for place, mean in enumerate(means, 1)]
    run = file.runs[0].model_copy(update={"games": 2000, "curve": tuple(curve), "error": error})
    bot = TrainedBot(file.model_copy(update={"runs": (run,)}), RULES, "a bot")
    assert bot.is_improving is verdict
    assert re.search(words, bot.outlook)


@pytest.mark.parametrize(("players", "verdict", "words"), [(1, False, "leveled off"), (2, None, "the same rewards")])
def test_a_level_curve_proves_nothing_where_players_race_for_rewards(players, verdict, words):
    file = read_bot(LADDER_BOT)
    plan = file.runs[0].plan.model_copy(update={"players": players})
    curve = tuple(CurvePoint(100 * place, 36) for place in range(1, 21))
    run = file.runs[0].model_copy(update={"plan": plan, "games": 2000, "curve": curve, "error": 0.1})
    bot = TrainedBot(file.model_copy(update={"runs": (run,)}), load_ruleset("noch-mal"), "a bot")
    assert bot.is_improving is verdict
    assert words in bot.outlook


@pytest.mark.slow
@pytest.mark.parametrize("source", [*BUNDLED, *VARIANTS], ids=lambda source: getattr(source, "stem", source))
def test_one_learner_serves_every_ruleset(source):
    rules = load_ruleset(source)
    bot = train(rules, games=2, players=2)
    game = Game(rules, 2, seed=1)
    assert np.isfinite(bot.value(Game(rules, 2, manual_dice=True), 1))
    while not game.is_over:
        game.play(bot(game, game.waiting_for[-1]), game.waiting_for[-1])
    assert bot.value(game, 1) == game.score(1).total


@pytest.mark.slow
def test_a_cluster_trains_the_same_bot_as_this_process(tmp_path):
    train(RULES, games=200, out="here.bot")
    with local_cluster(2) as cluster:
        words = ["train", str(LADDER), "--games", "200", "--scheduler", cluster.scheduler_address, "--out", "there.bot"]
        assert CliRunner().invoke(build_app(), words).exit_code == 0
    assert (tmp_path / "there.bot").read_text() == (tmp_path / "here.bot").read_text()


def test_an_interrupted_run_keeps_the_old_bot_and_goes_on_from_its_checkpoint(tmp_path):
    out, checkpoint = tmp_path / "my.bot", tmp_path / "my.bot.checkpoint"
    out.write_bytes(LADDER_BOT.read_bytes())
    with pytest.raises(KeyboardInterrupt):
        train(RULES, games=160, out=out, progress=stop_after(96))
    assert out.read_bytes() == LADDER_BOT.read_bytes()
    assert "96 games" in load_bot(checkpoint, RULES).description
    played = []
    bot = train(RULES, games=160, out=out, progress=lambda now: played.append(now.games))
    assert played == [96, 128, 160]
    assert [point.games for point in bot.curve] == [32, 64, 96, 128, 160]
    assert list(tmp_path.iterdir()) == [out]


def test_the_checkpoint_of_another_run_is_neither_used_nor_lost(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        train(RULES, games=160, out="my.bot", progress=stop_after(32))
    kept = (tmp_path / "my.bot.checkpoint").read_bytes()
    with pytest.raises(BotError, match=r"unfinished run.*160 games"):
        train(RULES, games=64, out="my.bot")
    assert (tmp_path / "my.bot.checkpoint").read_bytes() == kept


@pytest.mark.parametrize("name", ["my.bot", "my.bot.checkpoint"])
def test_training_never_replaces_a_file_that_is_no_bot(tmp_path, name):
    (tmp_path / name).write_text("my notes")
    with pytest.raises(BotError, match=f"{name} is not a bot file"):
        train(RULES, games=1, out="my.bot")
    assert (tmp_path / name).read_text() == "my notes"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "either minutes or games"),
        ({"minutes": 1, "games": 1}, "either minutes or games"),
        ({"minutes": 0}, "minutes must be"),
        ({"minutes": float("nan")}, "minutes must be"),
        ({"games": 2.5}, "games must be"),
        ({"games": 1, "start": "greedy"}, "not from greedy"),
        ({"games": 1, "out": "nowhere/my.bot"}, "no folder nowhere"),
    ],
)
def test_bad_options_are_refused_before_any_game(options, message):
    with pytest.raises(BotError, match=message):
        train(RULES, **options, progress=pytest.fail)


def test_the_command_prints_a_learning_curve_and_names_the_file_after_the_ruleset():
    printed = CliRunner().invoke(build_app(), ["train", str(LADDER), "--games", "64", "--jobs", "1"]).stdout
    assert [line.split()[0] for line in printed.splitlines()[:3]] == ["Games", "32", "64"]
    assert "--bot ladder.bot" in printed
    assert "64 games" in load_bot("ladder.bot", RULES).description


def test_the_command_prints_json_for_programs():
    words = ["train", str(LADDER), "--games", "32", "--jobs", "1", "--start", str(LADDER_BOT), "--json"]
    data = json.loads(CliRunner().invoke(build_app(), words).stdout)
    assert (data["format"], data["out"], [point["games"] for point in data["curve"]]) == (1, "ladder.bot", [32])


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_the_command_with_advice_and_a_checkpoint(tmp_path):
    words = [sys.executable, "-m", "clever_rules", "train", str(LADDER), "--minutes", "2", "--jobs", "1"]
    checkpoint = tmp_path / "ladder.bot.checkpoint"

    def hear_ctrl_c():  # a shell's background jobs ignore it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c) as process:
        while process.poll() is None and not checkpoint.exists():
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert "run the same command to go on" in process.communicate()[1]
    assert process.returncode == 130
    assert not load_bot(checkpoint, RULES).is_carried_over
