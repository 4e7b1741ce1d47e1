"""The pad and the paper sheet of Noch mal!, with its clumps, first and later awards, and jokers."""

import json

import pytest
from support import played

from clever_rules import Game, IllegalMove, SaveError, load_ruleset
from clever_rules.table import Choice, Pad
from clever_rules.table.paper_sheet import judge_sheet

COLUMN_H = [f"r{row}c8" for row in range(1, 8)]

# The rules' example: columns A, G, H and I, all of green and yellow, and all stars but four
EXAMPLE = {"grid": "A G H I green yellow J2 L1 L2 K6 B6"}


def pad_with(*cells):
    pad = Pad("noch-mal")
    for cell in cells:
        pad.play(f"mark in grid {cell}")
    return pad


def judged(areas, **said):
    return judge_sheet(load_ruleset("noch-mal"), {"areas": areas, **said})


def test_a_new_pad_has_its_eight_jokers_and_starts_in_column_h():
    pad = pad_with()
    assert pad.score(0).total == -22
    assert list(map(str, pad.legal_moves())) == [
        *(f"mark in grid {cell}" for cell in COLUMN_H),
        "spend joker",
        "finish",
    ]


def test_a_cross_needs_column_h_or_a_neighbor():
    pad = pad_with("r6c8")
    assert {move.cell for move in pad.legal_moves() if move.area} == {*COLUMN_H, "r6c7", "r6c9"} - {"r6c8"}
    with pytest.raises(IllegalMove) as refusal:
        pad.play("mark in grid r7c9")
    assert refusal.value.rule == "start"


def test_each_spent_joker_costs_a_point_and_there_is_no_ninth():
    pad = pad_with()
    for _ in range(8):
        pad.play("spend joker")
    assert pad.score(0).total == -30
    with pytest.raises(IllegalMove):
        pad.play("spend joker")


@pytest.mark.parametrize(("answer", "points"), [("inner_first", 2), ("inner_later", 1)])
def test_a_full_column_asks_whether_the_player_was_the_first(answer, points):
    pad = pad_with("r1c8", *(f"r{row}c7" for row in range(1, 7)))
    before = pad.score(0).total
    choice = Choice(pad).narrow(area="grid", cell="r7c7")
    assert choice.question == "Were you the first? This completes column G."
    assert {option.value: str(option.label) for option in choice.options()} == {
        "inner_first": "yes",
        "inner_later": "no",
    }
    pad.play(f"mark in grid r7c7 for {answer}")
    assert pad.score(0).total == before + points


def test_a_cross_that_completes_two_races_asks_about_both():
    award = {"if": "is_first", "give": "color_first", "otherwise": "color_later"}
    grid = {"groups": {"top": "r1c7 r1c8"}, "rewards": {"top": award}}
    pad = Pad({"name": "small", "extends": "noch-mal", "areas": {"grid": grid}})
    for cell in [*COLUMN_H[1:], "r2c7", "r1c7"]:
        pad.play(f"mark in grid {cell}")
    choice = Choice(pad).narrow(area="grid", cell="r1c8")
    assert choice.question == "Where were you the first?"
    assert {option.value: str(option.label) for option in choice.options()} == {
        "middle_first_and_color_first": "column H and the top cells",
        "middle_first_and_color_later": "only column H",
        "color_first": "only the top cells",
        "color_later": "nowhere",
    }


def test_removing_a_cross_takes_those_that_hung_on_it():
    pad = pad_with("r6c8", "r6c9", "r7c9", "r1c8")
    assert [move.cell for move in pad.correct(0).removed] == ["r6c9", "r7c9"]


def test_a_saved_pad_keeps_its_jokers():
    pad = pad_with("r1c8")
    pad.play("spend joker")
    assert Pad.from_json(pad.to_json()).view() == pad.view()
    with pytest.raises(SaveError, match="'set_up' must be true or false"):
        Pad.from_json(json.dumps(json.loads(pad.to_json()) | {"set_up": 8}))


