"""Whole games, played by clicking in Chromium."""

import random
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from support import BUNDLED, played
from web_support import BOT, HERE, LINK, command, serving

from clever_rules import Game
from clever_rules.table import Keeper

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 390, "height": 760}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PATIENCE = 60_000  # milliseconds
IDLE = "body[aria-busy=false]"
ASKED = f"{IDLE} #dock[data-is-asked]"
CELLS_TO_CHOOSE = "[data-lit]:not([data-lit=chosen])"  # a tap on a chosen one takes it back
OTHER_OFFERS = ".die[data-state=lit], #side:enabled, .chip"
OVER = "dialog[open][data-kind=result]"

expect.set_options(timeout=PATIENCE)


@pytest.fixture
def open_page(browser):
    """Opens an address in a browser of its own, which must ask no other host for anything and meet no script error."""
    faults = []

    def open_page(url, device):
        context = stack.enter_context(browser.new_context(**device, reduced_motion="reduce"))
        context.set_default_timeout(PATIENCE)
        own = ("http://127.0.0.1:", "data:", "blob:")
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        context.on("response", lambda response: response.status < 500 or faults.append(response.url))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.goto(url)
        return page

    with ExitStack() as stack:
        yield open_page
    assert faults == []


def seated(open_page, guest, device=PHONE):
    page = open_page(f"{guest.site.url}/table/{guest.name}#{guest.secret}", device)
    page.wait_for_selector(IDLE)
    return page


def click(page, selector, chooser=None):
    """Clicks the first match, or a random one, and waits for the answer. False if there is none."""
    found = page.locator(selector)
    if not (count := found.count()):
        return False
    found.nth(chooser.randrange(count) if chooser else 0).click()
    page.wait_for_selector(IDLE)
    return True


def cell(area, name):
    return f"[data-part=cell][data-area={area}][data-name={name}]"


def move(page, chooser):
    """Taps a lit cell or whatever else is on offer, answers what is asked and confirms, until a move is made."""
    made = []
    note = lambda response: response.url.endswith("/play") and made.append(response)  # noqa: E731
    page.on("response", note)
    try:
        for _ in range(20):
            for selector in ("#confirm[data-is-ready]", "[data-is-open] .chip", CELLS_TO_CHOOSE, OTHER_OFFERS):
                if click(page, selector, chooser):
                    break
            if made:
                return
    finally:
        page.remove_listener("response", note)
    raise AssertionError(f"no move came of the taps: {page.inner_text('#dock')}")


def play(pages, chooser, moves=1000):
    """Moves on whichever page is asked, until the game is over or some moves are made."""
    for _ in range(60_000):
        if moves == 0 or all(page.locator(OVER).count() for page in pages):
            return
        if asked := [page for page in pages if page.locator(ASKED).count()]:
            move(asked[0], chooser)
            moves -= 1
        else:
            pages[0].wait_for_timeout(10)
    raise AssertionError("the game stands still")


def start(page, title, *seats, dice="On screen"):
    if seats or dice != "On screen":
        if not page.locator("#setup[open]").count():
            page.click("#setup summary")
        page.get_by_label(dice).check()
    for number, (name, kind) in enumerate(seats, 1):
        if number > 1:
            page.get_by_role("button", name="Add a player").click()
        page.get_by_label(f"Name of player {number}").fill(name)
        page.get_by_label(f"Who plays seat {number}").select_option(label=kind)
    page.locator(".start", has=page.get_by_text(title, exact=True)).click()
    page.wait_for_selector(IDLE)


def saved(folder, page):
    return Keeper.open(folder / f"{re.search('/table/([^#]+)', page.url)[1]}.json").game


def totals(page):
    return [int(text) for text in page.locator(f"{OVER} .scores").first.locator("tfoot td").all_inner_texts()]


