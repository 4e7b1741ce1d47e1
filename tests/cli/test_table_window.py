"""The terminal game in a window of 80 by 24."""

import os
import random

import pytest
from support import BUNDLED, ROOT, VARIANTS, Scenes, played

from clever_rules import Game
from clever_rules.cli.table.scores import seat_names
from clever_rules.cli.table.screen import Screen
from clever_rules.cli.table.session import Session
from clever_rules.table import Keeper, Pad


class Window(Screen):
    """Keeps each screen that a person would see, and answers with what `typist` makes of the session."""

    size = os.terminal_size((80, 24))

    def __init__(self, game, typist):
        super().__init__()
        self.is_live, self.screens, self.typist = True, [], typist
        self.session = Session(Keeper(game), self, seat_names(game.players), {})
        with pytest.raises(EOFError):
            self.session.run()

    def show(self, lines, *, anew=False):
        self.screens.append([line.plain.rstrip() for line in lines])

    def ask(self):
        assert len(self.screens[-1]) < 24 and max(map(len, self.screens[-1])) <= 80, "\n".join(self.screens[-1])
        return self.typist(self)


def seen(game, *typed):
    answers = list(typed)

    def typist(_):
        if not answers:
            raise EOFError
        return answers.pop(0)

    return ["\n".join(screen) for screen in Window(game, typist).screens]


def wander(game, answers):
    chooser = random.Random(1)

    def typist(window):
        if game.is_over or len(window.screens) > answers:
            raise EOFError
        menu = window.session.menus[-1]
        if (
            "source" in menu.choice.chosen
            and menu.choice.cells
            and (window.session.menus[1:] or not isinstance(game, Pad))
        ):
            assert any("▸" in line for line in window.screens[-1][1:]), "\n".join(window.screens[-1])
        return chooser.choice(list(menu.items)) if menu.items else str(menu.choice.moves[0])

    Window(game, typist)


@pytest.mark.parametrize("name", BUNDLED)
def test_every_screen_fits_and_shows_the_cells_on_offer(name):
    wander(played(Game(name, 2, seed=5), 20), 6)


@pytest.mark.slow
@pytest.mark.parametrize("source", [*BUNDLED, *VARIANTS], ids=lambda source: getattr(source, "stem", source))
def test_every_screen_of_a_game_fits(source):
    wander(Game(source, 2, seed=5), 1000 if source in BUNDLED else 25)


@pytest.mark.parametrize("name", BUNDLED)
def test_the_screens_of_a_pad_and_of_a_full_table_fit(name):
    wander(Pad(name), 4)
    wander(played(Game(name, Game(name).ruleset.layout()["players"], seed=1)), 1)


def test_the_area_that_is_being_chosen_comes_into_view():
    *_, screen = seen(Scenes("clever-cubed").active("brown 6"), "brown")
    assert screen.splitlines()[1].startswith(" brown ") and "▸ 6" in screen


def test_many_actions_do_not_crowd_out_what_each_die_scores():
    (screen,) = seen(Game(ROOT / "examples" / "variants" / "dice-tricks.yaml", seed=3))
    assert "yellow r1c5, +2 pts" in screen and "pass: take no die" in screen


def test_more_turns_through_all_of_the_sheet():
    game = Game("clever-4ever", seed=1)
    shown = "\n".join(seen(game, *["more"] * 5))
    assert all(f" {area['title']}   0 " in shown for area in game.ruleset.layout()["areas"])


def test_an_area_taller_than_the_window_shows_its_offered_rows():
    tower = {"color": "#123456", "printed": [[7, 7]] * 19 + [[6, 6]], "require": {"same": "number == cell.printed"}}
    game = Scenes({"name": "tall", "extends": "clever-cubed", "areas": {"tower": tower}})
    *_, screen = seen(game.active("white 6"), "white tower")
    assert "r20▸ 6" in screen


def test_long_help_is_paged_and_an_answer_can_follow_it():
    game = Game("clever-cubed", seed=1)
    _, first, second, _ = seen(game, "help", "", "pass")
    assert "What to type" in first and "Page 1 of 2" in first and "★ fox" in second
    assert [str(step.move) for step in game.history if step.move] == ["pass"]
