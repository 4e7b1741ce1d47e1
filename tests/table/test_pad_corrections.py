"""Any one move of a pad can be changed or removed, and the rest stays as far as the rules allow."""

import json
import pickle
import random

import pytest
from support import BUNDLED, marks, moves, refusal, refused, sheet
from unseen_rules import RACE, one_track

from clever_rules import Move, SaveError
from clever_rules.table import Pad, Story
from clever_rules.table.undo import take_back

PAIR_WINS_PINK = ("mark in brown c2", "mark in brown c3", "pink_bonus as 6 in pink c1")


def pad_of(name, *made):
    pad = Pad(name)
    for move in made:
        pad.play(move)
    return pad


def notations(pad):
    return [str(step.move) for step in pad.history]


def told(correction):
    return " ".join(map(str, correction.sentences))


def test_a_mark_of_five_marks_ago_is_removed_and_the_rest_stays():
    later = [f"mark in yellow c{column}" for column in range(1, 6)]
    pad = pad_of("qwixx", "mark in red c3", *later)
    correction = pad.correct(pad.step_at("red", "c3"))
    assert notations(pad) == later
    assert (correction.removed, correction.changed, correction.points) == ((), (), -1)
    assert told(correction) == "Your total goes from 16 to 15."


def test_a_mark_goes_to_a_cell_that_later_marks_have_passed():
    pad = pad_of("qwixx", "mark in red c4", "mark in red c6")
    pad.correct(0, "mark in red c3")
    assert set(marks(pad, "red")) == {"c3", "c6"}


def test_a_lock_falls_with_one_of_the_five_crosses_before_it():
    pad = pad_of("qwixx", *(f"mark in red c{column}" for column in (1, 2, 3, 4, 5, 11)))
    correction = pad.correct(1)
    assert correction.removed == (Move.parse("mark in red c11"),)
    assert (sheet(pad)["closed"], pad.score(0).total, correction.points) == ([], 10, -18)
    assert "also removes" in told(correction)


def test_a_bonus_goes_with_the_mark_that_won_it():
    pad = pad_of("clever-cubed", *PAIR_WINS_PINK, "mark in yellow r1c1")
    correction = pad.correct(0)
    assert notations(pad) == ["mark in brown c3", "mark in yellow r1c1"]
    assert "You no longer get" in told(correction) and "pink bonus" in told(correction)


def test_an_action_that_is_no_longer_won_is_no_longer_spent():
    pad = pad_of("clever-cubed", "mark in brown c4", "mark in brown c5", "spend reroll", "spend reroll")
    assert pad.correct(0).removed == (Move.parse("spend reroll"),)
    assert sheet(pad)["actions"]["reroll"] == {"won": 1, "spent": [1]}


def test_an_action_that_is_won_later_is_spent_then():
    won_twice = ("mark in brown c4", "mark in brown c5", "spend reroll", "spend reroll")
    pad = pad_of("clever-cubed", *won_twice, "mark in yellow r1c1", "mark in yellow r2c1")
    assert pad.correct(0).removed == ()
    assert sheet(pad)["actions"]["reroll"] == {"won": 2, "spent": [1, 2]}


def test_a_bonus_that_is_won_now_waits_until_the_later_marks_are_back():
    pad = pad_of("clever-cubed", "mark in brown c1", "mark in brown c3", "mark in yellow r1c1", "finish")
    correction = pad.correct(0, "mark in brown c2")
    assert marks(pad, "yellow") == {"r1c1": "cross"} and not pad.is_over
    assert {move.source for move in pad.legal_moves()} == {"pink_bonus"}
    assert "no longer finished" in told(correction) and "You then enter" in told(correction)


def test_a_bonus_whose_mark_is_removed_waits_again():
    pad = pad_of("clever-cubed", *PAIR_WINS_PINK, "mark in yellow r1c1")
    pad.correct(2)
    pad.play("pink_bonus as 2 in pink c1")
    assert (marks(pad, "pink"), marks(pad, "yellow")) == ({"c1": 1}, {"r1c1": "cross"})


def test_a_bonus_that_was_left_for_later_keeps_the_sheet_from_being_finished():
    pad = pad_of("clever-cubed", *PAIR_WINS_PINK[:2], "postpone")
    assert refusal(pad, "finish") == "pending_first"
    assert moves(pad, "resume") == {"resume"} and not moves(pad, "finish")


def test_later_numbers_move_up_a_track_with_the_numbers_that_were_rolled():
    """The multipliers of pink's cells 2 to 4 are 1, 2 and 2."""
    rolled = [f"enter as {die} in pink c{cell} for points" for cell, die in ((2, 4), (3, 5), (4, 6))]
    pad = pad_of("clever-cubed", "enter as 2 in pink c1", *rolled)
    correction = pad.correct(1)
    assert marks(pad, "pink") == {"c1": 1, "c2": 5, "c3": 12}
    assert len(correction.changed) == 2 and not correction.removed


def test_later_numbers_move_on_where_a_mark_is_put_before_them():
    pad = pad_of("pretty-clever", "mark in yellow r1c1", "mark as 2 in orange c1", "mark as 5 in orange c2")
    pad.correct(0, "mark as 6 in orange c1")
    assert marks(pad, "orange") == {"c1": 6, "c2": 2, "c3": 5} and "r1c1" not in marks(pad, "yellow")


