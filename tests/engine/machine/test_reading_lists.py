"""The lists that rules read off a sheet."""

import pytest
from small_game import at_the_pick, small


@pytest.mark.parametrize(
    ("crossed", "longest"), [("r1c2 r1c3 r2c1", 2), ("r1c3 r2c1", 1), ("r1c3 r2c1 r2c2 r2c3", 3), ("r1c1 r1c3", 1)]
)
def test_a_run_is_of_marks_side_by_side_and_does_not_wrap_to_the_next_row(crossed, longest):
    rules = small("areas: {wall: {color: '#00f', rows: 2, columns: 3, score: {longest: {points: max(runs)}}}}")
    assert at_the_pick(rules, {"wall": crossed}).score(0).areas["wall"] == longest
