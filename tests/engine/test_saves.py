"""Saved games."""

import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, SAMPLES, Scenes, damaged, played, snapshot

from clever_rules import Game, RulesetError, SaveError, load_ruleset
from clever_rules.engine.compiler import compile as program
from clever_rules.engine.storage import json_text
from clever_rules.table import Pad


@pytest.fixture(scope="module")
def game():
    return played(Game("twice-as-clever", 2, seed=2**70 + 1), 30)


@pytest.fixture
def data(game):
    return json.loads(game.to_json())


def same(one, other):
    """Whether two games have the same rules, past, present and future."""
    is_alike = (one.ruleset, one.history, snapshot(one)) == (other.ruleset, other.history, snapshot(other))
    return is_alike and played(one.copy(), 10).history == played(other.copy(), 10).history


def why_not(save):
    with pytest.raises(SaveError) as caught:
        Game.from_json(save if isinstance(save, str | bytes) else json.dumps(save))
    return str(caught.value)


@pytest.mark.parametrize("kind", ["seeded", "manual", "position"])
def test_a_frozen_save_still_opens_and_plays_on(kind):
    expected = json.loads((SAMPLES / "save-1-outcomes.json").read_text(encoding="utf-8"))[kind]
    game = Game.from_json((SAMPLES / f"save-1-{kind}.json").read_bytes())
    assert [game.score(player).total for player in range(game.players)] == expected["totals"]
    assert sorted(map(str, game.legal_moves())) == expected["legal_moves"]
    assert list(game.dice_to_roll) == expected["dice_to_roll"]
    assert same(Game.from_json(game.to_json()), game)
    assert played(game).winners


def test_saving_twice_or_after_opening_gives_the_same_text(game):
    assert game.to_json() == game.to_json() == Game.from_json(game.to_json()).to_json()


def test_a_save_without_its_seed_keeps_the_past_and_rolls_anew(game):
    text = game.to_json(include_seed=False)
    first, second = Game.from_json(text), Game.from_json(text)
    assert (first.history, snapshot(first)) == (game.history, snapshot(game))
    assert played(first).history != played(second).history


def test_a_game_that_chose_its_own_seed_saves_it():
    game = Game("clever-cubed")
    assert same(Game.from_json(game.to_json()), game)


def test_the_seed_serves_only_future_dice(game, data):
    assert same(Game.from_json(json.dumps(data | {"seed": "5"})), game.copy(seed=5))


def test_a_game_from_a_position_is_saved_with_it():
    game = Scenes("clever-cubed").passive(pink=[1, 1])
    game.play("pink in pink c3 for bonus")
    opened = Game.from_json(game.to_json())
    assert same(opened, game)
    opened.undo()
    game.undo()
    assert same(opened, game)


def with_numbers_as_floats(text):
    return json.dumps(json.loads(text, parse_int=float))


@pytest.mark.parametrize(
    "rewritten",
    [
        lambda text: json.dumps(json.loads(text), sort_keys=True),
        lambda text: json.dumps(json.loads(text, parse_int=str)),
        lambda text: json.dumps(json.loads(text, object_pairs_hook=lambda pairs: dict(pairs[::-1])), indent="\t"),
        with_numbers_as_floats,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        *(
            lambda text, name=name: text.encode(name)
            for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")
        ),
    ],
)
@pytest.mark.parametrize("from_position", [False, True])
def test_tools_that_reorder_or_reencode_a_save_do_it_no_harm(game, rewritten, from_position):
    if from_position:
        game = played(Game.from_position(game.ruleset, game.view(), seed=1), 5)
    assert same(Game.from_json(rewritten(game.to_json())), game)


def test_a_save_opens_unchanged_after_its_ruleset_file_is_edited_or_removed(tmp_path):
    parent, variant = tmp_path / "parent.yaml", tmp_path / "variant.yaml"
    text = (ROOT / "rulesets" / "clever-cubed.yaml").read_text(encoding="utf-8")
    parent.write_text(text, encoding="utf-8")
    variant.write_text("name: mine\ntitle: Schön 三\nextends: parent.yaml\nturn: {rolls: 2}\n", encoding="utf-8")
    game = played(Game(variant, seed=1), 25)
    save = game.to_json()
    assert tmp_path.name not in save
    parent.write_text(text.replace("scores: min(areas)", "scores: max(areas)"), encoding="utf-8")
    assert load_ruleset(variant) != game.ruleset
    assert same(Game.from_json(save), game)
    parent.unlink()
    variant.unlink()
    assert same(Game.from_json(save), game)
    assert Game.from_json(save).ruleset.title == "Schön 三"


def test_opening_many_saves_of_one_ruleset_lowers_it_once(monkeypatch):
    ruleset = load_ruleset({"name": "lowered-once", "extends": "clever-cubed"})
    saves = [played(Game(ruleset, seed=seed), 5).to_json() for seed in range(10)]
    lowerings, lower = [], program.compile_rules
    monkeypatch.setattr(program, "compile_rules", lambda rules: lowerings.append(rules) or lower(rules))
    assert len({Game.from_json(save).history for save in saves}) == 10
    assert len(lowerings) <= 1


