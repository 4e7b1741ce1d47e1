"""Bots that a comparison trains, and how far its verdict can be trusted."""

from types import SimpleNamespace

import pytest
from lab_support import enters, one_die

from clever_rules.bots import TrainedBot, train
from clever_rules.lab import compare, simulate, sweep

PLUS_ONE = one_die("plus-one", "number + 1")


def staged(study, *arguments, **options):
    """A study's result, and the rulesets that it trained on."""
    stages = []
    result = study(*arguments, games=30, train_games=64, progress=lambda stage, *_: stages.append(stage), **options)
    return result, [stage.split()[-1] for stage in dict.fromkeys(stages) if stage != "Playing"]


def test_kept_bots_are_not_trained_again_and_give_the_same_result(tmp_path):
    first, trained = staged(compare, one_die(), PLUS_ONE, keep_bots=tmp_path / "bots")
    again, retrained = staged(compare, one_die(), PLUS_ONE, keep_bots=tmp_path / "bots")
    unkept, _ = staged(compare, one_die(), PLUS_ONE)
    assert (trained, retrained) == (["one-die", "plus-one"], [])
    assert first.to_dict() == again.to_dict() == unkept.to_dict() | {"bot_files": first.bot_files}
    assert simulate(PLUS_ONE, first.bot_files[1], games=30).scores == first.variant.scores


@pytest.mark.parametrize(
    ("variant", "options", "expected"),
    [
        (PLUS_ONE | {"name": "renamed", "title": "Other"}, {}, []),
        (one_die("plus-one", "number + 2"), {}, ["plus-one"]),
        (PLUS_ONE, {"seed": 1}, ["one-die", "plus-one"]),
        (PLUS_ONE, {"players": 2}, ["one-die", "plus-one"]),
    ],
)
def test_a_bot_is_reused_only_for_the_same_rules_and_training(tmp_path, variant, options, expected):
    staged(compare, one_die(), PLUS_ONE, keep_bots=tmp_path)
    assert staged(compare, one_die(), variant, keep_bots=tmp_path, **options)[1] == expected


def test_a_sweep_trains_once_for_each_set_of_rules():
    _, trained = staged(sweep, one_die(), "rounds.by_players.1", [1, 2])
    assert trained == ["one-die", "one-die-v2"]


def test_training_that_was_stopped_goes_on_to_the_same_result(tmp_path):
    def stop(stage, done, games):
        if "plus-one" in stage and done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        compare(one_die(), PLUS_ONE, train_games=64, keep_bots=tmp_path, progress=stop)
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".bot", ".checkpoint"]
    resumed, _ = staged(compare, one_die(), PLUS_ONE, keep_bots=tmp_path)
    assert resumed.variant.scores == staged(compare, one_die(), PLUS_ONE)[0].variant.scores


def test_a_folder_that_cannot_be_made_costs_only_the_keeping(tmp_path):
    (tmp_path / "file").touch()
    with pytest.warns(UserWarning, match="will not be kept"):
        assert staged(compare, one_die(), PLUS_ONE, keep_bots=tmp_path / "file")[0].bot_files == []


@pytest.mark.parametrize(
    ("is_improving", "gain", "level"),
    [(False, 0.1, "high"), (True, 1.0, "medium"), (True, 3.0, "low"), (None, 0, "low")],
)
def test_a_verdict_is_only_as_firm_as_the_bots_have_settled(monkeypatch, is_improving, gain, level):
    sides = one_die(write="9"), one_die("ten", "10")  # any bot enters both rolls, so the change is 2
    bots = [train(side, games=200) for side in sides]
    monkeypatch.setattr(TrainedBot, "is_improving", is_improving)
    monkeypatch.setattr(TrainedBot, "gain", SimpleNamespace(points=gain, margin=0.5))
    result = compare(*sides, bots[0], variant_bot=bots[1], games=30)
    assert (result.total.difference.mean, result.trust.level) == (2, level)
    assert result.variant.bots[0].is_improving is is_improving
    assert bots[1].outlook in " ".join(str(result).split())


@pytest.mark.parametrize(
    ("bot", "games", "level"), [("greedy", 30, "low"), (enters, 30, "medium"), (enters, 10, "low")]
)
def test_simple_bots_and_few_games_earn_little_trust(bot, games, level):
    result = compare(one_die(), PLUS_ONE, bot, games=games)
    assert f"Trust in this verdict: {level}." in str(result)
    assert f"Trust in this verdict: {level}." in result.to_html()
