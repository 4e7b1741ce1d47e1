"""No two players of a table have the same name."""

from itertools import product

import pytest

from clever_rules.cli.table.score_table import seat_names
from clever_rules.table.names import distinct_names
from clever_rules.web.seating import Seat, Seating


@pytest.mark.parametrize(
    ("wanted", "names"),
    [
        (["Ann", "Ben"], ["Ann", "Ben"]),
        (["Ann", "Ben", "Ann"], ["Ann 1", "Ben", "Ann 3"]),
        (["Ann", "Ann", "Ann 2"], ["Ann 1", "Ann 3", "Ann 2"]),
        (["Ann", "Ann", "Ann  2"], ["Ann 1", "Ann 3", "Ann  2"]),
        (["Zo\u00eb", "Zoe\u0308"], ["Zo\u00eb 1", "Zoe\u0308 2"]),
        (["Ann", "An\u200bn"], ["Ann 1", "An\u200bn 2"]),
    ],
)
def test_only_names_that_read_alike_get_numbers(wanted, names):
    assert distinct_names(wanted) == names


def test_no_choice_of_names_gives_two_seats_the_same():
    for wanted in product(["Ann", "Ann 1", "Ann 2", "Ann 3", "Ann 1 2"], repeat=4):
        assert len(set(distinct_names(wanted))) == 4, wanted


def test_both_tables_tell_their_players_apart():
    seats = [Seat(kind="here", name=name) for name in ("Ann", "Ann", "Ann 2")]
    assert Seating.with_new_secrets(seats, None).names == ["Ann 1", "Ann 3", "Ann 2"]
    assert seat_names(4, ["greedy", "greedy", "greedy 2"]) == ["You", "greedy 3", "greedy 4", "greedy 2"]
