"""What the server tells the page of a pad, and of real dice."""

import pytest
from web_support import HERE, Refused

from clever_rules.table import Keeper, Pad
from clever_rules.web.pad_screen import actions_on_pad


class PadVisitor:
    def __init__(self, site, game, *moves):
        self.host = site.table(game=game, dice="none")
        for move in moves:
            self.host.play(move)

    def ask(self, wrong, route="correction", **more):
        return self.host.post(route, version=self.host.look()["version"], wrong=wrong, **more)

    def moves(self):
        pad = Keeper.open(self.host.site.folder / f"{self.host.name}.json").game
        return [str(step.move) for step in pad.history]


def texts(sentences):
    return [sentence["text"] for sentence in sentences]


def test_a_removal_is_shown_with_all_that_it_takes_before_it_is_made_and_can_be_undone(site):
    made = ["mark in brown c2", "mark in brown c3", "pink_bonus as 6 in pink c1", "mark in yellow r1c1"]
    pad, wrong = PadVisitor(site, "clever-cubed", *made), {"area": "brown", "cell": "c2"}
    proposal = pad.ask(wrong, is_removed=True)["proposal"]
    assert proposal["takes"] == [wrong, {"area": "pink", "cell": "c1"}]
    assert texts(proposal["sentences"]) == [
        "This also removes the 3 in the first pink cell.",
        "You no longer get a pink bonus.",
        "Your total goes from 10 to 4.",
    ]
    assert pad.moves() == made
    assert pad.ask(wrong, "correct", is_removed=True)["pad"]["marked"] == {"brown": ["c3"], "yellow": ["r1c1"]}
    pad.host.undo()
    assert pad.moves() == made


def test_the_only_mark_can_be_removed_and_brought_back(site):
    pad = PadVisitor(site, "qwixx", "mark in red c3")
    pad.ask({"step": 0}, "correct", is_removed=True)
    pad.host.undo()
    assert pad.moves() == ["mark in red c3"]


def test_a_number_is_changed_by_its_die_and_then_its_way(site):
    pad = PadVisitor(site, "clever-cubed", "mark as 1 in pink c1", "mark as 2 in pink c2 for points")
    wrong = {"area": "pink", "cell": "c2"}
    first = pad.ask(wrong)
    assert first["advice"].startswith("Which number did you roll?")
    assert [option["value"] for option in first["question"]["options"]] == list("123456")
    assert pad.ask(wrong, chosen={"number": "6"})["question"]["part"] == "option"
    assert pad.ask(wrong, chosen={"number": "2", "option": "points"})["proposal"] is None  # it is that already
    pad.ask(wrong, "correct", chosen={"number": "6", "option": "bonus"})
    assert pad.moves()[1] == "mark as 3 in pink c2 for bonus"


def test_the_cells_of_its_own_time_are_lit_for_a_mark(site):
    pad = PadVisitor(site, "qwixx", "mark in red c2", "mark in red c4", "mark in red c6")
    lit = {cell["cell"] for cell in pad.ask({"area": "red", "cell": "c4"})["cells"] if cell["area"] == "red"}
    assert lit == {f"c{column}" for column in range(3, 11)}
    pad.ask({"area": "red", "cell": "c4"}, "correct", chosen={"area": "red", "cell": "c3"})
    assert pad.moves() == ["mark in red c2", "mark in red c3", "mark in red c6"]


def test_a_circled_space_is_spent_and_a_spent_one_is_corrected(site):
    pad = PadVisitor(site, "clever-cubed", "next round", "next round")
    spaces = {each["action"]: each["move"] for each in pad.host.look()["pad"]["spaces"]}
    assert spaces == {"reroll": "spend reroll", "extra_die": "spend extra_die", "any_number": "spend any_number as 3"}
    pad.host.play("spend reroll")
    pad.host.play("spend extra_die")
    pad.ask({"action": "reroll", "space": 1}, "correct")
    assert pad.moves() == ["next round", "next round", "spend extra_die"]


def test_the_list_of_steps_has_the_latest_first(site):
    pad = PadVisitor(site, "qwixx", "take penalty", "mark in red c1", "finish")
    assert [step["step"] for step in pad.host.post("steps")["steps"]] == [1, 0]


@pytest.mark.parametrize(
    ("wrong", "more", "words"),
    [
        ({"area": "red", "cell": "c9"}, {"is_removed": True}, "nothing to correct"),
        ({"step": 7}, {"is_removed": True}, "nothing to correct"),
        ({}, {"is_removed": True}, "nothing to correct"),
        ({"action": "nope", "space": 1}, {"is_removed": True}, "nothing to correct"),
        ({"step": 0}, {}, "what is to take"),
        ({"step": 0}, {"chosen": {"cell": "c11"}}, "409"),
    ],
)
def test_a_correction_that_makes_no_sense_changes_nothing(site, wrong, more, words):
    pad = PadVisitor(site, "qwixx", "mark in red c1")
    with pytest.raises(Refused, match=words):
        pad.ask(wrong, "correct", **more)
    assert pad.moves() == ["mark in red c1"]


def test_a_late_correction_and_one_of_a_game_are_refused(site):
    pad = PadVisitor(site, "qwixx", "mark in red c1")
    version = pad.host.look()["version"]
    pad.host.play("mark in red c2")
    with pytest.raises(Refused, match="stale"):
        pad.host.post("correct", version=version, wrong={"step": 0}, is_removed=True)
    with pytest.raises(Refused, match="Only a score pad"):
        site.table().post("steps")


def roll(host, faces):
    return host.post("roll", version=host.look()["version"], faces=faces)


def test_the_prompt_for_real_dice_names_the_player_and_the_roll(site):
    host = site.table(HERE | {"name": "Ann"}, HERE, dice="real")
    expected = {"who": "Ann", "text": "Roll 1 of 3. Tap what the dice show.", "has_order": False}
    assert host.look()["roll_prompt"] == expected


def test_only_the_solo_passive_roll_has_an_order_and_undo_tells_the_faces_in_it(site):
    host = site.table(dice="real")
    while not (screen := host.look())["roll_prompt"] or not screen["roll_prompt"]["has_order"]:
        if screen["roll"]:
            roll(host, [[die["name"], 1] for die in screen["roll"]])
        else:
            assert "roll" not in host.play("pass")["undo"]
    assert screen["roll_prompt"]["text"].startswith("Passive roll")
    faces = [[die["name"], 2] for die in reversed(screen["roll"])]
    assert roll(host, faces)["undo"]["roll"] == faces


def test_a_pad_has_an_ability_in_hand_only_while_it_can_be_paid_for():
    pad = Pad({"name": "trade", "extends": "pretty-clever", "actions": {"trade": {"costs": "reroll", "give": "fox"}}})
    assert {held["name"]: held["count"] for held in actions_on_pad(pad, pad.view())}["trade"] is None
    pad.play("spend trade")
    assert [held["name"] for held in actions_on_pad(pad, pad.view())] == ["reroll", "extra_die"]
