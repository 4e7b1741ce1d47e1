import random
import statistics

import pytest

from clever_rules.lab.report.number_formats import format_interval
from clever_rules.lab.statistics import Estimate, Spread, Tally, t_critical


def tally_of(values):
    tally = Tally()
    tally.add({("x",): values}, len(values))
    return tally


@pytest.mark.parametrize(
    ("risk", "freedom", "tabled"),
    [(0.05, 1, 12.706), (0.05, 2, 4.303), (0.05, 9, 2.262), (0.05, 30, 2.042), (0.05, 10**8, 1.960),
     (0.001, 1, 636.619), (0.001, 10, 4.587), (0.001, 120, 3.373)],
)  # fmt: skip
def test_critical_values_are_those_of_the_t_table(risk, freedom, tabled):
    assert t_critical(risk, freedom) == pytest.approx(tabled, abs=0.0006)


def test_a_small_sample_gets_students_interval():
    estimate = tally_of([0, 10, 20]).estimate(("x",))
    margin = 4.303 * 10 / 3**0.5
    assert (estimate.low, estimate.mean, estimate.high) == pytest.approx((10 - margin, 10, 10 + margin), abs=0.01)


def test_large_scores_lose_no_precision():
    estimate = tally_of([10**12, 10**12 + 10, 10**12 + 20]).estimate(("x",))
    assert estimate.high - estimate.mean == pytest.approx(4.303 * 10 / 3**0.5, abs=0.01)


def test_intervals_cover_the_true_mean_in_95_of_100_small_studies():
    dice = random.Random(1)
    samples = ([sum(dice.choices(range(1, 7), k=4)) for _ in range(5)] for _ in range(2000))
    estimates = [tally_of(sample).estimate(("x",)) for sample in samples]
    assert statistics.fmean(e.low <= 14 <= e.high for e in estimates) == pytest.approx(0.95, abs=0.015)


def test_winning_every_game_still_leaves_doubt():
    share = tally_of([1] * 10).share(("x",))
    assert (share.low, share.mean, share.high) == pytest.approx((10 / (10 + 1.96**2), 1, 1), abs=0.001)


def test_a_printed_interval_shows_on_which_side_of_zero_it_ends():
    assert format_interval(Estimate(-0.5, -0.97, -0.03), signed=True) == "-1.0 to -0.03"
    assert format_interval(Estimate(0.5, -0.27, 1.27), signed=True) == "-0.3 to +1.3"


def test_the_spread_has_the_sample_deviation_and_percentiles():
    spread, other = Spread(), Spread()
    for score in range(-9, 91):
        (spread if score % 2 else other).add(score)
    spread.merge(other)
    assert spread.stdev() == pytest.approx(statistics.stdev(range(100)))
    assert ((spread.lowest, spread.highest), spread.percentile(5), spread.percentile(50)) == ((-9, 90), -5, 40)


def test_huge_scores_are_counted_in_bounded_memory_with_exact_ends():
    spread = Spread()
    for score in range(1_000_001, 1_005_000):
        spread.add(score)
    assert len(spread.counts) == 6
    assert (spread.lowest, spread.highest) == (1_000_001, 1_004_999)
