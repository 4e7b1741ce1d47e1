"""Choosing moves, typing dice, undo, bots and hints."""

import random
import re
from collections import Counter

import pytest
from support import BUNDLED, VARIANTS, Scenes, after, eager_move, marks, played, sheet

from clever_rules import Game, extras
from clever_rules.cli.table.answers import read_answer
from clever_rules.cli.table.decision import Decision
from clever_rules.cli.table.menu import Menu

CUBED = Scenes("clever-cubed")


def made(game):
    return [str(step.move) for step in game.history if step.move]


def reached(decision, menu):
    """The moves that typing numbers leads to. Each comes with the others of its entry."""
    if not menu.items:  # dice, which are typed by name
        return [read_answer(" ".join(move.dice), decision, menu, ()) for move in menu.choice.moves]
    assert all(line.cell_len <= 100 for line in menu.lines(100, 4))
    assert len({item.label.plain for item in menu.items.values()}) == len(menu.items)
    answers = [read_answer(key, decision, menu, ()) for key in menu.items]
    return [move for found in answers for move in (reached(decision, found) if isinstance(found, Menu) else [found])]


def all_ways_to_finish(game):
    """The sets of moves that end the open entry, found by trying each order."""
    if "open_entry" not in sheet(game):
        return {frozenset()}
    return {rest | {move} for move in game.legal_moves() for rest in all_ways_to_finish(after(game, str(move)))}


@pytest.mark.parametrize("source", [*BUNDLED, *VARIANTS], ids=lambda source: getattr(source, "stem", source))
def test_the_menus_lead_to_each_legal_move_once(source):
    game, chooser = Game(source, seed=2), random.Random(2)
    while not game.is_over:
        decision = Decision(game, 0)
        found = reached(decision, decision.first_menu())
        if any(len(moves) > 1 for moves in found):
            assert Counter(map(frozenset, found)) == Counter(all_ways_to_finish(game))
        else:
            assert Counter(found) == Counter((move,) for move in game.legal_moves())
        game.play(eager_move(game, chooser))


@pytest.mark.parametrize("name", BUNDLED)
def test_a_whole_game_ends_in_a_score_table_with_its_rating(run, folder, name):
    game = played(Game(name, seed=4))
    result = run("play", name, "--seed", "4", typed=made(game))
    assert result.exit_code == 0
    rating = f"Rating: {game.score(0).rating}\n" if game.score(0).rating else ""
    assert re.search(rf"Total +{game.score(0).total}\n{rating}$", result.stdout)
    assert max(map(len, result.output.splitlines())) <= 100
    assert "\x1b" not in result.output
    assert Game.from_json((folder / f"{name}-1.json").read_bytes()).history == game.history


@pytest.mark.parametrize(
    "typed",
    [
        ["white in brown c6"],
        ["  WHITE  in Brown C6 "],
        ["1", "brown", "c6"],
        ["wh br c6"],
        ["white 6", "brown", "1"],
        ["white in brown", "c6"],
        ["pink", "undo", "white", "", "white", "back", "white brown c6"],
    ],
)
def test_a_move_can_be_typed_whole_or_narrowed(sit, typed):
    assert made(sit(CUBED.active("white 6"), *typed)[0]) == ["white in brown c6"]


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        (["turquoise turquoise r2c3"], "turquoise in turquoise r2c3"),
        (["turquoise", "turquoise", "r2c3"], "turquoise in turquoise r2c3"),
        (["tu 3 tu r2c3"], "turquoise in turquoise r2c3"),
        (["yellow yellow r1c3"], "yellow in yellow r1c3"),
        (["white yellow r1c3"], "white in yellow r1c3"),
        (["white in pink c1"], "white in pink c1"),
        (["yellow as 4 yellow r1c4 using any_number"], "yellow as 4 in yellow r1c4 using any_number"),
    ],
)
def test_an_answer_to_a_question_that_was_skipped_is_accepted(sit, typed, move):
    assert made(sit(CUBED.active(rest=3, any_number=2 * ("as" in move)), *typed)[0]) == [move]


def test_a_waiting_bonus_can_be_named_though_it_is_not_asked_for(sit):
    assert made(sit(CUBED.pending("brown_bonus"), "brown_bonus brown c4")[0]) == ["brown_bonus in brown c4"]


def test_a_word_that_starts_several_answers_leads_to_a_menu_of_those(sit):
    game, shown = sit(CUBED.active("pink 6"), "p", "2")
    assert "Which do you mean?" in shown and made(game) == ["pass"]


def test_a_number_is_chosen_by_typing_it(sit):
    game, _ = sit(CUBED.active("yellow 1", any_number=2), "yellow", "change", "4")
    assert made(game) == ["yellow as 4 in yellow r1c4 using any_number"]


def test_the_menu_says_what_a_choice_wins_and_costs(sit):
    _, shown = sit(CUBED.active("brown 5", rest=4, brown={"c1": "cross"}), "brown")
    assert re.search(r"the first 5 +wins # any number, \+3 pts", shown)
    assert re.search(r"the second 5 +skips 6 cells, \+3 pts", shown)
    assert re.search(r"\[brown 5\].*leaves no dice", shown)


def test_a_low_die_misses_a_reward(sit):
    _, shown = sit(Scenes("clever-4ever").active("pink 2"))
    assert re.search(r"\[pink 2\] +the first pink cell, writes 2, misses ±1 polish", shown)


@pytest.mark.parametrize("typed", [["gray", "r3c2"], ["white gray r4c1"]])
def test_any_cell_of_a_region_chooses_it(sit, typed):
    (move,) = made(sit(Scenes("clever-4ever").active("gray 6, white 6"), *typed)[0])
    assert move.endswith("in gray r2c1")