def test_a_later_mark_keeps_its_cell_where_only_its_question_is_gone():
    bonus = "mark as 20 in lower chance for yahtzee_bonus"
    pad = pad_of("yahtzee", "mark as 4 in upper fours", "mark as 50 in lower yahtzee", bonus)
    correction = pad.correct(1, "mark as 0 in lower yahtzee")
    assert (notations(pad)[2], pad.score(0).total, correction.points) == ("mark as 20 in lower chance", 24, -150)


def test_a_prize_that_comes_into_doubt_is_not_taken_for_granted():
    pad = pad_of("yahtzee", "mark as 4 in upper fours", "mark as 0 in lower yahtzee", "mark as 20 in lower chance")
    pad.correct(1, "mark as 50 in lower yahtzee")
    assert (notations(pad)[2], pad.score(0).total) == ("mark as 20 in lower chance for nothing", 74)


def test_the_answer_to_who_was_first_can_be_changed():
    pad = pad_of(RACE, "mark as 1 in a c1 for first_prize", "mark as 2 in a c2")
    assert pad.correct(0, "mark as 1 in a c1 for later_prize").points == -5


def test_a_finished_sheet_stays_finished():
    pad = pad_of("qwixx", "take penalty", "mark in red c1", "finish")
    pad.correct(0)
    assert pad.is_over and pad.score(0).total == 1


def test_the_moves_that_can_replace_one_are_those_of_its_time():
    pad = pad_of("qwixx", "mark in red c4", "mark in red c6")
    assert "mark in red c2" in moves(pad.before(0)) and "mark in red c2" not in moves(pad.before(1))
    assert refused(pad, pad.correct, 1, "mark in red c2").code == "out_of_order"


@pytest.mark.parametrize("step", [-1, 1, None, True, "0", 0.0])
def test_a_step_that_the_pad_lacks_is_refused(step):
    pad = pad_of("qwixx", "mark in red c4")
    assert "has no step" in str(refused(pad, pad.correct, step))


def test_the_step_of_a_cell_is_the_last_that_marked_it_or_its_region():
    pad = pad_of("twice-as-clever", "mark in yellow r1c2", "spend reroll", "mark in yellow r1c2")
    assert (pad.step_at("yellow", "r1c2"), pad.step_at("yellow", "r1c4"), pad.step_at("mauve", "c1")) == (2, None, None)


def test_undo_takes_a_correction_back_in_a_copy_a_file_and_a_pickle():
    pad = pad_of("clever-cubed", *PAIR_WINS_PINK)
    pad.correct(0)
    pad.correct(0)
    pad.play("mark in yellow r1c1")
    for twin in (pad.copy(), Pad.from_json(pad.to_json()), pickle.loads(pickle.dumps(pad))):
        for left in ([], ["mark in brown c3"], list(PAIR_WINS_PINK), list(PAIR_WINS_PINK[:2])):
            take_back(twin, [0])
            assert notations(twin) == left


def test_a_story_follows_a_correction():
    pad = pad_of("qwixx", "mark in red c4", "mark in red c6")
    pad.correct(0, "mark in red c3")
    story = Story(pad)
    pad.correct(1)
    story.follow(pad)
    assert [told.step for told in story.told] == list(pad.history) and story.start == Pad("qwixx").view()


def test_a_damaged_correction_in_a_file_is_named():
    data = json.loads(Pad("qwixx").to_json())
    with pytest.raises(SaveError, match="'moves' of a correction"):
        Pad.from_json(json.dumps(data | {"corrections": [{"before": []}]}))
    pad = Pad.from_json(json.dumps(data | {"corrections": [{"moves": 0, "before": ["mark in red c99"]}]}))
    assert "move 1" in str(refused(pad, pad.undo))


def test_a_ruleset_may_name_a_bonus_as_the_pad_names_a_move():
    pad = pad_of(one_track({"rewards": {"c1": "enter"}}, bonuses={"enter": {"enters": "any"}}), "enter as 1 in a c1")
    pad.play("enter as 5 in a c2")
    pad.correct(0, "mark as 2 in a c1")
    assert marks(pad, "a") == {"c1": 2, "c2": 5}


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in BUNDLED if "strict" not in name and "joker" not in name])
def test_any_correction_leaves_a_pad_that_opens_and_accounts_for_every_move(name):
    pad, chooser = Pad(name), random.Random(1)
    for _ in range(25):
        if legal := [move for move in pad.legal_moves() if str(move) != "finish"]:
            pad.play(chooser.choice(legal))
    own = lambda pad: [each for each in notations(pad) if each not in ("postpone", "resume")]  # noqa: E731
    for _ in range(4):
        step = chooser.choice([step for step, each in enumerate(notations(pad)) if each in own(pad)])
        same = pad.copy()
        assert same.correct(step, pad.history[step].move).points == 0 and same.view() == pad.view()

        others = [move for move in pad.before(step).legal_moves() if str(move) != "finish"]
        replacement = chooser.choice([None, chooser.choice(others)])
        count, total = len(own(pad)), pad.score(0).total
        correction = pad.correct(step, replacement)
        assert len(own(pad)) == count - (replacement is None) - len(correction.removed)
        assert pad.score(0).total == total + correction.points
        assert Pad.from_json(pad.to_json()).view() == pad.view()
