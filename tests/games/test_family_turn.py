"""The turn, the rounds and the end, which the whole family shares."""

import pytest
from support import CLEVER, Scenes, dice_in, lost, moves, pass_until, refusal, roll, sheet, won

from clever_rules import Game

# For each game: a die that fits an empty sheet whatever it shows, and the move that enters it.
ANY_FACE = {
    "pretty-clever": ("orange", "orange in orange c1"),
    "twice-as-clever": ("pink", "pink in pink c1"),
    "clever-cubed": ("pink", "pink in pink c1"),
    "clever-cubed-strict": ("pink", "pink in pink c1"),
    "clever-4ever": ("green", "green in green r1c1"),
}
THIRD_ROUND = {
    "pretty-clever": "reroll",
    "twice-as-clever": "return_die",
    "clever-cubed": "any_number",
    "clever-cubed-strict": "any_number",
    "clever-4ever": "polish",
}
# Sheets on which a yellow 1 has no entry, even for a passive player.
NO_YELLOW_ONE = {
    "pretty-clever": "r2c2 r3c1",
    "twice-as-clever": "r2c1",
    "clever-cubed": "r3c1",
    "clever-cubed-strict": "r3c1",
    "clever-4ever": {f"r{row}c{column}": column for row in (1, 2, 3) for column in range(1, 6)},
}


@pytest.fixture(params=CLEVER)
def name(request):
    return request.param


@pytest.fixture
def scenes(name):
    return Scenes(name)


@pytest.fixture
def die(name):
    return ANY_FACE[name][0]


@pytest.fixture
def entry(name):
    return ANY_FACE[name][1]


def as_white(entry):
    return "white " + entry.split(maxsplit=1)[1]


@pytest.mark.parametrize(("players", "rounds"), [(1, 6), (2, 6), (3, 5), (4, 4)])
def test_each_player_is_active_once_in_each_round(name, players, rounds):
    game = Game(name, players, manual_dice=True)
    events = pass_until(game, lambda game: game.is_over)
    assert [event.number for event in events if event.kind == "round"] == list(range(2, rounds + 1))
    assert [0] + [event.player for event in events if event.kind == "turn"] == list(range(players)) * rounds


def test_everyone_takes_the_round_bonuses_and_rounds_5_and_6_have_none(name):
    game = Game(name, 2, manual_dice=True)
    assert [sheet(game, player)["actions"]["reroll"]["won"] for player in (0, 1)] == [1, 1]
    events = [event for event in pass_until(game, lambda game: game.is_over) if event.cause == "round"]
    bonuses = ["extra_die", THIRD_ROUND[name], "black_bonus"]
    assert [(event.name, event.player) for event in events] == [(bonus, p) for bonus in bonuses for p in (0, 1)]


def test_round_bonuses_are_settled_by_all_before_the_first_roll(name):
    game = Game(name, 3, manual_dice=True)
    pass_until(game, lambda game: game.view()["round"] == 4)
    assert (game.waiting_for, game.dice_to_roll) == ((0, 1, 2), ())
    assert {move.source for move in game.legal_moves(2)} == {"black_bonus"}
    assert {move.area for move in game.legal_moves(2)} == set(sheet(game)["areas"])


def test_lower_dice_go_to_the_platter_and_equal_ones_stay(scenes, die, entry):
    game = scenes.active(f"{die} 4, white 4, blue 5, yellow 3", rest=6)
    game.play(entry)
    assert game.view()["dice"][die] == {"face": 4, "place": "field", "field": 1}
    assert game.view()["dice"]["yellow"] == {"face": 3, "place": "platter", "field": None}
    assert set(game.dice_to_roll) == set(game.view()["dice"]) - {die, "yellow"}


def test_white_enters_any_area_and_other_dice_only_their_own(scenes):
    game = scenes.active("blue 4", rest=4)
    areas = set(sheet(game)["areas"])
    entries = {(move.source, move.area) for move in game.legal_moves() if move.area}
    assert entries == {(area, area) for area in areas} | {("white", area) for area in areas}


def test_a_die_cannot_be_taken_without_an_entry(scenes):
    assert refusal(scenes.active(), "white") == "bad_notation"


def test_a_waived_roll_moves_no_dice_and_leaves_its_field_empty(scenes, die, entry):
    game = scenes.active("white 6")
    game.play("pass")
    assert len(game.dice_to_roll) == 6
    roll(game)
    game.play(entry)
    assert game.view()["dice"][die]["field"] == 2


