"""What each field of a step, of the rounds and of an end means in play."""

import pytest
from small_game import rolled, small
from support import after, dice_in, faces, lost, marks, moves, pass_until, phase, refusal, roll, sheet, totals, won

from clever_rules import Game

PICK = "pick: {ask: active, enter: pool}"


def sources(game, player=None):
    return {move.source for move in game.legal_moves(player) if move.area}


def whole_game(ruleset, players=1):
    game = Game(ruleset, players, manual_dice=True)
    return game, pass_until(game, lambda game: game.is_over)


# Dice


def test_only_narrows_the_dice_that_are_rolled_moved_or_entered():
    assert rolled(small(steps=f"more: {{roll: all, only: die.face > 2}}, {PICK}")).dice_to_roll == ("b", "c")
    assert dice_in(rolled(small(steps=f"low: {{move: all, to: platter, only: die.face < 5}}, {PICK}")), "platter") == {
        "a"
    }
    game = rolled(small(steps="pick: {ask: active, enter: pool, only: is_odd(die.face)}"))
    assert (sources(game), refusal(game, "a in pad r1c1")) == ({"b", "c"}, "pick")


@pytest.mark.parametrize(("place", "next_roll"), [("aside", ("a", "b", "c")), ("out", ("b", "c"))])
def test_a_die_that_is_aside_returns_next_turn_and_one_that_is_out_never(place, next_roll):
    game = rolled(small(steps=f"away: {{move: a, to: {place}}}, {PICK}"))
    assert (faces(game)["a"], refusal(game, "a in pad r1c1")) == (None, "die_unavailable")
    assert after(game, "pass").dice_to_roll == next_roll


@pytest.mark.parametrize(("order", "fields"), [("rising", [2, None, 1]), ("fallen", [1, None, 2])])
def test_a_deal_lays_the_lowest_dice_on_the_platter_and_the_others_on_the_fields(order, fields):
    steps = f"roll: {{roll: all, deal: {{platter: 1, order: {order}}}}}, pick: {{ask: active, enter: platter}}"
    game = rolled(small(steps=steps), [6, 1, 4])
    assert ([die["field"] for die in game.view()["dice"].values()], sources(game)) == (fields, {"b"})


def test_an_entered_die_goes_to_its_place_and_sweeps_others():
    game = rolled(
        small(steps=f"take: {{ask: active, enter: pool, to: field, to_platter: other.face < die.face}}, {PICK}")
    )
    game.play("b in pad r1c1")
    assert [die["place"] for die in game.view()["dice"].values()] == ["platter", "field", "pool"]


def test_only_narrows_the_dice_that_a_player_may_choose_to_roll():
    game = Game(small(steps=f"roll: {{ask: active, roll: any, only: source != b}}, {PICK}"), manual_dice=True)
    assert (moves(game), refusal(game, "roll b")) == ({"roll a", "roll c", "roll a c"}, "die_unavailable")


# Asking


@pytest.mark.parametrize(("who", "asked"), [("active", (0,)), ("others", (1, 2)), ("everyone", (0, 1, 2))])
def test_a_step_asks_its_players_at_the_same_time(who, asked):
    assert rolled(small(steps=f"pick: {{ask: {who}, enter: pool}}"), players=3).waiting_for == asked


def test_a_steps_condition_is_tested_for_each_player():
    assert rolled(small(steps="pick: {ask: everyone, enter: pool, if: seat != 2}"), players=3).waiting_for == (0, 2)


@pytest.mark.parametrize(("solo", "first"), [("true", "rest"), ("false", "pick")])
def test_a_solo_player_takes_the_others_step_only_with_solo(solo, first):
    assert phase(rolled(small(steps=f"rest: {{ask: others, enter: pool, solo: {solo}}}, {PICK}"))) == first


def test_in_order_asks_from_the_active_player_on_and_each_sees_what_the_last_did():
    ruleset = small(steps="pick: {ask: everyone, enter: pool, in_order: true, if: sum(others(filled(pad))) < 2}")
    game = Game.from_position(ruleset, {"players": 3, "active": 1, "dice": dict.fromkeys("abc", 1)}, manual_dice=True)
    game = after(game, "a in pad r1c1", "a in pad r1c1")
    assert (totals(game), bool(game.dice_to_roll)) == ([0, 1, 1], True)


def test_several_picks_take_different_dice():
    game = after(rolled(small(steps="pick: {ask: active, enter: pool, picks: 2}")), "b in pad r1c1")
    assert (sources(game), refusal(game, "b in pad r1c2")) == ({"a", "c"}, "die_unavailable")
    assert after(game, "c in pad r1c2").dice_to_roll


def test_must_allows_a_pass_only_when_nothing_fits():
    ruleset = small("areas: {pad: {require: {high: number > 4}}}", "pick: {ask: active, enter: pool, must: true}")
    assert (refusal(rolled(ruleset), "pass"), moves(rolled(ruleset, [1, 1, 1]))) == ("must_enter", {"pass"})


@pytest.mark.parametrize(
    ("shown", "players", "offered"), [([5, 5, 5], 2, "a"), ([1, 5, 5], 2, "b"), ([1, 5, 5], 1, "c")]
)
def test_otherwise_opens_more_dice_when_none_fits(shown, players, offered):
    step = "pick: {ask: others, solo: true, enter: a, otherwise: b, solo_otherwise: c}"
    assert sources(rolled(small("areas: {pad: {require: {high: number > 4}}}", step), shown, players)) == {offered}