def test_two_browsers_play_clever_cubed_through_a_kill_of_the_server(open_page, tmp_path):
    chooser = random.Random(1)
    with command(tmp_path) as site:
        ann = open_page(site.url, DESKTOP)
        start(ann, "Clever Cubed", ("Ann", "At this screen"), ("Ben", "On their own device"))
        ben = open_page(ann.get_by_role("textbox", name="The link of Ben").input_value(), PHONE)
        ann.get_by_role("button", name="Close").click()
        expect(ben.locator("#say")).to_have_text("Waiting for Ann.")
        play([ann, ben], chooser, 25)
    before = saved(tmp_path, ann).history
    assert sum(step.move is not None for step in before) == 25
    expect(ben.locator("#offline")).to_be_visible()
    with command(tmp_path, port=site.port):
        ann.reload()
        expect(ben.locator("#offline")).to_be_hidden()
        play([ann, ben], chooser)
        game = saved(tmp_path, ann)
        assert game.is_over and game.history[: len(before)] == before
        assert totals(ann) == totals(ben) == [game.score(0).total, game.score(1).total]
        ben.get_by_role("button", name="Review the game").click()
        figures = [ben.locator(f".review tbody td:nth-of-type({seat})") for seat in (1, 2)]
        expect(figures[0]).to_have_count(3)
        assert [sum(int(text.replace("−", "-")) for text in each.all_inner_texts()) for each in figures] == totals(ben)


def test_yahtzee_is_played_against_a_bot(open_page, site):
    page, chooser = open_page(site.url, PHONE), random.Random(4)
    start(page, "Yahtzee", ("Ann", "At this screen"), ("", "Bot: greedy"))
    first = dict(saved(site.folder, page).history[0].roll)
    for target in ("[data-die=d1]", "[data-die=d3]", "[data-die=d4]", "#side", cell("lower", "chance"), "#confirm"):
        assert click(page, target)
    play([page], chooser)
    game = saved(site.folder, page)
    second = dict(game.history[2].roll)
    assert set(second) == {"d2", "d5"}
    ann, bot = (sheet["areas"] for sheet in game.view()["sheets"])
    assert ann["lower"]["chance"] == sum((first | second).values())
    assert [len(areas["upper"] | areas["lower"]) for areas in (ann, bot)] == [13, 13]
    assert totals(page) == [game.score(0).total, game.score(1).total]


def test_the_pad_follows_bonuses_and_rounds_and_adds_up(open_page, site):
    page = open_page(site.url, PHONE)
    start(page, "Clever Cubed", dice="Score pad")

    def make(*targets):
        for target in targets:
            assert click(page, target), target

    make(cell("yellow", "r1c3"))
    make(cell("yellow", "r2c3"))  # two rows with one cross score 4, and the pair wins a pink bonus
    expect(page.locator("#say")).to_have_text("Pink bonus in the first pink cell…")  # the question stands at that cell
    make(".chip[data-part=number] >> nth=-1")  # half of a 6
    make(cell("brown", "c1"))
    click(page, "#undo")
    make("[data-action=reroll]", "#confirm")
    page.reload()
    page.wait_for_selector(ASKED)
    for _ in range(5):
        make("[data-value=next]")
        if page.locator("#round").inner_text() == "Round 4 of 6":
            make(cell("yellow", "r3c1"))  # the round's free entry, for 2 more
    make("[data-value=finish]", "#confirm")
    page.wait_for_selector(OVER)
    assert totals(page) == [9]
    assert saved(site.folder, page).view()["sheets"][0]["actions"]["reroll"]["spent"] == [1]


def test_a_live_edit_shows_its_fault_and_then_changes_the_sheet_and_the_rules(open_page, tmp_path):
    (file := tmp_path / "house.yaml").write_text(head := "extends: clever-cubed\ntitle: House\n")
    with command(tmp_path / "games", file) as site:
        page, chooser = open_page(site.url, DESKTOP), random.Random(2)
        start(page, "House")
        play([page], chooser, 4)
        file.write_text(head + "areas:\n  pink: {columns: many}\n")
        expect(page.locator("#faults")).to_contain_text("house.yaml, line 4")
        play([page], chooser, 2)
        before = saved(site.folder, page).history
        page.get_by_role("button", name="Rules", exact=True).click()
        expect(page.locator(".book h1")).to_have_text("House")
        file.write_text(head + "areas:\n  pink: {title: rose}\n")
        expect(page.locator(".book")).to_contain_text("Rose")
        expect(page.locator("[data-panel='area:pink']")).to_contain_text("Rose")
        expect(page.locator("#faults")).to_be_empty()
        assert saved(site.folder, page).history == before
        page.keyboard.press("Escape")
        play([page], chooser)
        assert totals(page) == [saved(site.folder, page).score(0).total]


