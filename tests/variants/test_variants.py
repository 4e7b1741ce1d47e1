"""What a designer tries in the first hour. Each variant is YAML alone, and each test plays the rule that it changes."""

from textwrap import dedent

import pytest
from support import ROOT, Scenes, cells, dice_in, lost, marks, moves, pass_until, played, refusal, roll, sheet, won

from clever_rules import Game, IllegalMove, RulesetError, SetupError


@pytest.fixture
def variant(tmp_path):
    """Scenes of a variant of Clever Cubed, once a whole game of it has been played."""

    def load(text):
        path = tmp_path / "variant.yaml"
        path.write_text(f"name: variant\nextends: clever-cubed\n{dedent(text)}", encoding="utf-8")
        scenes = Scenes(path)
        assert played(Game(scenes.ruleset, 2, seed=1)).winners
        return scenes

    return load


def example(name):
    return Scenes(ROOT / "examples" / "variants" / f"{name}.yaml")


ONE_MARK_EACH = {"yellow": "r1c1", "turquoise": "r1c1", "blue": {"c8": 8}, "brown": "c1", "pink": [3]}  # 2, 1, 3, 2, 3

# Figures


def test_a_bonus_can_move(variant):
    moved = variant("areas: {brown: {rewards: {c1 c2: null, c3 c4: any_number}}}")
    assert won(moved.active("brown 5", brown="c1").play("brown in brown c2")) == []
    assert won(moved.active("brown 4", brown="c3").play("brown in brown c4")) == ["any_number"]


def test_two_bonuses_can_swap_whatever_the_order_of_their_cells(variant):
    swapped = variant("areas: {yellow: {rewards: {r2c1 r1c1: fox, r1c6 r2c6: reroll}}}")
    assert won(swapped.active("yellow 1", yellow="r2c1").play("yellow in yellow r1c1")) == ["fox"]
    assert won(swapped.active("yellow 6", yellow="r2c6").play("yellow in yellow r1c6")) == ["reroll"]


def test_a_score_table_can_change(variant):
    steep = variant("areas: {yellow: {score: {rows: {by_count: [0, 1, 4, 9, 16, 25, 36]}}}}")
    game = steep.active("yellow 3", yellow="r1c1 r1c2 r3c1")
    game.play("yellow in yellow r1c3")
    assert game.score(0).areas["yellow"] == 9 + 1


def test_a_multiplier_can_change(variant):
    game = variant("areas: {pink: {multiplier: [null, 5, 2, 2, 1, 2, 2, 1, 3, 2, 2, 3]}}").active("pink 4", pink=[1])
    game.play("pink in pink c2 for points")
    assert marks(game, "pink")["c2"] == 20


def test_the_round_bonuses_can_change(variant):
    game = Game(variant("rounds: {bonuses: [[fox, any_number], null, reroll]}").ruleset, manual_dice=True)
    assert sheet(game)["bonuses"] == {"fox": 1}
    assert [row["won"] for row in sheet(game)["actions"].values()] == [0, 1, 0]
    assert won(pass_until(game, lambda game: game.view()["round"] == 2)) == []
    assert won(pass_until(game, lambda game: game.is_over)) == ["reroll"]


def test_the_number_of_rounds_can_change(variant):
    game = Game(variant("rounds: {by_players: [8, 6, 5, 4]}").ruleset, manual_dice=True)
    events = pass_until(game, lambda game: game.is_over)
    assert [event.number for event in events if event.kind == "round"] == [2, 3, 4, 5, 6, 7, 8]


def test_more_players_can_play(variant):
    ruleset = variant("rounds: {by_players: [6, 6, 5, 4, 4, 3]}").ruleset
    events = pass_until(Game(ruleset, 6, manual_dice=True), lambda game: game.is_over)
    assert [0] + [event.player for event in events if event.kind == "turn"] == [0, 1, 2, 3, 4, 5] * 3
    with pytest.raises(SetupError, match="1 to 6 players"):
        Game(ruleset, 7)


# The turn


def test_four_rolls_fill_four_yellow_rows():
    game = example("four-rolls").active(rest=2)
    for row, (die, move) in enumerate([("pink", "pink c1"), ("turquoise", "turquoise r1c2"), ("blue", "blue c8")], 1):
        assert cells(game, "yellow in") == {f"r{row}c{game.view()['dice']['yellow']['face']}"}
        game.play(f"{die} in {move}")
        if "skip turquoise_match" in moves(game):
            game.play("skip turquoise_match")
        roll(game, rest=4 if die != "pink" else 2)
    game.play("yellow in yellow r4c4")
    assert game.view()["dice"]["yellow"]["field"] == 4
    assert game.view()["phase"] == "passive"


