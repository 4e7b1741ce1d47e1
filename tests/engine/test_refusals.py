"""Every error code, with a message that names the cause in the game's terms."""

import pickle
import re

import pytest
from small_game import rolled, small
from support import ROOT, Scenes, after, played, refused, scene

from clever_rules import CleverError, Game, IllegalMove, SetupError

cubed, twice, ever = Scenes("clever-cubed"), Scenes("twice-as-clever"), Scenes("clever-4ever")
crosses_only = Scenes(
    {"name": "closed", "extends": "clever-cubed", "areas": {"brown": {"ways": {"cross": {"cells": "c2..c12"}}}}}
)
HAND, SIXES = "d1 1, d2 2, d3 3, d4 4, d5 6", "white1 6, white2 6, red 6, yellow 6, green 6, blue 6"


def noch_mal(*moves):
    game = Game("noch-mal", 2, manual_dice=True)
    game.roll(zip(game.dice_to_roll, ["blue", "yellow", "joker", 2, 5, 5], strict=True))
    return after(game, *moves)


# The scene, the move, its code, and words that the message must hold.
REFUSED_MOVES = [
    (lambda: cubed.active(), "white in pink", "bad_notation", "SOURCE [as N] in AREA CELL"),
    (lambda: cubed.active(), "white on pink", "bad_notation", "white in AREA CELL"),
    (lambda: scene("yahtzee", HAND), "pass", "must_enter", "only pass when nothing fits"),
    (lambda: scene("yahtzee", HAND), "hand in lower c3", "no_such_cell", "goes by its name, full_house"),
    (lambda: scene("yahtzee", HAND), "hand in lower fullhouse", "no_such_cell", "did you mean 'full_house'"),
    (lambda: scene("yahtzee", HAND), "hand as 16 in lower chance", "wrong_number", "no number to choose"),
    (lambda: scene("yahtzee", HAND), "hand in lower chance using reroll", "action_unavailable", "on the sum hand"),
    (lambda: scene("yahtzee", HAND), "d1 in upper ones", "die_unavailable", "the step fill takes hand"),
    (lambda: scene("yahtzee", HAND), "reroll", "bad_notation", "reroll DIE ..."),
    (lambda: scene("yahtzee", HAND), "reroll d1 d1", "bad_notation", "different dice"),
    (lambda: scene("yahtzee", HAND), "reroll d6", "unknown_name", "no die named 'd6'"),
    (lambda: scene("yahtzee", HAND, {"reroll": 0}), "reroll d1", "action_unavailable", "of your 2 a turn"),
    (lambda: scene("qwixx", SIXES, {"closed": ["red"]}), "whites in red c11", "area_closed", "red is closed"),
    (lambda: scene("qwixx", SIXES), "red_sum in red c11", "not_now", "the step white takes whites"),
    (lambda: scene("qwixx", SIXES, phase="color"), "red_sum in blue c1", "wrong_area", "goes in red, not in blue"),
    (lambda: scene("qwinto"), "sum in rows r1c3", "not_now", "choose first: roll orange"),
    (lambda: scene("qwinto"), "roll green", "unknown_name", "you cannot roll green"),
    (lambda: scene("qwinto"), "roll", "bad_notation", "roll DIE ..."),
    (lambda: scene("qwinto", "orange 3"), "roll orange", "not_now", "nothing to roll now"),
    (lambda: scene("qwinto", "orange 3"), "sum in rows r1c6", "no_such_cell", "that place is a gap"),
    (lambda: cubed.active(), "", "bad_notation", "not a move"),
    (lambda: cubed.active(), 3, "bad_notation", "not int"),
    (lambda: cubed.active(), None, "bad_notation", "not NoneType"),
    (lambda: cubed.active(), "white", "bad_notation", "white in AREA CELL"),
    (lambda: cubed.active(), "reroll white", "bad_notation", "'reroll' alone"),
    (lambda: cubed.extra(), "extra_die white", "bad_notation", "using extra_die"),
    (lambda: twice.active(), "return_die", "bad_notation", "return_die DIE"),
    (
        lambda: cubed.extra(any_number=1),
        "pink as 3 in pink c1 using any_number extra_die",
        "bad_notation",
        "extra_die first",
    ),
    (lambda: cubed.active(), "whte in pink c1", "unknown_name", "white"),
    (lambda: cubed.active(), "white in pnik c1", "unknown_name", "pink"),
    (lambda: cubed.active(), "white in zzz c1", "unknown_name", "turquoise"),
    (lambda: cubed.active(), "rerol", "unknown_name", "reroll"),
    (lambda: cubed.active(), "pink as 3 in pink c1 using polish", "unknown_name", "polish"),
    (lambda: played(Game("clever-cubed", seed=1)), "pass", "game_over", "over"),
    (lambda: Game("clever-cubed", manual_dice=True), "pass", "roll_due", "white, yellow"),
    (lambda: cubed.active(), "pink_bonus as 3 in pink c1", "not_pending", "pink_bonus"),
    (lambda: cubed.active(), "skip turquoise_match", "not_pending", "turquoise_match"),
    (
        lambda: cubed.pending("brown_bonus", "blue_bonus"),
        "pink in pink c1",
        "pending_first",
        "brown_bonus and blue_bonus",
    ),
    (lambda: cubed.pending("brown_bonus"), "skip brown_bonus", "not_optional", "brown_bonus"),
    (lambda: cubed.active(), "reroll", "action_unavailable", "no reroll"),
    (lambda: cubed.active(), "pink as 3 in pink c1 using any_number", "action_unavailable", "no any_number"),
    (lambda: cubed.active(reroll=1), "pink as 3 in pink c1 using reroll", "action_unavailable", "does not change"),
    (lambda: ever.passive(polish=1), "pink as 3 in pink c1 using polish polish", "action_unavailable", "only 1"),
    (lambda: ever.active(polish=1), "pink as 2 in pink c1 using polish", "action_unavailable", "platter"),
    (
        lambda: cubed.pending("pink_bonus"),
        "pink_bonus as 3 in pink c1 using any_number",
        "action_unavailable",
        "pending",
    ),
    (lambda: cubed.passive(reroll=1), "reroll", "not_now", "active player"),
    (lambda: cubed.extra(), "pink in pink c1", "not_now", "using extra_die"),
    (
        lambda: twice.active("blue 1 on platter", phase="return", return_die=1),
        "pink in pink c1",
        "not_now",
        "return a die",
    ),
    (lambda: cubed.active("pink 1 on platter"), "pink in pink c1", "die_unavailable", "on the platter"),
    (lambda: cubed.active("pink 1 on 1"), "pink in pink c1", "die_unavailable", "die field 1"),
    (lambda: cubed.passive("pink 1 on 2"), "pink in pink c1", "die_unavailable", "only when no die"),
    (lambda: cubed.extra(used_dice=["pink"]), "pink in pink c1 using extra_die", "die_unavailable", "already"),
    (
        lambda: twice.active("blue 1 on platter", phase="return", return_die=1),
        "return_die pink",
        "die_unavailable",
        "platter",
    ),
    (lambda: cubed.active(), "pink in brown c1", "wrong_area", "goes in pink"),
    (lambda: cubed.pending("brown_bonus"), "brown_bonus in yellow r1c1", "wrong_area", "goes in brown"),
    (lambda: cubed.active(), "pink as 3 in pink c1", "wrong_number", "takes an action"),
    (lambda: cubed.active(), "pink as 1 in pink c1", "wrong_number", "leave out 'as'"),
    (lambda: cubed.active(any_number=2), "pink as 6 in pink c1 using any_number", "wrong_number", "3, 4, not 6"),
    (lambda: cubed.active(any_number=2), "pink in pink c1 using any_number", "wrong_number", "as N"),
    (lambda: ever.passive(polish=3), "pink as 3 in pink c1 using polish", "wrong_number", "exactly 2"),
    (lambda: cubed.pending("pink_bonus"), "pink_bonus in pink c1", "wrong_number", "as N"),
    (lambda: cubed.pending("brown_bonus"), "brown_bonus as 1 in brown c1", "wrong_number", "leave out 'as'"),
    (lambda: cubed.active(pink=[1]), "pink in pink c2", "wrong_option", "'for bonus' or 'for points'"),
    (lambda: cubed.active(), "pink in pink c1 for points", "wrong_option", "no choice"),
    (lambda: cubed.active(), "brown in brown c13", "no_such_cell", "c1 to c12"),
    (lambda: cubed.active(), "yellow in yellow c1", "no_such_cell", "r1c1 to r3c6"),
    (lambda: ever.active("gray 4"), "gray in gray r3c1", "no_such_cell", "r2c1"),
    (lambda: cubed.active(yellow="r1c1"), "yellow in yellow r1c1", "cell_filled", "already crossed"),
    (lambda: cubed.active(), "blue in blue c7", "cell_filled", "holds 7"),
    (lambda: crosses_only.active(), "brown in brown c1", "cell_closed", "brown c1"),
    (
        lambda: cubed.active("brown 5", brown="c4"),
        "brown in brown c2",
        "out_of_order",
        "brown c2 lies left of your last cross, c4",
    ),
    (lambda: cubed.active(), "pink in pink c3 for points", "out_of_order", "c1 comes first"),
    (lambda: cubed.active(), "blue in blue c4", "out_of_order", "c6 comes first"),
    (lambda: cubed.active("brown 2"), "brown in brown c1", "requirement", "the 2"),
    (lambda: cubed.active("blue 1, white 1"), "blue in blue c6", "requirement", "the 2 after the 7"),
    (lambda: cubed.passive(), "yellow in yellow r1c1", "requirement", "gray"),
    (lambda: noch_mal(), "pair color1 number2", "nothing_fits", "color1 and number2 make no entry"),
    (lambda: noch_mal("pair color2 number1"), "pass", "entry_open", "enter it first"),
    (lambda: noch_mal("pair color3 number2"), "pair in grid r4c8", "no_room", "grid r4c8 for an entry of 5 cells"),
    (
        lambda: noch_mal("pair color2 number2", "pair in grid r6c8"),
        "pair in grid r7c10",
        "not_connected",
        "grid r7c10 shares no edge",
    ),
]


