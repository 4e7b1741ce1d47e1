"""A pad accepts what it cannot rule out, and asks where a prize hangs on what it cannot see."""

import json

import pytest
from support import lost, moves, refusal, refused, sheet, won
from unseen_rules import BEHIND, COLORED_YAHTZEE, COSTS, LATE_BROWN, RACE, SUM_WITH_ROUND, one_track

from clever_rules.table import Choice, Pad


def pad_of(ruleset, *made):
    pad = Pad(ruleset)
    for move in made:
        pad.play(move)
    return pad


def numbers_in(pad, cell):
    return {move.number for move in pad.legal_moves() if move.cell == cell}


def test_a_prize_for_being_first_is_asked_about():
    assert moves(Pad(RACE), "mark as 3") == {"mark as 3 in a c1 for first_prize", "mark as 3 in a c1 for later_prize"}
    assert refusal(Pad(RACE), "mark as 3 in a c1") == "wrong_option"
    assert pad_of(RACE, "mark as 3 in a c1 for later_prize").score(0).total == 8
    assert pad_of(RACE, "mark as 3 in a c1 for first_prize").score(0).total == 13


def test_nothing_is_asked_about_other_players_in_a_game_for_one():
    alone = one_track(
        {"rewards": {"c1": {"if": "not any(others(is_full(c1)))", "give": "prize"}}},
        players=1,
        bonuses={"prize": {"scores": 10}},
    )
    assert pad_of(alone, "mark as 3 in a c1").score(0).total == 13


def test_an_effect_that_reads_other_scores_is_asked_about():
    assert pad_of(BEHIND, "mark as 5 in a c1 for nothing", "mark as 3 in a c2 for fox").score(0).total == 18


@pytest.mark.parametrize("paying", ["spend retry", "lose coin"])
def test_what_an_ability_costs_can_be_paid(paying):
    assert paying not in moves(Pad(COSTS))
    pad = pad_of(COSTS, "mark as 5 in a c1", paying, "mark as 6 in a c2")
    assert pad.score(0).total == 11 and paying not in moves(pad)


def test_a_sum_that_reads_the_round_can_be_that_of_any_round():
    assert numbers_in(Pad(SUM_WITH_ROUND), "c1") == set(range(2, 10))


def test_the_colors_of_dice_change_nothing_that_they_can_show():
    assert Pad(COLORED_YAHTZEE).legal_moves() == Pad("yahtzee").legal_moves()


def test_dice_that_fall_in_too_many_ways_leave_no_entry_out():
    pad = Pad(LATE_BROWN)
    assert {move.cell for move in pad.legal_moves() if move.area == "brown"} == {f"c{cell}" for cell in range(1, 13)}


def test_the_part_of_a_requirement_that_a_pad_can_see_still_counts():
    pad = Pad(one_track({"require": {"late_and_high": "round >= 2 and number >= 4"}}))
    assert numbers_in(pad, "c1") == {4, 5, 6}
    assert refusal(pad, "mark as 3 in a c1") == "late_and_high"


def test_a_bonus_that_may_fit_nowhere_can_be_entered_or_skipped():
    late = one_track(
        {"require": {"late": "entry.is_die or round >= 2"}, "rewards": {"c1": "free"}},
        bonuses={"free": {"enters": "any"}},
    )
    pad = pad_of(late, "mark as 1 in a c1")
    assert moves(pad) == {*(f"free as {number} in a c2" for number in range(1, 7)), "skip free"}
    assert lost(pad.play("skip free")) == [("free", "no_entry")]


def test_a_bonus_that_cannot_fit_is_lost_and_one_that_must_cannot_be_skipped():
    parts = {"bonuses": {"free": {"enters": "any"}}}
    never = Pad(one_track({"require": {"dice": "entry.is_die and round >= 1"}, "rewards": {"c1": "free"}}, **parts))
    assert lost(never.play("mark as 1 in a c1")) == [("free", "no_entry")]
    assert (
        refusal(pad_of(one_track({"rewards": {"c1": "free"}}, **parts), "mark as 1 in a c1"), "skip free")
        == "not_optional"
    )


def test_a_bonus_says_what_it_wrote_and_won_where_the_pad_cannot_tell():
    area = {
        "ways": {"w": {"along": "c1..c3", "write": "number * round"}},
        "rewards": {"c1": "two", "c2": {"if": "seat == 1", "give": "prize"}},
    }
    pad = pad_of(
        one_track(area, bonuses={"two": {"enters": "any", "number": 2}, "prize": {"scores": 10}}), "mark as 1 in a c1"
    )
    assert len(pad.legal_moves()) == 3 * 2
    assert won(pad.play("two in a c2 for writing_6_and_prize")) == ["prize"]
    assert pad.score(0).total == 1 + 6 + 10


def test_any_number_can_be_played_where_there_are_too_many_to_list():
    wide = one_track(
        {"columns": 200, "ways": {"w": {"write": "number + won(coin)"}}},
        counters={"coin": {}},
        rounds={"count": 3, "start": {"pay": {"give": "coin"}}},
    )
    pad = Pad(wide)
    assert {1, 2, 3} < numbers_in(pad, "c1") < set(range(1, 999))
    pad.play("mark as 999 in a c1")
    assert pad.score(0).total == 999


def test_of_very_many_negative_numbers_the_highest_is_listed():
    wide = one_track(
        {"columns": 200, "ways": {"w": {"write": "-number - won(coin)"}}},
        counters={"coin": {}},
        rounds={"count": 3, "start": {"pay": {"give": "coin"}}},
    )
    assert {-1, -2, -3} < numbers_in(Pad(wide), "c1") < set(range(-999, 0))


