"""With links each takes back their own move, and the host corrects real dice."""

import pytest
from web_support import BOT, HERE, LINK, Refused

ANN, BEN = HERE | {"name": "Ann"}, HERE | {"name": "Ben"}


def movers(host):
    return [step.player for step in host.saved().history if step.move]


def press_undo(visitor, **look):
    screen = visitor.look(**look)
    return visitor.post("undo", player=screen["undo"]["player"], version=screen["version"])


def give_roll(visitor):
    faces = [[die["name"], 3] for die in visitor.look()["roll"]]
    return visitor.post("roll", faces=faces, version=visitor.screen["version"])


def test_the_first_of_two_at_the_host_s_screen_can_take_their_move_back(site):
    host = site.table(ANN, BEN, LINK, game="qwixx")
    screen = host.play("pass")
    assert (screen["player"], screen["can_undo"], screen["undo"]["whose"]) == (1, True, "Ann")
    press_undo(host)
    assert movers(host) == []


@pytest.mark.parametrize(("shown", "name", "left"), [(0, "Ann", [1]), (1, "Ben", [0])])
def test_of_two_at_the_host_s_screen_each_takes_back_their_own(site, shown, name, left):
    host = site.table(ANN, BEN, LINK, game="qwixx")
    host.play("pass")
    host.play("pass")
    assert host.look(sheet=shown)["undo"]["whose"] == name
    press_undo(host, sheet=shown)
    assert movers(host) == left


def test_the_host_takes_back_a_mistyped_roll_that_a_bot_has_answered(site):
    host = site.table(HERE, LINK, BOT, game="qwixx", dice="real")
    give_roll(host)
    host.until(lambda screen: not screen["seats"][2]["is_asked"])
    assert press_undo(host)["roll"]
    assert host.saved().history == ()


def test_after_the_turn_s_last_pick_a_guest_is_told_to_ask_the_host_who_can_go_back_to_the_roll(site):
    host = site.table(LINK | {"name": "Ann"}, LINK, game="qwixx", dice="real")
    ann, ben = host.invited()
    give_roll(ann)
    for guest in (ann, ben, ann):
        guest.play("pass")
    with pytest.raises(Refused, match="ask the host"):
        press_undo(ben)
    assert host.look()["undo"]["whose"] == "Ann"
    assert press_undo(host)["notice"] == "The host took back a move of Ann."
    for _ in range(3):
        press_undo(host)
    assert host.saved().history == ()


def test_with_dice_on_screen_the_host_takes_back_no_guest_s_move(site):
    host = site.table(LINK, HERE, game="qwixx")
    host.invited()[0].play("pass")
    assert host.look()["undo"] is None
    with pytest.raises(Refused, match="only your own"):
        host.undo()
