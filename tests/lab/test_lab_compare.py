import random
import re
import statistics
from decimal import Decimal

import pytest
from lab_support import enters, one_die, passes, read_rows

from clever_rules import SetupError
from clever_rules.bots import BotError, train
from clever_rules.lab import compare, simulate

PLUS_ONE = one_die("plus-one", "number + 1")
UPSIDE_DOWN = one_die("upside-down", "7 - number")


def test_a_ruleset_does_not_differ_from_itself():
    result = compare("clever-cubed", "clever-cubed", "random", games=10, players=2)
    assert result.differences == {0: 20}
    assert "changed nothing" in result.statement[0]


def test_the_same_dice_cancel_the_luck():
    result = compare(one_die(), PLUS_ONE, enters, games=40)
    difference = result.total.difference
    assert (difference.low, difference.mean, difference.high, result.total.verdict) == (2, 2, 2, "higher")
    assert result.statement[0].startswith("The variant scores 2.0 points higher than the base")
    assert compare(PLUS_ONE, one_die(), enters, games=40).total.verdict == "lower"


def test_each_side_is_what_simulate_finds():
    result = compare(one_die(), PLUS_ONE, "random", games=30, seed=4)
    assert result.variant.to_dict() == simulate(PLUS_ONE, "random", games=30, seed=4).to_dict()


def test_the_interval_is_that_of_the_paired_differences(tmp_path):
    result = compare(one_die(), UPSIDE_DOWN, enters, games=31, csv=tmp_path / "games.csv")
    differences = [int(row["variant.total"]) - int(row["base.total"]) for row in read_rows(tmp_path / "games.csv")]
    mean, margin = statistics.mean(differences), 2.042 * statistics.stdev(differences) / 31**0.5
    change = result.total.difference
    assert (change.low, change.high) == pytest.approx((mean - margin, mean + margin), abs=0.001)
    assert result.total.verdict == "noise"
    assert "within noise" in result.statement[0]


@pytest.mark.parametrize("games", [1, 2, 5])
def test_a_few_games_that_agree_prove_nothing(games):
    result = compare(one_die(), PLUS_ONE, enters, games=games)
    assert (result.total.verdict, result.total.difference.low) == ("too_few", None)
    assert "to tell a change from noise" in result.statement[0]


def test_many_measures_raise_no_more_false_alarms_than_one():
    def many(name, write):
        return one_die(name, areas={f"row{n}": one_die(write=write)["areas"]["row"] for n in range(12)})

    def anywhere(game, player):
        entries = [move for move in game.legal_moves(player) if move.kind == "entry"]
        return entries[lots.randrange(len(entries))]

    lots, base, variant = random.Random(0), many("base", "number"), many("variant", "7 - number")
    base, variant = (simulate(side, "random", games=1).ruleset for side in (base, variant))
    studies = [compare(base, variant, anywhere, games=100, seed=seed).changes["areas"] for seed in range(20)]
    alarms = sum(any(change.verdict in ("higher", "lower") for change in areas.values()) for areas in studies)
    assert alarms <= 3  # 1 is expected, and 9 if each area had its own 5%
    assert sum(change.verdict == "noise" for areas in studies for change in areas.values()) > 200


def test_areas_that_only_one_side_has_are_named_and_still_add_up():
    variant = one_die("renamed", areas={"line": PLUS_ONE["areas"]["row"] | {"title": "Long line"}})
    result = compare(one_die(), variant, enters, games=30)
    old, new = result.changes["areas"]["row"], result.changes["areas"]["line"]
    assert (old.verdict, old.variant, new.verdict, new.base) == ("removed", None, "added", None)
    assert old.difference.mean + new.difference.mean == pytest.approx(2)
    assert "only in the variant: Long line" in str(result)
    assert "only in the base: row" in str(result)
    assert result.cells == {}


def test_it_says_which_bot_played_each_side():
    result = compare(one_die(), PLUS_ONE, enters, variant_bot=passes, games=20)
    assert "one-die, played by enters" in str(result)
    assert "plus-one, played by passes" in str(result)
    assert "Different bots" in result.notes[0]
    assert result.cells["row"]["c1"].verdict == "lower"


def test_a_bot_that_knows_only_the_base_is_pointed_out_and_both_sides_can_learn_equally():
    bot = train(one_die(), games=40)
    assert "variant learned on other rules" in compare(one_die(), PLUS_ONE, bot, games=2).notes[0]
    stages = {}
    result = compare(
        one_die(), PLUS_ONE, bot, games=2, train_games=30, progress=lambda stage, done, _: stages.update({stage: done})
    )
    assert list(stages.values()) == [30, 30, 2]
    assert all("30 more games" in side.bots[0].description for side in (result.base, result.variant))
    assert "other rules" not in str(result)


def test_bots_that_cannot_learn_are_not_trained():
    with pytest.raises(BotError, match="cannot learn"):
        compare(one_die(), PLUS_ONE, "greedy", train_games=10)


def test_both_sides_need_the_same_table():
    with pytest.raises(SetupError, match="solo-only is for 1 player"):
        compare(one_die(), one_die("solo-only", rounds={"by_players": [1]}), enters, players=2)
    with pytest.raises(SetupError, match="as many bots"):
        compare(one_die(), PLUS_ONE, [enters, passes], variant_bot=enters)


@pytest.mark.parametrize("seed", range(4))
def test_printed_figures_add_up_and_have_the_same_digits(seed):
    text = str(compare("clever-cubed", "clever-cubed-strict", "random", games=23, seed=seed))
    rows = re.findall(r"^  \D+ (\d\S*) +(\d\S*) +([-+]?\d\S*) ", text, re.MULTILINE)
    assert len(rows) >= 9
    assert all(Decimal(variant) - Decimal(base) == Decimal(change) for base, variant, change in rows)
    assert not re.search(r"\.\d\d", text[text.index("\nPoints  ") :])


def test_a_caution_names_only_the_bots_that_played():
    assert "random" not in str(compare(one_die(), PLUS_ONE, "greedy", games=30))


def test_a_report_that_counts_lost_bonuses_says_what_they_are():
    def losing(name, condition):
        rewards = {"c1": {"give": "star", "if": condition}}
        return one_die(name, bonuses={"star": {"scores": 5}}, area={"rewards": rewards})

    result = compare(losing("easy", "number > 0"), losing("hard", "number > 6"), enters, games=30)
    for text in (" ".join(str(result).split()), result.to_html()):
        assert "Lost more often: star (+1.00)" in text and "is lost when a player gives it up" in text


def test_a_change_of_length_is_told():
    result = compare(one_die(), one_die(rounds={"by_players": [2]}), passes, games=30)
    assert "A game is longer: a player's moves (+2.0), rounds (+1.0)." in result.statement
