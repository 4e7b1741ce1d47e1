"""The dock, the lobby and the review on a phone, by touch in Chromium."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from support import Scenes, played
from test_in_chromium import ASKED, IDLE, OVER, cell, open_page, saved, seated
from web_support import BOT, HERE, serving

from clever_rules import Game
from clever_rules.bots import load_bot
from clever_rules.table.open_entries import finished
from clever_rules.table.parts import parts_of

pytestmark = pytest.mark.slow

__all__ = ["open_page"]  # a fixture

UPRIGHT = {"viewport": {"width": 390, "height": 720}, "is_mobile": True, "has_touch": True}
CUBED = Scenes("clever-cubed")
DICE = "white 2, yellow 3, turquoise 1, blue 6, brown 5, pink 4"


@pytest.fixture
def table_with(open_page, tmp_path):
    """Opens a phone at a table that holds a game."""

    def table_with(game):
        site = stack.enter_context(serving(tmp_path, resume=game.copy(seed=1) if game.manual_dice else game))
        page = open_page(site.url + site.opened, UPRIGHT)
        page.wait_for_selector(IDLE)
        return page

    with ExitStack() as stack:
        yield table_with


def tap(page, *selectors):
    for selector in selectors:
        page.locator(selector).first.tap()
        page.wait_for_selector(IDLE)


def double_tap(page, selector):
    """The second tap comes once the first is answered, which is when it can do harm."""
    box = page.locator(selector).bounding_box()
    for offset in (0, 4):
        page.touchscreen.tap(box["x"] + box["width"] / 2 + offset, box["y"] + box["height"] / 2)
        page.wait_for_selector(IDLE)


def hold_timers(page):
    """Stops the page's clock, so that a slow machine still taps twice within a moment."""
    page.clock.install(time=0)
    page.clock.pause_at(1)


def moves_of(folder, page):
    return [str(step.move) for step in saved(folder, page).history if step.move]


def view_after(game, move):
    after = game.copy(manual_dice=True)
    after.play(move)
    return after.view()


class Thumb:
    """Makes moves by what the page shows, and counts its taps and the heights of the dock."""

    def __init__(self, page):
        self.page, self.taps, self.dock_heights, self.moves_sent = page, 0, set(), 0
        page.on("request", self._note)

    def _note(self, request):
        self.moves_sent += request.url.endswith("/play")

    def tap(self, selector):
        tap(self.page, selector)
        self.taps += 1
        self.dock_heights.add(self.page.locator("#dock").bounding_box()["height"])

    def shows(self, selector):
        return self.page.locator(selector).count() > 0

    def make(self, game, move):
        sent_before = self.moves_sent
        if not move.area:
            self.tap(f"[data-action={move.action}]" if move.action else "#side:enabled, #confirm:enabled")
        else:
            if "any_number" in move.using:
                self.tap("[data-action=any_number]")
            if not self.shows(f"{cell(move.area, move.cell)}[data-lit=chosen]"):
                self.tap(cell(move.area, move.cell))
        while self.shows("[data-is-open]") and self.moves_sent == sent_before:
            self.tap(f".chip[data-value='{self._answer(game, move)}']")
        if self.moves_sent == sent_before:
            self.tap("#confirm")

    def make_entry(self, moves):
        """One of several moves, whose first takes the dice."""
        sent_before = self.moves_sent
        for die in moves[0].dice:
            self.tap(f"[data-die={die}]")
        for move in moves:
            if move.area and not self.shows(f"{cell(move.area, move.cell)}[data-lit=chosen]"):
                self.tap(cell(move.area, move.cell))
        if self.moves_sent == sent_before:
            self.tap("#confirm")

    def _answer(self, game, move):
        part = self.page.get_attribute("[data-is-open]", "data-asks")
        if part != "move":
            return parts_of(move)[part]
        answers = self.page.locator("[data-is-open] .chip").evaluate_all("all => all.map(chip => chip.dataset.value)")
        return next(answer for answer in answers if view_after(game, answer) == view_after(game, move))


def test_a_solo_game_of_about_70_moves_takes_at_most_130_taps_in_a_dock_of_one_height(table_with, tmp_path):
    game = Game("clever-cubed", seed=1)
    page, expert = table_with(game), load_bot("expert", game.ruleset, players=1)
    thumb = Thumb(page)
    while not game.is_over:
        move = expert(game.copy(), 0)
        thumb.make(game, move)
        game.play(move)
    assert saved(tmp_path, page).view() == game.view()
    assert 60 <= thumb.moves_sent <= 80
    assert thumb.taps <= 130
    assert thumb.dock_heights == {168}


