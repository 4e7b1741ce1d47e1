"""Whatever happens to a table and its files, each acknowledged move can be got back.

The machine works the room directly, without HTTP, so that it can stop it at any write as a kill would.
"""

import asyncio
import errno
import json
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from clever_rules import CleverError, Game
from clever_rules.web import table_files
from clever_rules.web.catalog import Catalog
from clever_rules.web.folder import FolderInUse
from clever_rules.web.messages import Look
from clever_rules.web.room import Room
from clever_rules.web.seating import Seat
from clever_rules.web.snapshots import ruleset_of, snapshot_of
from clever_rules.web.table_api import screen_of

RULES = """
name: house
players: 2
rounds: {{count: {rounds}}}
dice: {{{dice}}}
turn:
  steps:
    roll: {{roll: all}}
    pick: {{ask: everyone, enter: all}}
areas:
  row:
    color: "#336699"
    columns: {columns}
    score: {{all: {{points: {points}}}}}
"""
ONE_DIE = 'red: {color: "#ff0000", enters: any}'
TWO_DICE = ONE_DIE + ', blue: {color: "#0000ff", enters: any}'
PLAIN = {"rounds": 2, "dice": ONE_DIE, "columns": 4, "points": "marks"}
EDITS = [{}, {"points": "2 * marks"}, {"columns": 1}, {"dice": TWO_DICE}, {"rounds": 1}, {"rounds": 3}]
VERSIONS = [RULES.format(**PLAIN | edit) for edit in EDITS]

# The write that fails, counted from the start of an act, and how.
TROUBLES = st.sampled_from([None] * 9 + [(count, how) for count in (1, 2, 3) for how in ("kill", "full", "held open")])


class Killed(BaseException):
    pass


class AtOnce:
    """Stands in for `Workers`."""

    async def run(self, _lane, function, *arguments, **_order):
        return function(*arguments)

    async def close(self):
        pass


def moves(game):
    return [(step.player, str(step.move)) for step in game.history if step.move]


