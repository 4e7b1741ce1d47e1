"""What is worked out at load only saves time: the same moves are legal as when each guard is tested at each spot."""

import random

import pytest
from generated_rulesets import generated
from small_game import small
from support import BUNDLED, VARIANTS, step

from clever_rules import Game, RulesetError, load_ruleset
from clever_rules.engine.compiler.compile import twin_without_tables
from clever_rules.engine.door import codes, program_of, state_of
from clever_rules.engine.history import states_up_to
from clever_rules.engine.machine.moves import apply_roll, play_move
from clever_rules.engine.machine.state import Machine
from clever_rules.engine.machine.steps import start_game


def check_against_twin(ruleset, players=1, seed=0, steps=150):
    game, chooser = Game(ruleset, players, seed=seed), random.Random(seed)
    for _ in range(steps):
        if not game.is_over:
            step(game, chooser)
    twin = Machine(twin_without_tables(program_of(ruleset)), players)
    start_game(twin)
    for state in states_up_to(state_of(game)):
        if state.played is not None:
            [same] = [legal for legal in twin.legal_moves[state.seat] if legal.move is state.played.move]
            play_move(twin, state.seat, same)
        if state.roll is not None:
            apply_roll(twin, state.roll)
        for ours, theirs in zip(state.legal_moves, twin.legal_moves, strict=True):
            assert [legal.move for legal in ours] == [legal.move for legal in theirs]


def kinds_in(sieve):
    return {sieve.op}.union(*map(kinds_in, sieve.parts))


GUARDS = {
    "cell.row == number_of(b)": codes.BY_VALUE,
    "number_of(a) + number < cell.column * 1": None,  # a product can fail in play
    "number_of(c) - 3 < cell.row": codes.BY_VALUE,
    "cell.column <= number + filled": codes.BY_VALUE,
    "cell.column > filled - 9": codes.BY_VALUE,
    "cell.row != filled": codes.EITHER,
    "filled == 0 or cell.touches_mark": codes.TOUCHING,
    "not cell.touches_mark and (cell.row < 3 or round > 4)": codes.ALL_OF,
    "is_even(filled) if cell.row == 1 else number > round - 6": codes.SAME_FOR_ALL,
    "cell.column > 3 or source == a": codes.FIXED,
    "number not in numbers_around": codes.SPOT_BY_SPOT,
    "numbers_left < number": codes.SPOT_BY_SPOT,
    "marks_above == 0": codes.SPOT_BY_SPOT,
    "not left.is_marked": codes.SPOT_BY_SPOT,
    "filled == 0 or cell.touches_latest": codes.SPOT_BY_SPOT,
}


@pytest.mark.parametrize("guard", GUARDS)
def test_a_guard_lets_the_same_spots_through_its_sieve(guard):
    ruleset = small(f"""
rounds: {{count: 8, bonuses: [free, null, free, aimed, free, aimed]}}
bonuses: {{aimed: {{enters: [pad], cells: r2..r5}}}}
areas:
  pad:
    rows: 5
    columns: 7
    require: {{rule: '{guard}'}}
    ways: {{cross: {{cells: r5, require: {{late: round > 2}}}}}}
""")
    block = program_of(ruleset).areas[0].blocks[0]
    assert GUARDS[guard] in kinds_in(block.sieve) if GUARDS[guard] is not None else block.sieve is None
    for seed in range(3):
        check_against_twin(ruleset, seed=seed)


def test_a_fault_in_a_guard_still_shows():
    ruleset = small("areas: {pad: {require: {rule: cell.row // filled >= 0}}}")
    with pytest.raises(RulesetError, match="divides by zero"):
        Game(ruleset, seed=1)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_has_the_same_moves_without_tables(name):
    check_against_twin(load_ruleset(name), players=2)


@pytest.mark.slow
@pytest.mark.parametrize("source", [*VARIANTS, *range(30)], ids=lambda source: getattr(source, "stem", source))
def test_so_it_has_under_rarer_rules(source):
    ruleset = load_ruleset(generated(source) if isinstance(source, int) else source)
    check_against_twin(ruleset, players=min(2, ruleset.layout()["players"]))