def test_after_the_third_roll_the_pool_goes_to_the_platter(scenes, die, entry):
    game = scenes.active(f"{die} 1", rest=6, roll=3, players=2)
    game.play(entry)
    assert (dice_in(game, "field"), len(dice_in(game, "platter")), game.waiting_for) == ({die}, 5, (1,))


def test_an_empty_pool_ends_the_turn_early(scenes, die, entry):
    game = scenes.active(f"{die} 6", players=2)
    game.play(entry)
    assert (game.view()["phase"], game.waiting_for) == ("passive", (1,))


def test_a_reroll_throws_the_whole_pool_and_is_still_the_same_roll(scenes, die, entry):
    game = scenes.active("white 2 on 1, yellow 1 on platter", reroll=2)
    for _ in range(2):
        game.play("reroll")
        assert set(game.dice_to_roll) == set(game.view()["dice"]) - {"white", "yellow"}
        roll(game)
    assert refusal(game, "reroll") == "action_unavailable"
    game.play(entry)
    assert game.view()["dice"][die]["field"] == 2


@pytest.mark.parametrize("players", [1, 2])
def test_a_passive_player_cannot_reroll(scenes, players):
    assert refusal(scenes.passive(reroll=1, players=players), "reroll") == "not_now"


def test_passive_players_may_use_the_same_platter_die(scenes, entry):
    game = scenes.passive(players=3)
    dice = game.view()["dice"]
    game.play(entry, 2)
    assert game.view()["dice"] == dice
    game.play(entry, 1)
    assert sheet(game, 1)["areas"] == sheet(game, 2)["areas"] != sheet(game, 0)["areas"]


def test_a_passive_player_who_could_use_the_platter_has_no_right_to_the_fields(scenes, entry):
    game = scenes.passive("white 2 on 1")
    assert refusal(game, as_white(entry)) == "die_unavailable"
    game.play("pass")
    assert game.view()["active"] == 1


def test_a_passive_player_with_no_platter_entry_may_use_the_die_fields(name, entry):
    one_on_the_platter = Scenes({"name": "five-rolls", "extends": name, "turn": {"rolls": 5}})
    others = [die for die in Game(name, manual_dice=True).dice_to_roll if die != "yellow"]
    dice = ", ".join(f"{die} 2 on {field}" for field, die in enumerate(others, 1))
    assert moves(one_on_the_platter.passive(dice), "white") == set()
    assert {entry, as_white(entry), "pass"} <= moves(one_on_the_platter.passive(dice, yellow=NO_YELLOW_ONE[name]))


def test_the_solo_passive_roll_serves_the_three_lowest_and_fields_the_rest_rising_or_in_cubed_as_they_fell(name):
    game = Game(name, manual_dice=True)
    pass_until(game, lambda game: game.view()["phase"] == "passive")
    a, b, c, d, e, f = game.dice_to_roll
    game.roll({a: 6, b: 1, c: 4, d: 3, e: 5, f: 2})
    assert dice_in(game, "platter") == {b, f, d}
    assert [game.view()["dice"][die]["field"] for die in ((a, c, e) if "cubed" in name else (c, e, a))] == [1, 2, 3]


def test_of_equal_solo_dice_the_one_listed_first_is_lower(name):
    game = Game(name, manual_dice=True)
    pass_until(game, lambda game: game.view()["phase"] == "passive")
    a, b, c, d, e, f = game.dice_to_roll
    game.roll([(e, 3), (a, 1), (c, 3), (f, 6), (b, 2), (d, 3)])
    assert dice_in(game, "platter") == {a, b, e}
    assert [game.view()["dice"][die]["field"] for die in ((c, f, d) if "cubed" in name else (c, d, f))] == [1, 2, 3]


def test_an_extra_die_may_be_the_one_just_used_and_moves_no_dice(scenes, die, entry):
    game = scenes.active(f"{die} 6", extra_die=2, players=2)
    game.play(entry)
    dice = game.view()["dice"]
    game.play(min(moves(game, die)))
    assert game.view()["dice"] == dice


def test_each_die_is_an_extra_die_once_a_turn(scenes, die, entry):
    game = scenes.extra(extra_die=3)
    game.play(f"{entry} using extra_die")
    assert moves(game, "white") and not moves(game, die)
    game.play("pass")
    roll(game)
    game.play("pass")
    assert moves(game, die), "the solo passive turn is a turn of its own"


def test_an_extra_die_waits_for_the_end_of_the_rolls(scenes, entry):
    assert refusal(scenes.active(extra_die=1), f"{entry} using extra_die") == "not_now"


