"""What a prompt tells a player who does not know the game: tips, prices, and why a cell is not lit."""

import random

import pytest
from finger import Finger
from support import BUNDLED, Scenes, played, step

from clever_rules import Game, load_ruleset
from clever_rules.web.advice import _remark_on_review
from clever_rules.web.results import result_of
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


def test_a_bonus_that_is_pencilled_in_gets_no_rule_about_dice():
    finger = Finger(CUBED.pending("blue_bonus"))
    assert [tip["key"] for tip in finger.tap(area="blue", cell="c8")["tips"]] == ["gift blue_bonus"]


def test_what_an_entry_would_win_is_explained_after_its_area():
    finger = Finger(CUBED.active("turquoise 2, pink 2 on 1"))
    finger.tap_die("turquoise")
    tips = finger.tap(area="turquoise", cell="r3c2")["tips"]
    assert [tip["key"] for tip in tips] == ["area turquoise", "gift turquoise_match"]


def test_a_race_opens_with_its_aim_and_a_total_below_zero_is_explained():
    aim, below_zero, *_ = map(text_of, Finger(Game("noch-mal", seed=1)).prompt["tips"])
    assert aim == "Complete any column, or all the cells of any one color, to win what is shown for it."
    assert below_zero.startswith("You start below 0. Lose 2 points")


def test_an_award_says_how_it_is_won():
    bonuses = {bonus["name"]: bonus for bonus in load_ruleset("noch-mal").layout()["bonuses"]}
    assert bonuses["edge_first"]["summary"][-1] == "It is won by completing column A or O."


@pytest.mark.parametrize(
    ("game", "key", "words"),
    [
        (Game("qwixx", 2, seed=1), "end", "four penalties"),
        (Game("noch-mal", seed=1), "end", "A solo game ends after round 30."),
        (CUBED.active("pink 2 on 1"), "die fields", "field 1 for the first roll"),
        (CUBED.passive(DICE, players=1), "solo", "and then a passive turn"),
    ],
)
def test_the_end_the_die_fields_and_a_solo_passive_turn_are_explained(game, key, words):
    tips = {tip["key"]: text_of(tip) for tip in Finger(game).prompt["tips"]}
    assert words in tips[key]


def test_no_tip_tells_of_what_is_not_there():
    assert [tip["key"][:4] for tip in Finger(CUBED.active(DICE)).prompt["tips"]] == ["step"]
    assert "several players" not in text_of(Finger(Game("noch-mal", seed=1)).prompt["tips"][-1])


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


def qwixx(active=0, **areas):
    """For two players, with a 12 on the white dice."""
    dice = {"white1": 6, "white2": 6, "red": 1, "yellow": 1, "green": 1, "blue": 1}
    return Game.from_position("qwixx", {"active": active, "dice": dice, "sheets": [{"areas": areas}, {}]}, seed=1)


def test_a_cell_is_never_said_to_refuse_its_own_number():
    refusal = Finger(qwixx()).tap(area="red", cell="c11")["refusal"]
    assert refusal.startswith("You cannot mark the red 12 now. You may make an entry in the lock cell only if")


def test_advice_names_what_can_be_entered():
    refusal = Finger(CUBED.active(DICE)).tap(area="pink", cell="c3")["refusal"]
    assert refusal.endswith("You can enter the pink die in the first pink cell.")


def test_a_die_that_fits_nowhere_in_its_area_says_why():
    refusal = Finger(CUBED.active("white 4, blue 6")).tap(die="blue")["refusal"]
    assert refusal.startswith("The blue die fits nowhere") and "does not take the 10 after the 7" in refusal


def test_a_mark_that_will_close_an_area_says_so_and_waits_for_confirm():
    finger = Finger(qwixx(red="c1..c5"))
    assert finger.tap(area="red", cell="c11")["move"]["cost"] == "skips 5 cells, closes red for everybody"
    assert not finger.is_at_once


def test_a_mark_is_not_blamed_for_an_area_that_closes_anyway():
    game = Game.from_position(
        "qwixx",
        {"dice": qwixx().view()["dice"], "sheets": [{}, {"areas": {"red": "c1..c5"}}, {}]},
        seed=1,
    )
    game.play("whites in red c11", 1)
    assert Finger(game).tap(area="green", cell="c1")["move"]["cost"] == ""


@pytest.mark.parametrize(("active", "told"), [(0, None), (1, 1)])
def test_a_player_is_told_when_the_turn_is_another_s(active, told):
    assert Finger(qwixx(active)).prompt["active"] == told


def test_a_further_cell_s_badge_leaves_out_what_the_earlier_ones_bring():
    finger = Finger(noch_mal(color1="yellow", number1=3))
    finger.tap_die("color1")
    finger.tap_die("number1")
    finger.tap(area="grid", cell="r6c8")
    finger.tap(area="grid", cell="r6c9")  # a star
    assert {cell["points"] for cell in finger.lit.values() if not cell["is_chosen"]} == {0}


def test_a_preview_says_how_a_written_number_comes_about():
    finger = Finger(CUBED.active("pink 5"))
    assert finger.tap_die("pink")["move"]["workings"] == ["The 3 is half the number, rounded up."]
    assert Finger(TWICE.active("pink 5")).tap_die("pink")["move"]["workings"] == []
    answers = Finger(CUBED.active("pink 5", pink=[1])).tap_die("pink")["rows"][-1]["options"]
    assert [answer["writes"] for answer in answers] == [
        "half the number, rounded up",
        "the number times the cell's multiplier",
    ]


def test_a_preview_says_what_the_bonuses_in_hand_gain():
    others = {"yellow": "r1c1", "turquoise": "r1c1 r1c2", "blue": {"c8": 8}, "brown": "c1"}
    finger = Finger(CUBED.active("pink 2", bonuses={"fox": 2}, **others))
    move = finger.tap_die("pink")["move"]
    assert "+3 pts" in move["summary"]["text"]
    assert move["workings"][-1] == "Your foxes gain 2 points of this."


def test_the_result_says_what_ended_the_game_and_how_many_penalties_each_player_has():
    game = Game("qwixx", 2, seed=1)
    while not game.is_over:
        game.play("pass")
    result = result_of(game, "", ["Ann", "Ben"])
    assert result["ending"] == "The game is over: four penalties"
    assert (result["rows"][-1]["counts"], result["rows"][-1]["points"]) == ([4, 3], [-20, -15])
    assert result_of(played(Game("yahtzee", seed=1)), "", ["Ann"])["ending"] is None


def test_a_review_names_no_ruleset_and_warns_of_a_bot_that_learned_other_rules():
    assert "cubed" not in _remark_on_review(Game("clever-cubed"), "")
    assert "other rules" not in _remark_on_review(Game("clever-cubed"), "")
    variant = load_ruleset({"format": 1, "name": "short", "extends": "clever-cubed", "rounds": {"by_players": [5]}})
    assert "other rules" in _remark_on_review(Game(variant), "")


def test_the_mark_that_ends_a_step_tells_only_once_of_what_it_closes():
    game = qwixx(red="c1..c5")
    game.play("pass", 1)
    move = Finger(game).tap(area="red", cell="c11")["move"]
    assert "closes red" in move["summary"]["text"] and "closes" not in move["cost"]