@pytest.mark.parametrize(
    ("set_up", "move", "code", "words"), REFUSED_MOVES, ids=[f"{r[2]}-{r[1]}" for r in REFUSED_MOVES]
)
def test_a_refusal_has_its_code_and_names_the_cause(set_up, move, code, words):
    game = set_up()
    error = refused(game, game.play, move)
    assert error.code == code
    assert words in str(error)


def test_every_code_in_the_engine_is_tested():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "clever_rules" / "engine").rglob("*.py"))
    elsewhere = {"no_such_player", "not_waiting", "no_roll_due", "bad_roll", "stale", "cannot_undo"}
    assert (
        set(re.findall(r'(?:IllegalMove|refusal)\(\s*"(\w+)"', source)) == {row[2] for row in REFUSED_MOVES} | elsewhere
    )


def test_a_variants_new_rule_explains_itself():
    evens = {"pink": {"require": {"evens_only": "is_even(number)"}}}
    game = Scenes({"name": "evens", "extends": "clever-cubed", "areas": evens}).active("pink 3")
    error = refused(game, game.play, "Pink in PINK c1")
    assert (error.code, error.rule, error.move) == ("requirement", "evens_only", "pink in pink c1")
    assert "even" in str(error) and "is_even" not in str(error)


def test_an_illegal_move_is_a_value_error_that_survives_pickling():
    game = cubed.passive()
    error = refused(game, game.play, "yellow in yellow r1c1")
    again = pickle.loads(pickle.dumps(error))
    assert isinstance(again, IllegalMove) and isinstance(again, CleverError) and isinstance(again, ValueError)
    assert (again.code, again.rule, again.move, str(again)) == ("requirement", "gray_only", error.move, str(error))