def test_a_whole_game_of_connected_cells_is_played_by_touch(table_with, tmp_path):
    game = Game("noch-mal", seed=1)
    page, bot = table_with(game), load_bot("greedy", game.ruleset, players=1)
    thumb = Thumb(page)
    while not game.is_over:
        moves = finished(game, bot(game.copy(), 0), 0, bot)
        if len(moves) == 1:
            thumb.make(game, moves[0])
        else:
            thumb.make_entry(moves)
        for move in moves:
            game.play(move)
    assert saved(tmp_path, page).view()["sheets"] == game.view()["sheets"]
    assert (thumb.moves_sent, thumb.dock_heights) == (30, {168})


def test_a_double_tap_on_confirm_keeps_the_extra_die_and_its_question(table_with, tmp_path):
    page = table_with(CUBED.active("brown 5, white 6 on 1, pink 6 on 2", roll=3, extra_die=2))
    tap(page, "[data-die=brown]", cell("brown", "c2"))  # it is made at once
    expect(page.locator("#say")).to_contain_text("You have 2.")
    expect(page.locator("[data-action=extra_die] .count")).to_have_text("2")
    tap(page, cell("yellow", "r1c6"))
    hold_timers(page)
    double_tap(page, "#confirm")
    expect(page.locator("#say")).to_contain_text("You have 1.")
    assert moves_of(tmp_path, page) == ["brown in brown c2", "white in yellow r1c6 using extra_die"]
    side, confirm = (page.locator(button).bounding_box() for button in ("#side", "#confirm"))
    assert side["x"] + side["width"] < confirm["x"]


def test_a_double_tap_on_a_cell_enters_one_bonus_and_not_the_next(table_with, tmp_path):
    page = table_with(CUBED.pending("turquoise_bonus", "turquoise_bonus", dice=DICE))
    hold_timers(page)
    double_tap(page, cell("turquoise", "r3c3"))
    assert moves_of(tmp_path, page) == ["turquoise_bonus in turquoise r3c3"]
    assert page.locator(".refusal").count() == 0
    tap(page, cell("turquoise", "r3c4"))  # the next cell is not held up
    assert len(moves_of(tmp_path, page)) == 2


def test_held_dice_stay_and_a_double_tap_rolls_the_others_once(table_with, tmp_path):
    page = table_with(Game("yahtzee", seed=1))
    tap(page, "[data-die=d1]", "[data-die=d4]")
    expect(page.locator("#side")).to_have_text("roll 3 dice")
    hold_timers(page)
    double_tap(page, "#side")
    assert moves_of(tmp_path, page) == ["reroll d2 d3 d5"]
    expect(page.locator("#say")).to_contain_text("Roll 2 of 3")
    expect(page.locator(".die", has_text="held")).to_have_count(2)


def test_the_roll_button_rolls_the_dice_of_a_hint(table_with, tmp_path):
    page = table_with(Game("yahtzee", seed=1))
    tap(page, "#hint")
    page.locator("#options .hint", has_text="reroll").first.tap()
    expect(page.locator("#confirm")).to_be_enabled()
    held = page.locator("[data-die]", has_text="held").evaluate_all("all => all.map(die => die.dataset.die)")
    tap(page, "#side")
    expect(page.locator("#say")).to_contain_text("Roll 2 of 3")
    rolled = [die for die in ("d1", "d2", "d3", "d4", "d5") if die not in held]
    assert moves_of(tmp_path, page) == [f"reroll {' '.join(rolled)}"]


def test_a_cell_that_would_get_a_zero_is_faint_and_says_so(table_with):
    game = Game("yahtzee", manual_dice=True)
    game.roll({"d1": 2, "d2": 4, "d3": 3, "d4": 6, "d5": 2})
    page = table_with(game)
    expect(page.locator(f"{cell('lower', 'large_straight')} .light.for-nothing")).to_have_count(1)
    expect(page.locator(f"{cell('lower', 'chance')} .light:not(.for-nothing)")).to_have_count(1)
    expect(page.locator(".gain.none + text")).to_have_text(["0 pts"] * 8)  # all but four upper cells and chance


def test_the_score_and_the_area_that_earns_an_extra_say_how(table_with):
    page = table_with(Game("yahtzee", seed=1))
    for opener in ("[data-part=total][data-name=total] text", "[data-part=title][data-name=upper]"):
        tap(page, opener)
        rule = page.locator("dialog[open] p", has_text="Upper bonus:")
        expect(rule).to_contain_text("63")
        expect(rule).to_contain_text("35")
        page.reload()
        page.wait_for_selector(IDLE)


