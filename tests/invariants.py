"""What holds at every moment of every game, whatever its ruleset."""

import copy
import json
import pickle
import random
import re
from collections import Counter

import pytest
from support import eager_move, snapshot, step

from clever_rules import Game, IllegalMove, Move

LONGEST_GAME = 20_000  # steps


def play_under_invariants(ruleset, players, manual_dice, seed, every):
    """Play a whole game. All invariants are tested about once in `every` steps, and at each new kind of moment.

    Returns the kinds of moment at which they were.
    """
    game, chooser, reached = Game(ruleset, players, seed=seed, manual_dice=manual_dice), random.Random(seed), set()
    marks = all_marks(game.view())
    for _ in range(LONGEST_GAME):
        view = game.view()
        assert all_marks(view) == marks
        if not sights(view) <= reached or chooser.random() * every < 1:
            reached |= sights(view)
            for invariant in INVARIANTS:
                invariant(game, chooser)
            game = pickle.loads(pickle.dumps(game)) if chooser.random() < 0.2 else game
        if game.is_over:
            real_dice_give_the_same_game(game)
            return reached
        marks_follow_the_events(marks, step(game, chooser))
    pytest.fail("the game does not end")


def all_marks(view):
    return {
        (player, area, cell): mark
        for player, sheet in enumerate(view["sheets"])
        for area, marks in sheet["areas"].items()
        for cell, mark in marks.items()
    }


def marks_follow_the_events(marks, events):
    """Only a circle is ever marked again."""
    for event in events:
        for cell in event.cells if event.kind == "marked" else ():
            key = (event.player, event.area, cell)
            assert key not in marks or (marks[key], event.mark) == ("circle", "cross")
            marks[key] = event.mark


def sights(view):
    """The kinds of moment that a game is in: its phase, and those that are hard to reach."""
    rare = Counter(
        chain=view["phase"] != "round_start" and any(sheet["pending"] for sheet in view["sheets"]),
        last_round=view["round"] == view["rounds"] and view["phase"] != "over",
        together=len(view["waiting_for"]) > 1,
    )
    return {view["phase"], *+rare}


def someone_or_something_is_due(game, chooser):
    assert [game.is_over, bool(game.waiting_for), bool(game.dice_to_roll)].count(True) == 1
    assert bool(game.winners) == game.is_over
    assert game.manual_dice or not game.dice_to_roll
    for player, sheet in enumerate(game.view()["sheets"]):
        assert bool(game.legal_moves(player)) == (player in game.waiting_for) == bool(sheet["decision"])
        score = game.score(player)
        assert score.total == sum(score.areas.values()) + sum(score.extras.values())


def each_listed_move_plays(game, chooser):
    for player in game.waiting_for:
        legal, decision = game.legal_moves(player), game.decision_id(player)
        assert len(set(map(str, legal))) == len(legal)
        for move in legal:
            assert Move.parse(str(move)) == move
            after = game.copy()
            after.play(str(move), player, expect=decision)
            assert after.is_over or after.dice_to_roll or after.legal_moves()
            assert after.decision_id(player) != decision


