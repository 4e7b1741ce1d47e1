"""An entry of several moves is pencilled in tap by tap, and is made, undone and hinted as a whole."""

import random

import pytest
from finger import Finger
from web_support import BOT, HERE, LINK, Refused

from clever_rules import Game, IllegalMove, Move, load_ruleset
from clever_rules.bots import Mistake
from clever_rules.table.open_entries import finished
from clever_rules.web.advice import _mistake_data
from clever_rules.web.long_entries import moves_in
from clever_rules.web.offer import Offer
from clever_rules.web.selection import select

DICE = {"color1": "blue", "color2": "yellow", "color3": "orange", "number1": 2, "number2": 5, "number3": 5}


def opening(jokers=8, **dice):
    """The opening of the rulebook, in a turn of the first of two players."""
    sheets = [{"actions": {"joker": jokers}}, {}]
    return Game.from_position("noch-mal", {"round": 4, "active": 0, "dice": DICE | dice, "sheets": sheets}, seed=1)


def finger_with(game, *dice):
    finger = Finger(game)
    for die in dice:
        assert finger.tap_die(die)["refusal"] == ""
    return finger


def tap_cells(finger, *cells):
    for cell in cells:
        assert finger.tap(area="grid", cell=cell)["refusal"] == ""


def lit_cells(finger):
    return {cell for _, cell in finger.lit} - finger.pencilled


def taken_dice(finger):
    return [die for die, state in finger.prompt["dice"].items() if state == "held"]


def test_the_cells_at_which_some_dice_can_start_are_lit_and_each_die_narrows_them():
    finger = Finger(opening())
    assert (lit_cells(finger), list(finger.buttons)) == ({"r2c8", "r4c8", "r5c8", "r6c8", "r7c8"}, ["pass"])
    finger.tap_die("color1")
    assert lit_cells(finger) == {"r4c8", "r5c8"}
    assert "number2" not in finger.prompt["dice"]  # the blue block there has four cells


def test_a_clump_that_can_lie_in_one_way_only_is_filled_in_and_waits_for_confirm():
    finger = finger_with(opening(), "number3", "color2")
    assert finger.pencilled == {"r6c8", "r6c9", "r7c8", "r7c9", "r7c10"}
    assert (taken_dice(finger), finger.is_at_once) == (["color2", "number3"], False)
    assert finger.prompt["move"]["summary"]["text"] == "+2 pts"  # for the star


def test_cells_are_pencilled_in_one_by_one_and_the_last_makes_the_move():
    finger = finger_with(opening(), "color1", "number1")
    tap_cells(finger, "r4c8")
    assert (finger.move, finger.prompt["question"], lit_cells(finger)) == (None, "Tap 1 more cell.", {"r4c7", "r5c8"})
    tap_cells(finger, "r4c7")
    assert (finger.move, finger.is_at_once) == ("pair color1 number1; pair in grid r4c8; pair in grid r4c7", True)


def test_a_tap_on_a_pencilled_cell_takes_it_back_and_keeps_the_dice():
    finger = finger_with(opening(), "color1", "number1")
    tap_cells(finger, "r4c8", "r4c8")
    assert (finger.pencilled, taken_dice(finger)) == (set(), ["color1", "number1"])


def test_a_die_takes_the_place_of_the_other_of_its_kind():
    finger = finger_with(opening(), "color1", "number1")
    tap_cells(finger, "r4c8")
    finger.tap_die("color3")
    assert (finger.pencilled, taken_dice(finger)) == ({"r2c7", "r2c8"}, ["color3", "number1"])


def test_the_die_that_is_tapped_is_taken_and_not_its_twin():
    assert taken_dice(finger_with(opening(number2=2), "number2", "color1")) == ["color1", "number2"]


def test_a_cell_may_come_first_and_asks_for_the_dice_only_where_they_differ():
    finger = Finger(opening())
    tap_cells(finger, "r2c8")
    assert (finger.pencilled, taken_dice(finger)) == ({"r2c7", "r2c8"}, ["color3", "number1"])
    finger = Finger(opening())
    tap_cells(finger, "r6c8")
    assert finger.answers == ["pair color2 number1", "pair color2 number2"]
    finger.tap(part="move", value="pair color2 number1")
    assert (finger.pencilled, lit_cells(finger)) == ({"r6c8"}, {"r6c9", "r7c8"})


def test_dice_and_cells_that_do_not_fit_are_refused_and_change_nothing():
    finger = finger_with(opening(), "color1")
    chosen = finger.prompt["chosen"]
    for tap in ({"die": "number2"}, {"area": "grid", "cell": "r1c1"}, {"die": "nonesuch"}, {"move": "pass; pass"}):
        prompt = finger.tap(**tap)
        assert prompt["refusal"] and prompt["chosen"] == chosen
    finger.tap_die("number1")
    assert "column H" in finger.tap(area="grid", cell="r4c7")["refusal"]


def test_a_joker_is_spent_only_when_it_is_chosen_and_its_clump_can_end_at_any_size():
    finger = Finger(opening(color1="red", number2="joker"))
    tap_cells(finger, "r3c8")
    finger.tap(part="move", value="pair color1 number1")
    assert taken_dice(finger) == ["color1", "number1"]
    finger.tap_die("number2")
    assert (finger.move, finger.is_at_once) == ("pair color1 number2; pair in grid r3c8; pass", False)
    assert finger.prompt["question"] == "Tap up to 3 more cells, or confirm."
    assert finger.prompt["move"]["summary"]["text"] == "spends joker, -1 pt"


