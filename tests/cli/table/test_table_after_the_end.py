"""Under the final score the game can be reviewed, and nothing that is typed there loses it."""

import os
import re
import shlex

import pytest
from support import played

from clever_rules import Game
from clever_rules.cli.table import console
from clever_rules.table import Keeper, Pad


@pytest.fixture(autouse=True)
def live(monkeypatch):
    """The scripted input counts as a person's at a terminal."""

    class LiveScreen(console.Screen):
        size = os.terminal_size((80, 24))

        def __init__(self):
            super().__init__()
            self.is_live = True

    monkeypatch.setattr(console, "Screen", LiveScreen)


@pytest.fixture(scope="module")
def finished():
    """A short game to type: one that takes the last legal move each time."""
    game = Game("qwixx", seed=1)
    while not game.is_over:
        game.play(game.legal_moves()[-1])
    return game


@pytest.fixture
def finish(run, finished):
    """Plays that game from its start, and types some more."""
    moves = [str(step.move) for step in finished.history if step.move]
    return lambda *typed, options=(): run("play", "qwixx", "--seed", "1", *options, typed=[*moves, *typed])


def histories(folder):
    return {path.name: Keeper.open(path).game.history for path in folder.iterdir()}


def test_review_shows_what_the_review_command_prints(run, sit):
    _, shown = sit(played(Game("clever-cubed", seed=1)), "review", "", "")
    printed = run("review", "game.json").output
    assert "Luck" in printed and "the costliest moves" in printed
    assert all(" ".join(line.split()) in " ".join(shown.split()) for line in printed.splitlines())


def test_a_costly_move_is_told_with_its_dice_and_can_be_seen_on_the_sheet_as_it_was(sit):
    game = Game("yahtzee", manual_dice=True)
    game.roll(zip(game.dice_to_roll, [6, 6, 6, 6, 6], strict=True))
    game.play("reroll d1 d2")
    _, shown = sit(game, "review", "review 1", "review 2")
    assert re.search(r"Played +↻ reroll \[6\] and \[6\]\s+Better +yahtzee\s+Dice \[6\] \[6\] \[6\]", shown)
    assert re.search(r"yahtzee +▸", shown) and "type review and a number up to 1" in shown


@pytest.mark.parametrize(
    "word", ["reveiw", "1", "pass", "quit now", "undo 2", "hint", "review greedy", "review no.bot"]
)
def test_a_word_that_does_nothing_there_closes_nothing(finish, word):
    result = finish(word, "log")
    assert result.exit_code == 0
    assert "\n! " in result.output and "Enter goes" in result.output.rpartition("Final score")[2]


@pytest.mark.parametrize("typed", [[""], ["quit"], ["review", "", ""], ["save"], []], ids=str)
def test_a_finished_game_is_kept_however_the_table_is_left(run, finish, finished, folder, typed):
    *_, review, replay = finish(*typed).stderr.splitlines()
    assert histories(folder) == {"qwixx-1.json": finished.history}
    assert review.split() == ["clever-rules", "review", "qwixx-1.json"]
    assert run(*shlex.split(replay)[1:]).exit_code == 0


def test_the_next_game_leaves_the_finished_one_alone(run, finish, finished, folder):
    finish("")
    run("play", "qwixx", typed=["pass", "undo", "quit"])
    assert histories(folder) == {"qwixx-1.json": finished.history}


@pytest.mark.parametrize(("options", "name"), [([], "qwixx-1.json"), (["--save", "mine.json"], "mine.json")])
@pytest.mark.parametrize("typed", [["undo"], ["undo"] * 40, ["undo", "save other.json"]], ids=["one", "all", "save"])
def test_undo_goes_on_beside_the_finished_game(finish, finished, folder, options, name, typed):
    assert f"The finished game stays in {name}." in finish(*typed, "quit", options=options).output
    assert histories(folder)[name] == finished.history


def test_undo_leaves_a_finished_game_that_was_resumed_as_it_is(sit, finished, folder):
    kept, shown = sit(finished, "undo", "quit")
    assert kept.history == finished.history and "--resume qwixx-1.json" in shown
    assert not Keeper.open(folder / "qwixx-1.json").game.is_over


def test_a_pad_has_no_review(sit):
    _, shown = sit(Pad("qwixx"), "review")
    assert "a pad does not know the dice" in shown


def test_an_action_named_review_can_still_be_typed(sit):
    actions = {"review": {"does": "reroll", "spaces": 3}}
    position = {"sheets": [{"actions": {"review": 1}}]}
    game, _ = sit(
        Game.from_position({"name": "own", "extends": "clever-cubed", "actions": actions}, position), "review"
    )
    assert [str(step.move) for step in game.history if step.move] == ["review"]
