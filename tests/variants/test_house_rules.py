"""The house rules in examples/variants/ that need no trick. Each test plays the changed rule."""

import pytest
from support import ROOT, Scenes, after, cells, dice_in, faces, marks, moves, refusal, roll, scene, sheet, won

from clever_rules import Game, load_ruleset

ALONE_AND_AT_A_TABLE = pytest.mark.parametrize("players", [1, 3])
FIVE = "d1 {}, d2 {}, d3 {}, d4 {}, d5 {}"


def variant(name):
    return ROOT / "examples" / "variants" / f"{name}.yaml"


def held(game, action, player=0):
    row = sheet(game, player)["actions"][action]
    return row["won"] - len(row["spent"])


def whites(name, first, second, *sheets, players):
    others = "red 1, yellow 1, green 1, blue 1"
    return scene(variant(name), f"white1 {first}, white2 {second}, {others}", *sheets, players=players)


def active_seats(name, players, choose=lambda game: "pass"):
    """By round, who was active."""
    game, seats = Game(variant(name), players, seed=1), {}
    while not game.is_over:
        view = game.view()
        if view["phase"] == "active" and view["active"] not in seats.setdefault(view["round"], []):
            seats[view["round"]].append(view["active"])
        game.play(choose(game) if "pass" in moves(game) else game.legal_moves()[0])
    return seats


@ALONE_AND_AT_A_TABLE
def test_at_most_one_extra_die_a_turn(players):
    game = Scenes(variant("one-extra-die")).extra("orange 4, purple 3", extra_die=3, players=players)
    game.play("orange in orange c1 using extra_die")
    assert game.view()["phase"] == "passive"
    assert held(game, "extra_die") == 2


def test_the_solo_passive_turn_allows_another_extra_die():
    game = Scenes(variant("one-extra-die")).extra("orange 4", extra_die=3)
    game.play("orange in orange c1 using extra_die")
    roll(game, orange=5)
    game.play("pass")
    game.play("orange in orange c2 using extra_die")
    assert (game.view()["round"], held(game, "extra_die")) == (6, 1)


def test_a_passive_player_who_takes_no_die_wins_a_reroll():
    game = Scenes(variant("consolation")).passive("orange 4", players=3)
    game.play("orange in orange c1", 1)
    game.play("pass", 2)
    assert [held(game, "reroll", player) for player in range(3)] == [0, 0, 1]


@pytest.mark.parametrize(("move", "rerolls"), [("pass", 1), ("orange in orange c2", 0)])
def test_so_does_a_solo_player_whatever_they_entered_in_the_active_turn(move, rerolls):
    game = Scenes(variant("consolation")).active("orange 6")
    game.play("orange in orange c1")
    roll(game, rest=6, orange=1)
    game.play(move)
    assert held(game, "reroll") == rerolls


def test_a_solo_reroll_deals_the_six_dice_anew():
    game = Scenes(variant("solo-reroll")).extra(reroll=1, extra_die=1)
    game.play("pass")
    roll(game, rest=6, white=1, yellow=1, blue=1)
    game.play("second_try")
    assert len(game.dice_to_roll) == 6
    roll(game, rest=1, white=6, yellow=6, blue=6)
    assert dice_in(game, "platter") == {"green", "orange", "purple"}
    assert (held(game, "reroll"), refusal(game, "second_try")) == (0, "action_unavailable")


def test_a_passive_player_at_a_table_cannot_reroll():
    assert refusal(Scenes(variant("solo-reroll")).passive(reroll=1), "second_try") == "action_unavailable"


@ALONE_AND_AT_A_TABLE
def test_two_rerolls_buy_an_extra_die_as_often_as_they_last(players):
    game = after(Scenes(variant("trading")).active(reroll=5, players=players), "trade", "trade")
    assert (held(game, "reroll"), held(game, "extra_die")) == (1, 2)
    assert refusal(game, "trade") == "action_unavailable"


def test_even_rounds_run_in_reverse_seat_order():
    assert active_seats("there-and-back", 3) == {1: [0, 1, 2], 2: [2, 1, 0], 3: [0, 1, 2], 4: [2, 1, 0], 5: [0, 1, 2]}
    assert active_seats("there-and-back", 1) == {round: [0] for round in range(1, 7)}


def test_the_player_with_the_fewest_points_starts_each_round():
    def all_but_the_second_score(game):
        scoring = sorted(moves(game, "orange in orange"))
        return scoring[0] if scoring and game.waiting_for[0] != 1 else "pass"

    seats = active_seats("last-goes-first", 3, all_but_the_second_score)
    assert (seats[1], seats[2], seats[3]) == ([0, 1, 2], [1, 2, 0], [1, 2, 0])


def test_a_cell_that_one_player_has_marked_is_closed_to_the_others():
    game = whites("claimed-cells", 2, 3, {}, {"red": "c4"}, {"green": "c8"}, players=3)
    assert {move.area for move in game.legal_moves(0)} == {"yellow", "blue", None}
    assert refusal(game, "whites in red c4", 0) == "unclaimed"
    assert len(cells(whites("claimed-cells", 2, 3, players=1), "whites")) == 2


