"""What a trained bot sees. Bot files name these inputs, so their meanings are fixed."""

import pytest
from support import BUNDLED, VARIANTS, Scenes, pass_until

from clever_rules import Game, load_ruleset
from clever_rules.bots.inputs import inputs_of
from clever_rules.bots.network import Reader
from clever_rules.engine.game import lowered


def seen(game, player=0):
    """The inputs that are not zero, with scores in units of 10."""
    inputs = inputs_of(game.ruleset)
    reader = Reader(inputs)
    values, _ = reader.values(reader.stack([inputs.row(lowered(game)[1], player)]), 10)
    return {name: round(value, 3) for name, value in zip(inputs.names, values[0].tolist(), strict=True) if value}


def starting(inputs, start):
    return {name.removeprefix(start): value for name, value in inputs.items() if name.startswith(start)}


@pytest.mark.parametrize("source", [*BUNDLED, *VARIANTS], ids=lambda source: getattr(source, "stem", source))
def test_each_input_has_a_name_of_its_own(source):
    names = inputs_of(load_ruleset(source)).names
    assert len(set(names)) == len(names)


def test_a_track_shows_its_cells_its_last_number_and_its_points():
    inputs = seen(Scenes("pretty-clever").active(purple=[6, 3]))
    assert set(starting(inputs, "area purple: ")) == {
        "1+ marked of c1",
        "1+ marked of c2",
        *(f"last number of write {number}+" for number in (1, 2, 3)),
    }
    assert inputs["points of purple"] == 0.9
    assert starting(inputs, "lead of ") == {"purple over the lowest area": 1}


def test_a_number_shows_only_while_it_waits_for_its_pair():
    inputs = seen(Scenes("twice-as-clever").active(green=[12, 2, 6]))
    assert starting(inputs, "area green: waiting number in ") == {"c3": 1}


def test_circles_and_crosses_are_told_apart():
    inputs = seen(Scenes("twice-as-clever").active(yellow={"r1c2": "circle", "r1c4": "cross"}))
    assert set(starting(inputs, "area yellow: ")) == {
        "1+ marked of r1c2",
        "1+ marked of r1c4",
        "1+ crossed of r1c4",
        "2+ marked of r1c2 r1c4",
    }


def test_actions_and_pending_bonuses_show():
    actions = {"any_number": {"won": 2, "spent": [1]}}
    inputs = seen(Scenes("clever-cubed").pending("pink_bonus", "pink_bonus", actions=actions))
    assert set(starting(inputs, "action any_number: ")) == {"won 1+", "won 2+", "holds 1+", "holds a 4"}
    assert starting(inputs, "pending ") == {"pink_bonus": 2}


def test_only_the_faces_of_dice_that_stay_show():
    inputs = seen(
        Scenes("pretty-clever").pending("blue_cross", dice="white 3 on 1, blue 2 on platter, green 5", roll=2)
    )
    assert starting(inputs, "die white ") == {"shows 3": 1}
    assert starting(inputs, "die blue ") == {"shows 2": 1, "on the platter": 1}
    assert starting(inputs, "die green ") == {"to roll": 1}


@pytest.mark.parametrize(
    ("players", "player", "own", "passive"), [(1, 0, 5, 6), (2, 0, 5, 6), (2, 1, 6, 6), (3, 2, 5, 10), (4, 0, 3, 12)]
)
def test_the_turns_left_follow_from_the_seat_and_the_number_of_players(players, player, own, passive):
    inputs = seen(Game("pretty-clever", players, manual_dice=True), player)
    assert (len(starting(inputs, "own turns left")), len(starting(inputs, "passive turns left"))) == (own, passive)


def test_no_turns_are_left_at_the_last_pick():
    game = Game("pretty-clever", manual_dice=True)
    pass_until(game, lambda now: (now.view()["round"], now.view()["phase"]) == (6, "passive"))
    assert not [name for name in seen(game) if "turns left" in name or "to come" in name]
