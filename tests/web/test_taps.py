"""Taps make every legal move, and no other."""

import random

import pytest
from finger import Finger
from generated_rulesets import generated
from support import BUNDLED, VARIANTS, Scenes, pass_until, step

from clever_rules import Game, load_ruleset
from clever_rules.table import Pad
from clever_rules.table.open_entries import finished
from clever_rules.table.parts import parts_of

CUBED = Scenes("clever-cubed")


@pytest.mark.parametrize(
    "source", [*BUNDLED, *(pytest.param(path, id=path.stem, marks=pytest.mark.slow) for path in VARIANTS)]
)
def test_every_kind_of_legal_move_can_be_tapped(source):
    assert kinds_tapped(Game(load_ruleset(source), 2, seed=3))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_the_moves_of_generated_rulesets_can_be_tapped(seed):
    assert kinds_tapped(Game(load_ruleset(generated(seed)), seed=3))


def kinds_tapped(game):
    """Plays a game at random, and taps the first move of each kind that comes up."""
    chooser, seen = random.Random(3), set()
    while not game.is_over:
        for move in game.legal_moves():
            kind = move.kind, parts_of(move)["source"], move.number is None, move.option, move.using
            if (kind := (*kind, len(parts_of(move)["target"].split()))) not in seen:
                seen.add(kind)
                player = game.waiting_for[0]
                moves = finished(game, move, player, lambda later, seat: chooser.choice(later.legal_moves(seat)))
                if len(moves) > 1:
                    Finger(game, player).make_entry(moves)
                else:
                    assert Finger(game, player).make(move) == str(move)
        step(game, chooser)
    return seen


@pytest.mark.parametrize("name", BUNDLED)
def test_the_moves_of_a_pad_can_be_tapped(name):
    pad, chooser = Pad(name), random.Random(3)
    for _ in range(15):
        if moves := [move for move in pad.legal_moves() if str(move) != "finish"]:
            for move in (*(move for move in moves if not move.area), chosen := chooser.choice(moves)):
                assert Finger(pad).make(move) == str(move)
            pad.play(chosen)


def yahtzee(**dice):
    return Game.from_position("yahtzee", {"dice": {"d1": 4, "d2": 4, "d3": 4, "d4": 1, "d5": 2} | dice}, seed=1)


def test_a_tapped_die_is_held_and_the_others_are_rolled_with_one_more_tap():
    finger = Finger(yahtzee())
    assert finger.prompt["question"] == "Roll 1 of 3. Tap dice to hold them, or a cell to score."
    for die in ("d5", "d2", "d3", "d5"):
        finger.tap_die(die)
    assert [die for die, state in finger.prompt["dice"].items() if state == "kept"] == ["d2", "d3"]
    assert (finger.move, len(finger.lit), finger.buttons["reroll"]["label"]["text"]) == (None, 13, "roll 3 dice")
    finger.tap(part="source", value="reroll")
    assert (finger.move, finger.is_at_once) == ("reroll d1 d4 d5", True)


def test_dice_stay_held_for_the_next_roll_and_no_longer():
    game = yahtzee()
    game.play("reroll d4 d5")
    finger = Finger(game)
    assert finger.prompt["question"].startswith("Roll 2 of 3.")
    assert [die for die, state in finger.prompt["dice"].items() if state == "kept"] == ["d1", "d2", "d3"]
    finger.tap_die("d4"), finger.tap_die("d5")
    assert not finger.buttons["reroll"]["is_usable"]
    game.play("reroll d5")
    assert Finger(game).prompt["question"] == "Roll 3 of 3. Where do the dice go?"
    game.play("hand in lower chance")
    assert set(Finger(game).prompt["dice"].values()) == {"lit"}


def qwixx(**position):
    dice = {"white1": 4, "white2": 1, "red": 3, "yellow": 6, "green": 5, "blue": 6}
    return Game.from_position("qwixx", {"dice": dice} | position, seed=1)


@pytest.mark.parametrize(
    ("dice", "move"),
    [
        (["white1", "red"], "red_sum in red c6"),  # 4 + 3, and the row starts at 2
        (["red", "white2"], "red_sum in red c3"),
        (["white1", "red", "white2"], "red_sum in red c3"),
        (["white2", "red", "green"], "green_sum in green c7"),  # 1 + 5, and the row starts at 12
    ],
)
def test_a_white_die_and_a_colored_one_make_their_sum_in_either_order(dice, move):
    finger = Finger(qwixx(phase="color"))
    for die in dice:
        assert finger.tap_die(die)["refusal"] == ""
    assert (finger.move, finger.is_at_once) == (move, False)


def test_one_white_die_lights_the_cells_of_its_own_sums():
    finger = Finger(qwixx(phase="color"))
    finger.tap_die("white2")
    assert set(finger.lit) == {("red", "c3"), ("yellow", "c6"), ("green", "c7"), ("blue", "c6")}