def test_two_passive_picks_take_two_different_dice(variant):
    game = variant("turn: {passive: {picks: 2}}").passive("white 5, pink 4")
    game.play("white in brown c2")
    assert refusal(game, "white in pink c1") == "die_unavailable"
    game.play("pink in pink c1")
    assert (marks(game, "brown", 1), marks(game, "pink", 1)) == ({"c2": "cross"}, {"c1": 2})
    assert game.view()["active"] == 1


def test_higher_dice_can_go_to_the_platter(variant):
    game = variant("turn: {to_platter: other.face > die.face}").active("pink 3, white 3, yellow 4, brown 6", rest=2)
    game.play("pink in pink c1")
    assert dice_in(game, "platter") == {"yellow", "brown"}


# The dice


def test_dice_can_have_eight_faces(variant):
    eight = variant("""
        faces: 8
        areas:
          brown: {printed: [1, 5, 3, 7, 2, 6, 4, 8, 2, 1, 6, 3]}
    """)
    game = Game(eight.ruleset, manual_dice=True)
    roll(game, rest=8)
    assert cells(game, "brown in") == {"c8"}
    assert moves(game, "yellow in") == set()
    assert len(moves(eight.pending("pink_bonus"))) == 8
    rolls = [step.roll for step in played(Game(eight.ruleset, seed=0)).history if step.roll]
    assert {face for faces in rolls for _, face in faces} == set(range(1, 9))


SECOND_WILD_DIE = """
    dice:
      black: {color: "#222222", enters: any}
    areas:
      blue: {partners: {black: blue}}
"""


def test_a_second_wild_die_enters_every_area(variant):
    game = variant(SECOND_WILD_DIE).active("black 5, blue 3")
    areas = {move.area for move in game.legal_moves() if move.source == "black"}
    assert areas == {"yellow", "turquoise", "blue", "brown", "pink"}


def test_each_die_adds_its_own_partner(variant):
    game = variant(SECOND_WILD_DIE).active("black 5, blue 3, white 3")
    assert cells(game, "blue in blue") == cells(game, "white in blue") == {"c6"}
    game.play("black in blue c8")
    assert marks(game, "blue")["c8"] == 8


def test_an_area_that_adds_two_dice_must_name_a_partner_for_each(variant):
    with pytest.raises(RulesetError, match=r"black.*partner|partner.*black"):
        variant('dice: {black: {color: "#222222", enters: any}}')


def test_a_seventh_die_fills_a_sixth_area_which_counts_for_foxes():
    game = example("orchard").active("green 2", fox=1, **ONE_MARK_EACH)
    assert cells(game, "green in") == {"r2c4"}
    assert game.score(0).extras["fox"] == 0
    game.play("green in orchard r2c4")
    assert (game.score(0).areas["orchard"], game.score(0).extras["fox"]) == (3, 1)


def test_solo_dice_beyond_the_die_fields_lie_beside_the_last_one():
    game = Game(example("orchard").ruleset, manual_dice=True)
    pass_until(game, lambda game: game.view()["phase"] == "passive")
    game.roll({"green": 1, "white": 2, "yellow": 3, "turquoise": 4, "blue": 5, "brown": 6, "pink": 6})
    fields = {name: die["field"] for name, die in game.view()["dice"].items() if die["place"] == "field"}
    assert fields == {"turquoise": 1, "blue": 2, "brown": 3, "pink": 3}


# Areas


def test_a_borrowed_area_keeps_its_rules_and_takes_new_bonuses():
    game = example("borrowed-purple").active("purple 3", purple=[2, 5, 6])
    assert won(game.play("purple in purple c4")) == ["blue_bonus"]
    assert game.score(0).areas["purple"] == 16
    assert refusal(example("borrowed-purple").active("purple 5", purple=[2, 5]), "purple in purple c3") == "rising"


@pytest.mark.parametrize(("written", "fitting"), [([], {1, 2, 3, 4, 5, 6}), ([5], {2, 4, 6}), ([5, 6], {1, 3, 5})])
def test_a_track_can_alternate_odd_and_even(written, fitting):
    scenes = example("odd-and-even")
    assert {face for face in range(1, 7) if moves(scenes.active(f"purple {face}", purple=written), "purple")} == fitting


