"""Random rulesets made of every part of the language keep the shared invariants, and survive damage.

`GENERATED_RULESETS=1000 pytest tests/engine/test_generated_rulesets.py` tries more, and `=1000..2000` others.
"""

import json
import os
import re

import pytest
from generated_rulesets import generated
from hypothesis import given, settings
from hypothesis import strategies as st
from invariants import play_under_invariants
from support import damaged, played, snapshot

from clever_rules import Game, RulesetError, SaveError, SetupError, load_ruleset
from clever_rules.language import model, vocabulary
from clever_rules.render import sheet_svg, write_rulebooks

SEEDS = range(*map(int, os.environ.get("GENERATED_RULESETS", "12").split("..")))
seeds = st.integers(SEEDS.start, SEEDS.stop - 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_generated_ruleset_keeps_the_invariants(seed):
    rules = generated(seed)
    assert "over" in play_under_invariants(load_ruleset(rules), 1 + seed % rules["players"], seed % 3 == 0, seed, 8)


def test_the_generator_uses_every_word_and_every_field_of_steps_and_pieces():
    used = set(re.findall(r"[\w.]+", json.dumps([generated(seed) for seed in range(400)])))
    parts = (model.TurnStep, model.Deal, model.Rounds, model.End, model.Die, model.Sum, model.Action, model.Counter)
    parts += (model.Bonus, model.NamedFace, model.Way)
    fields = {field.alias or name for part in parts for name, field in part.model_fields.items()}
    assert {*fields, *vocabulary.WORDS, *vocabulary.FUNCTIONS} - used == {"before", "partner.face"}


def game_of(seed, steps):
    return played(Game(generated(seed), 2, manual_dice=True), steps, seed)


@settings(max_examples=2 * len(SEEDS))
@given(seeds, st.integers(0, 40), st.data())
def test_a_damaged_position_is_refused_or_gives_a_game_that_works(seed, steps, data):
    sound = game_of(seed, steps)
    try:
        game = Game.from_position(sound.ruleset, data.draw(damaged(sound.view())), manual_dice=True)
    except SetupError as error:
        assert str(error).isprintable()
        return
    assert snapshot(Game.from_position(game.ruleset, game.view(), manual_dice=True)) == snapshot(game)
    assert snapshot(Game.from_json(played(game).to_json())) == snapshot(game)


@settings(max_examples=2 * len(SEEDS))
@given(seeds, st.booleans(), st.data())
def test_a_damaged_save_or_ruleset_is_refused_or_gives_a_game_that_works(seed, in_its_ruleset, data):
    save = json.loads(game_of(seed, 0 if in_its_ruleset else 12).to_json())
    del save["checksum"]
    if in_its_ruleset:
        save["ruleset"] = json.dumps(data.draw(damaged(json.loads(save["ruleset"]))))
    else:
        save["steps"] = data.draw(damaged(save["steps"]))
    try:
        game = played(Game.from_json(json.dumps(save)), 60)
    except (SaveError, RulesetError) as error:  # a damaged rule may load, and show its fault only in play
        assert "cannot take" not in str(error)
        return
    assert snapshot(Game.from_json(game.to_json())) == snapshot(game)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_a_generated_ruleset_gets_a_sheet_and_a_rulebook(seed, tmp_path):
    game = game_of(seed, 20)
    sheet = sheet_svg(game)
    assert all(f'data-area="{area}"' in sheet for area in game.view()["sheets"][0]["areas"])
    write_rulebooks([game.ruleset], tmp_path)
    assert any("area0" in page.read_text(encoding="utf-8") for page in tmp_path.rglob("*.md"))
