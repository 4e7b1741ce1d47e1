import json

import pytest
from lab_support import enters, one_die, read_rows

from clever_rules import SetupError
from clever_rules.lab import compare, sweep
from clever_rules.lab.varying import read_sweep

WRITE = "areas.row.ways.write.write"


def test_each_value_is_compared_with_the_ruleset_on_the_same_dice(tmp_path):
    values = ["number - 1", "number", "number + 3"]
    result = sweep(one_die(), WRITE, values, enters, games=30, csv=tmp_path / "games.csv")
    assert [(each.difference.mean, each.verdict) for each in result.totals] == [
        (-2, "lower"),
        (0, "same"),
        (6, "higher"),
    ]
    assert "Higher than the base: number + 3 (+6.0)." in str(result)
    assert {int(row["v3.total"]) - int(row["base.total"]) for row in read_rows(tmp_path / "games.csv")} == {6}
    assert json.loads(json.dumps(result.to_dict()))["values"] == values
    assert 'aria-label="The mean total score at each value"' in result.to_html()


def test_a_value_gives_what_the_same_variant_gives_alone():
    result = sweep(one_die(), "rounds.by_players.1", [2, 3], "random", games=30)
    alone = compare(one_die(), one_die(rounds={"by_players": [3, 1, 1]}), "random", games=30)
    assert (result.comparisons[1].total, result.comparisons[1].changes) == (alone.total, alone.changes)
    assert result.totals[1].difference.low < alone.total.difference.low  # two tests share the risk
    assert [each.variant.length.rounds.mean for each in result.comparisons] == [2, 3]


def test_a_variant_can_be_swept_against_another_base():
    result = sweep(one_die("plus", "number + 1"), "rounds.by_players.1", [1], enters, base=one_die(), games=30)
    assert result.totals[0].difference.mean == 2


def test_a_figure_that_has_its_default_can_be_swept():
    result = sweep(one_die(write="7"), "faces", [4, 8], enters, games=2)
    assert [each.variant.ruleset.layout()["faces"] for each in result.comparisons] == [4, 8]


@pytest.mark.parametrize(
    ("figure", "values", "cause"),
    [
        ("turn.rols", [2], "turn has no 'rols'; did you mean 'rolls'"),
        ("rounds.by_players.0", [2], "go by 1 to 3"),
        ("turn.rolls.more", [2], "turn.rolls is 1, which has no part"),
        ("turn.rolls", [2, "many"], "turn.rolls cannot be many"),
        ("turn.rolls", [], "1 to 20 values"),
        ("turn.rolls", "12", "1 to 20 values"),
        ("turn.rolls", range(10**12), "1 to 20 values"),
        ("", [1], "needs a figure"),
    ],
)
def test_a_bad_sweep_names_its_cause_before_any_game(figure, values, cause):
    with pytest.raises(SetupError, match=cause):
        sweep(one_die(), figure, values, lambda game, player: 1 / 0)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a.b=1, -2,null", [1, -2, None]),
        ("a.b=2..4,9..8", [2, 3, 4, 9, 8]),
        ("a.b=[6, 5],[7, 6]", [[6, 5], [7, 6]]),
        ("a.b=max(areas, 5),face == 1", ["max(areas, 5)", "face == 1"]),
    ],
)
def test_the_command_lines_values_are_numbers_ranges_lists_and_expressions(text, values):
    assert read_sweep(text) == ("a.b", values)


@pytest.mark.parametrize("text", ["turn.rolls", "turn.rolls=1,,2", "turn.rolls=[1"])
def test_a_missing_or_broken_value_is_refused(text):
    with pytest.raises(SetupError):
        read_sweep(text)
