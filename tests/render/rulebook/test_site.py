"""The manual and a designer's own site, built by MkDocs and opened in Chromium."""

import re
import runpy
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect

from clever_rules import load_ruleset
from clever_rules.language.loading import bundled_names
from clever_rules.render import write_rulebooks

ROOT = Path(__file__).parents[3]
PATIENCE = 60_000  # milliseconds

FITS = """() => [document.documentElement, ...document.querySelectorAll('article .md-typeset__scrollwrap')]
    .every(box => box.scrollWidth <= box.clientWidth + 1)"""
BROKEN_PICTURES = "() => [...document.images].filter(image => !image.naturalWidth).map(image => image.src)"


def test_the_generated_pages_are_up_to_date():
    generator = runpy.run_path(str(ROOT / "docs" / "generate.py"))
    wanted = generator["pages"]()
    found = {name: path.read_text(encoding="utf-8") for name, path in generator["existing"]().items()}
    stale = sorted(name for name in wanted | found if wanted.get(name) != found.get(name))
    assert not stale, "run: python docs/generate.py"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def build(project, site):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", site]
    built = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    return site


@contextmanager
def served(site):
    """The address of a site on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(ROOT, tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
def manual(site):
    with served(site) as address:
        yield address


@contextmanager
def visiting(browser, address, **options):
    """A page that must ask no other host for anything, miss no file and meet no script error."""
    faults = []
    with browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE)
        context.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        context.on("response", lambda response: response.status < 400 or faults.append(response.url))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        yield page
    assert faults == []


def search(page, words):
    page.get_by_role("textbox", name="Search").press_sequentially(words)
    return page.locator(".md-search-result__link")


@pytest.mark.slow
def test_the_manual_builds_and_has_the_reference(site):
    assert "write_rulebooks" in (site / "reference/python/index.html").read_text(encoding="utf-8")
    assert not list(site.rglob("*.py"))


@pytest.mark.slow
def test_every_rulebook_shows_with_its_pictures_and_fits_desktop_and_phone(browser, manual):
    with visiting(browser, manual) as page:
        page.goto(manual + "rulebooks/")
        links = dict(page.locator("article li a").evaluate_all("links => links.map(a => [a.innerText, a.href])"))
        for ruleset in map(load_ruleset, bundled_names()):
            page.goto(links[ruleset.title])
            assert page.locator("h1").inner_text().startswith(ruleset.title)
            assert page.locator("article img").count() > len(ruleset.layout()["areas"])
            assert page.evaluate(BROKEN_PICTURES) == []
            for width in (360, 1280):
                page.set_viewport_size({"width": width, "height": 800})
                page.wait_for_function(FITS)  # the theme slides into a new width


@pytest.mark.slow
def test_search_finds_a_rule_in_dark_mode(browser, manual):
    with visiting(browser, manual, color_scheme="dark") as page:
        page.goto(manual)
        assert page.locator("body").get_attribute("data-md-color-scheme") == "slate"
        search(page, "polish").and_(page.locator("[href*='rulebooks/clever-4ever/']")).first.click()
        page.wait_for_url("**/rulebooks/clever-4ever/**")
        expect(page.locator("article")).to_contain_text("one lower or one higher")


def first_answer(page, words):
    """The address of the section that a search puts first."""
    box = page.get_by_role("textbox", name="Search")
    box.fill("zzzz")
    box.press("End")
    expect(page.locator(".md-search-result__meta")).to_have_text("No matching documents", timeout=PATIENCE)
    box.fill(words)
    box.press("End")
    return page.locator(".md-search-result__item").first.locator("a[href*='#']").first.get_attribute("href")


ANSWERS = {
    "fox": r".*#fox",
    "foxes": r".*#fox",
    "extra die": r".*#extra-die",
    "+1": r".*#extra-die",
    "grey": r"clever-4ever/.*#gray",
    "How much is a fox worth?": r".*#fox",
    "Can I use an extra die as a passive player?": r".*#extra-die",
    "How do I score blue in Twice as Clever?": r"twice-as-clever/.*#blue",
    "Which dice go to the platter?": r".*",  # any rulebook, and not the manual
    "When can I lock a row in Qwixx?": r"qwixx/.*",
    "Can I skip cells in brown?": r"clever-cubed/.*#brown",
}


@pytest.mark.slow
def test_search_puts_a_rulebooks_answer_first(browser, manual):
    with visiting(browser, manual) as page:
        page.goto(manual)
        for words, section in ANSWERS.items():
            assert re.fullmatch(f".*/rulebooks/{section}", first_answer(page, words)), words
        assert "/bots/" in first_answer(page, "train a bot")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["clever-cubed", "clever-4ever"])
def test_search_favors_the_rulebook_that_is_open(browser, manual, name):
    with visiting(browser, manual) as page:
        page.goto(f"{manual}rulebooks/{name}/")
        assert f"/{name}/" in first_answer(page, "extra die")


@pytest.mark.slow
def test_on_a_phone_an_area_keeps_a_legible_size(browser, manual):
    with visiting(browser, manual, viewport={"width": 390, "height": 800}) as page:
        page.goto(f"{manual}rulebooks/clever-4ever/")
        scale = "image => image.getBoundingClientRect().width / image.naturalWidth"
        assert page.locator("img[src$='area-gray.svg']").evaluate(scale) > 0.85


def printed(page, paper, *options):
    """The text of each page, as the browser prints it with its usual margins."""
    pdf = page.pdf(format=paper, margin=dict.fromkeys(("top", "right", "bottom", "left"), "10mm"))
    program = shutil.which("pdftotext") or pytest.skip("there is no `pdftotext` on PATH")
    text = subprocess.run([program, *options, "-", "-"], input=pdf, capture_output=True, check=True).stdout
    return text.decode().split("\f")[:-1]


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("name", bundled_names())
def test_a_rulebook_prints_in_about_a_dozen_pages_and_its_sheet_on_one(browser, manual, name, paper):
    with visiting(browser, manual) as page:
        page.goto(f"{manual}rulebooks/{name}/")
        headings = {text.removesuffix("¶") for text in page.locator("article :is(h2, h3, h4)").all_text_contents()}
        pages = printed(page, paper, "-layout")
        assert len(pages) <= 14
        assert not headings & {text.strip().splitlines()[-1].strip() for text in pages}
        page.goto(page.locator("article a[href$='sheet.svg']").last.evaluate("link => link.href"))
        (sheet,) = printed(page, paper)
        assert "total" in sheet


@pytest.mark.slow
@pytest.mark.parametrize(
    "title",
    [
        'Zebra </title><marquee id=live>night</marquee> <script>window.ran = 1</script> | ]]> *mine* "é" {{ 7 * 7 }}',
        'Zebra &lt;marquee id=live&gt; &amp; "><img id=live src=x>',
    ],
)
def test_a_designers_folder_becomes_a_site_in_which_their_text_stays_text(browser, tmp_path, title):
    named = {"title": title, "note": title}
    parts = {"areas": {"blue": named}, "actions": {"reroll": named}, "bonuses": {"fox": named}}
    rulings = {"mine": {"question": title, "answer": title}}
    write_rulebooks({"name": "mine", "extends": "pretty-clever", "rulings": rulings, **named, **parts}, tmp_path)
    write_rulebooks("pretty-clever", tmp_path)  # which lists the earlier one again
    with served(build(tmp_path, tmp_path / "site")) as address, visiting(browser, address) as page:
        page.goto(address)
        assert page.locator("#live").count() == 0
        page.locator("article").get_by_role("link", name=title).click()
        page.wait_for_url("**/mine/")
        assert page.locator("h1").inner_text() == title
        assert page.title() == f"{title} - Rulebooks"
        assert page.locator(".md-nav--primary a.md-nav__link--active").text_content().strip() == title
        assert page.locator(".md-nav--primary .md-nav__item--nested").count() == 0
        expect(search(page, "zebra").first).to_contain_text(title, timeout=PATIENCE)
        assert page.locator("#live").count() == 0
        assert page.evaluate(BROKEN_PICTURES) == []
        assert page.evaluate("window.ran") is None
