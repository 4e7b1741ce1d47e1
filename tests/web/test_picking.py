"""Taps make every legal move, and no other."""

import random

import pytest
from support import BUNDLED, VARIANTS, step

from clever_rules import Game, load_ruleset
from clever_rules.table import Pad
from clever_rules.table.parts import parts_of
from clever_rules.web.messages import Look, Tap
from clever_rules.web.picking import Picking
from clever_rules.web.prompt import Prompt


class Finger:
    """Taps only what the page would show."""

    def __init__(self, game, player=0):
        self.game, self.picking = game, Picking(game, player)
        self.prompt = Prompt(self.picking, Look()).data()

    def tap(self, **tap):
        look = Look(decision=self.prompt["decision"], chosen=self.prompt["chosen"], tap=Tap(**tap))
        self.prompt = Prompt(self.picking, look).data()
        return self.prompt

    @property
    def move(self):
        return self.prompt["move"] and self.prompt["move"]["notation"]

    @property
    def lit(self):
        return {(cell["area"], cell["cell"]): cell for cell in self.prompt["cells"]}

    def make(self, move):
        parts, dice = parts_of(move), self.game.view()["dice"]
        if parts["source"] in dice:
            self.tap_die(parts["source"])
        elif parts["source"] in [source["value"] for source in self.prompt["sources"]]:
            self.tap(part="source", value=parts["source"])
        for die in parts["target"].split():
            if die in dice:
                self.tap_die(die)
        if move.area:
            assert (move.area, move.cell) in self.lit
            self.tap(area=move.area, cell=move.cell)
        for place in range(len(parts)):
            if place < len(rows := self.prompt["rows"]):
                part = rows[place]["part"]
                assert parts[part] in [option["value"] for option in rows[place]["options"]]
                self.tap(part=part, value=parts[part])
        return self.move

    def tap_die(self, die):
        assert die in self.prompt["dice"]
        self.tap(die=die)


@pytest.mark.parametrize(
    "source", [*BUNDLED, *(pytest.param(path, id=path.stem, marks=pytest.mark.slow) for path in VARIANTS)]
)
def test_every_kind_of_legal_move_can_be_tapped(source):
    game, chooser, seen = Game(load_ruleset(source), 2, seed=3), random.Random(3), set()
    while not game.is_over:
        for move in game.legal_moves():
            kind = move.kind, parts_of(move)["source"], move.number is None, move.option, move.using
            if (kind := (*kind, len(parts_of(move)["target"].split()))) not in seen:
                seen.add(kind)
                assert Finger(game, game.waiting_for[0]).make(move) == str(move)
        step(game, chooser)
    assert len(seen) > 1


@pytest.mark.parametrize("name", BUNDLED)
def test_the_moves_of_a_pad_can_be_tapped(name):
    pad, chooser = Pad(name), random.Random(3)
    for _ in range(15):
        if moves := [move for move in pad.legal_moves() if str(move) != "finish"]:
            for move in (*(move for move in moves if not move.area), chosen := chooser.choice(moves)):
                assert Finger(pad).make(move) == str(move)
            pad.play(chosen)


def test_any_of_the_alike_dice_can_be_tapped_to_be_rolled_again():
    finger = Finger(Game.from_position("yahtzee", {"dice": {"d1": 4, "d2": 4, "d3": 4, "d4": 1, "d5": 2}}))
    for die in ("d5", "d1", "d3", "d1"):
        finger.tap(die=die)
    assert finger.move == "reroll d3 d5"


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
