"""The score pad: one sheet with no dice."""

import json
import pickle
import random

import pytest
from support import BUNDLED, SAMPLES, VARIANTS, lost, marks, moves, refusal, refused, sheet, step, won

from clever_rules import Game, SaveError
from clever_rules.table import Choice, Keeper, Pad, Story, preview


def pad_of(name, *made):
    pad = Pad(name)
    for move in made:
        pad.play(move)
    return pad


def test_an_entry_needs_no_die_and_scores_as_in_a_game():
    pad = pad_of("clever-cubed", "mark in yellow r3c6", "mark as 8 in blue c8")
    assert (marks(pad, "yellow"), pad.score(0).total) == ({"r3c6": "cross"}, 2 + 3)


def test_only_numbers_that_some_roll_allows_are_on_offer():
    assert moves(Pad("clever-cubed"), "mark as 8") == {"mark as 8 in blue c8"}
    assert {m.number for m in Pad("clever-cubed").legal_moves() if m.area == "blue"} == {6, 7, 8}
    assert {m.number for m in Pad("yahtzee").legal_moves() if m.cell == "full_house"} == {0, 25}
    assert {m.number for m in Pad("yahtzee").legal_moves() if m.cell == "fours"} == {0, 4, 8, 12, 16, 20}
    assert {m.number for m in Pad("qwinto").legal_moves() if m.cell == "r1c3"} == set(range(1, 19))


@pytest.mark.parametrize(
    ("name", "made", "move", "reason"),
    [
        ("clever-cubed", [], "mark as 9 in blue c8", "step"),
        ("clever-cubed", [], "mark as 4 in pink c1", "wrong_number"),
        ("clever-cubed", [], "mark in pink c1", "wrong_number"),
        ("clever-cubed", [], "mark as 1 in pink c2", "out_of_order"),
        ("clever-cubed", ["mark in brown c4"], "mark in brown c4", "cell_filled"),
        ("clever-cubed", ["mark as 1 in pink c1"], "mark as 2 in pink c2", "wrong_option"),
        ("clever-cubed", ["mark in brown c2", "mark in brown c3"], "finish", "pending_first"),
        ("clever-cubed", ["mark in brown c2", "mark in brown c3"], "pink_bonus in brown c9", "wrong_area"),
        ("clever-cubed", [], "spend extra_die", "action_unavailable"),
        ("clever-cubed", [], "white in brown c1", "bad_notation"),
        ("clever-cubed", [], "mark in mauve c1", "unknown_name"),
        ("clever-cubed", [], "mark in brown c99", "no_such_cell"),
        ("clever-cubed", ["finish"], "mark in brown c1", "game_over"),
        ("qwixx", ["mark in red c1"], "mark in red c11", "five_first"),
        ("qwinto", ["mark as 7 in rows r1c4"], "mark as 7 in rows r2c4", "column"),
        ("qwinto", ["mark as 7 in rows r1c4"], "mark as 6 in rows r1c5", "rising"),
    ],
)
def test_an_entry_that_no_roll_allows_is_refused_by_its_rule(name, made, move, reason):
    assert refusal(pad_of(name, *made), move) == reason


def test_a_bonus_chain_is_followed_as_in_a_game():
    pad = pad_of("clever-cubed", "mark as 1 in pink c1", "mark in brown c2")
    assert won(pad.play("mark in brown c3")) == ["pink_bonus"]
    assert {move.source for move in pad.legal_moves()} == {"pink_bonus"}
    assert won(pad.play("pink_bonus as 6 in pink c2 for bonus")) == ["reroll"]


def test_a_mark_that_can_win_different_things_asks_which():
    pad = pad_of("clever-cubed", "mark as 1 in pink c1")
    assert lost(pad.copy().play("mark as 3 in pink c2 for points")) == [("reroll", "forfeited")]
    assert won(pad.copy().play("mark as 3 in pink c2 for bonus")) == ["reroll"]
    assert "mark as 6 in pink c2" in moves(pad)
    pad = pad_of("yahtzee", "mark as 50 in lower yahtzee", "mark as 20 in upper fours")
    assert (sheet(pad)["bonuses"], pad.score(0).total) == ({"yahtzee_bonus": 1}, 170)
    assert moves(pad, "mark as 20 in lower chance") == {
        "mark as 20 in lower chance for nothing",
        "mark as 20 in lower chance for yahtzee_bonus",
    }


def test_each_round_brings_its_bonus_and_actions_are_spent():
    pad = Pad("clever-cubed")
    assert sheet(pad)["actions"]["reroll"] == {"won": 1, "spent": []}
    assert [won(pad.play("next round")) for _ in range(2)] == [["extra_die"], ["any_number"]]
    assert moves(pad, "spend") == {"spend reroll", "spend extra_die", "spend any_number as 3"}
    pad.play("spend any_number as 3")
    assert sheet(pad)["actions"]["any_number"] == {"won": 1, "spent": [1]}
    assert "next round" not in moves(Pad("yahtzee"))