class TableLife(RuleBasedStateMachine):
    """`played` is the game as the last acknowledged act of a person left it. `past` holds earlier ones."""

    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        self.folder = self.home / "games"
        self.file = self.home / "house.yaml"
        self.file.write_text(VERSIONS[0])
        self.run = (loop := asyncio.new_event_loop()).run_until_complete
        self.loop = loop
        self.past = []
        self.has_spoiled_files = False  # since the last write, so that a kill would lose what only the server holds
        self.start()

    def teardown(self):
        self.run(self.room.release())
        self.run(self.loop.shutdown_default_executor())
        self.loop.close()
        shutil.rmtree(self.home)

    def start(self):
        self.room = Room(Catalog([str(self.file)], workers=AtOnce()), self.folder, pace=0)

    @initialize(real_dice=st.booleans(), seed=st.integers(0, 3))
    def lay_table(self, real_dice, seed):
        catalog = self.room.catalog
        game = Game(ruleset_of(catalog.rules("house.yaml")), 2, seed=None if real_dice else seed, manual_dice=real_dice)
        link = self.run(self.room.open_table(snapshot_of(game), [Seat(kind="here")] * 2, catalog.origin("house.yaml")))
        self.name, self.secret = link.removeprefix("/table/").split("#")
        self.played = game
        self.look()

    def look(self):
        self.at, self.host = self.run(self.room.visit(self.name, self.secret))
        self.table = self.at.table
        self.screen = json.loads(self.run(screen_of(self.at, self.host, Look())))
        self.shown = Game.from_json(self.table.game.text)

    def attempt(self, act, trouble):
        """Run an act, and look at the table. Returns whether the act was acknowledged."""
        writes = 0

        def troubled(write):
            def troubled_write(path, content):
                nonlocal writes
                writes += 1
                count, how = trouble or (0, "")
                if how == "kill" and writes == count and not self.has_spoiled_files:
                    raise Killed
                if how == "full" and writes >= count:
                    raise OSError(errno.ENOSPC, "No space left on device")
                if how == "held open" and writes == count and path.exists():
                    raise PermissionError(errno.EACCES, "Access is denied")
                write(path, content)

            return troubled_write

        writers = {name: troubled(getattr(table_files, name)) for name in ("write_new", "write_whole")}
        is_acknowledged = False
        try:
            with patch.multiple(table_files, **writers), suppress(CleverError):
                self.run(act)
                is_acknowledged = True
        except Killed:
            self.run(self.room.release())
            self.start()
        self.look()
        return is_acknowledged

    def persons_act(self, act, trouble):
        """A move, a roll or an undo. It builds on what is shown, which an edit may have made of what was played."""
        before = self.shown
        saved = []

        async def act_and_note():
            await act
            saved.append(Game.from_json(self.table.game.text))

        if self.attempt(act_and_note(), trouble):
            if (before.ruleset, before.history) != (self.played.ruleset, self.played.history):
                self.past.append(self.played)
            (self.played,) = saved
            self.has_spoiled_files = False
            return True
        assert self.shown.history == before.history or self.shown.ruleset != before.ruleset
        return False

    @precondition(lambda self: not self.shown.is_over)
    @rule(choices=st.lists(st.integers(0, 5), min_size=1, max_size=4), trouble=TROUBLES)
    def play(self, choices, trouble):
        for choice in choices:
            game = self.shown
            if game.dice_to_roll:
                faces = [(die, choice + 1) for die in game.dice_to_roll]
                self.persons_act(self.table.roll(self.host, faces, self.screen["version"]), trouble)
            elif not game.is_over:
                player = game.waiting_for[choice % len(game.waiting_for)]
                move = str(game.legal_moves(player)[choice % len(game.legal_moves(player))])
                if self.persons_act(self.table.play(self.host, player, move, str(game.decision_id(player))), trouble):
                    assert moves(self.played) == [*moves(game), (player, move)]
                else:
                    assert trouble

    @precondition(lambda self: self.screen["can_undo"])
    @rule(trouble=TROUBLES)
    def undo(self, trouble):
        self.persons_act(self.table.undo(self.host, 0, self.screen["version"]), trouble)

    @rule(version=st.sampled_from(VERSIONS), trouble=TROUBLES)
    def edit(self, version, trouble):
        before = self.shown
        was_played_to_its_end = before.is_over and before.to_json() == self.played.to_json()
        self.file.write_text(version)
        self.run(self.room.catalog.watched[self.file.name].reload())
        self.attempt(screen_of(self.at, self.host, Look()), trouble)
        if was_played_to_its_end:
            assert self.shown.to_json() == before.to_json()

    @precondition(lambda self: self.table.rules_file and not self.screen["question"] and not self.shown.is_over)
    @rule(version=st.sampled_from(VERSIONS), restarts=st.booleans(), kill_at=st.sampled_from([0, 1, 2, 3]))
    def edit_and_take_it_back(self, version, restarts, kill_at):
        original, before = self.file.read_text(), self.shown
        self.edit(version, (kill_at, "kill"))
        if restarts:
            self.restart()
        self.edit(original, None)
        assert moves(self.shown) == moves(before)

    @rule()
    def rename_the_rules(self):
        has_same_rules = self.table.latest_rules and self.table.latest_rules.id == self.table.game.rules
        self.file = self.file.rename(self.file.with_stem(self.file.stem + "x"))
        self.restart()
        if has_same_rules:
            assert self.table.rules_file
        elif not self.table.rules_file:
            assert self.screen["question"]

    @precondition(lambda self: self.screen["question"])
    @rule(choice=st.integers(0, 1), trouble=TROUBLES)
    def answer_the_question(self, choice, trouble):
        choices = self.screen["question"]["choices"]
        chosen = choices[choice % len(choices)]
        act = self.table.reopen if chosen["route"] == "reopen" else self.at.follower.follow
        assert self.attempt(act(self.host, chosen["message"]["game"], self.screen["version"]), trouble) or trouble

    @rule(trouble=TROUBLES)
    def start_again(self, trouble):
        if self.attempt(self.table.start_again(self.host, self.screen["version"]), trouble):
            assert moves(self.shown) == []

    @rule()
    def restart(self):
        self.run(self.room.close())
        self.has_spoiled_files = False
        self.kill()

    @precondition(lambda self: not self.has_spoiled_files)
    @rule()
    def kill(self):
        before = self.shown
        self.run(self.room.release())
        self.start()
        self.look()
        assert self.shown.history == before.history or self.shown.ruleset != before.ruleset

    @rule()
    def start_a_second_server(self):
        with pytest.raises(FolderInUse):
            self.start()

    @rule(kind=st.sampled_from(["save", "seats"]), harm=st.sampled_from(["read-only", "empty", "delete", "swap"]))
    def spoil_a_file(self, kind, harm):
        path = getattr(self.table.files, kind).path
        if not path.exists():
            return
        if harm == "read-only":
            path.chmod(0o400)
            return
        path.chmod(0o600)
        path.unlink()
        if harm != "delete":
            path.write_text("" if harm == "empty" else Game("qwixx", 3, seed=1).to_json())
        self.has_spoiled_files = True

    @invariant()
    def each_game_that_was_played_is_shown_or_listed(self):
        within_reach = {self.table.game.text, *(game.content.decode() for game in self.table.files.earlier_games())}
        for game in (self.played, *self.past):
            assert not moves(game) or game.to_json() in within_reach

    @invariant()
    def what_is_shown_is_on_disk(self):
        if not self.has_spoiled_files:
            assert self.table.files.save.path.read_text() == self.table.game.text


@pytest.mark.parametrize("runs", [8, pytest.param(150, marks=pytest.mark.slow)])
def test_each_acknowledged_move_can_be_got_back(runs):
    run_state_machine_as_test(TableLife, settings=settings(max_examples=runs, stateful_step_count=30))