def test_a_sum_is_named_in_the_question_and_gets_no_button():
    finger = Finger(qwixx())
    assert (finger.prompt["question"], list(finger.buttons)) == ("White step. Where does the 5 go?", ["pass"])


def cubed(**sheet):
    dice = {"white": 2, "yellow": 3, "turquoise": 1, "blue": 6, "brown": 5, "pink": 4}
    return Game.from_position("clever-cubed", {"dice": dice, "sheets": [sheet]}, seed=1)


def test_a_die_with_one_place_is_proposed_there_with_its_points():
    move = Finger(cubed()).tap(die="yellow")["move"]
    assert (move["notation"], move["summary"]["text"], move["is_final"]) == ("yellow in yellow r1c3", "+2 pts", True)


def test_the_cell_may_come_before_the_die():
    finger = Finger(cubed())
    finger.tap(area="yellow", cell="r1c2")
    assert finger.move == "white in yellow r1c2"


def test_a_cell_that_two_dice_can_mark_is_shown_as_chosen_while_the_die_is_asked_for():
    finger = Finger(cubed())
    finger.tap(area="pink", cell="c1")
    assert finger.answers == ["white", "pink"]
    assert [place for place, lit in finger.lit.items() if lit["is_chosen"]] == [("pink", "c1")]


def test_a_few_outcomes_are_one_question_and_equal_ones_are_one_answer():
    finger = Finger(CUBED.pending("pink_bonus", pink=[1]))
    (row,) = finger.prompt["rows"]
    answers = [(option["group"]["text"].split(":")[0], int(option["label"]["text"])) for option in row["options"]]
    assert answers == [("for bonus", half) for half in (1, 2, 3)] + [("for points", face) for face in range(1, 7)]


def test_equal_waiting_entries_are_not_asked_about():
    match = {"source": "turquoise_match", "number": 3}
    finger = Finger(CUBED.pending(match, match))
    assert finger.prompt["question"] == "Where does your turquoise match go? You have 2."
    finger.tap(area="turquoise", cell="r1c3")
    assert (finger.prompt["rows"], finger.is_at_once) == ([], True)


def test_an_entry_with_one_possibility_is_pencilled_in_before_any_tap():
    finger = Finger(CUBED.pending("brown_bonus", brown="c11"))
    assert (finger.move, finger.is_at_once) == ("brown_bonus in brown c12", False)
    finger.tap(area="brown", cell="c12")
    assert finger.is_at_once


def test_a_pick_marks_the_dice_that_it_would_lose_and_waits_for_confirm():
    finger = Finger(cubed())
    prompt = finger.tap(area="brown", cell="c2")
    assert prompt["lost_dice"] == ["white", "yellow", "turquoise", "pink"]
    assert (prompt["move"]["cost"], finger.is_at_once) == ("skips 1 cell, loses 4 dice", False)


def test_dice_that_can_still_be_entered_are_lost_only_afterwards():
    finger = Finger(Scenes("twice-as-clever").active("silver 4, white 1, yellow 2, blue 6, green 6, pink 6"))
    finger.tap(die="silver")
    assert finger.tap(area="silver", cell="r1c4")["move"]["cost"] == "then loses 2 dice"


def test_the_last_pick_of_a_turn_loses_no_dice():
    finger = Finger(CUBED.active("brown 5, white 6 on 1, pink 6 on 2", roll=3))
    assert finger.tap(area="brown", cell="c2")["lost_dice"] == []


def test_pass_says_that_it_uses_up_the_roll_and_waits_for_confirm():
    finger = Finger(cubed())
    assert (finger.buttons["pass"]["cost"], finger.buttons["pass"]["place"]) == ("uses up this roll", "side")
    finger.tap(part="source", value="pass")
    assert (finger.move, finger.is_at_once) == ("pass", False)


def test_an_extra_die_is_counted_never_proposed_and_spent_only_with_confirm():
    finger = Finger(CUBED.extra("brown 5", extra_die=2))
    assert (finger.prompt["question"].endswith("You have 2."), finger.move) == (True, None)
    finger.tap(area="brown", cell="c2")
    assert (finger.move, finger.is_at_once) == ("brown in brown c2 using extra_die", False)
    finger.tap(part="source", value="pass")
    assert (finger.buttons["pass"]["label"]["text"], finger.is_at_once) == ("no extra die", True)


def test_an_action_in_hand_lights_the_cells_that_it_reaches():
    finger = Finger(cubed(actions={"any_number": {"won": 1}}))
    assert ("brown", "c3") not in finger.lit
    finger.tap_action("any_number")
    finger.tap_die("brown")
    assert set(finger.lit) == {("brown", "c3"), ("brown", "c12")}  # the first space makes a 3


