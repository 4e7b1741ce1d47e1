"""What a prompt tells a player who does not know the game: tips, prices, and why a cell is not lit."""

import random

import pytest
from finger import Finger
from support import BUNDLED, Scenes, step

from clever_rules import Game
from clever_rules.web.trays import trays_of

CUBED = Scenes("clever-cubed")
TWICE = Scenes("twice-as-clever")
DICE = "white 2, yellow 3, turquoise 1, blue 6, brown 5, pink 4"


def text_of(tip):
    return " ".join(tip["sentences"])


def step_tip(game, player=0):
    return next(tip for tip in Finger(game, player).prompt["tips"] if tip["key"].startswith("step"))


def noch_mal(round_number=4, players=1, **faces):
    dice = {"color1": "green", "color2": "blue", "number1": 1, "number2": 2} | faces
    if players > 1:
        dice |= {"color3": "red", "number3": 3}
    phase = "active" if round_number > 3 else "opening"
    position = {"round": round_number, "phase": phase, "active": 0, "dice": dice}
    return Game.from_position("noch-mal", position | {"sheets": [{"actions": {"joker": 8}}] * players}, seed=1)


def test_a_step_and_a_bonus_come_with_their_rule():
    assert "to the platter" in text_of(step_tip(CUBED.active(DICE)))
    (bonus_tip,) = Finger(CUBED.pending("black_bonus")).prompt["tips"]
    assert text_of(bonus_tip).startswith("Black bonus: ") and bonus_tip["topic"] == "the black bonus"


def test_an_area_s_rule_comes_with_the_first_entry_that_is_pencilled_in_there():
    (tip,) = Finger(CUBED.active(DICE)).tap(die="pink")["tips"]
    assert (tip["key"], tip["topic"]) == ("area pink", "pink") and "half" in tip["sentences"][0]


def test_a_total_below_zero_is_explained_at_the_start():
    first_tip = Finger(Game("noch-mal", seed=1)).prompt["tips"][0]
    assert text_of(first_tip).startswith("You start below 0. Lose 2 points")


def test_a_later_step_that_changes_nothing_for_a_lone_player_is_no_new_tip():
    early, late = step_tip(noch_mal(1)), step_tip(noch_mal(4))
    assert early == late
    assert text_of(early) == "You may enter one color die and one number die together."


def test_a_later_step_that_changes_something_says_what():
    early, late = step_tip(noch_mal(1, players=2)), step_tip(noch_mal(4, players=2))
    assert early["key"] != late["key"]
    assert text_of(late).startswith("From round 4 on") and "Set aside the dice" in text_of(late)


def test_a_dashed_cell_comes_with_what_it_spends():
    assert Finger(noch_mal()).prompt["price"] is None
    finger = Finger(noch_mal(color1="joker"))
    assert finger.lit["grid", "r1c8"]["is_costly"] and finger.prompt["price"]["text"] == "joker"
    assert finger.tap_die("color1")["price"] is None

    finger = Finger(CUBED.active(DICE, any_number=1))
    assert finger.tap_die("turquoise")["price"]["text"] == "any number"


def test_a_cell_that_comes_first_offers_a_joker_that_allows_more_with_its_price():
    finger = Finger(noch_mal(color1="green", color2="blue", number1=1, number2="joker"))
    answers = finger.tap(area="grid", cell="r4c8")["rows"][-1]["options"]
    assert [(answer["value"], answer["cost"]) for answer in answers] == [
        ("pair color2 number1", ""),
        ("pair color2 number2", "spends a joker"),
    ]


def test_a_cell_that_comes_first_offers_no_joker_that_only_stands_for_a_die_on_the_table():
    finger = Finger(noch_mal(color1="joker", color2="blue", number1=1, number2=1))
    finger.tap(area="grid", cell="r4c8")
    assert finger.move == "pair color2 number1; pair in grid r4c8"


@pytest.mark.parametrize(
    ("game", "area", "cell", "reason"),
    [
        (TWICE.active("white 6, blue 4", blue=[9, 8]), "blue", "c3", "does not take the 10 after the 8"),
        (TWICE.active("white 6, blue 4 on platter", blue=[9, 8]), "blue", "c3", "does not take the 10 after the 8"),
        (TWICE.active("white 6 on platter, green 4 on platter"), "green", "c1", "The green die lies on the platter"),
        (TWICE.active("white 6, green 4"), "green", "c3", "The first green cell comes before"),
        (CUBED.active(DICE), "brown", "c3", "does not take the 5"),
        (CUBED.active(DICE), "yellow", "r2c2", "row of its die field"),  # the white die shows its number
        (CUBED.pending("pink_bonus", "blue_bonus"), "pink", "c3", "The first pink cell comes before"),
        (Scenes("clever-4ever").active("white 1, gray 1"), "gray", "r4c13", "does not take the 1"),
        (noch_mal(), "grid", "r1c1", "column H"),
        (noch_mal(), "grid", "r3c8", "the color that your color die shows"),
    ],
)
def test_a_cell_that_is_tapped_first_tells_why_the_likeliest_die_does_not_fit(game, area, cell, reason):
    assert reason in Finger(game).tap(area=area, cell=cell)["refusal"]


def game_with_only_a_pass(name):
    game, chooser = Game(name, seed=5), random.Random(1)
    while [move.kind for move in game.legal_moves()] != ["pass"]:
        step(game, chooser)
    return game


def test_a_sum_that_fits_nowhere_is_named():
    game = game_with_only_a_pass("qwinto")
    total = sum(die["face"] for die in game.view()["dice"].values() if die["place"] == "pool")
    assert Finger(game).prompt["question"].endswith(f"The {total} fits nowhere.")


@pytest.mark.parametrize("name", ["qwinto", "qwixx", "noch-mal"])
def test_a_pass_that_is_the_only_move_has_its_usual_button_and_takes_one_tap(name):
    finger = Finger(game_with_only_a_pass(name))
    assert finger.buttons["pass"]["place"] == "side"
    finger.tap(part="source", value="pass")
    assert (finger.move, finger.is_at_once) == ("pass", True)


def test_a_circle_is_previewed_with_its_number():
    finger = Finger(TWICE.active("yellow 5"))
    finger.tap_die("yellow")
    assert finger.tap(area="yellow", cell="r4c3")["move"]["summary"]["text"] == "circles the 5"


@pytest.mark.parametrize("name", BUNDLED)
def test_each_place_of_the_dice_has_one_name_all_game_long(name):
    game, chooser, titles = Game(name, seed=1), random.Random(1), set()
    while not game.is_over:
        titles.update((tray["name"], tray["title"]) for tray in trays_of(game.ruleset, game.view()))
        step(game, chooser)
    assert len(titles) == len(dict(titles))
