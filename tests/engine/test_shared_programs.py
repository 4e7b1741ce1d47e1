"""One ruleset serves many games: on many threads, under any names, and through a fault."""

import json
import pickle
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import BUNDLED, Scenes, played, snapshot

from clever_rules import Game, RulesetError, load_ruleset
from clever_rules.language.ruleset import text_of


def outcome(ruleset, seed):
    game = played(Game(ruleset, 1 + seed % 4, seed=seed), seed=seed)
    return game.history, [game.score(player) for player in range(game.players)]


@pytest.mark.parametrize("name", ["clever-cubed", "qwixx", "yahtzee"])
def test_many_threads_play_the_same_games_as_one(name):
    ruleset, interval = load_ruleset({"name": "not-yet-compiled", "extends": name}), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as threads:
            together = list(threads.map(lambda seed: outcome(ruleset, seed), range(8)))
    finally:
        sys.setswitchinterval(interval)
    assert together == [outcome(name, seed) for seed in range(8)]


@pytest.mark.parametrize("name", BUNDLED)
def test_renaming_every_die_sum_area_action_and_bonus_gives_the_same_game(name):
    rules = json.loads(text_of(load_ruleset(name)))
    names = {key for part in ("dice", "sums", "areas", "actions", "bonuses") for key in rules.get(part, ())}
    old = sorted(names - {"hand", "rows", "pair"})  # these are words of the language too
    new = {word: f"thing_{len(old) - index:02}" for index, word in enumerate(old)}  # in the opposite order

    def rename(text):
        return re.sub(r"\w+", lambda found: new.get(found[0], found[0]), text)

    rules.pop("examples", None)
    renamed = json.loads(rename(json.dumps(rules)))
    for action, row in rules.get("actions", {}).items():
        if "does" in row:
            renamed["actions"][new[action]]["does"] = row["does"]
    renamed = load_ruleset(renamed)
    for seed in range(4):
        (history, scores), (other_history, other_scores) = outcome(name, seed), outcome(renamed, seed)
        assert [rename(str(step)) for step in history] == list(map(str, other_history))
        assert rename(str(scores)) == str(other_scores)


def test_a_ruleset_cannot_be_changed_and_survives_pickling():
    ruleset = load_ruleset("clever-cubed")
    with pytest.raises(AttributeError):
        ruleset.name = "other"
    assert outcome(pickle.loads(pickle.dumps(ruleset)), 1) == outcome(ruleset, 1)


@pytest.fixture
def faulty(tmp_path):
    """Pink divides by zero for a 2 as soon as brown has one cross."""
    path = tmp_path / "faulty.yaml"
    rule = "odd_rule: 6 // (number + filled(brown) * 10 - 12) < 99"
    path.write_text(f"name: faulty\nextends: clever-cubed\nareas:\n  pink:\n    require:\n      {rule}\n")
    return Scenes(path)


def test_a_fault_in_a_move_is_located_and_leaves_the_game_intact(faulty):
    game = faulty.extra("pink 2", extra_die=2)
    before = snapshot(game), game.history
    for _ in range(2):
        with pytest.raises(RulesetError) as caught:
            game.play("brown in brown c1 using extra_die")
        assert (snapshot(game), game.history) == before
    (problem,) = caught.value.problems
    assert (problem.file, problem.line) == (str(faulty.source), 6)
    game.play("pink in pink c1 using extra_die")
    assert game.score(0).total == 1


def test_a_fault_in_a_roll_leaves_the_roll_due(faulty):
    game = faulty.active()
    game.play("brown in brown c1")
    before = snapshot(game), game.history
    with pytest.raises(RulesetError):
        game.roll(dict.fromkeys(game.dice_to_roll, 2))
    assert (snapshot(game), game.history) == before
    game.roll(dict.fromkeys(game.dice_to_roll, 3))
    assert game.waiting_for == (0,)
