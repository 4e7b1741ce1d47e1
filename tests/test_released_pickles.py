"""Pickles that earlier releases wrote still load, and what they hold still works.

samples/pickles-RELEASE/ has an object of each public class, as that release pickled it, for the ruleset of
samples/bot-1.yaml. If one no longer loads, clever_rules/old_names.py says what to do.
"""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import clever_rules
from clever_rules import CleverError, Event, Game, Move, Problem, Score, Step, bots, lab, load_ruleset, render, table

SAMPLES = Path(__file__).parent / "samples"
RULESET = load_ruleset(SAMPLES / "bot-1.yaml")
NAMES = ["Ann", "Ben"]


def samples(pattern):
    """Runs a test for each release's pickles of some name."""
    paths = sorted(SAMPLES.glob(f"pickles-*/{pattern}.pickle"))
    assert paths
    ids = [f"{path.parent.name}/{path.stem}" for path in paths]
    return pytest.mark.parametrize("sample", paths, ids=ids, indirect=True)


@pytest.fixture
def sample(request):
    return pickle.loads(request.param.read_bytes())


def advanced(game, steps=100):
    """The game after some steps, each of which is the first legal move or a roll of twos."""
    for _ in range(steps):
        if game.is_over:
            break
        if game.dice_to_roll:
            game.roll(dict.fromkeys(game.dice_to_roll, 2))
        else:
            game.play(game.legal_moves()[0])
    return game


def new_game(steps=0, players=2):
    """The game from which the samples were taken."""
    return advanced(Game(RULESET, players, seed=1), steps)


@samples("*")
def test_what_was_loaded_has_a_repr_and_can_be_pickled_again(sample):
    assert repr(sample)
    assert type(pickle.loads(pickle.dumps(sample))) is type(sample)


def test_a_moved_class_is_found_before_anything_was_imported():
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).question)"
    content = (SAMPLES / "pickles-1.1" / "choice.pickle").read_bytes()
    assert subprocess.check_output([sys.executable, "-c", code], input=content).strip()


@samples("ruleset")
def test_a_ruleset_equals_its_source(sample):
    assert sample == RULESET
    assert sample.layout() == RULESET.layout()


@samples("game-*")
def test_a_game_can_be_played_to_its_end_and_saved(sample):
    assert advanced(sample).is_over
    assert Game.from_json(sample.to_json()).view() == sample.view()


@samples("game-seeded")
def test_a_seeded_game_keeps_its_past_and_future_dice(sample):
    assert sample.history == new_game(3).history
    assert advanced(sample).history == advanced(new_game()).history


@samples("move")
def test_a_move_can_be_played(sample):
    game = new_game(3)
    assert sample == game.legal_moves()[0]
    assert game.play(sample)


@samples("step")
def test_a_step_equals_the_one_in_the_history(sample):
    assert isinstance(sample, Step)
    assert sample == new_game(3).history[-1]


@samples("events")
def test_events_can_be_told(sample):
    assert "marked" in [event.kind for event in sample]
    for event in sample:
        assert isinstance(event, Event)
        assert str(event) and str(table.Narrator(RULESET).event(event))


@samples("score")
def test_a_score_equals_that_of_its_game(sample):
    assert isinstance(sample, Score)
    assert sample == advanced(new_game(players=1)).score(0)


@samples("problem")
def test_a_problem_names_its_place(sample):
    assert isinstance(sample, Problem)
    assert str(sample).startswith(f"broken.yaml:{sample.line}:{sample.column}: ")


@pytest.mark.parametrize("release", ["1.0", "1.1"])
@pytest.mark.parametrize(
    ("name", "kind", "attributes"),
    [
        ("clever", CleverError, []),
        ("ruleset", clever_rules.RulesetError, ["problems"]),
        ("illegal-move", clever_rules.IllegalMove, ["code", "move"]),
        ("setup", clever_rules.SetupError, []),
        ("save", clever_rules.SaveError, []),
        ("rulebook", render.RulebookError, []),
        ("bot", bots.BotError, []),
        ("bot-failure", lab.BotFailure, ["seed", "game"]),
    ],
)
def test_an_error_keeps_its_class_and_details(release, name, kind, attributes):
    error = pickle.loads((SAMPLES / f"pickles-{release}" / f"error-{name}.pickle").read_bytes())
    assert type(error) is kind
    assert all(getattr(error, attribute) for attribute in attributes)


@samples("bot-*")
def test_a_bot_plays_a_game(sample):
    assert isinstance(sample, bots.Bot) and sample.description
    game = new_game(players=1)
    while not game.is_over:
        game.play(sample(game, 0))


