"""The example variants that change the turn, the dice or what players see of each other, each played."""

from collections import Counter

import pytest
from support import (
    ROOT,
    Scenes,
    after,
    dice_in,
    faces,
    marks,
    moves,
    pass_until,
    phase,
    refusal,
    refused,
    roll,
    sheet,
    totals,
    won,
)

from clever_rules import Game


def example(name):
    return Scenes(ROOT / "examples" / "variants" / f"{name}.yaml")


def new_game(name, players=1):
    return Game(example(name).ruleset, players, manual_dice=True)


def winners_of(events, name):
    return [event.player for event in events if event.kind == "won" and event.name == name]


@pytest.mark.parametrize(("round_number", "points", "bonus"), [(2, 5, 3), (3, 10, 6), (4, 5, 3)])
def test_pink_counts_double_in_round_3(round_number, points, bonus):
    game = example("pink-round").active("pink 5", pink=[1], round=round_number)
    written = [marks(after(game, f"pink in pink c2 for {way}"), "pink")["c2"] for way in ("points", "bonus")]
    assert written == [points, bonus]


@pytest.mark.parametrize(("pinks", "last"), [([3, 1, 2], [1]), ([1, 3, 1], [0, 2])])
def test_whoever_is_last_at_the_start_of_a_round_wins_a_reroll(pinks, last):
    game = example("catching-up").passive(
        players=3, active=2, sheets=[{"areas": {"pink": [n]}} for n in pinks], round=4
    )
    assert winners_of(pass_until(game, lambda game: game.view()["round"] == 5), "reroll") == last


def test_the_first_to_fill_a_yellow_row_gets_10_and_later_ones_5():
    nearly, full = ({"areas": {"yellow": cells}} for cells in ("r3c2..r3c6", "r3"))
    entry, race = "yellow in yellow r3c1", example("race")
    assert won(race.active(players=2, roll=3, sheets=[nearly, nearly]).play(entry)) == ["first_row"]
    later = after(race.active(players=2, roll=3, sheets=[nearly, full]), entry)
    assert {name: points for name, points in later.score(0).extras.items() if points} == {"later_row": 5}


def test_two_who_fill_a_yellow_row_in_the_same_step_are_both_first():
    nearly = {"areas": {"yellow": "r1c1..r1c4 r1c6"}}
    game = example("race").passive("yellow 5", players=3, sheets=[{}, nearly, nearly])
    assert ["first_row" in won(game.play("yellow in yellow r1c5", player)) for player in (2, 1)] == [True, True]


def test_passive_players_choose_in_seat_order_and_a_taken_die_is_closed_to_the_next():
    game = example("draft").passive(players=3, active=1, sheets=[])
    assert (game.waiting_for, refusal(game, "pink in pink c1", 0)) == ((2,), "not_waiting")
    game.play("pink in pink c1")
    assert (game.waiting_for, game.view()["taken"]) == ((0,), ["pink"])
    assert "earlier player" in str(refused(game, game.play, "pink in pink c1"))
    game.play("white in pink c1")
    assert game.view()["taken"] == []


def test_the_game_ends_after_the_round_in_which_somebody_fills_an_area():
    game = example("sudden-end").active("brown 3", brown="c1..c11", players=2, round=2)
    game.play("brown in brown c12")
    events = pass_until(game, lambda game: game.is_over)
    assert [event.player for event in events if event.kind == "turn"] == [1]
    assert (game.view()["round"], events[-1].name) == (2, "full_area")


@pytest.mark.parametrize("players", [1, 2, 4])
def test_the_last_seat_starts_with_an_extra_die(players):
    game = new_game("last-seat", players)
    assert [sheet(game, player)["actions"]["extra_die"]["won"] for player in range(players)] == [0] * (players - 1) + [
        1
    ]


def test_each_player_chooses_a_character_with_its_own_power():
    game = new_game("characters", 2)
    assert moves(game, player=1) == {"choose gambler", "choose juggler", "choose collector"}
    gambler, juggler = (after(game, ("choose collector", 1), (f"choose {name}", 0)) for name in ("gambler", "juggler"))
    roll(gambler, 2), roll(juggler, 2)
    flipped = "pink as 5 in pink c1 using juggle"
    assert (refusal(gambler, flipped), refusal(juggler, "gamble")) == ("action_unavailable", "action_unavailable")
    gambler.play("gamble"), roll(gambler)
    assert "gamble" not in moves(gambler)
    assert flipped in moves(juggler)
    assert [example("characters").score(fox=2, collector=n).extras["collection"] for n in (0, 1)] == [0, 10]


