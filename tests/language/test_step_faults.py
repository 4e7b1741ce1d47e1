"""A slip in steps, sums, actions or own words gets one error, at its place."""

import pytest
from loading_support import CUBED, assert_one_fault, problems_of, write

QWIXX, YAHTZEE = "extends: qwixx\n", "extends: yahtzee\n"


def step(text, game=QWIXX):
    return f"{game}turn:\n  steps:\n    {text}\n"


def action(text):
    return f"{CUBED}actions:\n  {text}\n"


FAULTS = {
    # A turn or a game that cannot end
    "could go on for ever": step("loop: {▶until: score > 9, steps: {again: {roll: all}}}"),
    "say with 'repeat'": step("loop: {▶steps: {again: {roll: all}}}"),
    # A step that asks nobody
    "say with 'ask' who may enter": step("more: {▶enter: whites}"),
    "asks nobody for anything": step("more: {▶ask: everyone}"),
    "since the game is for one player": step("more: {▶ask: others, enter: whites}", QWIXX + "players: 1\n"),
    # A die that is read before it is rolled
    "'early' reads the white1 die before": step("early: {before: roll, ask: active, enter: ▶whites}"),
    "this reads the dice before": QWIXX + "setup:\n  early: {if: sum(▶pool) > 3, give: penalty}",
    "this reads the red die before": QWIXX + "rounds:\n  start:\n    early: {times: ▶number_of(red), give: penalty}",
    "reads the dice before a step": step("early: {before: roll, roll: all, only: sum(▶hand) > 3}"),
    "this reads the dice before a step has rolled": step("first: {before: roll, roll: all, only: ▶die.face > 3}"),
    # A score that depends on itself
    "depends on itself through the other players": QWIXX + "extras:\n  lead: {points: max(others(▶score))}",
    "through the other players; read marks": QWIXX
    + "areas:\n  red:\n    score:\n      more: {points: sum(others(▶score(red)))}",
    "this score depends on itself; read": QWIXX + "bonuses:\n  penalty: {scores: ▶score // 10}",
    "cannot read another": QWIXX + "areas:\n  red:\n    score:\n      more: {points: ▶score(blue)}",
    # Steps
    "only one of 'ask'": step("more: {give: penalty, ▶lose: penalty}"),
    "at the same time cannot move dice": step("white: {▶to: platter}"),
    "needs 'in_order' too": step("white: {▶exclusive: true}"),
    "'times' is only for": step("white: {▶times: 2}"),
    "gifts go to active": step("miss: {▶to: pool}"),
    "dice go to pool": step("more: {move: red, ▶to: others}"),
    "not so many to draw": step("more: {▶draw: 2, from: [penalty]}"),
    "no die, sum or place named 'white'": step("more: {ask: active, enter: ▶white}"),
    "no other step 'whit'": step("more: {after: ▶whit, give: penalty}"),
    "reserved as a phase": step("▶over: {give: penalty}"),
    "two steps are named 'gift'": QWIXX + "setup: {gift: {give: penalty}}\nrounds: {end: {▶gift: {give: penalty}}}",
    "belongs to the short form": QWIXX + "turn: {▶rolls: 3}",
    "costs nothing, so it cannot be won": step("more: {give: ▶reroll}", YAHTZEE),
    "has no row, so it cannot be won; give it 'spaces'": step(
        "more: {give: ▶buy}", QWIXX + "actions:\n  buy: {costs: penalty, give: penalty, when: color}\n"
    ),
    # Pieces
    "answer at the same time": QWIXX + "actions:\n  again: {does: reroll, spaces: 1, when: ▶white}",
    "no part of a 'repeat'": QWIXX + "actions:\n  again: {does: extra_roll, spaces: 1, when: ▶color}",
    "needs 'into'": action("▶shove: {does: move, spaces: 1}"),
    "always takes two dice": action("trade: {does: swap, spaces: 1, ▶choose: 3}"),
    "an action that takes no dice": action("buy: {give: fox, spaces: 1, if: ▶die.face > 3}"),
    "no face 7 to be a star": CUBED + "dice:\n  white: {▶wild: 7}",
    "reserved as a place of dice": QWIXX + "sums:\n  ▶pool: {dice: red, enters: any}",
    "stands for itself": QWIXX + "words:\n  more: 1 + ▶more",
    "has no meaning in `others`": QWIXX + "areas:\n  red:\n    require:\n      new: max(others(▶number)) > 1",
}


@pytest.mark.parametrize("words", FAULTS)
def test_a_slip_gets_one_located_error(tmp_path, words):
    assert_one_fault(tmp_path, FAULTS[words], words)


def test_a_game_without_rounds_and_ends_cannot_end(tmp_path):
    (problem,) = problems_of(write(tmp_path, QWIXX + "ends: null"))
    assert ("cannot end" in problem.message, problem.line) == (True, 2)


def each(line, count):
    return "".join(line.replace("N", str(index)) for index in range(1, count + 1))


TOO_LARGE = {
    "at most 32": "setup:\n" + each("  sN: {give: penalty}\n", 33),
    "from 1 to 12": "turn: {steps: {loop: {repeat: 13, steps: {again: {roll: all}}}}}",
    "at most 64 sums": "sums:\n" + each("  sN: {dice: red, enters: any}\n", 60),
    "at most 64 counters": "counters:\n" + each("  cN: {}\n", 65),
    "at most 64 ends": "ends:\n" + each("  eN: score > N\n", 63),
    "at most 64 words": "words:\n" + each("  wN: N\n", 65),
    "at most 16": f"setup: {{s: {{give: [{'penalty, ' * 17}]}}}}",
    "at most 20": f"dice: {{red: {{faces: {[1] * 21}}}}}",
    "from 1 to 50": "rounds: {count: 51}",
    "64 different things": "tie_breaks:\n" + each("  tN: max(others(score + N))\n", 61),
    "over 500 parts": "words:\n  w0: 1\n" + "".join(f"  w{n + 1}: w{n} + w{n}\n" for n in range(9)),
}


@pytest.mark.parametrize("limit", TOO_LARGE)
def test_a_new_part_past_its_limit_is_refused_with_the_limit(tmp_path, limit):
    problem = problems_of(write(tmp_path, QWIXX + TOO_LARGE[limit]))[0]
    assert (limit in problem.message, problem.line > 1) == (True, True), problem.message
