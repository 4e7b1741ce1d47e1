"""Narrowing a choice, and previews."""

import random

import pytest
from support import BUNDLED, VARIANTS, Scenes, eager_move, snapshot

from clever_rules import Game, IllegalMove
from clever_rules.table import Choice, preview

CUBED = Scenes("clever-cubed")


def reached(choice):
    if choice.move:
        return [choice.move]
    options = choice.options()
    assert choice.question and len({str(option.label) for option in options}) == len(options) > 1
    return [move for option in options for move in reached(choice.narrow(**{choice.part: option.value}))]


@pytest.mark.parametrize("source", [*BUNDLED, *VARIANTS], ids=lambda source: getattr(source, "stem", source))
def test_narrowing_leads_to_each_legal_move_once(source):
    game, chooser = Game(source, 1 if source == "noch-mal" else 2, seed=2), random.Random(2)
    for _ in range(25):
        if not game.is_over:
            assert sorted(reached(Choice(game)), key=str) == sorted(game.legal_moves(), key=str)
            game.play(eager_move(game, chooser))


def test_dice_that_look_alike_are_offered_once_and_accepted_in_any_choice():
    game = Game("noch-mal", 2, manual_dice=True)
    game.roll(zip(game.dice_to_roll, ["blue", "blue", "blue", 2, 2, 2], strict=True))
    assert [str(move) for move in reached(Choice(game))] == ["pair color1 number1", "pass"]
    assert str(Choice(game).narrow(source="pair", target="color3 number3").move) == "pair color3 number3"


def test_parts_are_chosen_in_any_order_and_can_be_given_again():
    game = CUBED.active("white 6")
    choice = Choice(game).narrow(area="brown", cell="c6").narrow(source="white")
    assert str(choice.move) == "white in brown c6"
    assert Choice(game).narrow(**choice.chosen).move is choice.move


@pytest.mark.parametrize("parts", [("White", "brown", "c6"), (" white ", "BROWN", "C6")])
def test_parts_are_read_in_any_letter_case_and_spacing_as_a_move_is(parts):
    source, area, cell = parts
    choice = Choice(CUBED.active("white 6"))
    assert choice.narrow(source=source).moves == choice.narrow(source="white").moves
    assert str(choice.narrow(source=source, area=area, cell=cell).move) == "white in brown c6"


def test_the_lit_cells_are_those_that_the_die_can_mark():
    lit = Choice(CUBED.active("brown 6")).narrow(source="brown").cells
    assert {area: set(cells) for area, cells in lit.items()} == {"brown": {"c6", "c11"}}


def test_any_cell_of_a_region_is_lit_and_chooses_it():
    choice = Choice(Scenes("clever-4ever").active("gray 6")).narrow(source="gray")
    assert {"r2c1", "r3c2"} <= set(choice.cells["gray"])
    assert str(choice.narrow(area="gray", cell="r3c2").move) == "gray in gray r2c1"


@pytest.mark.parametrize(
    ("parts", "code", "reason"),
    [
        ({"source": "brown", "area": "brown", "cell": "c2"}, "out_of_order", "c2 lies left of your last cross, c4"),
        ({"source": "brown", "area": "brown", "cell": "c4"}, "cell_filled", "c4"),
        ({"source": "brown", "area": "pink"}, "wrong_area", "goes in brown"),
        ({"source": "yellow"}, "die_unavailable", "on the platter"),
        ({"source": "reroll"}, "action_unavailable", "no reroll"),
        ({"source": "blue"}, None, "blue fits nowhere on your sheet"),
        ({"source": "mauve"}, "unknown_name", "mauve"),
        ({"source": "white", "area": "moon", "cell": "c1"}, "unknown_name", "moon"),
        ({"area": "brown", "cell": "c4"}, None, "c4"),
        ({"colour": "red"}, "bad_notation", "source"),
    ],
)
def test_a_part_that_leaves_no_move_is_refused_with_the_reason(parts, code, reason):
    game = CUBED.active("brown 6, white 6, blue 6, yellow 1 on platter, pink 2 on 1", brown={"c4": "cross"})
    with pytest.raises(IllegalMove, match=reason) as caught:
        Choice(game).narrow(**parts)
    assert code in (None, caught.value.code)


def test_a_preview_tells_what_a_move_writes_wins_and_scores():
    game = CUBED.active("brown 5", rest=4, brown={"c1": "cross"})
    before = snapshot(game)
    seen = preview(game, "brown in brown c2")
    assert (str(seen.summary), seen.points) == ("wins any number, +3 pts", 3)
    assert seen.sheet["areas"]["brown"] == {"c1": "cross", "c2": "cross"}
    assert str(preview(game, "brown in brown c8").summary) == "skips 6 cells, +3 pts"
    assert str(preview(game, "pink in pink c1").summary) == "writes 2, +2 pts"
    assert snapshot(game) == before


def test_a_preview_tells_of_the_player_who_moves_whatever_their_seat():
    game = CUBED.passive("brown 5", brown={"c1": "cross"})
    assert str(preview(game, "brown in brown c2", 1).summary) == "wins any number, +3 pts"


def test_a_preview_is_the_same_whatever_dice_come_next():
    start = Game("clever-cubed", seed=1)
    first, second = ([preview(start.copy(seed=seed), move) for move in start.legal_moves()] for seed in (2, 3))
    assert first == second
    assert all(event.kind != "rolled" for seen in first for event in seen.events)
    assert preview(start, "pass").is_final
