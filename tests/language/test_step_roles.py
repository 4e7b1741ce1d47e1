"""A step's role follows from the actions that can be used in it, never from its name."""

import json
import random

import pytest

from clever_rules import Game, IllegalMove, SetupError, load_ruleset
from clever_rules.language.ruleset import definition_of, text_of
from clever_rules.language.steps import long_form
from clever_rules.table import Choice
from clever_rules.table.questions import declining

FLIP = {"does": "turn", "per_turn": 1, "from": "all"}
EXTRA_DIE = {"does": "extra_die", "per_turn": 1}
RETURN_DIE = {"does": "return_die", "per_turn": 1}
EXTRA_ROLL = {"does": "extra_roll", "per_turn": 1}


def with_action_step(name, **actions):
    """A game in which a step for some actions follows each of two picks."""
    pick = {"ask": "active", "enter": "pool", "to": "field", "to_platter": "other.face < die.face"}
    repeated = {"roll": {"roll": "pool"}, "pick": pick, name: {"ask": "active"}}
    return load_ruleset(
        {
            "name": "roles",
            "dice": {die: {"color": "#ffffff", "enters": "any"} for die in "abcd"},
            "rounds": {"count": 2},
            "turn": {"steps": {"rolls": {"repeat": 2, "steps": repeated}}},
            "actions": {key: action | {"when": name} for key, action in actions.items()},
            "areas": {"row": {"color": "#ff0000", "columns": 8, "score": {"crosses": {"points": "marks"}}}},
        }
    )


def after_first_pick(ruleset):
    game = Game(ruleset, manual_dice=True)
    game.roll({"a": 1, "b": 2, "c": 3, "d": 4})
    game.play("b in row c1")
    return game


@pytest.mark.parametrize("name", ["extra", "return", "passive", "pause"])
@pytest.mark.parametrize(
    ("actions", "task", "question", "passing"),
    [
        ({"more": EXTRA_DIE}, "extra_die", "Spend an action on an extra die?", "take no extra die"),
        ({"back": RETURN_DIE}, "return_die", "Return a die before the next roll?", "return no die"),
        (
            {"back": RETURN_DIE, "again": EXTRA_ROLL},
            "return_die",
            "Return a die before the next roll?",
            "use no action",
        ),
        ({"flip": FLIP}, "action", "Use an action: flip?", "use no action"),
        ({"more": EXTRA_DIE, "flip": FLIP}, "action", "Use an action: more or flip?", "use no action"),
    ],
)
def test_the_actions_of_a_step_decide_its_task_and_question(name, actions, task, question, passing):
    game = after_first_pick(with_action_step(name, **actions))
    view = game.view()
    assert (view["sheets"][0]["task"], view["sheets"][0]["decision"]) == (task, task)
    assert (Choice(game).question, declining(game.ruleset, view, 0)) == (question, passing)


def test_an_extra_roll_is_not_asked_for_as_a_returned_die():
    game = after_first_pick(with_action_step("return", again=EXTRA_ROLL))
    game.roll({"c": 3, "d": 4})
    game.play("c in row c2")
    assert Choice(game).question == "Spend an action on an extra roll?"
    assert declining(game.ruleset, game.view(), 0) == "take no extra roll"


@pytest.mark.parametrize(
    ("held", "question"),
    [
        ({"flip": 1}, "Use an action: flip?"),
        ({"extra_die": 1}, "Spend an action on an extra die?"),
        ({"flip": 1, "extra_die": 1}, "Use an action: extra die or flip?"),
    ],
)
def test_the_question_is_about_the_actions_that_the_player_holds(held, question):
    flip = {"does": "turn", "spaces": 2, "from": "all", "when": "extra"}
    ruleset = load_ruleset({"extends": "pretty-clever", "actions": {"flip": flip}})
    dice = {die: {"face": 2, "place": "platter"} for die in definition_of(ruleset).rules.dice}
    game = Game.from_position(ruleset, {"phase": "extra", "dice": dice, "sheets": [{"actions": held}]})
    assert Choice(game).question == question


@pytest.mark.parametrize(("name", "old_task"), [("extra", "extra_die"), ("return", "return_die"), ("pause", "action")])
@pytest.mark.parametrize("action", [FLIP, RETURN_DIE])
def test_a_position_with_the_task_name_of_release_1_1_opens(name, old_task, action):
    game = after_first_pick(with_action_step(name, own=action))
    position = game.view()
    position["sheets"][0] |= {"task": old_task, "decision": old_task}
    assert Game.from_position(game.ruleset, position).view() == game.view()


def test_a_position_with_a_task_that_the_step_never_had_is_refused():
    game = after_first_pick(with_action_step("pause", flip=FLIP))
    position = game.view()
    position["sheets"][0]["task"] = "extra_die"
    with pytest.raises(SetupError, match="cannot have the task"):
        Game.from_position(game.ruleset, position)


def written_out(game, new_names):
    """A bundled game with its short turn written out, every `when` spelled out, and some steps renamed."""
    ruleset = load_ruleset(game)
    data = json.loads(text_of(ruleset))

    def renamed(steps):
        return {new_names.get(name, name): step for name, step in steps.items()}

    steps = long_form(data["turn"])
    steps["rolls"]["steps"] = renamed(steps["rolls"]["steps"])
    data["turn"] = {"steps": renamed(steps)}
    for name, action in data["actions"].items():
        action["when"] = [new_names.get(step, step) for step in definition_of(ruleset).usage(name).when]
    return load_ruleset({key: value for key, value in data.items() if key not in ("examples", "rulings")})


def refusal_code(game, move, player):
    try:
        game.copy().play(move, player)
    except IllegalMove as error:
        return error.code
    return None


@pytest.mark.parametrize("bundled", ["pretty-clever", "twice-as-clever"])
@pytest.mark.parametrize(
    "new_names",
    [
        {"active": "first", "return": "second", "extra": "third", "passive": "fourth"},
        {"active": "passive", "return": "extra", "extra": "return", "passive": "active"},
    ],
)
def test_renaming_steps_changes_only_the_name_of_the_phase(bundled, new_names):
    games = [Game(rules, 2, seed=3) for rules in (load_ruleset(bundled), written_out(bundled, new_names))]
    original, renamed = games
    probes = ["white in yellow r1c1", "white in yellow r1c1 using extra_die", "reroll", "return_die white"]
    rng = random.Random(0)
    while not original.is_over:
        view = original.view()
        player = view["waiting_for"][0]
        phase = new_names.get(view["phase"], view["phase"])
        assert renamed.view() == view | {"phase": phase, "ruleset": renamed.view()["ruleset"]}
        assert Choice(renamed, player).question == Choice(original, player).question
        assert declining(renamed.ruleset, renamed.view(), player) == declining(original.ruleset, view, player)
        for probe in probes:
            assert refusal_code(renamed, probe, player) == refusal_code(original, probe, player)
        move = rng.choice(original.legal_moves(player))
        for game in games:
            game.play(move, player)


@pytest.mark.parametrize("turn", [{}, {"turn": {"steps": {"passive": {"in_order": True}}}}])
def test_the_short_turn_keeps_its_roles_without_actions_and_in_a_save(turn):
    ruleset = load_ruleset({"extends": "pretty-clever", "actions": {"extra_die": None}} | turn)
    saved = load_ruleset(json.loads(text_of(ruleset)))
    for definition in map(definition_of, (ruleset, saved)):
        roles = {placed.name: definition.role(placed) for placed in definition.steps}
        assert (roles["active"], roles["return"], roles["extra"]) == (None, "return_die", "extra_die")