@samples("bot-trained")
def test_a_trained_bot_knows_its_training_and_can_be_saved(sample, tmp_path):
    assert sample.curve and sample.games and sample.outlook
    assert not sample.is_carried_over
    sample.save(tmp_path / "again.bot")
    game = new_game(players=1)
    assert bots.load_bot(tmp_path / "again.bot", RULESET).value(game) == sample.value(game)


@samples("ranked-move")
def test_a_ranked_move_is_a_legal_one(sample):
    assert sample.move in new_game(1, players=1).legal_moves()
    assert sample.score > 0


@samples("hint")
def test_a_hint_is_a_legal_move(sample):
    assert {sample.move, *sample.alike} <= set(new_game(1, players=1).legal_moves())
    assert sample.score > 0


@samples("review")
def test_a_review_gives_its_data(sample):
    assert sample.is_over and json.dumps(sample.as_json())
    assert sample.players[0].total == advanced(new_game(players=1)).score(0).total


@samples("mistake")
def test_a_mistake_names_a_better_move(sample):
    assert isinstance(sample.better, Move) and sample.better != sample.move


@samples("simulation")
def test_a_simulation_has_its_figures(sample):
    assert sample.ruleset == RULESET and sum(sample.scores.values()) == sample.games == 4
    assert sample.mean == pytest.approx(sum(part.mean for part in (sample.areas | sample.extras).values()))


@samples("comparison")
def test_a_comparison_has_its_figures(sample):
    assert sample.statement
    assert sample.total.difference.mean == pytest.approx(sample.variant.mean - sample.base.mean)


@pytest.mark.parametrize("name", ["simulation", "comparison", "sweep"])
def test_a_study_gives_its_summary_data_and_report(name):
    """Release 1.0 did not measure the length of games, which all three need."""
    study = pickle.loads((SAMPLES / "pickles-1.1" / f"{name}.pickle").read_bytes())
    assert "ladder" in str(study)
    assert json.dumps(study.to_dict())
    assert "<html" in study.to_html()


@samples("env")
def test_an_environment_plays_on_and_starts_again(sample):
    is_over = False
    while not is_over:
        observation, _, is_over, _, _ = sample.step(int(sample.action_masks().argmax()))
        assert observation in sample.observation_space
    assert sample.reset()[0] in sample.observation_space


@samples("env-aec")
def test_a_turn_based_environment_plays_on_and_starts_again(sample):
    for agent in sample.agent_iter():
        observation, _, is_over, _, _ = sample.last()
        assert observation in sample.observation_space(agent)
        sample.step(None if is_over else int(sample.action_masks().argmax()))
    sample.reset()
    assert sample.action_masks().any()


@samples("env-vector")
def test_a_vector_environment_plays_on_into_new_games(sample):
    ended = 0
    for _ in range(20):
        observations, _, are_over, _, _ = sample.step(sample.action_masks().argmax(axis=1))
        assert observations in sample.observation_space
        ended += are_over.sum()
    assert ended > sample.num_envs


@samples("pad")
def test_a_pad_takes_a_further_entry(sample):
    assert isinstance(sample, table.Pad) and len(sample.history) == 2
    assert len(advanced(sample, 1).history) == 3


@samples("choice*")
def test_a_choice_narrows_to_a_legal_move(sample):
    while sample.move is None:
        assert sample.question and sample.cells
        sample = sample.narrow(**{sample.part: sample.options()[0].value})
    assert sample.move in new_game().legal_moves()


@samples("option")
def test_an_option_has_its_label_and_moves(sample):
    assert sample.value in str(sample.label)
    assert set(sample.moves) <= set(new_game().legal_moves())


@samples("keeper")
def test_a_keeper_saves_its_game(sample, tmp_path):
    sample.save_as(tmp_path / "game.json")
    advanced(sample.game, 1)
    assert table.Keeper.open(sample.save()).game.history == new_game(4).history


@samples("narrator")
def test_a_narrator_speaks_like_a_new_one(sample):
    game, fresh = new_game(), table.Narrator(RULESET, NAMES)
    move = game.legal_moves()[0]
    assert sample.move(move, game.view()) == fresh.move(move, game.view())
    for event in game.play(move):
        assert sample.event(event) == fresh.event(event)


@samples("story")
def test_a_story_follows_its_game_to_the_end(sample):
    game = advanced(new_game())
    sample.follow(game)
    assert [told.step for told in sample.told] == list(game.history)
    assert sample.told[-1] == table.Story(game, NAMES).told[-1]


@pytest.mark.parametrize("name", ["preview", "told", "sentence", "word", "option"])
def test_what_an_app_shows_becomes_data(name):
    shown = pickle.loads((SAMPLES / "pickles-1.1" / f"{name}.pickle").read_bytes())
    assert json.dumps(table.as_data(shown))
