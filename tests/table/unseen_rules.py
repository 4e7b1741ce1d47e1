"""Small rulesets whose entries or prizes hang on what a single sheet does not show."""

from clever_rules import load_ruleset


def one_track(area=None, **parts):
    """One die, three rounds, and an area `a` in which three numbers are written and added up."""
    track = {
        "color": "#00ff00",
        "columns": 3,
        "ways": {"w": {"along": "c1..c3", "write": "number"}},
        "score": {"m": {"points": "total"}},
    }
    rules = {
        "name": "small",
        "dice": {"d": {"color": "#ff0000", "enters": "any"}},
        "rounds": {"count": 3},
        "turn": {"steps": {"roll": {"roll": "all"}, "pick": {"ask": "active", "enter": "pool"}}},
        "areas": {"a": track | (area or {})},
    }
    return load_ruleset(rules | parts)


RACE = one_track(
    {"rewards": {"c1": {"if": "not any(others(is_full(c1)))", "give": "first_prize", "otherwise": "later_prize"}}},
    bonuses={"first_prize": {"scores": 10}, "later_prize": {"scores": 5}},
)
BEHIND = one_track({"effects": {"e": {"if": "score < others(score)", "give": "fox"}}}, bonuses={"fox": {"scores": 10}})
COSTS = one_track(
    {"rewards": {"c1": "coin"}},
    bonuses={"coin": {"scores": 10}},
    actions={"retry": {"does": "reroll", "per_turn": 1, "costs": "coin"}},
)
SUM_WITH_ROUND = one_track(
    dice={"d": {"color": "#ff0000"}},
    sums={"s": {"dice": ["d"], "number": "sum(hand) + round", "enters": "any"}},
    turn={"steps": {"roll": {"roll": "all"}, "pick": {"ask": "active", "enter": "s"}}},
)
COLORED_YAHTZEE = load_ruleset(
    {"name": "colored", "extends": "yahtzee", "dice": {f"d{die}": {"color": f"#{die}{die}0000"} for die in range(1, 5)}}
)
LATE_BROWN = load_ruleset(
    {
        "name": "late-brown",
        "extends": "clever-cubed",
        "areas": {
            "brown": {
                "require": {
                    "opens_late": "round >= 3",
                    "highest": {"if": "roll > 0 and entry.is_die", "then": "die.face == max(pool)"},
                }
            }
        },
    }
)
