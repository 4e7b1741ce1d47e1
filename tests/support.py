"""Helpers for tests that drive games through the public interface."""

import copy
import random
from functools import cached_property
from pathlib import Path

import pytest
from hypothesis import strategies as st

from clever_rules import Game, IllegalMove, load_ruleset

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests" / "samples"
BUNDLED = sorted(path.stem for path in (ROOT / "rulesets").glob("*.yaml"))
CLEVER = [name for name in BUNDLED if "clever" in name]
VARIANTS = sorted((ROOT / "examples" / "variants").glob("*.yaml"))


class Scenes:
    """Sets up short scenes of one ruleset, with manual dice.

    `dice` reads like "yellow 5, white 3 on 1, blue 2 on platter", where "on 1" is die field 1. Dice that it leaves out
    show `rest`, and lie in the pool during the rolls and on the platter after them. Other keywords name an area or an
    action row of the player who is to move, or else are keys of that player's sheet or of the position. Scenes are set
    in round 5, so that no round bonus gets in the way.
    """

    def __init__(self, source):
        self.source = source

    @cached_property
    def ruleset(self):
        return load_ruleset(self.source)

    @cached_property
    def _blank(self):
        return Game(self.ruleset, manual_dice=True).view()

    def active(self, dice="", **given):
        """A solo player's pick from the pool."""
        return self._scene("active", dice, **given)

    def extra(self, dice="", **given):
        """The active player's window for extra dice, with one such action unless told otherwise."""
        return self._scene("extra", dice, **{"extra_die": 1} | given)

    def passive(self, dice="", **given):
        """The passive pick of player 1 of two. With `players=1`, that of the solo game."""
        return self._scene("passive", dice, **{"players": 2} | given)

    def pending(self, *bonuses, dice="", **given):
        """Bonuses that wait to be entered before a solo player's pick."""
        return self._scene("active", dice, pending=list(bonuses), **given)

    def score(self, **given):
        return self.active(**given).score(0)

    def enter(self, entries, **given):
        """Make each entry with the bonus that it names, and drop the entries that it wins.

        Returns the last game, and for each entry the names of what it won. No action may find its row full.
        """
        game, wins = self.active(**given), []
        for entry in entries:
            position = game.view()
            position["sheets"][0]["pending"] = [entry.split()[0]]
            game = Game.from_position(self.ruleset, position, manual_dice=True)
            events = game.play(entry)
            assert all(event.reason != "row_full" for event in events)
            wins.append(won(events))
        return game, wins

    def _scene(self, phase, dice, /, rest=1, players=1, **given):
        blank = self._blank["sheets"][0]
        sheet = {key: given.pop(key) for key in blank if key in given}
        for part in ("areas", "actions", "bonuses"):
            sheet.setdefault(part, {name: given.pop(name) for name in blank[part] if name in given})
        position = {
            "players": players,
            "round": 5 if players < 4 else 4,
            "phase": phase,
            "dice": dict.fromkeys(self._blank["dice"], rest) | dict(map(_die, filter(None, dice.split(",")))),
            "sheets": [{}, sheet] if phase == "passive" and players > 1 else [sheet],
        }
        return Game.from_position(self.ruleset, position | given, manual_dice=True)


def scene(ruleset, dice="", *sheets, **position):
    """A position of any ruleset, with manual dice.

    `dice` reads as for `Scenes`. In a sheet, an area, an action or something counted may stand by its name alone.
    """
    ruleset = load_ruleset(ruleset)
    blank, written = Game(ruleset, manual_dice=True).view()["sheets"][0], []
    for given in map(dict, sheets):
        parts = ("areas", "actions", "bonuses")
        written.append(
            {part: {name: given.pop(name) for name in blank[part] if name in given} for part in parts} | given
        )
    dice = dict(map(_die, filter(None, dice.split(","))))
    return Game.from_position(ruleset, {"dice": dice, "sheets": written} | position, manual_dice=True)


def _die(text):
    name, face, *place = text.split()
    where = {} if not place else {"place": "platter"} if place[1] == "platter" else {"field": int(place[1])}
    return name, {"face": int(face)} | where


def moves(game, start="", player=None):
    """The notation of the legal moves that start with some text."""
    return {str(move) for move in game.legal_moves(player) if str(move).startswith(start)}


