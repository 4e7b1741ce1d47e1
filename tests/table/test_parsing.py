"""Typed words become a choice."""

import random

import pytest
from support import BUNDLED, VARIANTS, Scenes, after, eager_move, snapshot

from clever_rules import Game, IllegalMove
from clever_rules.table import Narrator, Pad, parse


def rolled(source, *faces):
    game = Game(source, manual_dice=True)
    game.roll(zip(game.dice_to_roll, faces, strict=False))
    return game


def cubed(**given):
    return Scenes("clever-cubed").active("white 5, blue 3, brown 6, yellow 4", rest=2, **given)


def yahtzee():
    return rolled("yahtzee", 3, 3, 3, 5, 5)


def qwixx():
    return rolled("qwixx", 4, 5, 1, 2, 3, 4)


def qwinto():
    game = Game("qwinto", manual_dice=True)
    game.play("roll orange purple")
    game.roll({"orange": 3, "purple": 4})
    return game


def qwixx_colors():
    return after(qwixx(), "pass")


def noch_mal():
    return rolled("noch-mal", "blue", "yellow", 2, "joker")


def painted_die():
    dice = {
        "paint": {"color": "#222222", "faces": ["red", "blue"], "enters": "any"},
        "size": {"color": "#ffffff", "enters": "any"},
    }
    steps = {"roll": {"roll": "all"}, "pick": {"ask": "active", "enter": "pool"}}
    rules = {"name": "paint", "named_faces": {"red": {}, "blue": {}}, "dice": dice, "turn": {"steps": steps}}
    areas = {"wall": {"color": "#123456", "columns": 3, "ways": {"cross": {}}}}
    return rolled(rules | {"rounds": {"count": 2}, "areas": areas}, "blue", 3)


def keeping_step():
    again = {"after": "roll", "ask": "active", "roll": "any", "keep": True}
    rules = {"name": "keep", "extends": "yahtzee", "actions": {"reroll": None}, "turn": {"steps": {"again": again}}}
    return rolled(rules, 3, 3, 3, 5, 5)


@pytest.mark.parametrize(
    ("set_up", "text", "move"),
    [
        (yahtzee, "full house", "hand in lower full_house"),
        (yahtzee, "  FULL ", "hand in lower full_house"),
        (yahtzee, "keep 3 3", "reroll d3 d4 d5"),
        (yahtzee, "keep 5, 3 and 5", "reroll d2 d3"),
        (yahtzee, "keep none", "reroll d1 d2 d3 d4 d5"),
        (yahtzee, "reroll all", "reroll d1 d2 d3 d4 d5"),
        (yahtzee, "reroll 5", "reroll d4"),
        (cubed, "blue 8", "blue in blue c8"),
        (cubed, "white 5 on the second brown 5", "white in brown c8"),
        (cubed, "white turquoise row 3", "white in turquoise r3c5"),
        (cubed, "the 4 in yellow's first row", "yellow in yellow r1c4"),
        (cubed, "white in brown c2", "white in brown c2"),
        (lambda: cubed(any_number=1), "white pink", "white in pink c1"),
        (lambda: cubed(any_number=1), "yellow as 3", "yellow as 3 in yellow r1c3 using any_number"),
        (qwixx, "red 9", "whites in red c8"),
        (qwixx, "the green 9", "whites in green c4"),
        (qwixx, "pass", "pass"),
        (qwixx_colors, "white and yellow 7", "yellow_sum in yellow c6"),
        (noch_mal, "blue 2", "pair color1 number1"),
        (noch_mal, "take joker and yellow", "pair color2 number2"),
        (lambda: after(noch_mal(), "pair color1 number1"), "H4", "pair in grid r4c8"),
        (lambda: after(noch_mal(), "pair color1 number1"), "column h, row 5", "pair in grid r5c8"),
        (lambda: after(noch_mal(), "pair color1 number2", "pair in grid r4c8"), "done", "pass"),
        (painted_die, "blue in the second cell", "paint in wall c2"),
        (keeping_step, "keep 3 3", "roll d3 d4 d5"),
        (keeping_step, "keep all", "pass"),
        (qwinto, "purple fifth", "sum in rows r3c6"),
        (lambda: Game("qwinto"), "orange and purple", "roll orange purple"),
        (lambda: Pad("clever-cubed"), "blue 8", "mark as 8 in blue c8"),
        (lambda: Pad("qwixx"), "take a penalty", "take penalty"),
    ],
)
def test_words_name_a_move(set_up, text, move):
    game = set_up()
    before = snapshot(game)
    assert str(parse(game, text).move) == move
    assert snapshot(game) == before


