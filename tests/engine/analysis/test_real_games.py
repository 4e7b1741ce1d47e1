"""Whatever happens in a real game of a random ruleset, the analysis has counted as possible.

`GENERATED_RULESETS=300 pytest tests/engine/analysis/test_real_games.py` tries more.
"""

import os
import random
from collections import Counter

import pytest
from generated_rulesets import generated
from support import played, step

from clever_rules import Game, load_ruleset
from clever_rules.engine.analysis import Reach
from clever_rules.engine.analysis.evaluation import Scene
from clever_rules.engine.analysis.sheets import KnownSheet
from clever_rules.engine.door import codes, mark_code, program_of
from clever_rules.engine.machine.state import Machine
from clever_rules.engine.machine.steps import set_up_table
from clever_rules.engine.pad import pad_rules
from clever_rules.engine.pad.entries import open_spots
from clever_rules.engine.storage.sheets import read_sheet
from clever_rules.table import Pad
from clever_rules.table.paper_sheet import judge_sheet

SEEDS = range(*map(int, os.environ.get("GENERATED_RULESETS", "12").split("..")))


def game_of(seed):
    rules = generated(seed)
    return Game(load_ruleset(rules), 1 + seed % rules["players"], seed=seed)


def outcomes_on_a_pad(program, sheet, event):
    """All that a pad with some sheet lets the mark of an event win: by rewards, and by effects and ways."""
    machine = Machine(program, 1)
    set_up_table(machine)
    read_sheet(machine, {"areas": sheet["areas"], "latest": sheet.get("latest")})
    entries, (area,) = pad_rules(program).entries, [area for area in program.areas if area.name == event.area]
    offers = [offered.offer for offered in entries.analysis.offers[area].offers]
    for attempt, _ in entries.attempts(Scene(KnownSheet(machine)), offers, open_spots(machine, area, event.cells[0])):
        if attempt.marks.holds(mark_code(event.mark)):
            gifts = [gift for reward, prize in attempt.outcome.prizes for gift in prize.gifts_of(reward)]
            yield tuple(program.gifts[gift].name for gift in (*gifts, *attempt.outcome.other_gifts))


def given_by_entry(program, area_name, events):
    """What an entry gave, and the names of what it may have given for other dice, which a pad takes by hand."""
    (area,) = [area for area in program.areas if area.name == area_name]
    given = [event.name for event in events if event.cause in ("reward", "effect") and event.reason != "forfeited"]
    for_other_dice = [effect.gift for effect in area.effects if effect.for_each_die]
    by_hand = {program.gifts[gift].name for gift in for_other_dice if gift >= 0}
    return Counter(given), by_hand | set(program.definition.rules.dice)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_pad_allows_each_entry_with_all_that_it_won(seed):
    game, chooser = game_of(seed), random.Random(seed)
    program = program_of(game.ruleset)
    begun = {}  # by player: the area of their entry, and all that its cells so far may have won
    while not game.is_over:
        before = game.view()["sheets"]
        events = list(step(game, chooser))
        for marked in [event for event in events if event.kind == "marked"]:
            _, so_far = begun.get(marked.player, (None, {()}))
            outcomes = set(outcomes_on_a_pad(program, before[marked.player], marked))
            begun[marked.player] = marked.area, {earlier + won for earlier in so_far for won in outcomes}
        for player in [player for player in begun if "open_entry" not in game.view()["sheets"][player]]:
            area, possible = begun.pop(player)
            given, by_hand = given_by_entry(program, area, events)
            assert any(won <= given and set(given - won) <= by_hand for won in map(Counter, possible)), events


@pytest.mark.parametrize("seed", SEEDS)
def test_a_finished_sheet_is_accepted_and_gets_its_true_total_unless_something_is_open(seed):
    game = played(game_of(seed), seed=seed)
    for player, sheet in enumerate(game.view()["sheets"]):
        for data in ({"areas": sheet["areas"]}, sheet | {"players": game.players}):
            verdict = judge_sheet(game.ruleset, data)
            assert verdict.flaws == []
            assert verdict.doubts or verdict.score.total == game.score(player).total


@pytest.mark.parametrize("seed", SEEDS)
def test_no_game_marks_a_cell_that_is_out_of_reach(seed):
    game = played(game_of(seed), seed=seed)
    program = program_of(game.ruleset)
    reach = Reach(program)
    for sheet in game.view()["sheets"]:
        for area, marks in sheet["areas"].items():
            cells = program.definition.grids[area].by_label
            assert all(reach.areas[area].can_hold(cells[label], codes.CIRCLE) for label in marks)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_move_that_a_pad_lists_can_be_played_and_saved(seed):
    pad, chooser = Pad(generated(seed)), random.Random(seed)
    for _ in range(8):
        pad.play(str(chooser.choice([move for move in pad.legal_moves() if str(move) != "finish"] or ["finish"])))
        if pad.is_over:
            break
    assert Pad.from_json(pad.to_json()).view() == pad.view()