@pytest.mark.parametrize(("has_links", "is_at_once"), [(False, True), (True, False)])
def test_with_links_an_answer_after_which_others_play_on_waits_for_confirm(has_links, is_at_once):
    finger = Finger(qwixx(players=2), has_links=has_links)
    finger.tap(area="red", cell="c4")
    assert finger.is_at_once == is_at_once


def test_a_move_after_which_the_table_rolls_waits_for_confirm():
    finger = Finger(qwixx(phase="color"))
    finger.tap(area="red", cell="c3")
    assert (finger.prompt["move"]["is_final"], finger.is_at_once) == (True, False)


@pytest.mark.parametrize("tap", [{}, {"area": "yellow"}, {"cell": "r1c2"}])
def test_a_tap_that_names_no_whole_thing_starts_the_choice_anew(tap):
    finger = Finger(cubed())
    start = finger.prompt
    finger.tap(die="white")
    assert finger.tap(**tap) == start


def test_a_button_for_a_single_move_is_labelled_with_all_of_it():
    labels = {source["value"]: source["label"]["text"] for source in Finger(Pad("clever-cubed")).prompt["sources"]}
    assert labels["next"] == "next round"


def test_a_word_that_starts_every_move_gets_no_button_of_its_own():
    rules = {
        "extends": "clever-cubed",
        "counters": {"sun": {}, "rain": {}},
        "setup": {"weather": {"ask": "everyone", "choose": ["sun", "rain"]}},
    }
    prompt = Finger(Game(load_ruleset(rules), seed=1)).prompt
    assert prompt["sources"] == []
    assert [option["value"] for option in prompt["rows"][0]["options"]] == ["sun", "rain"]


def test_a_second_tap_on_a_die_puts_it_back():
    finger = Finger(cubed())
    start = finger.prompt
    finger.tap(die="white")
    assert finger.tap(die="white") == start


def test_a_refused_cell_gives_the_game_s_reason_and_changes_no_choice():
    finger = Finger(cubed(areas={"yellow": {"r1c3": "cross"}}))
    chosen = finger.tap(die="white")["chosen"]
    prompt = finger.tap(area="yellow", cell="r1c3")
    assert "already" in prompt["refusal"]
    assert prompt["chosen"] == chosen


def test_a_cell_that_takes_an_action_is_marked_and_is_never_proposed_unasked():
    finger = Finger(cubed(actions={"any_number": {"won": 2}}))
    finger.tap(die="yellow")
    assert {cell: lit["is_costly"] for (_, cell), lit in finger.lit.items()} == {"r1c3": False, "r1c4": True}
    assert finger.move == "yellow in yellow r1c3"


def test_a_tap_that_was_meant_for_an_earlier_decision_is_dropped(site):
    host = site.table()
    decision = host.look()["prompt"]["decision"]
    host.play("pass")
    assert host.look(decision=decision, chosen={"source": "pass"}, tap={"die": "white"})["prompt"]["chosen"] == {}


def test_a_pad_asks_whether_the_player_was_the_first():
    prize = {"if": "not any(others(is_full(c1)))", "give": "cup"}
    race = {"name": "race", "extends": "qwixx", "bonuses": {"cup": {"scores": 5}}}
    finger = Finger(Pad(race | {"areas": {"red": {"rewards": {"c1": prize}}}}))
    assert finger.tap(area="red", cell="c1")["rows"][-1]["question"].startswith("Were you the first?")


def test_skipped_cells_are_part_of_the_cost():
    move = Finger(qwixx()).tap(area="red", cell="c4")["move"]
    assert (move["summary"]["text"], move["cost"]) == ("crosses the 5, +1 pt", "skips 3 cells")


def test_a_cell_that_is_tapped_without_a_die_is_refused_for_the_die_that_shows_its_number():
    game = Game.from_position("clever-cubed", {"dice": cubed().view()["dice"], "roll": 2}, seed=1)
    assert "the row of its die field" in Finger(game).tap(area="yellow", cell="r1c3")["refusal"]


def test_an_action_with_a_printed_number_says_which():
    finger = Finger(cubed(actions={"any_number": {"won": 1}}))
    note = "The any-number action that you hold makes a die count only as 3."
    assert finger.tap_action("any_number")["question"] == f"{note} Tap a lit cell."
    assert finger.tap(area="turquoise", cell="r1c5")["refusal"].startswith(note)


def test_a_lone_player_is_told_that_the_passive_turn_has_its_own_roll():
    game = Game("clever-cubed", seed=1)
    pass_until(game, lambda game: game.view()["phase"] == "passive")
    assert Finger(game).prompt["question"] == "Passive turn, with a new roll. Take a die."
