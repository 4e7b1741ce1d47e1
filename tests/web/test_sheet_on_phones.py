"""The whole sheet on a phone, tried with touch in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from support import BUNDLED, played
from test_in_chromium import ASKED, IDLE, cell, open_page
from web_support import serving

from clever_rules import Game, load_ruleset

pytestmark = pytest.mark.slow

__all__ = ["open_page"]  # a fixture

GAMES = [name for name in BUNDLED if not any(name.startswith(f"{other}-") for other in BUNDLED)]  # no rule variants
UPRIGHT = {"width": 390, "height": 720}
SIDEWAYS = {"width": 720, "height": 390}

# For each match, its size without the width of its outline, and whether all of it is in the window and uncovered.
MEASURE = """(selector) => [...document.querySelectorAll(selector)].map((part) => {
  const shape = part.dataset.part == "cell" ? part.firstElementChild : part;
  const box = shape.getBoundingClientRect();
  const scale = shape.getScreenCTM?.().a;
  const frame = (part.closest("#sheet") ?? document.body).getBoundingClientRect();
  const isInFrame = box.left > frame.left - 0.6 && box.right < frame.right + 0.6
    && box.top > frame.top - 0.6 && box.bottom < frame.bottom + 0.6;
  const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  const side = scale && scale * Math.min(shape.getBBox().width, shape.getBBox().height);
  const isUncovered = (part.closest("#sheet") ?? part).contains(onTop);
  return {area: part.dataset.area, side, is_in_view: isInFrame && isUncovered};
})"""
SCROLLS = """[...document.querySelectorAll("html, body, main, #sheet")].some(
  (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight)"""


def phone(viewport):
    return {"viewport": viewport, "is_mobile": True, "has_touch": True}


def opened(open_page, site, viewport=UPRIGHT):
    page = open_page(site.url + site.opened, phone(viewport))
    page.wait_for_selector(ASKED)
    return page


def turn(page, viewport):
    """Turns the phone, and waits for the sheet that is packed for that."""
    before = page.get_attribute("#sheet svg", "viewBox")
    page.set_viewport_size(viewport)
    expect(page.locator("#sheet svg")).not_to_have_attribute("viewBox", before)
    page.wait_for_selector(IDLE)


@pytest.mark.parametrize("name", GAMES)
def test_the_dice_and_the_whole_sheet_are_in_view_with_cells_that_a_finger_can_tap(open_page, tmp_path, name):
    layout = load_ruleset(name).layout()
    least_sides = {area["name"]: 22 if area["columns"] > 15 else 24 for area in layout["areas"]}
    game = played(Game(name, seed=3), 8)
    with serving(tmp_path, resume=game) as site:
        page = opened(open_page, site)
        for viewport in (UPRIGHT, SIDEWAYS):
            if viewport is SIDEWAYS:
                turn(page, viewport)
            cells = page.evaluate(MEASURE, "#sheet [data-part=cell]")
            assert len(cells) == sum(len(area["cells"]) for area in layout["areas"])
            assert [each for each in cells if each["side"] < least_sides[each["area"]]] == []
            dice = page.evaluate(MEASURE, "#dock :is([data-die], [data-action])")
            strips = page.evaluate(MEASURE, "#sheet :is([data-part=round], [data-part=action], [data-part=tally])")
            assert dice and all(each["is_in_view"] for each in cells + dice + strips)
            assert not page.evaluate(SCROLLS)
            expect(page.locator("#zoom")).to_be_hidden()


@pytest.fixture
def qwixx(tmp_path):
    """The white dice show 7, which is the sixth cell of each row. The red 2 is crossed."""
    dice = {"white1": 3, "white2": 4, "red": 1, "yellow": 1, "green": 1, "blue": 1}
    game = Game.from_position("qwixx", {"dice": dice, "sheets": [{"areas": {"red": "c1"}}]}, seed=1)
    with serving(tmp_path, resume=game) as site:
        yield site


def cell_sent_by_tap(page, selector, across=0.5):
    """Touches a part at some share of its width, and returns the area and the cell that the page asks for."""
    box = page.locator(selector).bounding_box()
    with page.expect_request(lambda request: "cell" in (request.post_data_json.get("tap") or {})) as sent:
        page.touchscreen.tap(box["x"] + box["width"] * across, box["y"] + box["height"] / 2)
    tap = sent.value.post_data_json["tap"]
    return tap["area"], tap["cell"]


@pytest.mark.parametrize(
    ("touched", "across", "meant"), [("c6", 0.5, "c6"), ("c5", 0.5, "c6"), ("c7", 0.3, "c6"), ("c9", 0.5, "c9")]
)
def test_a_tap_goes_to_the_nearest_lit_cell_unless_that_is_far(open_page, qwixx, touched, across, meant):
    page = opened(open_page, qwixx)
    assert cell_sent_by_tap(page, cell("yellow", touched), across) == ("yellow", meant)


@pytest.mark.parametrize(("touched", "waits"), [("c5", True), ("c6", False)])
def test_a_finger_that_missed_its_cell_waits_for_confirm(open_page, tmp_path, touched, waits):
    dice = {"white1": 3, "white2": 4, "red": 1, "yellow": 1, "green": 1, "blue": 1}
    game = Game.from_position("qwixx", {"dice": dice, "sheets": [{"areas": {"yellow": "c4"}}]}, seed=1)
    with serving(tmp_path, resume=game) as site:
        page = opened(open_page, site)
        cell_sent_by_tap(page, cell("yellow", touched))
        if waits:
            expect(page.locator("#say")).to_contain_text("skips 1 cell")
            expect(page.locator("#confirm")).to_be_enabled()
            page.tap("#confirm")
        expect(page.locator(cell("yellow", "c6"))).to_have_accessible_name(re.compile("marked cross"))


def test_a_tap_on_the_middle_of_a_mark_stays_there(open_page, tmp_path):
    """So the second half of a double tap cannot mark the next cell of a track."""
    dice = {"white": 2, "yellow": 3, "turquoise": 1, "blue": 6, "brown": 5, "pink": 4}
    game = Game.from_position("clever-cubed", {"dice": dice, "sheets": [{"areas": {"pink": [2]}}]}, seed=1)
    with serving(tmp_path, resume=game) as site:
        page = opened(open_page, site)
        expect(page.locator(cell("pink", "c2"))).to_have_attribute("data-lit", "free")
        assert cell_sent_by_tap(page, cell("pink", "c1")) == ("pink", "c1")


def test_what_cannot_be_marked_is_dimmed_and_screen_readers_hear_which_is_which(open_page, qwixx):
    page = opened(open_page, qwixx)
    bright = page.evaluate(
        """[...document.querySelectorAll("[data-part=cell]")]
          .filter((cell) => getComputedStyle(cell.firstElementChild).fillOpacity == 1)
          .map((cell) => cell.dataset.name)"""
    )
    assert bright == ["c6"] * 4
    expect(page.locator(cell("red", "c1"))).to_have_accessible_name("red, cell 1 of 11, 2, marked cross")
    assert page.get_attribute(cell("red", "c6"), "aria-label").startswith("red, cell 6 of 11, 7: ")


def test_screen_readers_hear_a_total_of_minus_one_in_the_singular(open_page, tmp_path):
    sheet = {"areas": {"red": "c1 c2", "blue": "c1"}, "bonuses": {"penalty": 1}}
    game = Game.from_position("qwixx", {"sheets": [sheet]}, seed=1)
    with serving(tmp_path, resume=game) as site:
        page = opened(open_page, site)
        expect(page.get_by_role("button", name="score and key")).to_have_accessible_name(re.compile("−1 point:"))


def test_score_tables_and_keys_come_on_a_tap_or_by_keyboard(open_page, tmp_path):
    with serving(tmp_path, resume=Game("clever-cubed", seed=1)) as site:
        page = opened(open_page, site)
        expect(page.locator("#sheet")).not_to_contain_text("77")
        page.tap("[data-part=title][data-name=brown]", position={"x": 30, "y": 4})
        expect(page.locator("dialog [data-part=points]").last).to_have_text("90")
        page.get_by_role("button", name="Close").tap()
        page.get_by_role("button", name="score and key").focus()
        page.keyboard.press("Enter")
        expect(page.locator("dialog [data-part=panel][data-name=legend]")).to_contain_text("Black bonus")


LARGER = """
extends: clever-4ever
areas:
  north: &more {color: "#8348ad", rows: 8, columns: 14, require: {never: filled < 0}}
  south: *more
dice: {white: {enters: [pink]}}
"""


def test_a_larger_variant_zooms_to_what_is_lit_and_can_be_seen_whole(open_page, tmp_path):
    (file := tmp_path / "larger.yaml").write_text(LARGER)
    with serving(tmp_path / "games", resume=Game(file, seed=1)) as site:
        page = opened(open_page, site)
        for die in ("green", "yellow"):
            page.tap(f"[data-die={die}]")
            page.wait_for_selector(IDLE)
            lit = page.evaluate(MEASURE, "[data-lit]")
            assert {each["area"] for each in lit} == {die}
            assert all(each["is_in_view"] and each["side"] >= 24 for each in lit)
        assert not all(each["is_in_view"] for each in page.evaluate(MEASURE, "[data-part=cell]"))
        page.get_by_role("button", name="Whole sheet").tap()
        assert all(each["is_in_view"] for each in page.evaluate(MEASURE, "[data-part=cell]"))