def test_a_grid_can_grow_from_crossed_neighbors():
    game = example("orchard").pending("orchard_bonus", "orchard_bonus")
    assert cells(game, "orchard_bonus") == {"r1c3", "r2c2", "r2c4", "r3c3"}
    game.play("orchard_bonus in orchard r2c2")
    assert cells(game, "orchard_bonus") == {"r1c2", "r1c3", "r2c1", "r2c4", "r3c2", "r3c3"}


def test_a_bonus_is_told_what_stops_the_number_that_would_match():
    game = example("orchard").pending("orchard_bonus")
    with pytest.raises(IllegalMove, match="edge") as refused:
        game.play("orchard_bonus in orchard r1c5")
    assert refused.value.rule == "match"  # which stops the 6


def test_a_crossed_cell_can_subtract():
    game = example("orchard").active("green 6")
    game.play("green in orchard r3c3")
    assert game.score(0).areas["orchard"] == -2


def test_a_written_number_can_subtract(variant):
    game = variant("areas: {pink: {multiplier: [null, -1, 2, 2, 1, 2, 2, 1, 3, 2, 2, 3]}}").active("pink 4", pink=[3])
    game.play("pink in pink c2 for points")
    assert game.score(0).areas["pink"] == 3 - 4


def test_cells_can_be_filled_from_the_start(variant):
    ahead = variant("""
        areas:
          yellow: {start: {r2c1: cross}}
          pink: {start: {c1: 3}}
    """)
    game = ahead.active("yellow 1, pink 4")
    assert (game.score(0).areas["yellow"], game.score(0).areas["pink"]) == (2, 3)
    assert cells(game, "pink in") == {"c2"}
    assert won(game.play("yellow in yellow r1c1")) == ["reroll"]


def test_pink_may_not_grow_longer_than_brown(variant):
    tied = variant("""
        areas:
          pink:
            require:
              behind_brown: filled < filled(brown)
    """)
    assert refusal(tied.active("pink 4", pink=[1], brown="c3"), "pink in pink c2 for points") == "behind_brown"
    assert cells(tied.active("pink 4", pink=[1], brown="c1 c3"), "pink in") == {"c2"}


# Scoring


def test_foxes_can_score_the_highest_area(variant):
    game = variant("bonuses: {fox: {scores: max(areas)}}").active("yellow 6", yellow="r1c1 r2c6", pink=[3])
    game.play("yellow in yellow r1c6")
    assert game.score(0).extras["fox"] == 6 + 2


def test_foxes_can_score_at_least_nothing():
    assert Scenes("twice-as-clever").score(green=[2, 12], fox=2).extras["fox"] == -20
    assert example("kind-scoring").score(green=[2, 12], fox=2).extras["fox"] == 0


def test_unspent_actions_can_score():
    game = example("kind-scoring").active(reroll=2, extra_die=1)
    assert game.score(0).extras["savings"] == 6
    game.play("reroll")
    assert game.score(0).total == 4


def test_ten_points_come_once_all_five_areas_have_a_mark(variant):
    rounded = variant("extras: {all_areas: {if: areas_started == 5, points: 10}}")
    game = rounded.active("blue 4, white 4", **ONE_MARK_EACH | {"blue": {}})
    assert game.score(0).extras["all_areas"] == 0  # the printed 7 is not the player's mark
    game.play("blue in blue c8")
    assert (game.score(0).extras["all_areas"], game.score(0).total) == (10, 21)


# Actions


def test_a_new_action_turns_a_die_to_its_opposite_face():
    game = example("flip").active("orange 2", flip=1)
    assert moves(game, "orange") == {"orange in orange c1", "orange as 5 in orange c1 using flip"}
    game.play("orange as 5 in orange c1 using flip")
    assert (marks(game, "orange"), sheet(game)["actions"]["flip"]) == ({"c1": 5}, {"won": 1, "spent": [1]})


def test_an_action_won_when_its_row_is_full_is_lost(variant):
    game = variant("actions: {reroll: {spaces: 2}}").active("brown 2", brown="c4", reroll=2)
    events = game.play("brown in brown c5")
    assert (won(events), lost(events)) == ([], [("reroll", "row_full")])
    assert sheet(game)["actions"]["reroll"]["won"] == 2
