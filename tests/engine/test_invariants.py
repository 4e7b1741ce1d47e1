"""One state machine that every bundled ruleset and example variant passes, for all player counts and both dice."""

import copy
import json
import pickle
import random
from collections import Counter

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from support import BUNDLED, VARIANTS, eager_move, snapshot, step

from clever_rules import Game, IllegalMove, Move, load_ruleset
from clever_rules.language.ruleset import definition_of

LONGEST_GAME = 3000  # steps
OTHER_TURN = {
    "name": "other-turn",
    "extends": "twice-as-clever",
    "faces": 8,
    "dice": {"black": {"color": "#000000", "enters": ["silver", "yellow", "green", "pink"]}},
    "turn": {"to_platter": "other.face > die.face", "passive": {"picks": 2}, "solo": {"platter": 2}},
    "actions": {"nudge": {"does": "change_number", "spaces": 3, "to": ["number + 1"], "stacks": True}},
    "rounds": {"bonuses": [["nudge", "nudge", "return_die"], ["extra_die", "silver_bonus"], "nudge"]},
}
seeds = st.integers(0, 2**32)


def near_misses(game, chooser, count):
    """Legal moves with one or two of their parts changed, and every short move."""
    view = game.view()
    blank = view["sheets"][0]
    legal = [move for player in game.waiting_for for move in game.legal_moves(player)]
    entries = [move for move in legal if move.area] or [Move.parse(f"{min(view['dice'])} in {min(blank['areas'])} c1")]
    sources = [*view["dice"], *blank["bonuses"], *sorted({move.source for move in legal if move.source})]
    actions = list(blank["actions"])
    others = {
        "source": sources,
        "number": [None, *range(14)],
        "area": list(blank["areas"]),
        "cell": [f"{row}c{column}" for row in ("", "", "", "r1", "r2", "r3", "r4") for column in range(1, 9)],
        "option": [None, "other", *(move.option for move in entries if move.option)],
        "using": [(), *((one,) for one in actions), *((one, two) for one in actions for two in actions)],
    }
    for _ in range(count):
        move = chooser.choice(entries)
        parts = {part: getattr(move, part) for part in others}
        for part in chooser.sample(list(others), chooser.choice([1, 1, 2])):
            parts[part] = chooser.choice(others[part])
        parts["using"] = " ".join(parts["using"]) or None
        forms = ["{}", "as {}", "in {}", "{}", "for {}", "using {}"]
        yield " ".join(form.format(part) for form, part in zip(forms, parts.values(), strict=True) if part is not None)
    yield from ["pass", *actions, *(f"{word} {chooser.choice(sources)}" for word in ("skip", *actions))]


def all_marks(view):
    return {
        (player, area, cell): mark
        for player, sheet in enumerate(view["sheets"])
        for area, marks in sheet["areas"].items()
        for cell, mark in marks.items()
    }


def sights(game):
    """Which of the moments that are hard to reach a game is in. In a chain, an entry's bonus still waits."""
    view = game.view()
    return Counter(
        chain=view["phase"] != "round_start" and any(sheet["pending"] for sheet in view["sheets"]),
        last_round=view["round"] == view["rounds"] and not game.is_over,
        end=game.is_over,
    )