def test_a_player_who_owes_nothing_is_told_who_does():
    game = cubed.passive(players=3)
    error = refused(game, game.play, "pass", 0)
    assert (error.code, game.legal_moves(0)) == ("not_waiting", ())
    assert "players 1, 2" in str(error)


@pytest.mark.parametrize("player", [2, -1, True, "0", 0.0, [0], pytest.param(10**5000, id="huge")])
def test_there_is_no_player_outside_the_table(player):
    game = Game("clever-cubed", 2, seed=1)
    for call in (game.legal_moves, game.score, game.decision_id, game.undo, lambda who: game.play("pass", who)):
        assert refused(game, call, player).code == "no_such_player"


@pytest.mark.parametrize("players", [0, 5, -1, True, "2", 2.0, None, pytest.param(10**5000, id="huge")])
def test_a_wrong_player_count_is_refused(players):
    with pytest.raises(SetupError, match="1 to 4 players"):
        Game("clever-cubed", players)


@pytest.mark.parametrize("seed", ["7", 1.5, True, b"7", 2**256])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(SetupError, match="seed"):
        Game("clever-cubed", seed=seed)
    with pytest.raises(SetupError, match="seed"):
        Game("clever-cubed").copy(seed=seed)


@pytest.mark.parametrize(
    ("faces", "words"),
    [
        ({"blue": 1}, "lacks pink"),
        ({}, "lacks blue, pink"),
        ({"blue": 1, "pink": 1, "white": 1}, "'white' is not among the dice to roll: blue, pink"),
        ({"blue": 1, 3: 1}, "not among"),
        ([("blue", 1), ("blue", 2), ("pink", 1)], "blue is given twice"),
        *(({"blue": 1, "pink": face}, "from 1 to 6") for face in (0, 7, -1, True, 2.5, "x", None, [1])),
        pytest.param({"blue": 1, "pink": 10**5000}, "from 1 to 6", id="huge"),
        *((faces, "mapping of dice to faces") for faces in (None, 5, [1, 2], "blue 1", [("blue", 1, 2)])),
    ],
)
def test_a_roll_gives_exactly_the_dice_that_are_due(faces, words):
    game = cubed.active("white 3, blue 4, pink 4")
    game.play("white in pink c1")
    error = refused(game, game.roll, faces)
    assert error.code == "bad_roll"
    assert words in str(error)