def test_a_cell_is_not_the_start_of_another(sit):
    game, shown = sit(CUBED.active("brown 1", brown={"c4": "cross"}), "brown c1")
    assert made(game) == [] and "The first brown 1 lies left of your last cross" in shown


@pytest.mark.parametrize(
    ("asked", "words"),
    [("solo", "Playing solo"), ("passive", "platter"), ("blue", "scores 4 points"), ("brown", "90 for twelve")],
)
def test_rules_tells_the_parts_of_a_turn_and_all_of_an_areas_scoring(sit, asked, words):
    _, shown = sit(CUBED.active(), f"rules {asked}")
    assert words in " ".join(shown.split()) and "there is no" not in shown


def test_a_bonus_chain_is_told_link_by_link(sit):
    game = CUBED.active("brown 3", brown={"c2": "cross"}, pink={"c1": 1})
    _, shown = sit(game, "brown c3", "pink_bonus as 6 in pink c2 for bonus")
    first = shown.index("You cross the first brown 3 with [brown 3], win a ?P pink bonus, +3 pts")
    assert shown.index("You write 3 in the second pink cell with the ?P pink bonus as 6, win a ↻ reroll action") > first


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (["brown in brown c2"], "The first brown 5 lies left of your last cross, on the first brown 4"),
        (["brown", "c2"], "The first brown 5 lies left of your last cross, on the first brown 4"),
        (["reroll"], "You have no reroll action to spend"),
        (["blue"], "The blue die fits nowhere"),
        (["white", "yelow"], "did you mean 'yellow'"),
        (["99"], "'99' is not in the menu"),
        (["white as in"], "'as' is no part of a move"),
        (["brown pink"], "The brown die goes in brown"),
        (["undo"], "nothing to take back"),
        (["rules bleu"], "did you mean 'blue'"),
        (["sheet 3"], "there is no player 3"),
        (["hint nobody"], "there is no bot"),
        (["\x1b[2J" + "x" * 5000], "is no part of a move"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(sit, typed, reason):
    start = CUBED.active("brown 6, white 6, blue 6", brown={"c4": "cross"})
    game, shown = sit(start, *typed)
    assert reason in shown and "\x1b" not in shown
    assert game.history == ()


def test_a_roll_can_be_typed_in_parts_and_taken_back(sit):
    game, _ = sit(Game("clever-cubed", manual_dice=True), "111111", "undo", "pink 6", "1 2", "9", "3 4 5")
    assert [dict(step.roll) for step in game.history] == [
        {"white": 1, "yellow": 2, "turquoise": 3, "blue": 4, "brown": 5, "pink": 6}
    ]


def test_undo_goes_back_past_the_moves_of_bots(sit):
    game, shown = sit(Game("clever-cubed", 2, seed=1), "pass", "pass", "pass", "undo", options=["--bot", "greedy"])
    assert re.search("greedy (crosses|writes) ", shown)
    assert made(game) == ["pass", "pass"]


def test_people_at_one_keyboard_are_asked_by_name_and_mark_their_own_sheets(sit):
    game, shown = sit(CUBED.passive("pink 4", players=3), "pink", "pass")
    assert shown.index("Player 2: Passive pick") < shown.index("Player 3: Passive pick")
    assert [marks(game, "pink", player) for player in range(3)] == [{}, {"c1": 2}, {}]


def test_bots_take_the_last_seats_and_the_winner_is_named(run, folder):
    result = run("play", "--players", "2", "--bot", "random", "--bot", "greedy", "--seed", "1", "--save", "bots.json")
    game = Game.from_json((folder / "bots.json").read_text())
    (winner,) = game.winners
    assert f"Winner: {['random', 'greedy'][winner]}, with {game.score(winner).total} points" in result.output


def test_a_hint_ranks_moves_and_can_be_played(sit):
    game, shown = sit(CUBED.active("yellow 1, white 1, pink 6", pink={"c1": 1, "c2": 1}), "hint greedy", "1")
    assert re.search(r"1\) +14 +\[pink 6\] in the third pink cell for points", shown)
    assert made(game) == ["pink in pink c3 for points"]


def test_the_expert_hints_at_the_final_score(sit):
    pytest.importorskip("numpy")
    _, shown = sit(Game("clever-cubed", seed=1), "hint")
    scores = [int(score) for score in re.findall(r"\d\) +(\d+) ", shown)]
    assert "the final score to expect" in shown
    assert len(scores) == 5 and scores == sorted(scores, reverse=True) and scores[-1] > 110


def test_without_numpy_a_hint_is_greedy_and_says_what_to_install(sit, run, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    shown = " ".join(sit(Game("clever-cubed", seed=1), "hint")[1].split())
    assert "This hint is by greedy" in shown and "clever-rules[bots]" in shown
    assert "clever-rules[bots]" in str(run("play", "--bot", "expert").exception)


def test_help_rules_score_sheet_and_log_leave_the_game_alone(sit):
    start = played(Game("clever-cubed", 2, seed=1), 5)
    game, shown = sit(start, "help", "rules", "rules brown", "rules fox", "rules extra die", "score", "sheet", "log")
    assert game.history == start.history and "!" not in shown
    assert all(text in shown for text in ("What to type", "Score so far", "The sheet of Player", "Roll 1 of 3: [white"))


@pytest.mark.parametrize(
    "words",
    [["--resume", "x", "--seed", "1"], ["--manual-dice", "--seed", "1"], ["--players", "1", *["--bot", "random"] * 2]],
)
def test_flags_that_contradict_each_other_are_wrong_usage(run, words):
    assert run("play", *words).exit_code == 2