def test_players_who_answer_together_can_claim_the_same_cell():
    game = after(whites("claimed-cells", 2, 3, players=3), ("whites in red c4", 1))
    game = Game.from_position(game.ruleset, game.view(), manual_dice=True)
    game.play("whites in red c4", 2)
    assert marks(game, "red", 1) == marks(game, "red", 2) == {"c4": "cross"}


@ALONE_AND_AT_A_TABLE
def test_a_linked_cell_crosses_its_partner_though_that_was_skipped(players):
    game = whites("linked-rows", 3, 3, {"yellow": "c8"}, players=players)
    assert won(game.play("whites in red c5", 0)) == ["yellow_link"]
    assert moves(game, player=0) == {"yellow_link in yellow c5"}
    assert refusal(game, "yellow_link in yellow c9", 0) == "cell_closed"
    game.play("yellow_link in yellow c5", 0)
    assert game.score(0).areas["yellow"] == 3


@ALONE_AND_AT_A_TABLE
def test_a_lucky_number_crosses_the_next_cell_of_an_emptiest_row(players):
    rows = {"red": "c3", "yellow": "c1 c2", "green": "c1 c2", "blue": "c7"}
    game = whites("long-rows", 2, 3, rows, players=players)
    assert moves(game, "lucky_sum", 0) == {"lucky_sum in red c4", "lucky_sum in blue c8"}
    assert refusal(game, "lucky_sum in yellow c3", 0) == "emptiest"
    assert refusal(game, "lucky_sum in red c5", 0) == "out_of_order"
    assert refusal(whites("long-rows", 2, 4, rows, players=players), "lucky_sum in red c4", 0) == "lucky"


def test_a_sixteen_locks_a_long_row():
    game = after(whites("long-rows", 8, 8, {"red": "c1..c6"}, players=1), "whites in red c15")
    assert (game.score(0).areas["red"], sheet(game)["closed"]) == (36, ["red"])


@ALONE_AND_AT_A_TABLE
def test_a_die_that_was_kept_cannot_be_rolled_again(players):
    game = scene(variant("kept-for-good"), FIVE.format(1, 2, 3, 4, 6), players=players)
    game = after(game, "reroll d1 d5", {"d1": 2, "d5": 3})
    assert moves(game, "reroll") == {"reroll d1", "reroll d5", "reroll d1 d5"}
    assert refusal(game, "reroll d2") == "action_unavailable"
    game.play("hand in lower chance")
    roll(game, d2=2)
    assert "reroll d2" in moves(game)
    assert faces(game)["d2"] == 2


@ALONE_AND_AT_A_TABLE
def test_three_columns_count_once_twice_and_three_times(players):
    game = scene(variant("three-columns"), FIVE.format(3, 3, 3, 5, 5), players=players)
    for area, points in {"lower": 25, "lower2": 50, "lower3": 75}.items():
        assert after(game, f"hand in {area} full_house").score(0).total == points
    upper = [3, 6, 9, 12, 15, 18]
    assert scene(variant("three-columns"), "", {"upper3": upper}).score(0).total == 3 * (63 + 35)


@ALONE_AND_AT_A_TABLE
@pytest.mark.parametrize(
    ("dice", "cell", "points"),
    [
        ((3, 3, 3, 5, 5), "one_pair", 10),
        ((3, 3, 3, 5, 5), "two_pairs", 16),
        ((3, 3, 3, 5, 5), "three_of_a_kind", 9),
        ((3, 3, 3, 3, 5), "two_pairs", 0),
        ((3, 3, 3, 3, 5), "four_of_a_kind", 12),
        ((1, 2, 3, 4, 5), "one_pair", 0),
        ((1, 2, 3, 4, 5), "small_straight", 15),
    ],
)
def test_yatzy_scores_the_highest_pair_and_two_pairs(dice, cell, points, players):
    game = scene(variant("yatzy"), FIVE.format(*dice), players=players)
    assert after(game, f"hand in lower {cell}").score(0).total == points


@pytest.mark.parametrize(
    ("row", "points"),
    [([4] * 5, 10), ([4, 4, 4, 9, 9], 8), ([4, 4, 9, 9], 3), ([2, 3, 4, 5, 6], 12), ([3, 4, 5, 6, 7], 8), ([2, 9], 0)],
)
def test_the_first_case_that_holds_gives_a_line_its_value(row, points):
    assert scene(variant("poker-grid"), "", {"grid": row}).score(0).total == points


def test_a_variant_can_put_a_case_between_two_others(tmp_path):
    path = tmp_path / "sevens.yaml"
    case = "{before: five_of_a_kind, if: 'count(numbers, 7) == 5', then: 77}"
    path.write_text(
        f"extends: {variant('poker-grid').as_posix()}\nwords: {{line_value: {{cases: {{sevens: {case}}}}}}}"
    )
    assert [scene(load_ruleset(path), "", {"grid": [face] * 5}).score(0).total for face in (7, 8)] == [77, 10]
