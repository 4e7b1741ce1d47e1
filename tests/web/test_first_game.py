"""What a new player reads on a phone is whole, and hides nothing that they need. By touch in Chromium."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect
from support import Scenes, played
from test_browser_limits import settle
from test_dock import CUBED, DICE, hold_timers, moves_of, table_with, tap
from test_explanations import game_with_only_a_pass, noch_mal, qwixx
from test_in_chromium import IDLE, cell, open_page
from test_sheet_on_phones import GAMES, SIDEWAYS, cell_sent_by_tap, turn

from clever_rules import Game, load_ruleset

pytestmark = pytest.mark.slow

__all__ = ["open_page", "table_with"]  # fixtures

# The largest share of any match of a selector that lies under a match of another.
MOST_HIDDEN = """([hidden, hiding]) => {
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((part) => part.getBoundingClientRect());
  const shared = (one, two, start, end) => Math.max(0, Math.min(one[end], two[end]) - Math.max(one[start], two[start]));
  return Math.max(0, ...boxes(hidden).flatMap((one) => boxes(hiding).map((two) => {
    return shared(one, two, "left", "right") * shared(one, two, "top", "bottom") / (one.width * one.height);
  })));
}"""
LIGHT_ALL_OF = """async (area) => {
  const { allCells, lightCells, placeOf } = await import("/static/cells.js");
  const places = allCells().map(placeOf).filter((place) => place.area === area).slice(0, 24);
  lightCells(places.map((place, index) => ({ ...place, points: 11 + index })));
}"""
LIT_CELLS = "[data-lit] > rect:first-child"


def most_hidden(page, hidden, by):
    return page.evaluate(MOST_HIDDEN, [hidden, by])


def is_tip_whole(page):
    settle(page)
    return page.evaluate("tip.scrollHeight <= tip.clientHeight")


@pytest.mark.parametrize("name", GAMES)
def test_the_first_tip_of_a_game_is_whole_upright_and_sideways(table_with, name):
    page = table_with(Game(name, seed=1))
    expect(page.locator("#tip")).to_have_text(re.compile(r"^Rule: .*\.$"))
    assert is_tip_whole(page)
    turn(page, SIDEWAYS)
    expect(page.locator("#tip")).to_have_text(re.compile(r"^Rule: .*\.( Read on)?$"))
    assert is_tip_whole(page)


@pytest.mark.parametrize(
    ("die", "shown"),
    [
        ("yellow", "Rule: Cross an empty cell that shows the number. Read on"),
        ("pink", "The 2 is half the number, rounded up. Read how pink works"),
    ],
)
def test_a_rule_that_is_too_long_is_not_cut_but_offered(table_with, die, shown):
    page = table_with(CUBED.active(DICE))
    tap(page, f"[data-die={die}]")
    expect(page.locator("#tip")).to_have_text(shown)
    assert is_tip_whole(page)
    tap(page, "#tip button")
    (area,) = (area for area in load_ruleset("clever-cubed").layout()["areas"] if area["name"] == die)
    expect(page.locator("#options .about")).to_have_text(" ".join(area["summary"]))


def test_news_hides_neither_a_lit_cell_nor_the_scores(table_with):
    page = table_with(CUBED.pending("pink_bonus", pink=[1], dice=DICE))
    hold_timers(page)
    tap(page, ".chip[data-value$=bonus]")
    expect(page.locator("#news")).to_contain_text("reroll")
    assert most_hidden(page, LIT_CELLS, by="#news") == 0
    assert most_hidden(page, ".seat, #more", by="#news") == 0


def test_a_tap_beside_a_lit_cell_says_where_it_went_and_a_second_one_tells_why(table_with):
    page = table_with(noch_mal(color1="yellow", color2="red", number1=3, number2=3))
    assert cell_sent_by_tap(page, cell("grid", "r6c7")) == ("grid", "r6c8")
    expect(page.locator("#news")).to_contain_text("nearest lit cell")
    expect(page.locator("#shield")).to_be_hidden()
    assert cell_sent_by_tap(page, cell("grid", "r6c7")) == ("grid", "r6c7")
    expect(page.locator("#say .refusal")).to_contain_text("G6")


def test_the_dock_says_what_a_dashed_cell_spends(table_with):
    page = table_with(noch_mal(color1="joker"))
    expect(page.locator(cell("grid", "r1c8"))).to_have_attribute("data-lit", "costly")
    expect(page.locator("#say")).to_contain_text("A dashed cell spends joker")


@pytest.mark.parametrize("name", ["clever-cubed", "twice-as-clever", "pretty-clever", "clever-4ever"])
def test_a_badge_leaves_the_icons_of_the_sheet_readable(table_with, name):
    page = table_with(Game(name, seed=1))
    for area in load_ruleset(name).layout()["areas"]:
        page.evaluate(LIGHT_ALL_OF, area["name"])
        assert page.locator(".gain").count() > 0
        assert most_hidden(page, "#sheet [data-part=icon]", by=".gain") < 0.12


def test_the_labels_of_actions_and_trays_stand_apart_and_whole(table_with):
    page = table_with(Scenes("twice-as-clever").active("pink 2 on 1, green 1 on platter"))
    labels = [name.bounding_box() for name in page.locator(".action .name").all()]
    assert len(labels) == 3
    assert all(right["x"] - left["x"] - left["width"] >= 4 for left, right in pairwise(labels))
    expect(page.locator(".caption")).to_have_text(["Pool", "Die fields", "Platter"])
    are_whole = "all => all.every((label) => label.scrollWidth <= label.clientWidth)"
    assert page.locator(".caption, .action .name").evaluate_all(are_whole)
    turn(page, SIDEWAYS)
    assert page.locator(".caption, .action .name").evaluate_all(are_whole)


def test_confirm_shows_only_while_a_move_waits_for_it(table_with):
    page = table_with(CUBED.active(DICE))
    expect(page.locator("#confirm")).to_be_hidden()
    tap(page, "[data-die=yellow]")
    expect(page.locator("#confirm")).to_be_visible()


@pytest.mark.parametrize("make_it", [lambda page: page.tap("#side"), lambda page: page.keyboard.press("Enter")])
def test_a_forced_pass_stays_in_its_place(table_with, tmp_path, make_it):
    page = table_with(game_with_only_a_pass("qwinto"))
    before = moves_of(tmp_path, page)
    expect(page.locator("#side")).to_contain_text("pass")
    expect(page.locator("#confirm")).to_be_hidden()
    with page.expect_response("**/play"):
        make_it(page)
    page.wait_for_selector(IDLE)
    assert moves_of(tmp_path, page) == [*before, "pass"]


def test_a_long_refusal_shows_whole_sentences_and_offers_the_rest(table_with):
    page = table_with(qwixx())
    tap(page, cell("red", "c11"))
    expect(page.locator("#say")).to_have_text(re.compile(r"at least five cells here\. Read on$"))
    assert page.evaluate("say.scrollHeight <= say.clientHeight")
    page.get_by_role("button", name="Read on").tap()
    expect(page.locator("#options .about")).to_contain_text("on the green 12 or on the blue 12.")


def test_the_question_names_the_player_whose_turn_it_is(table_with):
    page = table_with(qwixx(active=1))
    tap(page, ".seat")
    expect(page.locator("#say")).to_contain_text("In Player 2's turn: White step.")


def test_a_tap_on_an_award_beneath_the_grid_explains_it(table_with):
    page = table_with(noch_mal())
    box = page.locator("[data-part=icon][data-name=edge_first]").first.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 3)
    expect(page.locator("#options .about")).to_contain_text("completing column A or O")


def test_a_gray_cell_stays_gray_while_it_is_dimmed(table_with):
    page = table_with(CUBED.active(DICE))
    gray, plain = (
        page.locator(cell("yellow", label)).evaluate("cell => +getComputedStyle(cell.firstElementChild).fillOpacity")
        for label in ("r1c6", "r1c1")
    )
    assert plain < 0.7 and 0.9 < gray < 1


def test_the_final_scores_show_how_a_bonus_adds_up(table_with):
    game = played(Game("qwixx", 2, seed=1))
    counts = [sheet["bonuses"]["penalty"] for sheet in game.view()["sheets"]]
    assert counts == [4, 2]
    page = table_with(game)
    expect(page.locator("dialog tr", has_text="penalty").locator("td")).to_have_text(["4 × −5 = −20", "2 × −5 = −10"])
    expect(page.locator("dialog")).to_contain_text("The game is over: four penalties")