def test_what_leaves_no_mark_is_taken_by_hand():
    assert pad_of("qwixx", "take penalty", "take penalty").score(0).total == -10


def test_a_locked_row_takes_no_more_and_scores_its_lock():
    pad = pad_of("qwixx", *(f"mark in red c{column}" for column in (1, 2, 3, 4, 5, 11)))
    assert (sheet(pad)["closed"], pad.score(0).total) == (["red"], 28)


def test_undo_and_copies_leave_the_rest_alone():
    pad = pad_of("clever-cubed", "mark in brown c2")
    before, asked, twin = pad.view(), pad.decision_id(0), pad.copy()
    pad.play("mark in brown c3", expect=asked)
    assert refused(pad, pad.play, "mark in brown c4", expect=asked).code == "stale"
    pad.undo()
    assert pad.view() == twin.view() == before and pad.decision_id(0) == asked
    pad.undo()
    assert not pad.can_undo()


def test_the_table_takes_a_pad_for_a_game():
    pad = pad_of("clever-cubed", "mark in brown c1")
    choice = Choice(pad).narrow(area="brown", cell="c2")
    assert str(preview(pad, choice.move).summary) == "crosses the 5, wins any number, +3 pts"
    assert str(Story(pad, ["Ann"]).told[0].sentences[0]) == "Ann crosses the first brown 1, +2 pts"


def test_a_pad_is_kept_in_a_file_and_in_a_pickle(tmp_path):
    pad = pad_of("qwixx", "mark in red c3", "take penalty")
    Keeper(pad).save_as(tmp_path / "pad.json")
    for again in (Keeper.open(tmp_path / "pad.json").game, pickle.loads(pickle.dumps(pad))):
        assert isinstance(again, Pad) and (again.view(), again.history) == (pad.view(), pad.history)


def test_a_pad_of_format_1_opens():
    pad = Pad.from_json((SAMPLES / "pad-1.json").read_text())
    assert pad.is_over and pad.score(0).areas == {"yellow": 0, "turquoise": 0, "blue": 3, "brown": 5, "pink": 17}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "upgrade clever-rules"),
        ({"pad": ["mark in red c11"]}, "move 1: red c11"),
        ({"pad": [7]}, "move 1"),
        ({"pad": "finish"}, "must be a list"),
        ({"ruleset": 3}, "must be text"),
        ({"ruleset": "{"}, "cannot be opened"),
        ({"sheet": 1}, "'sheet' is unknown"),
    ],
)
def test_a_damaged_pad_is_refused_with_its_cause(change, cause):
    with pytest.raises(SaveError, match=cause):
        Pad.from_json(json.dumps(json.loads(Pad("qwixx").to_json()) | change))


def test_a_pad_is_not_taken_for_a_game_nor_a_game_for_a_pad():
    with pytest.raises(SaveError, match="it is a score pad"):
        Game.from_json(Pad("qwixx").to_json())
    with pytest.raises(SaveError, match="it is not a pad"):
        Pad.from_json(Game("qwixx").to_json())


def copy_onto_pad(source, seed):
    """Plays a game, and makes each of its entries on a pad, where it must win the same."""
    game, pad, chooser = Game(source, seed=seed), Pad(source), random.Random(seed)
    while not game.is_over:
        events = list(step(game, chooser))
        move, marked = game.history[-1].move or game.history[-2].move, [e for e in events if e.kind == "marked"]
        prizes = [event.name for event in events if event.kind == "won" and event.cause == "reward"]
        is_pending = move.source in {entry["source"] for entry in sheet(pad)["pending"]}
        if marked and sheet(pad)["pending"] and not is_pending:
            game.undo()  # a match of the dice came before a bonus, and on a pad it comes after
            break
        if is_pending and not marked:
            pad.play(move)
        elif marked:
            there = (
                Choice(pad).narrow(source=move.source if is_pending else "mark", area=move.area, cell=move.cell).moves
            )
            seen = [preview(pad, option) for option in there]
            seen = [one for one in seen if one.sheet["areas"] == sheet(game)["areas"]]
            alike = [one for one in seen if won(e for e in one.events if e.cause == "reward") == prizes]
            assert alike or lost(events), move  # a prize that is lost either way makes no difference
            pad.play((alike or seen)[0].move)
        while pad.view()["round"] < game.view()["round"] and "next round" in moves(pad):
            pad.play("next round")
    assert pad.score(0).areas == game.score(0).areas


@pytest.mark.parametrize("name", ["clever-cubed", "qwixx", "qwinto"])
def test_every_entry_of_a_game_can_be_made_on_a_pad(name):
    copy_onto_pad(name, 1)


@pytest.mark.slow
@pytest.mark.parametrize("source", [*BUNDLED, *VARIANTS], ids=lambda source: getattr(source, "stem", source))
def test_every_entry_of_any_ruleset_can_be_made_on_a_pad(source):
    copy_onto_pad(source, 2)