def test_an_exclusive_choice_is_closed_to_later_players():
    step = "gift: {ask: everyone, choose: [point, token, free], picks: 2, in_order: true, exclusive: true}"
    game = after(rolled(small(steps=f"{step}, {PICK}"), players=2), "choose point", "choose token")
    assert (game.waiting_for, moves(game), refusal(game, "choose point")) == ((1,), {"choose free"}, "not_now")
    assert after(game, "choose free", "free as 6 in pad r1c1").score(1).total == 6


def test_a_window_opens_only_for_a_player_who_can_use_an_action():
    rules = "actions: {buy: {per_round: 1, give: point, when: shop, if: seat == 2}}"
    game = rolled(small(rules, f"shop: {{ask: everyone}}, {PICK}"), players=3)
    assert (game.waiting_for, sheet(game, 1)["decision"], moves(game)) == ((1,), "action", {"buy", "pass"})
    assert (won(game.play("buy")), phase(game)) == (["point"], "pick")


# Giving


@pytest.mark.parametrize(
    ("more", "points"),
    [("", [1, 0, 0]), ("to: others", [0, 1, 1]), ("to: everyone, times: 2 * seat - 3", [0, 1, 3])],
)
def test_a_gift_goes_to_some_players_some_times(more, points):
    assert totals(rolled(small(steps=f"gift: {{give: point, {more}}}, {PICK}"), players=3)) == points


def test_gifts_of_one_step_see_the_others_as_they_were_when_it_began():
    step = "gift: {give: point, to: everyone, if: sum(others(score)) == 0}"
    assert totals(rolled(small(steps=f"{step}, {PICK}"), players=3)) == [1, 1, 1]


def test_a_player_loses_only_what_they_have():
    rules = "{actions: {again: {does: reroll, spaces: 3}}, setup: {start: {give: [point, again], times: 2}}}"
    game = Game(small(rules, f"tax: {{lose: [point, token, again], times: 3}}, {PICK}"), manual_dice=True)
    assert lost(roll(game)) == [("point", "taken")] * 2 + [("again", "taken")] * 2
    assert (totals(game), moves(game, "again")) == ([0], set())


def test_a_draw_leaves_out_what_was_drawn_before_and_ends_when_nothing_is_left():
    _, events = whole_game(small("rounds: {start: {lot: {draw: 1, from: [token, point]}}}"))
    assert won(events) == ["token", "point"]


# The course of a game


def test_set_up_comes_once_and_the_rounds_steps_around_its_turns():
    counters = "counters: {first: {}, start: {}, turn: {}, end: {}}\nsetup: {one: {give: first, to: active}}\n"
    rounds = "rounds: {count: 2, start: {two: {give: start, to: active}}, end: {four: {give: end, to: active}}}"
    game, events = whole_game(small(counters + rounds, f"{PICK}, three: {{give: turn}}"), players=2)
    assert won(events) == ["turn", "turn", "end", "start", "turn", "turn", "end"]
    assert [sheet(game)["bonuses"][name] for name in ("first", "start")] == [1, 2]


@pytest.mark.parametrize(("until", "points"), [("false", 1 + 2 + 3), ("roll == 2", 1 + 2)])
def test_a_repeat_counts_its_passes_until_its_condition_holds(until, points):
    steps = f"loop: {{repeat: 3, until: '{until}', steps: {{gift: {{give: point, times: roll}}}}}}, {PICK}"
    assert totals(rolled(small(steps=steps))) == [points]


def test_with_one_turn_a_round_the_active_role_passes_on():
    _, events = whole_game(small("rounds: {count: 4, turns: one}"), players=3)
    assert [event.player for event in events if event.kind == "turn"] == [1, 2, 0]


@pytest.mark.parametrize(("when", "points"), [("step", [1, 0]), ("turn", [2, 0]), ("round", [2, 2])])
def test_an_end_is_tested_after_each_step_turn_or_round(when, points):
    steps = f"{PICK}, one: {{give: point}}, two: {{give: point}}"
    game, events = whole_game(small(f"ends: {{first: {{if: has(point), after: {when}}}}}", steps), players=2)
    assert (totals(game), events[-1].name) == (points, "first")


def test_a_game_whose_end_never_comes_stops_after_100_rounds():
    game, _ = whole_game(small("{rounds: {count: null}, ends: {never: score < 0}}"))
    assert game.view()["round"] == 100


@pytest.mark.parametrize(("lasts", "counts"), [("game", [1, 2, 3]), ("round", [1, 2, 1]), ("turn", [1, 1, 1])])
def test_a_counter_is_kept_for_the_game_the_round_or_the_turn(lasts, counts):
    game = rolled(
        small(f"counters: {{token: {{lasts: {lasts}}}}}", f"gift: {{give: token, to: everyone}}, {PICK}"), players=2
    )
    for count in counts:
        assert (sheet(game)["bonuses"]["token"], totals(game)) == (count, [0, 0])
        game.play("pass"), roll(game)


def test_an_area_closes_for_good_when_the_step_ends():
    rules = "areas: {pad: {closes: filled > 0 and round == 1}}"
    game = after(rolled(small(rules, "pick: {ask: active, enter: pool, picks: 2}")), "a in pad r1c1")
    assert [event.area for event in game.play("b in pad r1c2") if event.kind == "closed"] == ["pad"]
    roll(game)
    assert (marks(game, "pad"), refusal(game, "a in pad r2c1")) == ({"r1c1": 2, "r1c2": 5}, "area_closed")


def test_a_die_leaves_when_its_condition_holds_for_any_player():
    game = rolled(small("dice: {a: {leaves: score > 0}}", "pick: {ask: others, enter: pool}"), players=2)
    assert after(game, "a in pad r1c1").dice_to_roll == ("b", "c")
