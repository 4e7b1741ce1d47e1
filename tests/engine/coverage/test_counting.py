"""Rule coverage counts what the rules did, and changes nothing in a game."""

import random
from collections import Counter

import pytest
from generated_rulesets import generated
from support import played, step

from clever_rules import Game, load_ruleset
from clever_rules.engine.coverage import Coverage, count_finished_game, named_rules
from clever_rules.engine.door import program_of, state_of

LADDER = {
    "name": "ladder",
    "dice": {"die": {"color": "#fff", "enters": "any"}},
    "rounds": {"count": 3},
    "turn": {
        "steps": {
            "throw": {"roll": "all"},
            "pick": {"ask": "active", "enter": "pool"},
            "late": {"if": "round == 3", "give": "star"},
        }
    },
    "actions": {"again": {"does": "reroll", "spaces": 2}},
    "bonuses": {"star": {"scores": 1}},
    "areas": {
        "rungs": {
            "color": "#fff",
            "columns": 4,
            "ways": {"climb": {"along": "c1..c4", "write": "number"}},
            "require": {"rising": "number > previous", "small": "number < 9"},
            "rewards": {"c1": "again", "c4": "star"},
            "effects": {"lucky": {"if": "number == 5", "give": "star"}},
            "score": {"length": {"by_count": [0, 1, 3, 6, 10]}},
        }
    },
    "extras": {"top": {"if": "is_full(rungs)", "points": 20}},
    "ends": {"summit": "is_full(rungs)"},
}
RULESET = load_ruleset(LADDER)


def acts_by_title(*games):
    program = program_of(games[0].ruleset)
    coverage = Coverage(program, games[0].players)
    for game in games:
        count_finished_game(coverage, state_of(game))
    return {(rule.kind, rule.title): coverage.acts[index] for index, rule in enumerate(named_rules(program))}, coverage


def climbed(*faces):
    game = Game(RULESET, manual_dice=True)
    for face in faces:
        game.roll({"die": face})
        entries = [move for move in game.legal_moves() if move.kind == "entry"]
        game.play(entries[0] if entries else "pass")
    return game


def test_each_kind_of_rule_is_counted_where_it_acts():
    acts, _ = acts_by_title(climbed(2, 1, 5))
    assert acts == {
        ("step", "the step 'throw'"): 3,
        ("step", "the step 'pick'"): 3,
        ("step", "the step 'late'"): 1,
        ("offer", "in the step 'pick', the action again"): 2,
        ("gift", "the action again"): 1,
        ("action", "the action again"): 0,
        ("gift", "the bonus star"): 2,
        ("way", "the way 'climb' of rungs"): 2,
        ("requirement", "the requirement 'rising' of rungs"): 1,
        ("requirement", "the requirement 'small' of rungs"): 0,
        ("reward", "the reward at rungs c1"): 1,
        ("reward", "the reward at rungs c4"): 0,
        ("effect", "the effect 'lucky' of rungs"): 1,
        ("term", "the score 'length' of rungs"): 1,
        ("row", "a count of 1 in the score 'length' of rungs"): 1,
        ("row", "a count of 2 in the score 'length' of rungs"): 1,
        ("row", "a count of 3 in the score 'length' of rungs"): 0,
        ("row", "a count of 4 in the score 'length' of rungs"): 0,
        ("extra", "the extra 'top'"): 0,
        ("end", "the end 'summit'"): 0,
    }


def test_a_game_counts_once_for_a_rule_however_often_that_acts():
    acts, coverage = acts_by_title(climbed(1, 2, 3), climbed(6, 6, 6))
    games = dict(zip(acts, coverage.games_with_act, strict=True))
    assert games["way", "the way 'climb' of rungs"] == 2
    assert games["row", "a count of 3 in the score 'length' of rungs"] == 1


@pytest.mark.parametrize("seed", range(10))
def test_the_counts_agree_with_the_events_of_a_game(seed):
    rules = generated(seed)
    game, chooser = Game(load_ruleset(rules), 1 + seed % rules["players"], seed=seed), random.Random(seed)
    spent = Counter()
    while not game.is_over:
        spent.update(event.name for event in step(game, chooser) if event.kind == "spent")
    acts, _ = acts_by_title(game)
    assert {name: acts["action", f"the action {name}"] for name in rules["actions"]} == {
        name: spent[name] for name in rules["actions"]
    }


@pytest.mark.parametrize("name", ["clever-cubed", "clever-4ever", "qwixx"])
def test_a_guard_that_is_worked_out_at_load_is_still_seen_to_refuse(name):
    acts, _ = acts_by_title(*(played(Game(name, seed=seed), seed=seed) for seed in range(3)))
    refusals = [count for (kind, _), count in acts.items() if kind == "requirement"]
    assert sum(map(bool, refusals)) > len(refusals) / 2