@pytest.mark.parametrize("seed", range(2))
def test_a_pad_that_follows_a_real_game_has_its_total(seed):
    game, pad = played(Game("noch-mal", 3, seed=seed), seed=seed), Pad("noch-mal")
    again = Game("noch-mal", 3, seed=seed)
    events = [event for step in game.history if step.move for event in again.play(step.move, step.player)]
    cells = [event.cells[0] for event in events if event.kind == "marked" and event.player == 0]
    sheet = game.view()["sheets"][0]
    for cell in cells:
        choices = [move for move in pad.legal_moves() if move.cell == cell]
        pad.play(next(move for move in choices if wins_no_more_than(pad, move, sheet["bonuses"])))
    for _ in sheet["actions"]["joker"]["spent"]:
        pad.play("spend joker")
    assert (pad.score(0).total, pad.score(0).extras) == (game.score(0).total, game.score(0).extras)


def wins_no_more_than(pad, move, bonuses):
    after = pad.copy()
    after.play(move)
    return all(count <= bonuses[name] for name, count in after.view()["sheets"][0]["bonuses"].items())


def test_the_scoring_example_of_the_rules_comes_to_ten():
    verdict = judged(EXAMPLE, first="A I green", unspent={"jokers": 2})
    assert (verdict.flaws, verdict.doubts) == ([], [])
    assert (verdict.score.areas["grid"], verdict.score.total) == (-8, 10)


def test_bare_marks_name_the_awards_and_the_jokers_as_open():
    verdict = judged(EXAMPLE)
    races, jokers = verdict.doubts
    assert verdict.score.total == (3 + 1 + 0 + 1) + (3 + 3) + 8 - 8
    assert f"all would make it {(5 + 2 + 1 + 2) + (5 + 5) + 8 - 8}" in races.message
    assert "add 'first: [A, G, H, I, green, yellow]'" in races.message
    assert "add 'unspent: {joker: N}'" in jokers.message


def test_a_solo_player_is_always_the_first():
    verdict = judged(EXAMPLE, players=1, unspent={"joker": 0})
    assert (verdict.score.total, verdict.doubts) == ((5 + 2 + 1 + 2) + (5 + 5) - 8, [])


def test_a_player_who_was_never_the_first_says_so_with_an_empty_list():
    verdict = judged(EXAMPLE, first=[], unspent={"joker": 0})
    assert (verdict.score.total, verdict.doubts) == ((3 + 1 + 0 + 1) + (3 + 3) - 8, [])


def test_the_counts_of_the_first_awards_settle_the_later_ones_on_a_full_sheet():
    firsts = {"edge_first": 1, "outer_first": 2, "inner_first": 3, "middle_first": 0, "color_first": 2}
    verdict = judged({"grid": "r1..r7"}, bonuses=firsts, unspent={"joker": 0})
    columns, colors = (5 + 3) + (2 * 3 + 4 * 2) + (3 * 2 + 3 * 1), 2 * 5 + 3 * 3
    assert (verdict.score.total, verdict.doubts) == (columns + colors, [])


def test_cells_and_columns_go_by_their_letters():
    assert judged({"grid": "H g3 G4"}).score == judged({"grid": "c8 r3c7 r4c7"}).score
    assert judged({"grid": "H g3 G4"}).score.areas["grid"] == -2 * 13


@pytest.mark.parametrize(
    ("said", "message"),
    [
        ({"first": "B"}, "first: the marks do not complete B"),
        ({"first": ["purple"]}, "first: 'purple' is unknown"),
        ({"first": {"A": 1}}, "first must be a list"),
        ({"unspent": {"joker": 9}}, "the count of unspent joker"),
        ({"unspent": 2}, "unspent must be a mapping"),
        ({"unspent": {"joker": 2}, "actions": {"joker": {"won": 8, "spent": [1]}}}, "given twice"),
        ({"actions": {"joker": 2}}, "for those that are left, write 'unspent: {joker: 2}'"),
        ({"bonuses": {"edge_first": 2}}, "edge_first is given as 2, but the marks make it 0 or 1"),
    ],
)
def test_what_cannot_be_true_is_a_fault(said, message):
    (flaw,) = judged(EXAMPLE, **said).flaws
    assert message in flaw.message


def test_crosses_that_nothing_joins_to_column_h_are_at_fault():
    (flaw,) = judged({"grid": "H1 A1 B1"}).flaws
    assert flaw.cell in ("r1c1", "r1c2")
    assert flaw.rule == "start"
