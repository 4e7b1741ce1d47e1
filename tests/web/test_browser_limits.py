"""The pages in old browsers, in many windows, behind a proxy and through a restart, tried in Chromium."""

import random
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from threading import Thread

import pytest
from playwright.sync_api import expect
from support import ROOT
from test_in_chromium import ASKED, DESKTOP, IDLE, OVER, PHONE, cell, click, open_page, play, seated, start
from web_support import BOT, HERE, LINK, command, serving

from clever_rules import Game
from clever_rules.web import address, news
from clever_rules.web.adapters import Adapter

pytestmark = pytest.mark.slow

__all__ = ["open_page"]  # a fixture

NO_ANSWER = "The server does not answer."
LOG_IS_AT_END = "log.scrollHeight - log.scrollTop - log.clientHeight < 2"
FOCUS_THAT_ALWAYS_SCROLLS = """
const { focus } = SVGElement.prototype;
SVGElement.prototype.focus = function () { focus.call(this); };
"""
FAKE_WAKE_LOCK = """
window.locks = [];
const request = async () => {
  locks.push({ released: false, async release() { this.released = true; } });
  return locks.at(-1);
};
Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""


def reload_with(page, script):
    page.add_init_script(script)
    page.reload()


def settle(page):
    """Waits until the browser has drawn the page, and has told its script of all scrolling and resizing."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


@pytest.mark.parametrize("lacking", ["AbortSignal.timeout", "window.BroadcastChannel", "Navigator.prototype.wakeLock"])
def test_a_browser_plays_without_what_it_may_lack(open_page, site, lacking):
    page = open_page(site.url, PHONE)
    reload_with(page, f"delete {lacking}")
    start(page, "Clever Cubed", ("Ann", "At this screen"), ("", "Bot: greedy"))
    play([page], random.Random(1), 4)
    expect(page.locator("#story")).to_contain_text("Greedy")
    expect(page.locator("#too-old, #files-missing:visible")).to_have_count(0)


@pytest.mark.parametrize(
    "script", ["delete Array.prototype.at", "delete window.HTMLDialogElement", "CSS.supports = () => false"]
)
def test_an_older_browser_is_told_the_versions_that_the_manual_names(browser, site, script):
    manual = " ".join((ROOT / "docs" / "browser.md").read_text(encoding="utf-8").split())
    with browser.new_context(**PHONE) as context:
        context.add_init_script(script)
        page = context.new_page()
        host = site.table()
        for path in ("/", f"/table/{host.name}#{host.secret}"):
            page.goto(site.url + path)
            expect(page.locator("#too-old")).to_be_in_viewport()
            assert page.inner_text("#too-old").partition("at least ")[2] in manual


def test_a_sheet_that_is_redrawn_stays_in_place_where_focus_always_scrolls(open_page, site):
    host = site.table(LINK, HERE)
    page = open_page(f"{site.url}/table/{host.name}#{host.secret}", {"viewport": {"width": 900, "height": 540}})
    reload_with(page, FOCUS_THAT_ALWAYS_SCROLLS)
    page.wait_for_selector(IDLE)
    page.locator(cell("yellow", "r1c1")).focus()
    page.locator("main").evaluate("(main) => main.scrollTo(0, main.scrollHeight)")
    lines = page.locator("#story li").count()
    host.invited()[0].play("pass")  # a pick may end the turn, and the host's own decision does scroll
    expect(page.locator("#story li")).not_to_have_count(lines)
    expect(page.locator(cell("yellow", "r1c1"))).not_to_be_in_viewport()


def test_eight_windows_of_one_browser_leave_room_for_a_tap_and_all_follow(open_page, site, monkeypatch):
    monkeypatch.setattr(news, "_LONGEST_WAIT_SECONDS", 600)  # so that a stall would outlast the test's patience
    first = seated(open_page, host := site.table(), DESKTOP)
    pages = [first]
    for _ in range(7):
        pages.append(first.context.new_page())
        pages[-1].goto(first.url)
        pages[-1].wait_for_selector(ASKED)
    play([first], random.Random(1), 1)
    assert any(step.move for step in host.saved().history)
    for page in pages:
        expect(page.locator("#story")).to_have_text(first.text_content("#story"))
        expect(page.locator("#offline")).to_be_hidden()


def test_each_notice_of_a_server_that_does_not_answer_goes_when_it_is_back(open_page, tmp_path):
    with command(tmp_path) as site:
        table, lobby = seated(open_page, host := site.table()), open_page(site.url, DESKTOP)
        expect(lobby.locator(".start").first).to_be_visible()
        click(table, "#hint")
        table.locator(".hint").first.click()
        expect(table.locator("#confirm")).to_be_enabled()
    table.click("#confirm")
    lobby.locator(".start").first.click()
    lobby.get_by_role("button", name="Rules").first.click()
    for notice in (table.locator("#say"), lobby.locator("#refusal"), lobby.locator("dialog")):
        expect(notice).to_contain_text(NO_ANSWER)
    with command(tmp_path, port=site.port):
        for page in (table, lobby):
            expect(page.get_by_text(NO_ANSWER).locator("visible=true")).to_have_count(0)
        click(table, "#confirm")
        assert any(step.move for step in host.saved().history)