def cells(game, start, player=None):
    """The cells of the legal entries that start with some text."""
    return {move.cell for move in game.legal_moves(player) if move.cell and str(move).startswith(start)}


def sheet(game, player=0):
    return game.view()["sheets"][player]


def marks(game, area, player=0):
    return sheet(game, player)["areas"][area]


def phase(game):
    return game.view()["phase"]


def totals(game):
    return [game.score(player).total for player in range(game.players)]


def faces(game):
    return {name: die["face"] for name, die in game.view()["dice"].items()}


def after(game, *steps):
    """A copy of a game after some steps: a move, a move with its player, or the faces of a roll."""
    game = game.copy()
    for one in steps:
        game.roll(one) if isinstance(one, dict) else game.play(*(one if isinstance(one, tuple) else [one]))
    return game


def dice_in(game, place):
    return {name for name, die in game.view()["dice"].items() if die["place"] == place}


def won(events):
    return [event.name for event in events if event.kind == "won"]


def lost(events):
    return [(event.name, event.reason) for event in events if event.kind == "lost"]


def roll(game, rest=1, **shown):
    """Roll the dice that are due. Those not named show `rest`."""
    return game.roll(shown | {die: rest for die in game.dice_to_roll if die not in shown})


def snapshot(game):
    """All that can be seen of a game's present."""
    players = range(game.players)
    return game.view(), [(game.legal_moves(p), game.decision_id(p), game.score(p)) for p in players], game.winners


def refused(game, call, *args, **options):
    """The `IllegalMove` that one of a game's methods raises. It must leave no trace."""
    before = snapshot(game), game.history
    with pytest.raises(IllegalMove) as caught:
        call(*args, **options)
    assert (snapshot(game), game.history) == before
    return caught.value


def refusal(game, move, player=None):
    """The requirement, or else the error code, that refuses a move."""
    error = refused(game, game.play, move, player)
    return error.rule or error.code


def eager_move(game, chooser, player=None):
    """A random move that is rarely a pass, so that sheets fill up and bonuses chain."""
    legal = game.legal_moves(player)
    if chooser.random() < 0.9:
        legal = [move for move in legal if move.kind != "pass"] or legal
    return legal[int(chooser.random() * len(legal))]


def step(game, chooser):
    """Make one roll, or one move for any player who owes one, and return its events.

    It draws on `random()` alone, the one method whose numbers Python keeps the same from release to release.
    """
    if game.dice_to_roll:
        return game.roll({die: sides[int(chooser.random() * len(sides))] for die, sides in game.faces_to_roll.items()})
    player = game.waiting_for[int(chooser.random() * len(game.waiting_for))]
    return game.play(eager_move(game, chooser, player), player)


def played(game, steps=None, seed=0):
    """The same game, some random steps further on, or at its end."""
    chooser, count = random.Random(seed), 0
    while not game.is_over and count != steps:
        step(game, chooser)
        count += 1
    return game


def pass_until(game, is_there):
    """Pass where that is legal, and roll the lowest faces, until a condition holds. Returns the events on the way."""
    events = []
    while not is_there(game):
        lowest = {die: min(sides) for die, sides in game.faces_to_roll.items()}
        events += game.roll(lowest) if lowest else game.play(game.legal_moves()[-1])
    return events


def local_cluster(workers):
    """A Dask cluster that listens on loopback alone."""
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=workers, threads_per_worker=1, scheduler_kwargs=scheduler, **loopback)


_ODD_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner, max_size=2),
    max_leaves=3,
)


def _slots(data):
    """Each container in some JSON data, with each of its keys."""
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from _slots(data[key])


@st.composite
def damaged(draw, data):
    """A copy of some JSON data with a few values dropped, moved from elsewhere in it, or made up."""
    data = copy.deepcopy(data)
    for _ in range(draw(st.integers(1, 3))):
        slots = list(_slots(data))
        (parent, key), (other, other_key) = (slots[draw(st.integers(0, len(slots) - 1))] for _ in range(2))
        if draw(st.integers(0, 3)) == 0:
            del parent[key]
        else:
            parent[key] = copy.deepcopy(
                draw(st.integers(-1, 7) | st.sampled_from([other[other_key], other_key]) | _ODD_VALUES)
            )
    return data
