"""A game with next to no rules, for tests to add the one that they are about."""

import yaml
from support import scene

from clever_rules import Game, load_ruleset

BASE = """\
name: small
rounds: {count: 3}
dice: {a: &die {color: "#fff", enters: any}, b: *die, c: *die}
turn:
  steps:
    roll: {roll: all}
    pick: {ask: active, enter: pool}
bonuses: {point: {scores: 1}, free: {enters: [pad]}}
counters: {token: {}}
areas:
  pad: {color: "#f00", rows: 3, columns: 4, ways: {write: {write: number}}, score: {sum: {points: total}}}
"""


def _merged(old, new):
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return {key: _merged(old.get(key), value) for key, value in (old | new).items() if value is not None}


def small(text="", steps=""):
    """The ruleset with some YAML laid over it. `steps`, the inside of a flow mapping, follow the turn's roll."""
    rules = _merged(yaml.safe_load(BASE), yaml.safe_load(text) or {})
    if steps:
        rules["turn"]["steps"] = {"roll": {"roll": "all"}} | yaml.safe_load(f"{{{steps}}}")
    return load_ruleset(rules)


def rolled(ruleset, shown=(2, 5, 5), players=1):
    """A new game after its first roll."""
    game = Game(ruleset, players, manual_dice=True)
    game.roll(zip(game.dice_to_roll, shown, strict=False))
    return game


def at_the_pick(ruleset, *sheets, **position):
    return scene(ruleset, "a 2, b 5, c 5", *sheets, **position)
