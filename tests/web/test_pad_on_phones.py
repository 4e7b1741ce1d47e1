"""A score pad and real dice, tried with touch in Chromium."""

import pytest
from playwright.sync_api import expect
from test_in_chromium import DESKTOP, IDLE, cell, open_page, saved, seated
from test_sheet_on_phones import UPRIGHT, phone
from web_support import HERE

pytestmark = pytest.mark.slow

__all__ = ["open_page"]  # a fixture


def pad_with(open_page, site, game, *moves, device=None):
    host = site.table(game=game, dice="none")
    for move in moves:
        host.play(move)
    return seated(open_page, host, device or phone(UPRIGHT))


def tap(page, *selectors):
    for selector in selectors:
        page.locator(selector).first.tap()
        page.wait_for_selector(IDLE)


def made(site, page):
    return [str(step.move) for step in saved(site.folder, page).history]


def test_a_mark_is_removed_after_the_card_has_shown_what_goes_with_it(open_page, site):
    moves = ["mark in brown c2", "mark in brown c3", "pink_bonus as 6 in pink c1", "mark in yellow r1c1"]
    page = pad_with(open_page, site, "clever-cubed", *moves)
    tap(page, cell("brown", "c2"), "#remove")
    expect(page.locator("#correction")).to_contain_text("also removes the 3 in the first pink cell")
    expect(page.locator("[data-is-taken]")).to_have_count(2)
    assert made(site, page) == moves
    tap(page, "#apply")
    expect(page.locator("#correction")).to_be_hidden()
    assert made(site, page) == [moves[1], moves[3]]
    tap(page, "#undo")
    assert made(site, page) == moves


def test_a_cross_is_moved_to_a_cell_that_later_ones_have_passed(open_page, site):
    page = pad_with(open_page, site, "qwixx", "mark in red c4", "mark in red c6")
    tap(page, cell("red", "c4"))
    expect(page.locator("#correction")).to_be_visible()
    tap(page, cell("red", "c3"), "#apply")
    assert made(site, page) == ["mark in red c3", "mark in red c6"]


def test_pink_asks_for_the_die_in_an_entry_and_in_a_correction(open_page, site):
    page = pad_with(open_page, site, "clever-cubed", "mark as 1 in pink c1", "mark as 1 in pink c2 for points")
    tap(page, cell("pink", "c3"))
    expect(page.locator("#options")).to_contain_text("Which number did you roll?")
    tap(page, "#options [data-value='6']", "#options [data-value=points]")
    assert made(site, page)[-1] == "mark as 12 in pink c3"
    tap(page, cell("pink", "c3"), "#correction [data-value='4']", "#correction [data-value=points]", "#apply")
    assert made(site, page)[-1] == "mark as 8 in pink c3"


def test_a_tap_spends_a_circled_action_and_another_offers_to_take_that_back(open_page, site):
    page = pad_with(open_page, site, "clever-cubed")
    space = "[data-part=space][data-action=reroll][data-name='1']"
    tap(page, space)
    assert made(site, page) == ["spend reroll"]
    tap(page, space, "#apply")
    assert made(site, page) == []


def test_a_tap_on_a_tally_offers_to_remove_its_last_cross(open_page, site):
    page = pad_with(open_page, site, "qwixx", "take penalty", "mark in red c1")
    tap(page, "[data-part=tally] [data-part=mark]", "#apply")
    assert made(site, page) == ["mark in red c1"]


def test_a_penalty_is_removed_by_keyboard_from_the_list(open_page, site):
    page = pad_with(open_page, site, "qwixx", "take penalty", "mark in red c1", device=DESKTOP)
    for selector in ("#correct", "[data-step='0']"):
        page.locator(selector).press("Enter")
    expect(page.locator("#correction")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#correct")).to_be_focused()
    for selector in ("#correct", "[data-step='0']", "#apply"):
        page.locator(selector).press("Enter")
    expect(page.locator("#correction")).to_be_hidden()
    assert made(site, page) == ["mark in red c1"]


def test_an_undone_roll_keeps_its_faces(open_page, site):
    host = site.table(HERE | {"name": "Ann"}, HERE, game="qwixx", dice="real")
    page = seated(open_page, host, phone(UPRIGHT))
    expect(page.locator("#say")).to_contain_text("Ann")
    tap(page, *(f"[data-key='{die['name']} 2']" for die in host.look()["roll"]), "#confirm")
    page.reload()
    tap(page, "#undo")
    expect(page.locator(".faces [aria-pressed=true]")).to_have_count(6)
    tap(page, "[data-key='red 5']", "#confirm")
    assert sorted(face for _, face in host.saved().history[0].roll) == [2, 2, 2, 2, 2, 5]


def test_a_noch_mal_pad_asks_who_was_first_and_spends_jokers(open_page, site):
    column = [f"mark in grid r{row}c7" for row in range(1, 7)]
    page = pad_with(open_page, site, "noch-mal", "mark in grid r1c8", *column)
    tap(page, cell("grid", "r7c7"))
    expect(page.locator("#options")).to_contain_text("Were you the first? This completes column G.")
    expect(page.locator("#options [data-value=inner_later]")).to_contain_text("no")
    tap(page, "#options [data-value=inner_later]", "[data-part=space][data-action=joker]")
    assert made(site, page)[-2:] == ["mark in grid r7c7 for inner_later", "spend joker"]
    tap(page, cell("grid", "r7c7"), "#correction [data-value=inner_first]", "#apply")
    assert made(site, page)[-2:] == ["mark in grid r7c7 for inner_first", "spend joker"]


def test_a_yahtzee_pad_shows_neither_rounds_nor_rerolls(open_page, site):
    page = pad_with(open_page, site, "yahtzee")
    expect(page.locator(cell("lower", "chance"))).to_be_visible()
    expect(page.locator("[data-part=round], #hand [data-action]")).to_have_count(0)


def test_the_table_of_a_qwixx_pad_goes_up_to_twelve_crosses(open_page, site):
    expect(pad_with(open_page, site, "qwixx").locator("#sheet").get_by_text("78", exact=True).first).to_be_visible()


def test_the_solo_passive_roll_shows_how_the_order_of_taps_breaks_a_tie(open_page, site):
    host = site.table(dice="real")
    dice = [die["name"] for die in host.look()["roll"]]
    while not (screen := host.look())["roll"] or not screen["roll_prompt"]["has_order"]:
        if screen["roll"]:
            host.post("roll", faces=[(die, 3) for die in dice], version=screen["version"])
        else:
            host.play("pass")
    page = seated(open_page, host, phone(UPRIGHT))
    expect(page.locator(".rolling .order")).to_be_in_viewport()
    tap(page, "[data-key='pink 2']", "[data-key='white 2']")
    expect(page.locator(".faces", has=page.locator("[data-key='pink 2']"))).to_contain_text("lower")
    expect(page.locator(".faces", has=page.locator("[data-key='white 2']"))).to_contain_text("higher")


def test_named_faces_of_real_dice_are_tapped_like_numbers(open_page, site):
    host = site.table(game="noch-mal", dice="real")
    page = seated(open_page, host, phone(UPRIGHT))
    roll = {"color1": "red", "color2": "joker", "number1": 3, "number2": "joker"}
    tap(page, *(f"[data-key='{die} {face}']" for die, face in roll.items()), "#confirm")
    assert dict(host.saved().history[0].roll) == roll