def test_two_of_six_goals_are_drawn_and_score_for_everyone():
    game = new_game("goals", 2)
    assert game.faces_to_roll == {"goals": (1, 2, 3, 4, 5, 6)}
    assert winners_of(game.roll({"goals": 6}), "thrifty") == [0, 1]
    assert refused(game, game.roll, {"goals": 6}).code == "bad_roll"
    game.roll({"goals": 1})
    assert {name for name, count in sheet(game, 1)["bonuses"].items() if count} == {"thrifty", "sunny"}
    assert totals(game) == [3, 3]  # for the first round's reroll


def test_every_pair_of_goals_is_as_likely():
    ruleset = example("goals").ruleset
    pairs = Counter(tuple(sheet(Game(ruleset, seed=seed))["bonuses"].values()) for seed in range(1500))
    assert len(pairs) == 15
    assert sum((count - 100) ** 2 / 100 for count in pairs.values()) < 36.1  # passed by 999 in 1,000 fair draws


def test_the_white_die_has_eight_faces():
    game = new_game("eight-faces")
    assert refused(game, roll, game, pink=8).code == "bad_roll"
    roll(game, white=8)
    assert marks(after(game, "white in pink c1"), "pink") == {"c1": 4}
    assert not moves(game, "white in yellow")


def test_the_white_die_shows_2_3_3_4_4_5():
    game = new_game("average-die")
    assert game.faces_to_roll["white"] == (2, 3, 3, 4, 4, 5)
    assert "2, 3, 4 or 5" in str(refused(game, roll, game, white=6))
    shown = Counter(faces(game.copy(seed=seed))["white"] for seed in range(1200))
    assert {face: round(count / 200) for face, count in shown.items()} == {2: 1, 3: 2, 4: 2, 5: 1}


def test_a_star_counts_as_any_number_at_no_cost_and_sweeps_by_its_own_face():
    game = example("star").active("white 1", rest=2)
    assert {move.number for move in game.legal_moves() if move.source == "white"} == {None, 2, 3, 4, 5, 6}
    game.play("white as 6 in pink c1")
    assert (marks(game, "pink"), dice_in(game, "platter")) == ({"c1": 3}, set())
    assert refusal(example("star").active("white 2"), "white as 6 in pink c1") == "wrong_number"


def test_one_die_can_be_rerolled():
    game = after(example("dice-tricks").active(retry=1), "retry blue", {"blue": 6})
    assert [die for die, face in faces(game).items() if face == 6] == ["blue"]
    assert refusal(game, "retry blue") == "action_unavailable"


def test_one_die_can_be_shielded_from_the_platter_until_its_next_roll():
    game = after(example("dice-tricks").active("pink 6", shield=1), "shield blue", "pink in pink c1")
    assert dice_in(game, "pool") == {"blue"}
    roll(game)
    assert not game.view()["dice"]["blue"]["flagged"]


def test_the_faces_of_two_dice_can_be_swapped():
    game = example("dice-tricks").active("pink 6, blue 2", swap=1)
    assert refusal(game, "swap white yellow") == "action_unavailable"
    assert [faces(after(game, "swap pink blue"))[die] for die in ("pink", "blue")] == [2, 6]


def test_a_fourth_roll_comes_after_the_third_and_has_its_own_die_field():
    tricks = example("dice-tricks")
    assert after(tricks.active(fourth_roll=2, roll=2), "pass").dice_to_roll
    game = after(tricks.active(fourth_roll=2, roll=3), "pass", "fourth_roll")
    roll(game)
    game.play("pink in pink c1")
    assert (game.view()["dice"]["pink"]["field"], phase(game)) == (4, "passive")


def test_each_roll_that_the_active_player_passes_costs_5_points():
    game = new_game("costly-passes", 2)
    pass_until(game, lambda game: game.view()["active"] == 1)
    assert totals(game) == [-15, 0]


def test_a_fox_scores_the_second_lowest_area():
    score = example("second-lowest").score(fox=2, yellow="r1c1", blue={"c8": 8}, brown="c1 c2", pink=[3])
    assert (sorted(score.areas.values()), score.extras["fox"]) == ([0, 2, 3, 3, 5], 4)


def test_turquoise_scores_its_largest_patch_and_brown_its_longest_run():
    score = example("shapes").score(turquoise="r1c1 r1c2 r2c2 r3c3 r1c5 r1c6", brown="c1 c3 c4 c6")
    assert (score.areas["turquoise"], score.areas["brown"]) == (4 * 3, 5)


def test_the_childrens_game_keeps_nothing_of_blue_pink_and_foxes():
    game = new_game("children")
    layout = game.ruleset.layout()
    names = [part["name"] for key in ("dice", "areas", "bonuses") for part in layout[key]]
    assert not [name for name in names if name.startswith(("blue", "pink", "fox"))]
    roll(game, brown=5)
    game.play("brown in brown c2")
    assert game.dice_to_roll == ("white", "yellow", "turquoise")
