"""The strict reading of Clever Cubed: five overrides, each of which also works when it is copied alone."""

import pytest
import yaml
from support import ROOT, Scenes, cells, moves, pass_until, won

from clever_rules import Game

FIELDS = "white 4 on 1, blue 4 on 2, pink 4 on 3, yellow 1, turquoise 1, brown 1"
NO_ONES = {"yellow": "r3c1", "turquoise": "c1", "brown": "c10"}
strict = Scenes("clever-cubed-strict")


def seven_beside_seven(scenes):
    return cells(scenes.active("blue 3, white 4", blue={"c8": 8}), "blue")


def blue_bonus_number(scenes):
    game = scenes.pending("blue_bonus", dice="white 1", blue={"c6": 6, "c8": 8})
    return {(move.cell, move.number) for move in game.legal_moves()}


def passive_field_die(scenes):
    return cells(scenes.passive(FIELDS, **NO_ONES), "white in yellow")


def turquoise_matches(scenes):
    active = scenes.extra("turquoise 4 on platter, pink 4 on 1, white 4 on 2, blue 4 on platter")
    passive = scenes.passive("turquoise 4 on 3, pink 4 on 1, white 4 on 2, blue 4", extra_die=1, task="extra_die")
    return [len(won(game.play("turquoise in turquoise r1c4 using extra_die"))) for game in (active, passive)]


def solo_fallback(scenes):
    return moves(scenes.passive(FIELDS, players=1, **NO_ONES), "p")


# Each question: where its override stands in the file, the usual answer and the strict one.
READINGS = {
    seven_beside_seven: ("areas blue require", {"c6", "c9"}, {"c9"}),
    blue_bonus_number: (
        "areas blue bonus_partner",
        {("c5", 5), ("c5", 7), ("c9", 9), ("c9", 7)},
        {("c5", 4), ("c5", 6), ("c9", 6)},
    ),
    passive_field_die: ("areas yellow", {"r2c4"}, {"r1c4"}),
    turquoise_matches: ("areas turquoise", [2, 1], [1, 2]),
    solo_fallback: ("turn solo", {"pass", "pink in pink c1"}, {"pass"}),
}


@pytest.mark.parametrize("question", READINGS)
def test_the_strict_variant_takes_the_other_reading(question):
    assert (question(Scenes("clever-cubed")), question(strict)) == READINGS[question][1:]


@pytest.mark.parametrize("copied", READINGS)
def test_an_override_copied_alone_changes_its_own_answer_and_no_other(copied):
    path = READINGS[copied][0].split()
    override = yaml.safe_load((ROOT / "rulesets" / "clever-cubed-strict.yaml").read_text(encoding="utf-8"))
    for key in path:
        override = override[key]
    for key in reversed(path):
        override = {key: override}
    scenes = Scenes({"name": "our-table", "extends": "clever-cubed"} | override)
    for question, (_, usual, other) in READINGS.items():
        assert question(scenes) == (other if question is copied else usual), question.__name__


def test_no_7_beside_a_written_7():
    assert cells(strict.active("blue 3, white 4", blue={"c8": 8, "c9": 7, "c6": 6}), "blue") == {"c5"}


def test_a_blue_bonus_writes_its_face_plus_white():
    game = strict.pending("blue_bonus", dice="white 5 on platter")
    game.play("blue_bonus as 3 in blue c8")
    assert game.view()["sheets"][0]["areas"]["blue"]["c8"] == 8


def test_until_a_rounds_first_roll_a_blue_bonus_is_any_sum():
    game = Game("clever-cubed-strict", manual_dice=True)
    pass_until(game, lambda game: game.view()["round"] == 4)
    blue = {str(move) for move in game.legal_moves() if move.area == "blue"}
    assert blue == {"black_bonus as 6 in blue c6", "black_bonus as 8 in blue c8"}


def test_with_several_players_the_die_fields_stay_open():
    assert "pink in pink c1" in moves(strict.passive(FIELDS, **NO_ONES))
