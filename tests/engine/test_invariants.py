"""Every bundled ruleset and example variant keeps the shared invariants, for all player counts and both dice."""

import pytest
from invariants import play_under_invariants
from support import BUNDLED, CLEVER, VARIANTS

from clever_rules import load_ruleset

OTHER_TURN = {
    "name": "other-turn",
    "extends": "twice-as-clever",
    "faces": 8,
    "dice": {"black": {"color": "#000000", "enters": ["silver", "yellow", "green", "pink"]}},
    "turn": {"to_platter": "other.face > die.face", "passive": {"picks": 2}, "solo": {"platter": 2}},
    "actions": {"nudge": {"does": "change_number", "spaces": 3, "to": ["number + 1"], "stacks": True}},
    "rounds": {"bonuses": [["nudge", "nudge", "return_die"], ["extra_die", "silver_bonus"], "nudge"]},
}


def tables():
    """The quick ones are a solo game with real dice and a seeded game of three, or for a variant only the latter."""
    for source in [*BUNDLED, *VARIANTS, OTHER_TURN]:
        ruleset = load_ruleset(source)
        for players in range(1, ruleset.layout()["players"] + 1):
            for dice in ("auto", "manual"):
                is_quick = (players, dice) == (3, "auto") or ((players, dice) == (1, "manual") and source in BUNDLED)
                marks, every = ((), 60) if is_quick else (pytest.mark.slow, 15)
                yield pytest.param(ruleset, players, dice, every, id=f"{ruleset.name}-{players}-{dice}", marks=marks)


@pytest.mark.parametrize(("ruleset", "players", "dice", "every"), list(tables()))
def test_the_invariants_hold(ruleset, players, dice, every):
    wanted = {"over", "chain", "last_round"} if ruleset.name in CLEVER else {"over"}
    for seed in range(10):
        wanted -= play_under_invariants(ruleset, players, dice == "manual", seed, every)
        if not wanted:
            break
    assert not wanted