def near_misses(game, chooser, count):
    """Legal moves with one or two of their parts changed, and short moves of every form."""
    view, layout = game.view(), game.ruleset.layout()
    blank, dice = view["sheets"][0], list(view["dice"])
    legal = [move for player in game.waiting_for for move in game.legal_moves(player)]
    entries = [move for move in legal if move.area] or [Move.parse(f"{dice[0]} in {min(blank['areas'])} c1")]
    sources = [*dice, *blank["bonuses"], *(part["name"] for key in ("sums", "bonuses") for part in layout[key])]
    actions = list(blank["actions"]) or ["other"]
    labels = [cell["label"] for area in layout["areas"] for cell in area["cells"]]
    others = {
        "source": sources,
        "number": [None, *range(14)],
        "area": list(blank["areas"]),
        "cell": [*labels, "c1", "r1c1", "r9c9", "nowhere"],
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
    yield from ["pass", *actions, *(f"{word} {chooser.choice(sources)}" for word in ("skip", "choose", *actions))]
    for word in ("roll", *actions, *actions):
        number = chooser.choice(["", "", f" as {chooser.randrange(8)}"])
        yield f"{word} {' '.join(chooser.choices(dice, k=chooser.choice([1, 1, 2, 3])))}{number}"


def other_moves_are_refused_with_a_reason_and_no_trace(game, chooser):
    """A move that is not listed is accepted only in place of one that names as many dice, alike or in another order,
    or of the only entry that adds an option to it."""
    before = snapshot(game), game.history
    for notation in near_misses(game, chooser, 30):
        player, move = chooser.choice([*game.waiting_for * 4, *range(game.players)]), Move.parse(notation)
        legal = game.legal_moves(player)
        if move in legal:
            continue
        with_option = [other for other in legal if str(other).replace(f" for {other.option}", "") == notation]
        if len(with_option) == 1:
            twin = game.copy(manual_dice=True)
            try:
                twin.play(notation, player)
            except IllegalMove as error:  # the source does not decide the way, so the move has to name it
                assert re.search(r"\bfor \w+", str(error))
            else:
                assert twin.history[-1].move is with_option[0]
            continue
        forms = {(other.action, other.number, len(other.dice)) for other in legal if other.dice}
        try:
            (game.copy() if (move.action, move.number, len(move.dice)) in forms else game).play(notation, player)
        except IllegalMove as error:
            assert "is not possible now" not in str(error)
            assert error.move == notation
        else:
            assert (move.action, move.number, len(set(move.dice))) in forms, notation
    assert (snapshot(game), game.history) == before


def copy_save_and_position_agree(game, chooser):
    game, text = game.copy(), game.to_json()
    twins = [copy.deepcopy(game), Game.from_json(text)]
    assert all(twin.history == game.history for twin in twins)
    position, seed = json.loads(json.dumps(game.view())), int(json.loads(text).get("seed", 0))
    twins.append(Game.from_position(game.ruleset, position, seed=seed, manual_dice=game.manual_dice))
    for _ in range(3):
        now, seed = snapshot(game), chooser.random()
        for twin in twins:
            assert snapshot(twin) == now
        if not game.is_over:
            events = list(step(game, random.Random(seed)))
            for twin in twins:
                assert list(step(twin, random.Random(seed))) == events


def steps_can_be_taken_back(game, chooser):
    game, past = game.copy(), []
    for _ in range(chooser.randint(1, 5)):
        if not game.is_over:
            past.append((snapshot(game), game.history))
            step(game, chooser)
    while past:
        assert game.can_undo()
        game.undo()
        assert (snapshot(game), game.history) == past.pop()


def a_move_taken_back_alone_leaves_the_others_standing(game, chooser):
    """While a third move is owed, the step is not over, and so the first of two can always be taken back."""
    if not game.waiting_for:
        return
    player, *others = chooser.sample(game.waiting_for, len(game.waiting_for))
    with_it, without = game.copy(), game.copy()
    with_it.play(eager_move(game, chooser, player), player)
    for other in others[1:]:
        move = eager_move(game, chooser, other)
        with_it.play(move, other)
        without.play(move, other)
    if with_it.can_undo(player) or others:
        with_it.undo(player)
        assert (snapshot(with_it), with_it.history) == (snapshot(without), without.history)
    else:
        with pytest.raises(IllegalMove, match="since"):
            with_it.undo(player)


def the_order_of_answers_does_not_matter(game, chooser):
    """Each player's answers are chosen while the others wait. Mixed in any order, they all stay legal, and agree."""
    if len(game.waiting_for) < 2:
        return
    answers = {player: [] for player in game.waiting_for}
    for player, own in answers.items():
        alone = game.copy()
        while player in alone.waiting_for:
            own.append((alone.legal_moves(player), alone.decision_id(player), eager_move(alone, chooser, player)))
            alone.play(own[-1][-1], player)
    order, results = [player for player, own in answers.items() for _ in own], []
    for mixed in (order, order[::-1], chooser.sample(order, len(order))):
        table, left = game.copy(), {player: iter(own) for player, own in answers.items()}
        for player in mixed:
            legal, decision, move = next(left[player])
            assert table.legal_moves(player) == legal
            table.play(move, player, expect=decision)
        results.append(snapshot(table))
    assert results[0] == results[1] == results[2]


def real_dice_give_the_same_game(game):
    real = Game(game.ruleset, game.players, manual_dice=True)
    for done in game.history:
        if done.roll:
            assert all(face in real.faces_to_roll[die] for die, face in done.roll)
            real.roll(done.roll)
        else:
            real.play(done.move, done.player)
    assert snapshot(real) == snapshot(game)


INVARIANTS = (
    someone_or_something_is_due,
    each_listed_move_plays,
    other_moves_are_refused_with_a_reason_and_no_trace,
    copy_save_and_position_agree,
    steps_can_be_taken_back,
    a_move_taken_back_alone_leaves_the_others_standing,
    the_order_of_answers_does_not_matter,
)
