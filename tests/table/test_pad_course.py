"""How far a pad follows the course of a game: its rounds, what closes, and its end."""

import pytest
from support import refusal, refused
from unseen_rules import one_track

from clever_rules import Game
from clever_rules.render import sheet_panels, sheet_svg
from clever_rules.table import Pad


def test_a_pad_goes_up_to_the_last_round_of_the_longest_game():
    pad = Pad(one_track(rounds={"by_players": [3, 2], "bonuses": [None, None, "fox"]}, bonuses={"fox": {"scores": 10}}))
    pad.play("next round")
    pad.play("next round")
    assert pad.score(0).total == 10
    assert refusal(pad, "next round") == "action_unavailable"


@pytest.mark.parametrize(
    ("end", "ended_by"), [("filled(a) == 1", "done"), ("filled(a) == 1 and not is_closed(a)", None)]
)
def test_a_pad_names_an_end_only_if_it_holds_whatever_other_players_have_closed(end, ended_by):
    pad = Pad(one_track({"closes": "any(everyone(is_full(c3)))"}, ends={"done": end}))
    pad.play("mark as 4 in a c1")
    assert pad.view().get("ended_by") == ended_by


def test_a_move_is_stale_once_the_move_before_it_was_replaced_by_another():
    pad = Pad(one_track())
    pad.play("mark as 4 in a c1")
    asked = pad.decision_id(0)
    pad.undo()
    pad.play("mark as 5 in a c1")
    assert refused(pad, pad.play, "mark as 1 in a c2", expect=asked).code == "stale"


def test_an_area_closes_at_once_where_a_step_has_one_pick_though_another_step_gives_a_penalty():
    miss = {"if": "entries_this_turn == 0", "give": "penalty"}
    steps = {"roll": {"roll": "all"}, "pick": {"ask": "active", "enter": "pool"}, "miss": miss}
    pad = Pad(one_track({"closes": "is_full(c1)"}, turn={"steps": steps}, bonuses={"penalty": {"scores": -5}}))
    pad.play("mark as 4 in a c1")
    assert refusal(pad, "mark as 5 in a c2") == "area_closed"


def test_a_pad_shows_the_rounds_only_if_it_counts_them():
    assert "rounds" in sheet_panels(Game("yahtzee")) and "rounds" in sheet_panels(Pad("clever-cubed"))
    assert "rounds" not in sheet_panels(Pad("yahtzee")) and 'data-part="round"' not in sheet_svg(Pad("yahtzee"))