def test_a_joker_that_cannot_be_paid_for_says_so():
    finger = Finger(opening(jokers=0, color1="joker"))
    assert "color1" not in finger.prompt["dice"]
    assert "joker" in finger.tap(die="color1")["refusal"]


def test_a_save_from_the_middle_of_an_entry_goes_on_from_there():
    game = opening()
    game.play("pair color1 number1")
    game.play("pair in grid r4c8")
    finger = Finger(game)
    assert (taken_dice(finger), finger.buttons) == (["color1", "number1"], {})
    tap_cells(finger, "r5c8")
    assert finger.move == "pair in grid r5c8"


FIELD = {"color": "#3f9b47", "rows": 3, "columns": 4, "ways": {"sow": {"connected_cells": "number"}}}
WRITTEN = {"color": "#3f9b47", "rows": 2, "columns": 4, "ways": {"note": {"write": "number"}}}
PAIR = {"one_of_each": ["pool", "pool"], "enters": "any"}


@pytest.mark.parametrize(
    ("entered", "area"), [("pool", FIELD), ("pair", WRITTEN), ("pair", FIELD), (["pair", "pool"], FIELD)]
)
def test_each_entry_can_be_tapped_whether_it_takes_dice_or_connects_cells(entered, area):
    colors = {"ant": "#ffffff", "bee": "#f2c521", "cat": "#4a9fdc"}
    rules = {
        "name": "sowing",
        "dice": {name: {"color": color, "faces": 3, "enters": "any"} for name, color in colors.items()},
        "sums": {"pair": PAIR},
        "rounds": {"count": 4},
        "turn": {"steps": {"roll": {"roll": "all"}, "sow": {"ask": "active", "enter": entered}}},
        "areas": {"field": area | {"score": {"seeds": {"points": "marks"}}}},
    }
    game, chooser, tried = Game(load_ruleset(rules), seed=1), random.Random(1), 0
    while not game.is_over:
        for move in game.legal_moves():
            moves = finished(game, move, 0, lambda later, seat: chooser.choice(later.legal_moves(seat)))
            if len(moves) > 1:
                finger = Finger(game)
                if move.area:
                    finger.tap_die(move.source)
                finger.make_entry(moves)
                tried += 1
        game.play(game.legal_moves()[0])
        while "open_entry" in game.view()["sheets"][0]:
            game.play(game.legal_moves()[0])
    assert tried > 5


def whole_hint(host):
    hints = host.post("hints", player=0)["moves"]
    return next(hint["notation"] for hint in hints if hint["notation"] != "pass")


@pytest.mark.parametrize("other", [HERE, LINK])
def test_a_hinted_entry_is_pencilled_in_made_and_undone_as_a_whole(site, other):
    host = site.table(HERE, other, game="noch-mal")
    before, notation = host.saved().view(), whole_hint(host)
    assert host.tap(move=notation)["move"]["notation"] == notation
    host.play(notation)
    assert set(host.saved().view()["sheets"][0]["areas"]["grid"]) == {move.cell for move in moves_in(notation)} - {None}
    host.post("undo", player=0, version=host.look()["version"])
    assert host.saved().view() == before


def test_moves_that_are_not_one_entry_are_refused_and_none_is_made(site):
    host = site.table(game="noch-mal")
    before = host.saved().history
    with pytest.raises(Refused, match="one entry"):
        host.play("pass; pass")
    assert host.saved().history == before


def test_a_bot_makes_its_entry_at_once(site):
    host = site.table(HERE, BOT, game="noch-mal")
    host.until(lambda screen: not screen["seats"][1]["is_asked"])
    assert host.saved().waiting_for == (0,)


def test_real_dice_take_named_faces(site):
    host = site.table(game="noch-mal", dice="real")
    screen = host.look()
    assert [die["faces"] for die in screen["roll"] if die["name"] == "number1"] == [[1, 2, 3, 4, 5, "joker"]]
    faces = {"color1": "red", "color2": "joker", "number1": 2, "number2": "joker"}
    host.post("roll", faces=list(faces.items()), version=screen["version"])
    assert dict(host.saved().history[-1].roll) == faces


def test_a_review_names_and_rings_all_cells_of_a_costly_entry():
    game = opening()
    for move in ("pair color1 number1", "pair in grid r4c8", "pair in grid r4c7"):
        game.play(move)
    step = len(game.history) - 3
    told = _mistake_data(
        game, Mistake(step, 4, game.history[step].move, Move.parse("pair color2 number2"), 2), "greedy"
    )
    assert (told["move"]["text"], len(told["move_cells"])) == ("blue and 2: G4 and H4", 2)
    assert {place["cell"] for place in told["better_cells"]} == {"r6c8", "r6c9", "r7c8", "r7c9", "r7c10"}


def test_dice_that_no_sum_takes_are_refused_even_if_no_sum_is_named():
    chosen = {"target": "color1 color2", "area": "grid", "cell": "r4c8"}
    with pytest.raises(IllegalMove, match="cannot be taken together"):
        select(Offer(opening(), 0), chosen)