def test_a_roll_is_refused_when_none_is_due():
    for game in (cubed.active(), Game("clever-cubed", seed=1)):
        assert refused(game, game.roll, {"white": 1}).code == "no_roll_due"
    assert refused(played(game), game.roll, {}).code == "game_over"


THREE_WAYS = """
areas:
  pad:
    ways:
      write: null
      low: {require: {small: number <= 2}}
      even: {require: {is_even: is_even(number)}}
      five: {write: number, require: {is_five: number == 5}}
"""


def test_an_option_may_be_left_out_where_the_other_ways_are_for_other_sources():
    ways = "{write: {require: {die: entry.is_die}}, link: {require: {linked: source == free}}}"
    game = rolled(small(f"areas: {{pad: {{ways: {ways}, rewards: {{r1c1: free}}}}}}"), (2, 3, 5))
    game.play("c in pad r1c1")
    game.play("free in pad r1c2")
    moves = [str(step.move) for step in game.history if step.move]
    assert moves == ["c in pad r1c1 for write", "free in pad r1c2 for link"]


def test_a_move_is_told_its_one_legal_option_where_another_is_for_other_dice():
    ways = "{write: null, own: {write: number, require: {die: source == c}}, rest: {require: {die: source != c}}}"
    with pytest.raises(IllegalMove, match=r"needs 'for own'$"):
        rolled(small(f"areas: {{pad: {{ways: {ways}}}}}"), (2, 3, 5)).play("c in pad r1c1")


def test_a_move_is_told_its_one_legal_option_where_another_is_only_closed_for_now():
    with pytest.raises(IllegalMove, match=r"needs 'for five'$"):
        rolled(small(THREE_WAYS), (2, 3, 5)).play("c in pad r1c1")


def test_a_move_that_lacks_its_option_is_offered_only_the_legal_ones():
    with pytest.raises(IllegalMove, match=r"needs 'for low' or 'for even'$") as caught:
        rolled(small(THREE_WAYS), (2, 3, 5)).play("a in pad r1c1")
    assert caught.value.code == "wrong_option"


def test_a_move_that_no_option_allows_is_not_asked_for_an_option():
    with pytest.raises(IllegalMove, match="does not take the 3") as caught:
        rolled(small(THREE_WAYS), (2, 3, 5)).play("b in pad r1c1")
    assert (caught.value.code, caught.value.rule) == ("requirement", "small")
