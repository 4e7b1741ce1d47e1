"""A slip in faces, prices, loops, cases, aims or turn order gets one error, at its place."""

import pytest
from loading_support import CUBED, assert_one_fault

QWIXX, NOCH_MAL = "extends: qwixx\n", "extends: noch-mal\n"


def extra(points):
    return f"{CUBED}extras:\n  more:\n    points: {points}\n"


def requirement(text, game=CUBED, area="brown"):
    return f"{game}areas:\n  {area}:\n    require:\n      more: {text}\n"


def step(text, game=QWIXX):
    return f"{game}turn:\n  steps:\n    {text}\n"


FAULTS = {
    # For each
    "with one 'for'": extra("sum▶(a + b for a in (1, 2) for b in (3, 4))"),
    "'round' has a meaning here already": extra("sum(round for ▶round in (1, 2))"),
    "may nest at most 2 deep": extra("sum(sum(sum▶(c for c in (1, 2)) for b in (1, 2)) for a in (1, 2))"),
    "give it to a function, as in score(yellow)": extra("max(▶area for area in areas)"),
    "say whose rows they are": extra("count(is_full(line) for line in ▶rows)"),
    "cannot read the number of a 'for'": extra("sum(sum(others(▶won(fox) * each)) for each in (1, 2))"),
    "write max(areas) in its place": extra("max(round, ▶areas)"),
    # Cases
    "a yes-or-no condition is needed": CUBED + "words:\n  worth:\n    cases:\n      one: {if: ▶round, then: 2}\n",
    # Cells as values
    "write others(cell.is_marked)": requirement("not ▶cell.is_marked"),
    "write 'latest.row'": requirement("cell.row != ▶last.row"),
    "can read only marks": requirement("not any(others(▶cell.is_marked and has(fox)))"),
    "only has a meaning in the 'if' of a reward": requirement("▶is_first"),
    # Named faces
    "list it under 'named_faces'": CUBED + "dice:\n  pink: {faces: [1, 2, ▶sun]}\n",
    "only a face that is 'wild' has a price": NOCH_MAL + "named_faces:\n  red: {▶costs: joker}\n",
    "is a word of expressions": CUBED + "named_faces:\n  ▶round: {}\n",
    "only one kind of wild face": CUBED
    + "named_faces: {sun: {wild: true}, moon: {wild: true}}\ndice:\n  pink: {▶faces: [1, sun, moon]}\n",
    "named faces have no order": requirement("▶cell.face > red", NOCH_MAL, "grid"),
    "can only be compared with": requirement("▶number == red", NOCH_MAL, "grid"),
    # An entry of several cells
    "marks empty ones freely": NOCH_MAL + "areas:\n  grid:\n    ways:\n      ▶cross: {along: r1}\n",
    "needs a way with 'connected_cells'": requirement("▶cell.starts_entry"),
    # A gift that marks
    "has no track, and so no next cell": CUBED + "bonuses:\n  turquoise_bonus: {▶next_cell: true}\n",
    "no requirement named 'mach'": CUBED + "bonuses:\n  brown_bonus: {ignores: ▶mach}\n",
    "c13 lies outside brown": CUBED + "bonuses:\n  brown_bonus: {cells: ▶c13}\n",
    "only a bonus with 'enters' has 'cells'": CUBED + "bonuses:\n  fox: {▶cells: c1}\n",
    # Prices
    "nobody holds 'buy'": CUBED + "actions:\n  buy: {costs: reroll, give: fox}\n  sell: {costs: ▶buy, give: reroll}\n",
    # Steps and rounds
    "a round of one turn has no order": NOCH_MAL + "rounds: {▶backwards: is_even(round)}\n",
    "show how many this can be at most": CUBED + "turn: {rolls: ▶round}\n",
    "follows another roll": step("white: {▶keep: true}"),
    "can happen again": step("white: {▶after_each_reroll: true}"),
    "starts the solo passive turn already": step("more: {give: fox, ▶separate_turn: true}", CUBED),
}


@pytest.mark.parametrize("words", FAULTS)
def test_a_slip_gets_one_error_at_its_place(words, tmp_path):
    assert_one_fault(tmp_path, FAULTS[words], words)