def test_the_log_follows_while_the_window_shrinks_until_the_player_scrolls_back(open_page, site):
    page, chooser = seated(open_page, site.table(HERE, BOT), DESKTOP), random.Random(1)
    play([page], chooser, 12)
    page.wait_for_selector(ASKED)
    tall = page.evaluate("log.clientHeight")
    page.set_viewport_size({"width": 1366, "height": 640})
    settle(page)
    assert page.evaluate("log.clientHeight") < tall < page.evaluate("log.scrollHeight")
    assert page.evaluate(LOG_IS_AT_END)
    for scroll_to, follows in ((None, True), (0, False), (100_000, True)):
        if scroll_to is not None:
            page.evaluate(f"log.scrollTop = {scroll_to}")
            settle(page)
        play([page], chooser, 3)
        page.wait_for_selector(ASKED)
        settle(page)
        assert page.evaluate(LOG_IS_AT_END) == follows


def test_the_log_follows_when_a_line_grows_after_it_is_shown(open_page, site):
    """So does a line that wraps once its icon has loaded."""
    page = seated(open_page, site.table(HERE, BOT), DESKTOP)
    play([page], random.Random(1), 1)
    page.locator("#story li").last.evaluate("(line) => { line.style.height = '900px'; }")
    settle(page)
    assert page.evaluate("log.scrollTop") > 0
    assert page.evaluate(LOG_IS_AT_END)


def test_back_closes_a_dialog_and_otherwise_leaves_the_table(open_page, site):
    page = open_page(site.url, PHONE)
    start(page, "Clever Cubed")
    table_url = page.url
    for button in ("#rules", "#more"):
        page.click(button)
        expect(page.locator("dialog")).to_be_visible()
        page.evaluate("history.back()")
        expect(page.locator("dialog")).to_be_hidden()
        assert page.url == table_url
    for _ in range(2):
        page.click("#rules")
        page.get_by_role("button", name="Close").click()
    page.evaluate("history.back()")
    expect(page).to_have_url(f"{site.url}/")


def test_the_screen_stays_on_until_the_game_is_over(open_page, tmp_path):
    game = Game("clever-cubed", seed=1)
    while not game.is_over:
        game.play(game.legal_moves()[-1])
    game.undo()
    with serving(tmp_path, resume=game) as site:
        page = open_page(site.url + site.opened, PHONE)
        reload_with(page, FAKE_WAKE_LOCK)
        page.wait_for_selector(IDLE)
        released = "locks.map((lock) => lock.released)"
        assert page.evaluate(released) == [False]
        page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
        assert page.evaluate(released) == [True, False]
        play([page], random.Random(1))
        page.wait_for_selector(OVER)
        assert page.evaluate(released) == [True, True]


def test_the_host_chooses_among_the_machine_s_addresses(open_page, site, monkeypatch):
    """The server listens on loopback all the same, and the links are only read."""
    adapters = [Adapter("wlan0", ip_address("192.0.2.7")), Adapter("docker0", ip_address("198.51.100.1"))]
    monkeypatch.setattr(address, "reachable_adapters", lambda: adapters)
    monkeypatch.setattr(address.Address, "_is_on_all_adapters", True)
    monkeypatch.setattr(address.Address, "is_shared", True)
    page = seated(open_page, site.table(HERE, LINK))
    link, code = page.locator(".invitations input"), page.locator(".invitations img")
    expect(link).to_have_value(re.compile(r"^http://192\.0\.2\.7:"))
    first_code = code.get_attribute("src")
    page.get_by_label("try another address").select_option(label="198.51.100.1 (docker0)")
    expect(link).to_have_value(re.compile(r"^http://198\.51\.100\.1:"))
    assert code.get_attribute("src") != first_code


@pytest.fixture
def proxy(site):
    """The URL of a proxy that, like nginx by default, passes on the Origin but names the server as the Host.

    The site is at its root, and its lobby is also at /dice/.
    """

    class Forward(BaseHTTPRequestHandler):
        def do_GET(self):
            origin = {"origin": self.headers["origin"]} if "origin" in self.headers else {}
            self.answer(*site.request(self.path.removeprefix("/dice"), **origin))

        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            self.answer(*site.request(self.path, body, origin=self.headers["origin"]))

        def answer(self, status, headers, text):
            self.send_response(status)
            self.send_header("content-type", headers["content-type"])
            self.end_headers()
            self.wfile.write(text.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Forward) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_behind_a_proxy_each_page_names_the_public_option(open_page, proxy):
    for path in ("/", "/table/any#secret"):
        expect(open_page(proxy + path, PHONE).locator("#offline")).to_contain_text("start it with --public")


def test_under_a_proxy_s_path_the_page_says_why_it_is_bare(open_page, proxy):
    page = open_page(f"{proxy}/dice/", PHONE)
    page.route("**/static/*", lambda route: route.fulfill(status=404))
    page.reload()
    expect(page.get_by_text("an address without a path")).to_be_visible()
