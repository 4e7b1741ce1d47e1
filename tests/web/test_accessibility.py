"""axe-core finds no serious fault on any screen, in light and in dark mode."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support import played
from test_in_chromium import ASKED, DESKTOP, IDLE, OVER, PHONE, click, open_page, seated
from web_support import BOT, HERE, LINK, serving

from clever_rules import Game

pytestmark = pytest.mark.slow

__all__ = ["open_page"]  # a fixture

AXE = Axe().axe_script


def serious_faults(page):
    """Each serious or critical fault of what the page shows now, in either color scheme."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    faults = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        only_colors = {"runOnly": ["color-contrast", "link-in-text-block"]} if scheme == "dark" else {}
        results = page.evaluate("(options) => axe.run(options)", {"resultTypes": ["violations"], **only_colors})
        for violation in results["violations"]:
            if violation["impact"] in ("serious", "critical"):
                faults += [f"{scheme}: {node['html']}: {node['failureSummary']}" for node in violation["nodes"]]
    return faults


def open_dialog(page, selector, ready):
    page.locator(selector).first.click()
    page.wait_for_selector(f"dialog[open] {ready}")


def close_dialog(page):
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()


def test_the_check_finds_a_fault_that_shows_only_in_the_dark(open_page, site):
    page = open_page(site.url, PHONE)
    page.wait_for_selector("#games li")
    page.evaluate("document.querySelector('#who').style.color = '#222'")
    assert [fault.partition(":")[0] for fault in serious_faults(page)] == ["dark"]


def test_the_lobby(open_page, site):
    page = open_page(site.url, PHONE)
    page.wait_for_selector("#games li")
    page.click("#setup summary")
    page.get_by_role("button", name="Add a player").click()
    assert serious_faults(page) == []


@pytest.mark.parametrize(
    ("name", "device"),
    [
        *((name, PHONE) for name in ("clever-cubed", "qwixx", "yahtzee", "noch-mal")),
        *((name, DESKTOP) for name in ("clever-4ever", "noch-mal")),
    ],
)
def test_a_table_in_the_middle_of_play(open_page, tmp_path, name, device):
    with serving(tmp_path, resume=played(Game(name, 2, seed=3), 14)) as site:
        page = open_page(site.url + site.opened, device)
        page.wait_for_selector(ASKED)
        click(page, ".die[data-state=lit]")
        assert serious_faults(page) == []


def test_the_hints_and_each_dialog_of_a_table(open_page, site):
    page = seated(open_page, site.table(HERE, LINK, BOT, game="qwixx"))
    page.wait_for_selector("dialog[open] .invitations")
    assert serious_faults(page) == []
    close_dialog(page)
    for button, ready in (("#rules", ".book"), ("#more", ".menu"), ("[data-part=title]", ".panel")):
        open_dialog(page, button, ready)
        assert serious_faults(page) == []
        close_dialog(page)
    click(page, "#hint")
    page.wait_for_selector(".hint")
    assert serious_faults(page) == []


@pytest.mark.parametrize("dice", ["real", "none"])
def test_real_dice_and_the_pad(open_page, site, dice):
    page = seated(open_page, site.table(game="pretty-clever", dice=dice))
    assert serious_faults(page) == []


def test_the_final_scores_and_the_review(open_page, tmp_path):
    with serving(tmp_path, resume=played(Game("qwixx", 2, seed=3), 1000)) as site:
        page = open_page(site.url + site.opened, PHONE)
        page.wait_for_selector(f"{IDLE} {OVER}")
        page.get_by_role("button", name="Review the game").click()
        page.wait_for_selector(".review table")
        assert serious_faults(page) == []


def test_a_link_that_leads_nowhere(open_page, site):
    page = open_page(f"{site.url}/table/{site.table().name}#cut", PHONE)
    page.wait_for_selector(".lost")
    assert serious_faults(page) == []