@pytest.mark.parametrize("name", BUNDLED)
def test_each_game_can_be_played_on_a_phone_with_dice_and_cells_in_view(open_page, site, name):
    page, chooser = seated(open_page, site.table(HERE, BOT, game=name)), random.Random(3)
    play([page], chooser, 6)
    while not page.wait_for_selector(ASKED) or not page.locator("[data-lit]").count():
        move(page, chooser)
    for part in (page.locator("[data-lit]").first, page.locator("#trays"), page.locator("#confirm")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("[document.body, document.querySelector('main')].every(box => box.scrollWidth <= 390)")


@pytest.fixture
def cubed(tmp_path):
    """A solo game whose first roll is known. Crossing yellow r2c3 wins a pink bonus."""
    dice = {"white": 2, "yellow": 3, "turquoise": 1, "blue": 6, "brown": 5, "pink": 4}
    position = {"dice": dice, "sheets": [{"areas": {"yellow": {"r2c3": "cross"}}}]}
    with serving(tmp_path, resume=Game.from_position("clever-cubed", position, seed=1)) as site:
        yield site


def moves_of(site, page):
    return [str(step.move) for step in saved(site.folder, page).history if step.move]


def test_a_pick_is_shown_refused_changed_and_only_then_made(open_page, cubed):
    page = open_page(cubed.url + cubed.opened, PHONE)
    page.wait_for_selector(ASKED)
    click(page, "[data-die=white]")
    click(page, cell("yellow", "r1c5"))
    expect(page.locator("#say .refusal")).to_contain_text("5")
    click(page, cell("yellow", "r1c2"))
    expect(page.locator(".die[data-is-lost]")).to_have_count(1)  # the turquoise 1
    click(page, "[data-die=yellow]")
    expect(page.locator("#say")).to_contain_text("wins pink bonus")
    expect(page.locator(f"{cell('yellow', 'r1c3')} [data-part=draft]")).to_be_visible()
    assert moves_of(cubed, page) == []
    page.dblclick("#confirm")
    expect(page.locator("#latest")).to_contain_text("win a pink bonus")
    expect(page.locator("#say")).to_have_text("Pink bonus in the first pink cell…")  # the question stands at that cell
    assert moves_of(cubed, page) == ["yellow in yellow r1c3"]


def test_the_keyboard_alone_makes_a_move_undoes_it_and_takes_a_hint(open_page, cubed):
    page = open_page(cubed.url + cubed.opened, DESKTOP)
    page.wait_for_selector(ASKED)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
            page.wait_for_selector(f"{IDLE}:not([data-is-pausing])")

    press("3", "ArrowDown")
    expect(page.locator(cell("turquoise", "r2c1"))).to_be_focused()
    press("Enter", "Enter")
    assert moves_of(cubed, page) == ["turquoise in turquoise r2c1"]
    press("u")
    assert moves_of(cubed, page) == []
    press("h")
    expect(page.locator(".hint").first).to_be_focused()
    press("Enter", "Enter")
    assert len(moves_of(cubed, page)) == 1


def test_real_dice_are_tapped_in(open_page, site):
    host = site.table(dice="real")
    page, faces = seated(open_page, host), {"white": 6, "yellow": 5, "turquoise": 4, "blue": 3, "brown": 2, "pink": 1}
    for die, face in faces.items():
        expect(page.locator("#confirm")).to_be_disabled()
        page.get_by_role("button", name=f"{die} {face}").click()
    click(page, "#confirm")
    assert dict(host.saved().history[0].roll) == faces


def test_another_player_s_sheet_can_be_seen_but_not_marked(open_page, site):
    host = site.table(HERE | {"name": "Ann"}, LINK)
    host.play(entry := host.saved().legal_moves()[0])
    page = seated(open_page, *host.invited())
    mark = page.locator(f"{cell(entry.area, entry.cell)} [data-part=mark]")
    expect(mark).to_have_count(0)
    click(page, ".seat")
    expect(mark).to_have_count(1)
    expect(page.locator("#whose")).to_contain_text("Ann")
    expect(page.locator("[data-lit]")).to_have_count(0)


def test_names_and_titles_stay_text(open_page, tmp_path):
    text = "<i class=own>&amp;"
    (file := tmp_path / "house.yaml").write_text(
        f"extends: clever-cubed\ntitle: '{text}'\nnote: '{text}'\ncredits: '{text}'\n"
        f"areas: {{pink: {{title: '{text}'}}}}\n"
        f"dice: {{pink: {{title: '{text}'}}}}\nactions: {{reroll: {{title: '{text}'}}}}\n"
    )
    with serving(tmp_path / "games", file) as site:
        page = open_page(site.url, DESKTOP)
        start(page, text, (text, "At this screen"))
        click(page, "[data-die=pink]")
        click(page, "#rules")
        for part in ("#title", "#seats", "#trays", "#say", "#hand", "#sheet", "#story", ".book"):
            expect(page.locator(part)).to_contain_text(text)
        assert page.locator(".own").count() == 0


def test_a_wrong_link_says_so(open_page, site):
    page = open_page(f"{site.url}/table/{site.table().name}#cut", PHONE)
    expect(page.get_by_role("alert")).to_contain_text("This link leads to no seat")


# No page loses a game, a result or a link.

HOUSE = "extends: pretty-clever\n"
BLACK_DIE = HOUSE + "dice: {black: {color: '#000000', enters: [orange]}}\n"
DICE = ("white", "yellow", "blue", "green", "orange", "purple")


def button(page, name):
    return page.get_by_role("button", name=name)


def test_a_face_for_a_die_that_an_edit_removes_is_dropped_and_a_cut_game_is_offered_back(open_page, tmp_path):
    (file := tmp_path / "house.yaml").write_text(BLACK_DIE)
    with serving(tmp_path / "games", file) as site:
        host = site.table(game="house.yaml", dice="real")
        page = seated(open_page, host)
        for die in ("black", *DICE):
            button(page, f"{die} 2").click()
        file.write_text(HOUSE)
        expect(button(page, "black 2")).to_have_count(0)
        click(page, "#confirm")
        host.play("orange in orange c1")
        before = host.saved()
        file.write_text(BLACK_DIE)
        expect(page.locator("#question")).to_contain_text("from 1 move to 0")
        button(page, "Go on under the old rules").click()
        expect(page.locator("#question")).to_contain_text("under its old rules")
        assert host.saved().history == before.history


def test_a_guest_keeps_the_scores_and_the_review_when_the_host_plays_again(open_page, tmp_path):
    with serving(tmp_path) as site:
        host = site.table(HERE, LINK, game="qwixx")
        (tmp_path / f"{host.name}.json").write_text(played(host.saved(), 1000).to_json())
        headline = host.look()["result"]["headline"]
        page = seated(open_page, *host.invited())
        host.post("again", version=host.look()["version"])
        expect(page.locator("#round")).to_have_text("Round 1")
        button(page, "Review the game").click()
        expect(page.locator(f"{OVER} .review")).to_contain_text("Luck of the dice")
        button(page, "Close").click()
        button(page, "More").click()
        button(page, "Earlier games").click()
        expect(button(page, headline)).to_be_visible()
        button(page, headline).click()
        expect(page.locator(f"{OVER} .headline")).to_have_text(headline)


def test_a_link_outlasts_a_server_on_another_folder(open_page, tmp_path):
    with command(tmp_path / "right") as site:
        page = seated(open_page, site.table())
    with command(tmp_path / "wrong", port=site.port):
        expect(page.locator(".lost")).to_contain_text("another games folder")
        assert len(page.evaluate("JSON.parse(localStorage.games)")) == 1
    with command(tmp_path / "right", port=site.port):
        expect(page.locator("#title")).to_have_text("Clever Cubed")


def test_the_log_shows_the_other_s_answer_in_its_place_once_one_s_own_is_given(open_page, tmp_path):
    with serving(tmp_path) as site:
        host = site.table(HERE | {"name": "Ann"}, HERE | {"name": "Ben"}, LINK | {"name": "Cy"}, game="qwixx")
        page = seated(open_page, *host.invited())
        host.play("pass")
        expect(page.locator(".seat .asked")).to_have_count(2)
        expect(page.locator("#story")).not_to_contain_text("Ann pass")
        host.invited()[0].play("pass")
        expect(page.locator("#story li", has_text="pass")).to_contain_text(["Ann", "Cy"])
        shared = seated(open_page, host)
        expect(shared.locator("#undo")).to_have_text("Undo: Ann")