def test_a_question_stands_at_its_cell_and_the_lost_dice_are_marked(table_with, tmp_path):
    page = table_with(CUBED.active(DICE, pink=[1]))
    tap(page, "[data-die=pink]")
    bubble, place = (page.locator(part).bounding_box() for part in ("#options", cell("pink", "c2")))
    assert bubble["x"] < place["x"] < bubble["x"] + bubble["width"]
    assert 0 < place["y"] - (bubble["y"] + bubble["height"]) < 20
    expect(page.locator(".die[data-is-lost] .name")).to_have_text(["white", "yellow", "turquoise"])
    tap(page, ".chip[data-value=points]")
    expect(page.locator("#say")).to_contain_text("loses 3 dice")
    tap(page, "#undo")  # which now cancels
    expect(page.locator("[data-part=draft], [data-is-lost]")).to_have_count(0)
    assert moves_of(tmp_path, page) == []


def test_one_tap_on_the_first_screen_starts_a_game_and_each_tip_comes_once(open_page, site):
    page = open_page(site.url, UPRIGHT)
    expect(page.locator("#variants .start")).to_contain_text(["strict reading", "free joker"])
    for start_button in page.locator("#games .start").all():
        expect(start_button).to_be_in_viewport(ratio=1)
    page.locator(".start", has_text="Clever Cubed").first.tap()
    page.wait_for_selector(ASKED)
    expect(page.locator("#tip")).to_contain_text("to the platter")
    tap(page, "#side", "#confirm")
    expect(page.locator("#tip")).to_contain_text("Reroll: ")
    tap(page, "#side", "#confirm")
    page.reload()
    page.wait_for_selector(ASKED)
    expect(page.locator("#tip")).to_be_empty()
    tap(page, "#more")
    page.get_by_role("button", name="All games").tap()
    page.wait_for_selector("#games li")


def test_a_prize_shows_in_the_top_bar_until_the_next_tap(table_with):
    page = table_with(CUBED.pending("pink_bonus", pink=[1], dice=DICE))
    hold_timers(page)
    tap(page, ".chip[data-value$=bonus]")
    expect(page.locator("#news")).to_contain_text("reroll")
    tap(page, "#rules")
    expect(page.locator("#news")).to_be_hidden()


def test_eight_seats_are_in_view_and_differ(open_page, site):
    page = seated(open_page, site.table(HERE | {"name": "Alexandra"}, *[BOT] * 7, game="yahtzee"), UPRIGHT)
    names = page.locator(".seat bdi:visible")
    assert len(set(names.all_inner_texts())) == 8
    expect(page.locator(".seat[data-is-active] bdi:visible")).to_have_text("Alexandra")
    for seat in page.locator(".seat").all():
        expect(seat).to_be_in_viewport(ratio=1)
    assert page.locator(".seat .short:visible").evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")


def test_best_scores_are_kept_once_for_each_game_and_shown_in_the_lobby(open_page, site):
    games = sorted((played(Game("qwixx", seed=seed)) for seed in (1, 2)), key=lambda game: game.score(0).total)
    low, high = (str(game.score(0).total).replace("-", "−") for game in games)
    assert low != high
    page = open_page(site.url, UPRIGHT)
    for game in games:
        host = site.table(game="qwixx")
        (site.folder / f"{host.name}.json").write_text(game.to_json())
        page.goto(f"{site.url}/table/{host.name}#{host.secret}")
        page.wait_for_selector(OVER)
        page.reload()
    expect(page.locator(".best-scores h3")).to_contain_text("new best")
    expect(page.locator(".best-scores b")).to_have_text([high, low])
    page.goto(site.url)
    expect(page.locator(".start", has_text="Qwixx")).to_contain_text(f"Best: {high}")


def test_a_review_shows_the_position_of_each_costly_move(table_with):
    game = played(Game("qwixx", seed=1))
    page = table_with(game)
    page.get_by_role("button", name="Review the game").tap()
    costly_moves = page.locator(".costly")
    expect(costly_moves).to_have_count(3)
    costly_moves.nth(1).locator("summary").tap()
    for costly_move in costly_moves.all()[:2]:
        expect(costly_move.locator(".position > * > svg")).to_have_count(2)
        expect(costly_move.locator(".ringed").first).to_be_visible()
        marks = costly_move.locator("[data-part=cell] [data-part=mark]").count()
        assert marks < sum(len(area) for area in game.view()["sheets"][0]["areas"].values())