def test_a_save_that_is_cut_off_anywhere_says_so(game):
    text = game.to_json().rstrip()
    for length in [*range(1, 150), *range(150, len(text), 97), *range(len(text) - 80, len(text))]:
        assert "cut off" in why_not(text[:length])


def test_a_newer_format_asks_for_an_upgrade(data):
    assert "upgrade" in why_not(data | {"format": 2, "something_new": 1})


@pytest.mark.parametrize(
    "edit",
    [
        lambda data: data["steps"].pop(),
        lambda data: data["steps"][0]["roll"].reverse(),
        lambda data: data.update(ruleset=data["ruleset"].replace("min(areas)", "max(areas)")),
    ],
)
def test_an_edit_that_still_makes_a_game_is_refused_until_the_checksum_is_removed(data, edit):
    edit(data)
    assert "edited" in why_not(data)
    del data["checksum"]
    assert Game.from_json(json.dumps(data)).players == 2


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ({"player": 0, "move": "pink in pink c9"}, "pink c9"),
        ({"player": 1, "move": "pass"}, "owes no decision"),
        ({"player": 2, "move": "pass"}, "player must be"),
        ({"player": 0, "move": 3}, "notation"),
        ({"roll": [["white", 1]]}, "no roll is due"),
        ({"move": "pass"}, "a player and a move"),
    ],
)
def test_each_step_is_checked_and_a_wrong_one_is_named(data, step, words):
    del data["checksum"]
    data["steps"][1] = step
    assert "step 2" in why_not(data) and words in why_not(data)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("name: clever-cubed", "not JSON"),
        ("[1, 2]", "not a saved game"),
        ('{"format": 1}', "no 'players'"),
        ('{"format": 1, "format": 1}', "given twice"),
        ("{“format”: 1}", "curly quotes"),
        ('{"title": "schön"}'.encode("cp1252"), "UTF-8"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param('{"format": ' + "9" * 5000 + "}", "too long", id="long"),
        pytest.param(" " * 9_000_000, "larger than", id="large"),
    ],
)
def test_what_is_no_save_is_refused_with_its_cause(text, words):
    assert words in why_not(text)


def test_a_save_is_text(data):
    with pytest.raises(SaveError, match="not dict"):
        Game.from_json(data)


@pytest.mark.parametrize("ruleset", ["", "{", "[]", "null", "clever-cubed", '{"format": 2}', '{"name": "x"}'])
def test_a_save_with_a_broken_ruleset_is_refused(data, ruleset):
    assert "cannot be opened" in why_not(data | {"ruleset": ruleset})


def test_a_save_never_makes_the_loader_read_a_file(data, tmp_path):
    path = tmp_path / "rules.yaml"
    path.write_text("name: mine\nextends: twice-as-clever\n", encoding="utf-8")
    del data["checksum"]
    assert why_not(data | {"ruleset": json.dumps({"format": 1, "name": "x", "extends": str(path)})})


@settings(max_examples=100)
@given(st.sampled_from(["seeded", "manual", "position"]), st.booleans(), st.data())
def test_a_damaged_save_is_refused_or_gives_a_game_that_works(kind, in_its_ruleset, data):
    save = json.loads((SAMPLES / f"save-1-{kind}.json").read_bytes())
    del save["checksum"], save["steps"][6:]
    if in_its_ruleset and kind == "manual":
        save["ruleset"] = json.dumps(data.draw(damaged(json.loads(save["ruleset"]))))
    else:
        save = data.draw(damaged(save))
    try:
        game = Game.from_json(json.dumps(save))
        played(game.copy(), 10)
    except (SaveError, RulesetError):  # a damaged rule may load, and show its fault only in play
        return
    assert same(Game.from_json(game.to_json()), game)


def test_a_game_with_more_steps_than_a_save_holds_is_not_written(game, monkeypatch):
    monkeypatch.setattr(json_text, "MOST_STEPS", len(game.history))
    game.to_json()
    monkeypatch.setattr(json_text, "MOST_STEPS", len(game.history) - 1)
    for save in (Game.to_json, pickle.dumps):
        with pytest.raises(SaveError, match=f"too long to be saved: it has {len(game.history)} moves and rolls"):
            save(game)
    without_past = Game.from_position(game.ruleset, game.view())
    assert Game.from_json(without_past.to_json()).view() == game.view()


@pytest.mark.parametrize("kind", [Game, Pad])
def test_a_file_is_written_only_if_it_is_small_enough_to_be_opened(kind, monkeypatch):
    game = kind("qwixx")
    size = len(game.to_json())
    monkeypatch.setattr(json_text, "LARGEST", size)
    assert kind.from_json(game.to_json()).view() == game.view()
    monkeypatch.setattr(json_text, "LARGEST", size - 1)
    with pytest.raises(SaveError, match=f"it would take {size:,} characters"):
        game.to_json()
