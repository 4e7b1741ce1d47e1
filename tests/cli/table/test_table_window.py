"""The terminal game in a window of 80 by 24."""

import os
import random
import re

import pytest
from support import BUNDLED, ROOT, VARIANTS, Scenes, played

from clever_rules import Game
from clever_rules.cli.table.console import Screen
from clever_rules.cli.table.score_table import seat_names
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

    return Window(game, typist).screens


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


def places_of_areas(game, screen):
    """The line and the column of each area's title that is in view."""
    titles = "|".join(area["title"] for area in game.ruleset.layout()["areas"])
    found = [
        (row, match)
        for row, text in enumerate(screen)
        for match in re.finditer(rf" ({titles}) [ \d-]{{2}}\d ", f"{text} ")
    ]
    return {match[1]: (row, match.start()) for row, match in found if "Type more" not in screen[row]}


@pytest.mark.parametrize("name", BUNDLED)
def test_areas_stay_put_and_only_the_largest_sheet_needs_pages(name):
    game = played(Game(name, 2, seed=5), 30)
    shown = [places_of_areas(game, screen) for screen in wander(game, 12)]
    for area in game.ruleset.layout()["areas"]:
        assert len({places[area["title"]] for places in shown if area["title"] in places}) <= 1
    is_whole = all(len(places) == len(game.ruleset.layout()["areas"]) for places in shown)
    assert is_whole == (name != "clever-4ever")


def test_a_page_of_the_sheet_stays_until_the_cells_on_offer_lie_on_another():
    game = Scenes("clever-4ever").active("white 6, gray 6, yellow 6")
    first, same, other = (places_of_areas(game, screen.splitlines()) for screen in seen(game, "yellow", "gray"))
    assert "yellow" in first and same == first
    assert "gray" in other and "gray" not in first


def test_a_hint_names_only_areas_that_are_in_view_and_more_brings_the_rest():
    game = Scenes("clever-4ever").active("white 6, gray 6, yellow 6, pink 6")
    _, *screens = seen(game, "hint greedy", "more")
    listed = []
    for screen in screens:
        hints = re.findall(r"(\d)\) +-?\d+  \[\w+ \d\] .*?(yellow|blue|gray|green|pink)", screen)
        assert {area for _, area in hints} <= places_of_areas(game, screen.splitlines()).keys()
        listed += [key for key, _ in hints]
    assert listed[0] == "1" and len(listed) == len(set(listed)) > 2


def test_many_actions_do_not_crowd_out_what_each_die_scores():
    (screen,) = seen(Game(ROOT / "examples" / "variants" / "dice-tricks.yaml", seed=3))
    assert re.search(r"\[yellow 5\] +\+2", screen) and "pass: take no die" in screen


def test_more_turns_through_all_of_the_sheet():
    game = Game("clever-4ever", seed=1)
    shown = "\n".join(seen(game, *["more"] * 5))
    assert all(f" {area['title']}   0" in shown for area in game.ruleset.layout()["areas"])


def test_an_area_taller_than_the_window_shows_its_offered_rows():
    tower = {"color": "#123456", "printed": [[7, 7]] * 19 + [[6, 6]], "require": {"same": "number == cell.printed"}}
    game = Scenes({"name": "tall", "extends": "clever-cubed", "areas": {"tower": tower}})
    *_, screen = seen(game.active("white 6"), "white tower")
    assert "▸ 6" in screen


def test_long_help_is_paged_and_an_answer_can_follow_it():
    game = Game("clever-cubed", seed=1)
    _, first, second, _ = seen(game, "help", "", "pass")
    assert "What to type" in first and "Page 1 of 2" in first and "★ fox" in second
    assert [str(step.move) for step in game.history if step.move] == ["pass"]


def test_a_hint_that_is_all_in_view_points_to_no_rest():
    screen = seen(Game("qwixx", seed=1), "hint greedy")[-1]
    assert " 1) " in screen and "rest of the sheet" not in screen


@pytest.mark.parametrize("dice", ["yellow 6, gray 1, pink 1", "yellow 1, gray 6, pink 1", "yellow 1, gray 1, pink 6"])
def test_a_hint_turns_to_the_page_of_its_best_move(dice):
    game = Scenes("clever-4ever").active(dice)
    assert re.search(r"^ 1\) ", seen(game, "hint greedy")[-1], re.MULTILINE)
