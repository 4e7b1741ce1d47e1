"""A pad asks about what it cannot see, and says what its total leaves open, in a player's words."""

from unseen_rules import BEHIND, RACE, one_track

from clever_rules import Game
from clever_rules.table import Choice, Pad
from clever_rules.table.pad_wording import open_total_note


def asked(ruleset):
    return Choice(Pad(ruleset)).narrow(area="a", cell="c1", number="3").question


def test_a_race_asks_whether_the_player_was_the_first():
    assert asked(RACE) == "Were you the first? This completes the first cell."


def test_any_other_prize_in_doubt_is_asked_about_with_its_condition():
    assert asked(BEHIND).startswith("What did it win? It is for a fox if your total score is lower than")


def test_a_prize_that_the_pad_can_work_out_is_left_out_of_the_question():
    effects = {"seen": {"if": "number == 3", "give": "cup"}, "unseen": {"if": "seat == 1", "give": "fox"}}
    question = asked(one_track({"effects": effects}, bonuses={"cup": {"scores": 1}, "fox": {"scores": 2}}))
    assert "a fox if" in question and "cup" not in question


def test_ways_are_asked_about_as_in_a_game():
    pad = Pad("clever-cubed")
    pad.play("mark as 1 in pink c1")
    assert Choice(pad).narrow(area="pink", number="3").question == "Which way?"


def test_a_bonus_is_asked_for_the_die_where_the_sheet_gets_another_number():
    pad = Pad("clever-cubed")
    pad.play("mark in brown c2")
    pad.play("mark in brown c3")
    assert Choice(pad).narrow(area="pink", cell="c1").question == "Which rolled number does the bonus stand for?"


def test_a_bonus_whose_number_hangs_on_the_round_is_asked_what_it_wrote():
    area = {"ways": {"w": {"along": "c1..c3", "write": "number * round"}}, "rewards": {"c1": "two"}}
    pad = Pad(one_track(area, bonuses={"two": {"enters": "any", "number": 2}}))
    pad.play("mark as 1 in a c1")
    assert Choice(pad).narrow(source="two").question == "What did it write?"


def test_only_a_pad_whose_score_reads_more_than_its_sheet_has_a_note():
    ruleset = one_track(extras={"lead": {"if": "filled(a) > others(filled(a))", "points": "seat"}})
    assert "hangs on the other players and your seat" in open_total_note(Pad(ruleset).view())
    assert open_total_note(Game(ruleset, 2).view()) == open_total_note(Pad("qwixx").view()) == ""
