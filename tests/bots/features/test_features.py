"""What a trained bot sees. Bot files name these inputs, so their meanings are fixed."""

import pytest
from support import BUNDLED, VARIANTS, Scenes, pass_until, played

from clever_rules import Game, load_ruleset
from clever_rules.bots.features.feature_reader import read_position
from clever_rules.bots.features.inputs import inputs_of
from clever_rules.engine.door import borrow_machine, state_of


def row_of(reader, game, player):
    read_position(reader, borrow_machine(state_of(game)), player)
    return list(reader.row)


def seen(game, player=0):
    """The inputs that are not zero, with scores in units of 10."""
    inputs = inputs_of(game.ruleset, 10)
    values = zip(inputs.names, inputs.scales, row_of(inputs.reader(), game, player), strict=False)
    return {name: round(scale * value, 3) for name, scale, value in values if value}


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


@pytest.mark.parametrize("name", ["clever-cubed", "twice-as-clever", "qwixx", "qwinto", "yahtzee", "noch-mal"])
def test_reading_only_what_changed_gives_the_row_of_a_fresh_reader(name):
    game = Game(name, 2, seed=1)
    inputs = inputs_of(game.ruleset, 10)
    reader = inputs.reader()
    for step in range(25):
        fresh = inputs.reader()
        assert row_of(reader, game, step % 2) == row_of(fresh, game, step % 2)
        assert reader.key == fresh.key
        played(game, steps=3, seed=step)


def position(name, *sheets):
    return Game.from_position(name, {"sheets": list(sheets)}, len(sheets), manual_dice=True)


def test_a_track_with_skipping_shows_how_far_it_has_come():
    inputs = seen(position("qwixx", {"areas": {"red": "c1 c3"}}))
    assert set(starting(inputs, "cross in red has reached ")) == {"1+", "2+", "3+"}


def test_other_sheets_show_where_they_can_close_a_row_or_end_the_game():
    inputs = seen(position("qwixx", {}, {"areas": {"red": "c1..c4"}, "bonuses": {"penalty": 3}}))
    assert starting(inputs, "others: most ") == {"marks in red": 4 / 8, "of penalty": 3 / 2}


@pytest.mark.parametrize("name", ["clever-cubed", "yahtzee"])
def test_other_sheets_do_not_show_where_no_rule_reads_them(name):
    assert not [each for each in inputs_of(load_ruleset(name)).names if each.startswith("others")]


def test_an_empty_cell_shows_the_numbers_that_bound_it():
    inputs = seen(position("qwinto", {"areas": {"rows": {"r1c3": 4, "r1c8": 12}}}))
    assert starting(inputs, "nearest number in rows from an empty r1c5 to ") == {"r1c3": 4 / 8, "r1c12": 12 / 8}


def test_a_number_that_a_rule_asks_for_shows():
    scored, struck = (position("yahtzee", {"areas": {"lower": {"yahtzee": number}}}) for number in (50, 0))
    assert "total of lower yahtzee" in seen(scored).keys() - seen(struck).keys()


def test_a_rising_line_shows_the_numbers_that_still_fit_and_the_room_in_each_cell():
    inputs = seen(position("qwinto", {"areas": {"rows": {"r1c3": 4, "r1c5": 7, "r1c7": 9, "r1c12": 11}}}))
    assert {name.split()[0] for name in inputs if name.endswith("fits rows r1c3 to r1c12")} == {"5", "6", "10"}
    assert set(starting(inputs, "room at r1c4 of rows r1c3 to r1c12 ")) == {"1+", "2+"}


def test_where_players_do_not_affect_each_other_every_seat_sees_the_solo_game():
    solo, table = (Game("yahtzee", players, manual_dice=True) for players in (1, 3))
    assert seen(table, 0) == seen(table, 2) == seen(solo)