def test_prizes_beyond_those_that_are_asked_about_are_taken_by_hand():
    names = [f"prize_{letter}" for letter in "abcdefg"]
    effects = {name: {"if": "seat == 1", "give": name} for name in names}
    pad = pad_of(
        one_track({"effects": effects}, bonuses={name: {"scores": 1} for name in names}),
        "mark as 1 in a c1 for nothing",
    )
    assert won(pad.play("take prize_g")) == ["prize_g"]


def test_a_fifth_penalty_is_refused_and_the_fourth_ends_the_game():
    pad = pad_of("qwixx", *["take penalty"] * 3)
    assert "ended_by" not in pad.view()
    pad.play("take penalty")
    assert pad.view()["ended_by"] == "four_penalties"
    assert Choice(pad).question.startswith("Your sheet ends the game (four penalties).")
    assert "a game allows at most 4" in str(refused(pad, pad.play, "take penalty"))
    assert pad.score(0).total == -20


def test_two_locks_of_ones_own_end_the_game():
    crosses = [f"mark in {row} c{column}" for row in ("red", "green") for column in (1, 2, 3, 4, 5, 11)]
    assert "ended_by" not in pad_of("qwixx", *crosses[:-1]).view()
    assert pad_of("qwixx", *crosses).view()["ended_by"] == "two_locks"


def test_a_penalty_that_two_steps_give_can_pass_the_count_that_ends_the_game():
    steps = {
        "roll": {"roll": "all"},
        "pick": {"ask": "active", "enter": "pool"},
        "one": {"give": "fee"},
        "two": {"give": "fee"},
    }
    twice = one_track(
        turn={"steps": steps}, bonuses={"fee": {"scores": -1}}, ends={"broke": {"if": "won(fee) >= 1", "after": "turn"}}
    )
    assert pad_of(twice, "take fee", "take fee").score(0).total == -2


def test_an_area_does_not_close_on_what_only_holds_in_a_solo_game():
    pad = pad_of(one_track({"closes": "filled >= 1 and all(others(filled >= 1))"}), "mark as 1 in a c1")
    assert sheet(pad).get("closed", []) == [] and numbers_in(pad, "c2")


def test_an_area_stays_open_where_one_step_can_make_a_second_entry():
    dice = {name: {"color": "#ff0000", "enters": "any"} for name in ("d", "e")}
    for picks, is_open in ((1, False), (2, True)):
        turn = {"steps": {"roll": {"roll": "all"}, "pick": {"ask": "active", "enter": "pool", "picks": picks}}}
        pad = pad_of(one_track({"closes": "filled >= 1"}, dice=dice, turn=turn), "mark as 1 in a c1")
        assert bool(numbers_in(pad, "c2")) == is_open


def test_a_pad_names_what_its_score_cannot_see():
    assert "unseen" not in Pad("clever-cubed").view()
    assert Pad(one_track(extras={"lead": {"if": "filled(a) > others(filled(a))", "points": 5}})).view()["unseen"] == [
        "others"
    ]


@pytest.mark.parametrize(
    ("ruleset", "made", "total"), [(RACE, ["mark as 3 in a c1"], 13), ("qwixx", ["take penalty"] * 5, -25)]
)
def test_a_pad_that_was_kept_as_a_solo_game_opens_as_it_was(ruleset, made, total):
    file = json.loads(Pad(ruleset).to_json()) | {"pad": made}
    pad = Pad.from_json(json.dumps(file))
    pad.play("finish")
    assert Pad.from_json(pad.to_json()).score(0).total == total


def large(area=None, **parts):
    """A sheet of 1,000 cells that take a number anywhere."""
    return one_track({"rows": 10, "columns": 100, "ways": {"w": {"write": "number"}}} | (area or {}), **parts)


def test_a_very_large_sheet_lists_few_moves_and_all_those_of_a_cell_once_it_is_chosen():
    names = [f"prize_{letter}" for letter in "abcdef"]
    effects = {name: {"if": "seat == 1", "give": name} for name in names}
    pad = Pad(large({"effects": effects}, bonuses={name: {"scores": 1} for name in names}))
    assert len(pad.legal_moves()) < 10_000
    in_cell = Choice(pad).narrow(area="a", cell="r9c9")
    assert [option.value for option in in_cell.options("number")] == ["1", "2", "3", "4", "5", "6"]
    assert won(pad.play(in_cell.narrow(number="6", option="prize_b").move)) == ["prize_b"]
    assert won(pad.play("take prize_f")) == ["prize_f"]


def test_a_bonus_that_a_very_long_list_leaves_out_can_still_be_played():
    names = ["one", "two", "three"]
    pad = Pad(large(bonuses={name: {"enters": "any"} for name in names}, rounds={"count": 3, "bonuses": [names]}))
    assert "three" not in {move.source for move in pad.legal_moves()}
    pad.play("three as 6 in a r9c9")
    assert pad.score(0).total == 6


def test_each_cell_of_a_track_with_gaps_follows_the_nearest_number_before_it():
    way = {"along": "c1..c5", "write": "number", "skipping": True}
    rising = one_track({"columns": 5, "ways": {"w": way}, "require": {"rising": "number > previous"}})
    pad = pad_of(rising, "mark as 2 in a c1", "mark as 4 in a c3")
    assert numbers_in(pad, "c4") == numbers_in(pad, "c5") == {5, 6}


def test_one_entry_asks_about_six_prizes_at_most():
    names = [f"prize{number}" for number in range(7)]
    effects = {name: {"if": "score < others(score)", "give": name} for name in names}
    pad = Pad(one_track({"effects": effects}, bonuses={name: {"scores": 1} for name in names}))
    assert len(moves(pad, "mark as 3")) == 2**6