class Table(RuleBasedStateMachine):
    """Each rule moves the game on or swaps it for its equal. After each, all of the invariants hold."""

    def __init__(self, ruleset, players, manual_dice, reached):
        super().__init__()
        self.ruleset, self.players, self.manual_dice, self.reached = ruleset, players, manual_dice, reached

    @initialize(seed=seeds)
    def start(self, seed):
        self.game = Game(self.ruleset, self.players, seed=seed, manual_dice=self.manual_dice)
        self.chooser = random.Random(seed)

    def play_until(self, is_there):
        """Marks change only as the events tell, and only a circle is ever marked again."""
        game, marks = self.game, all_marks(self.game.view())
        for count in range(LONGEST_GAME):
            if game.is_over or is_there(count):
                break
            for event in step(game, self.chooser):
                for cell in event.cells if event.kind == "marked" else ():
                    key = (event.player, event.area, cell)
                    assert key not in marks or (marks[key], event.mark) == ("circle", "cross")
                    marks[key] = event.mark
        else:
            pytest.fail("the game does not end")
        assert all_marks(game.view()) == marks

    @rule(steps=st.integers(1, 40))
    def play(self, steps):
        self.play_until(lambda count: count == steps)

    @rule()
    def play_into_a_chain(self):
        self.play_until(lambda count: count and sights(self.game)["chain"])

    @rule()
    def go_on_from_a_pickle(self):
        self.game = pickle.loads(pickle.dumps(self.game))

    @rule(steps=st.integers(1, 5))
    def play_and_take_it_back(self, steps):
        past = []
        while len(past) < steps and not self.game.is_over:
            past.append((snapshot(self.game), self.game.history))
            step(self.game, self.chooser)
        while past:
            self.game.undo()
            assert (snapshot(self.game), self.game.history) == past.pop()

    @invariant()
    def holds(self):
        view = self.game.view()
        self.reached.update(sights(self.game))
        self.someone_or_something_is_due(view)
        self.each_listed_move_plays()
        self.other_moves_are_refused_with_a_reason_and_no_trace()
        self.copy_save_and_position_agree(view)

    def someone_or_something_is_due(self, view):
        game = self.game
        assert [game.is_over, bool(game.waiting_for), bool(game.dice_to_roll)].count(True) == 1
        assert bool(game.winners) == game.is_over
        assert self.manual_dice or not game.dice_to_roll
        for player, sheet in enumerate(view["sheets"]):
            assert bool(game.legal_moves(player)) == (player in game.waiting_for) == bool(sheet["decision"])
            score = game.score(player)
            assert score.total == sum(score.areas.values()) + sum(score.extras.values())

    def each_listed_move_plays(self):
        for player in self.game.waiting_for:
            legal, decision = self.game.legal_moves(player), self.game.decision_id(player)
            assert len(set(map(str, legal))) == len(legal)
            for move in legal:
                assert Move.parse(str(move)) == move
                after = self.game.copy()
                after.play(str(move), player, expect=decision)
                assert after.is_over or after.dice_to_roll or after.legal_moves()
            assert after.decision_id(player) != decision

    def other_moves_are_refused_with_a_reason_and_no_trace(self):
        game = self.game
        before = snapshot(game), game.history
        for notation in near_misses(game, self.chooser, 30):
            player = self.chooser.choice([*game.waiting_for * 4, *range(game.players)])
            if Move.parse(notation) not in game.legal_moves(player):
                with pytest.raises(IllegalMove) as caught:
                    game.play(notation, player)
                assert "is not possible now" not in str(caught.value)
                assert caught.value.move == notation
        assert (snapshot(game), game.history) == before

    def copy_save_and_position_agree(self, view):
        game = self.game.copy()
        twins = [copy.deepcopy(game), Game.from_json(game.to_json())]
        assert all(twin.history == game.history for twin in twins)
        seed = json.loads(game.to_json()).get("seed", 0)
        position = json.loads(json.dumps(view))
        twins.append(Game.from_position(self.ruleset, position, seed=int(seed), manual_dice=self.manual_dice))
        for _ in range(2):
            now = snapshot(game)
            assert all(snapshot(twin) == now for twin in twins)
            if game.waiting_for:
                move = eager_move(game, self.chooser)
                events = game.play(move)
                assert all(twin.play(move) == events for twin in twins)

    def is_new_sight(self):
        return not (self.reached["chain"] and self.reached["last_round"]) and sights(self.game) - self.reached

    def teardown(self):
        """Whatever the rules above did, see the end, and in more games if need be a chain and the last round."""
        for _ in range(10 if hasattr(self, "game") else 0):
            while not self.game.is_over:
                self.play_until(lambda count: self.is_new_sight())
                self.holds()
            if self.reached["chain"] and self.reached["last_round"]:
                break
            self.start(self.chooser.getrandbits(32))


def tables():
    for source in [*BUNDLED, *VARIANTS, OTHER_TURN]:
        ruleset, steps = load_ruleset(source), 10 if source in BUNDLED else 3
        for players in range(1, len(definition_of(ruleset).rules.rounds.by_players) + 1):
            for dice in ("auto", "manual"):
                yield pytest.param(ruleset, players, dice == "manual", steps, id=f"{ruleset.name}-{players}-{dice}")


@pytest.mark.parametrize(("ruleset", "players", "manual_dice", "steps"), list(tables()))
def test_the_invariants_hold(ruleset, players, manual_dice, steps):
    reached = Counter()
    quick = settings(max_examples=2, stateful_step_count=steps, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Table(ruleset, players, manual_dice, reached), settings=quick)
    assert set(+reached) == {"chain", "last_round", "end"}