@pytest.mark.parametrize(
    ("set_up", "text", "moves"),
    [
        (cubed, "brown 6", {"brown in brown c6", "brown in brown c11"}),
        (yahtzee, "three", {"hand in upper threes", "hand in lower three_of_a_kind"}),
        (qwixx, "9", {"whites in red c8", "whites in yellow c8", "whites in green c4", "whites in blue c4"}),
    ],
)
def test_words_that_fit_several_moves_leave_just_those_and_a_question(set_up, text, moves):
    choice = parse(set_up(), text)
    assert set(map(str, choice.moves)) == moves
    assert choice.move is None and choice.question


@pytest.mark.parametrize(
    ("set_up", "text", "code", "cause"),
    [
        (yahtzee, "ful hose", "unknown_name", "is no part of a move"),
        (yahtzee, "chanse", "unknown_name", "did you mean 'chance'"),
        (yahtzee, "keep 6", "bad_roll", "No die shows 6"),
        (yahtzee, "keep 3 3 3 5 5", "bad_notation", "no die to roll"),
        (yahtzee, "keep", "bad_notation", "which dice"),
        (yahtzee, "", "bad_notation", "not a move"),
        (yahtzee, "3 " * 99, "bad_notation", "not a move"),
        (yahtzee, None, "bad_notation", "are text"),
        (cubed, "keep 5", "not_now", "no reroll that lets you keep dice"),
        (cubed, "reroll", "action_unavailable", "no reroll action"),
        (lambda: cubed(reroll=1), "reroll pink c1", "unknown_name", "The reroll action marks no cell by itself"),
        (cubed, "pass in pink c1", "unknown_name", "A pass marks no cell"),
        (cubed, "blue 9", "not_now", "No move fits 'blue 9'"),
        (lambda: cubed(any_number=1), "yellow 3", "requirement", "The 3 in yellow's first row does not take"),
        (qwixx, "red 8", "requirement", "The red 8 does not take the 9"),
        (lambda: Game("qwinto"), "the fifth cell of the purple row", "not_now", "First choose which dice to roll"),
    ],
)
def test_words_that_fit_no_move_are_refused_with_the_cause(set_up, text, code, cause):
    game = set_up()
    with pytest.raises(IllegalMove) as caught:
        parse(game, text)
    assert cause in str(Narrator(game.ruleset).refusal(caught.value)) and caught.value.code == code


def test_words_are_read_for_the_player_who_is_named():
    game = Game("qwixx", 2, manual_dice=True)
    game.roll(dict.fromkeys(game.dice_to_roll, 4))
    game.play("pass", 0)
    assert str(parse(game, "red 8", 1).move) == "whites in red c7"
    for player, code in [(0, "not_waiting"), (2, "no_such_player")]:
        with pytest.raises(IllegalMove) as caught:
            parse(game, "red 8", player)
        assert caught.value.code == code


def outcome(game, move):
    later = game.copy(manual_dice=True)
    later.play(move)
    return later.view()["sheets"], sorted(str(die) for die in later.view()["dice"].values())


@pytest.mark.parametrize("source", [*BUNDLED, *VARIANTS], ids=lambda source: getattr(source, "stem", source))
def test_a_move_can_be_typed_as_the_narrator_says_it(source):
    game, chooser = Game(source, seed=4), random.Random(4)
    narrator = Narrator(game.ruleset)
    for _ in range(40 if source in BUNDLED else 12):
        if game.is_over:
            break
        move = chooser.choice(game.legal_moves())
        text = str(narrator.move(move, game.view()))
        assert outcome(game, parse(game, text).move) == outcome(game, move), text
        game.play(eager_move(game, chooser))