def test_the_active_players_extra_dice_come_before_the_passive_picks(scenes):
    game = scenes.active(roll=3, extra_die=1, players=2)
    game.play("pass")
    assert (game.waiting_for, sheet(game)["decision"]) == ((0,), "extra_die")
    game.play("pass")
    assert game.waiting_for == (1,)


@pytest.mark.parametrize("picks", [True, False])
def test_a_passive_player_picks_or_passes_and_may_then_take_any_die_as_an_extra(scenes, die, entry, picks):
    game = scenes.passive(f"{die} 2 on 1", extra_die=1)
    game.play(next(iter(sorted(moves(game, "yellow")))) if picks else "pass")
    assert f"{entry} using extra_die" in moves(game)


def test_no_window_opens_without_an_action_to_spend(scenes):
    game = scenes.active(roll=3, players=2, extra_die={"won": 1, "spent": [1]})
    game.play("pass")
    assert game.waiting_for == (1,)


def test_the_last_passive_players_extra_die_still_counts(scenes, entry):
    game = scenes.passive(players=1, round=6, extra_die=1)
    game.play("pass")
    assert not game.is_over
    game.play(f"{entry} using extra_die")
    assert game.is_over


def test_unspent_actions_score_nothing(scenes):
    assert scenes.score(reroll=3, extra_die=3).total == 0


def test_foxes_score_nothing_while_an_area_is_empty(scenes, entry):
    game = scenes.active(rest=4, fox=3)
    game.play(entry)
    assert game.score(0).extras == {"fox": 0}


@pytest.mark.parametrize(
    ("name", "thresholds"),
    [
        ("pretty-clever", [*range(140, 261, 20), 281]),
        ("twice-as-clever", list(range(140, 321, 20))),
        ("clever-cubed", list(range(180, 451, 30))),
        ("clever-cubed-strict", list(range(180, 451, 30))),
        ("clever-4ever", list(range(180, 451, 30))),
    ],
)
def test_solo_rating_bands(name, thresholds):
    """The variant turns foxes into a dial for the total, and leaves the ratings alone."""
    dial = {"points": "won(fox) * 5 + won(reroll) - 10"}
    scenes = Scenes({"name": "dial", "extends": name, "extras": {"dial": dial}})

    def rating(total):
        score = scenes.score(fox=(total + 10) // 5, reroll=total % 5)
        assert score.total == total
        return score.rating

    lowest, highest = [-10, *thresholds], [*(threshold - 1 for threshold in thresholds), 600]
    labels = [rating(total) for total in lowest]
    assert labels == [rating(total) for total in highest]
    assert len(set(labels)) == len(thresholds) + 1 and all(labels)


def test_only_a_solo_game_is_rated(name):
    assert Game(name, 2).score(0).rating is None


# Two sheets of equal total: one has all its points in one area, and the other spreads them.
@pytest.mark.parametrize(
    ("name", "peak", "spread"),
    [
        ("pretty-clever", {"orange": [6]}, {"orange": [3], "purple": [3]}),
        ("twice-as-clever", {"pink": [4]}, {"pink": [2], "silver": "r1c1"}),
        ("clever-cubed", {"yellow": "r1c1 r2c2"}, {"yellow": "r1c1", "brown": "c1"}),
        ("clever-cubed-strict", {"yellow": "r1c1 r2c2"}, {"yellow": "r1c1", "brown": "c1"}),
        ("clever-4ever", {"yellow": {"r3c1": 4}}, {"yellow": {"r3c1": 2}, "pink": [1]}),
    ],
)
def test_a_tie_goes_to_the_best_single_area_and_is_shared_after_that(name, peak, spread):
    def winners(*areas):
        game = Game.from_position(name, {"phase": "over", "sheets": [{"areas": each} for each in areas]})
        return game.winners

    assert winners(spread, peak, spread) == (1,)
    assert winners(spread, {}, spread) == (0, 2)
    assert winners(peak, peak | {key: value for key, value in spread.items() if key not in peak}) == (1,)


def test_an_action_is_granted_without_asking_and_can_be_spent_at_once():
    game = Scenes("pretty-clever").active(orange=[1, 1])
    assert won(game.play("orange in orange c3")) == ["reroll"]
    roll(game)
    assert "reroll" in moves(game)


def test_an_action_won_when_its_row_is_full_is_lost():
    game = Scenes("pretty-clever").active(orange=[1, 1], reroll=7)
    assert lost(game.play("orange in orange c3")) == [("reroll", "row_full")]
    assert sheet(game)["actions"]["reroll"]["won"] == 7
