"""Training by self-play, in Python and on the command line."""

import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np
import pytest
from bot_support import LADDER, LADDER_BOT, finished, ladder_variant, solo_mean
from typer.testing import CliRunner

from clever_rules import Game, load_ruleset
from clever_rules.bots import BotError, learner, load_bot, rank_moves, session, train
from clever_rules.bots.inputs import inputs_of
from clever_rules.bots.network import Network
from clever_rules.bots.selfplay import Batch, Trail, play_batch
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
    monkeypatch.setattr(session, "monotonic", lambda: next(seconds))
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


def test_exploration_keeps_some_sheets_out_of_an_area_and_then_ends():
    names = inputs_of(RULES).names
    eager = Network((len(names), 1), 1)
    eager.layers[0][0][names.index("area ladder: 1+ marked of c1")] = 50
    first_cell = names.index("area ladder: 1+ marked of c1")

    def sheets_without_ladder(exploration):
        trails = play_batch(Batch(RULES, eager, 1, 100, exploration, (0,))).trails
        return sum(not trail.rows[-1, first_cell] for trail in trails)

    assert sheets_without_ladder(0) == 0 < sheets_without_ladder(1)


def test_errors_follow_td_lambda_within_each_game_and_forgive_exploring():
    rows = np.zeros((3, 1), np.int8)
    trails = [Trail(rows, np.array([0, 2, 0], np.float32), 20), Trail(rows[:1], np.array([9], np.float32), 1)]
    errors, decay = learner.td_errors(trails, np.array([10, 11, 15, 5], np.float32), 0.5), 0.5
    assert errors.tolist() == pytest.approx([3 + decay * (4 + decay * 5), 4 + decay * 5, 5, -4])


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
