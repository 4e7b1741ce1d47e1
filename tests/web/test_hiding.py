"""In a step that is answered at the same time, you see the others' answers once you have given yours."""

import random

import pytest
from support import BUNDLED
from web_support import BOT, HERE, LINK, Refused

from clever_rules import Game, load_ruleset
from clever_rules.web.hiding import visible_game
from clever_rules.web.story_data import StoryData


def all_that_is_sent(guest, other_seat):
    """Without what tells that the other has answered, which is no secret."""
    screens = [guest.look(), guest.look(sheet=other_seat)]
    for screen in screens:
        del screen["version"], screen["status"]
        del screen["seats"][other_seat]["is_asked"]
    return screens, guest.post("save"), guest.post("hints", player=screens[0]["player"])


def entry(guest, seat):
    """An entry for a seat. Whites of 2 and 12 fit too, in one color or another."""
    return next(move for move in guest.saved().legal_moves(seat) if move.area)


def movers(screen):
    return [step["player"] for step in screen["story"]["told"] if step["player"] is not None]


def test_nothing_that_is_sent_tells_another_s_answer_until_one_s_own_is_given(site):
    host = site.table(LINK, LINK, HERE, game="qwixx")
    first, second = host.invited()
    before = [all_that_is_sent(viewer, 0) for viewer in (second, host)]
    first.play(entry(first, 0))
    assert [all_that_is_sent(viewer, 0) for viewer in (second, host)] == before
    assert second.screen["seats"][0]["total"] == 0
    screen = second.play("pass")
    assert (movers(screen), screen["seats"][0]["total"]) == ([0, 1], 1)
    assert movers(host.look()) == []


def test_a_bot_s_answer_is_hidden_too(site):
    host = site.table(HERE, BOT, game="qwixx")
    assert movers(host.until(lambda screen: not screen["seats"][1]["is_asked"])) == []
    assert movers(host.play("pass")) == [1, 0]


def test_a_host_without_a_seat_sees_the_answers_once_all_are_given(site):
    host = site.table(LINK, LINK, game="qwixx")
    first, second = host.invited()
    first.play("pass")
    assert movers(host.look()) == []
    second.play("pass")
    assert movers(host.look()) == [0, 1]


def test_an_answer_cannot_be_taken_back_by_whoever_has_seen_another_s(site):
    first, second, _ = site.table(LINK, LINK, LINK, game="qwixx").invited()
    first.play("pass")
    assert not second.play("pass")["can_undo"]
    with pytest.raises(Refused, match="seen the others' answers"):
        second.undo()


def test_answers_that_are_given_in_order_are_seen_at_once():
    game = Game(load_ruleset({"extends": "qwixx", "turn": {"steps": {"white": {"in_order": True}}}}), 3, seed=1)
    game.play("pass", 0)
    assert visible_game(game, [1]).history == visible_game(game, [2]).history == game.history


@pytest.mark.parametrize("name", BUNDLED)
def test_what_a_player_sees_offers_the_same_decision_and_their_log_keeps_up(name):
    game, chooser = Game(name, 3, seed=1), random.Random(1)
    names, log, telling = ["Ann", "Ben", "Cy"], [], ""
    for _ in range(40):
        visible = visible_game(game.copy(), [2])
        if 2 in game.waiting_for:
            assert (visible.decision_id(2), visible.legal_moves(2)) == (game.decision_id(2), game.legal_moves(2))
        story = StoryData(visible, names).since(telling)
        log, telling = log[: story["first"]] + story["told"], story["telling"]
        assert [step["player"] for step in log] == [step.player for step in visible.history]
        if not game.is_over:
            player = chooser.choice(game.waiting_for)
            game.play(chooser.choice(game.legal_moves(player)), player)
    assert log == StoryData(visible, names).since("")["told"]
