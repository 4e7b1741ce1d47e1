"""The manual and a designer's own site, built by MkDocs and opened in Chromium."""

import os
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
from playwright.sync_api import expect, sync_playwright

from clever_rules import load_ruleset
from clever_rules.language.loading import bundled_names
from clever_rules.render import write_rulebooks

ROOT = Path(__file__).parents[3]
PATIENCE = 60_000  # milliseconds
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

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


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    if program is None and not os.environ.get("CI"):
        pytest.skip("there is no `chromium` on PATH; install it to test the site in a browser")
    assert program, "CI needs `chromium` on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[LOOPBACK_ONLY])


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


def test_the_manual_builds_and_has_the_reference(site):
    assert "write_rulebooks" in (site / "reference/python/index.html").read_text(encoding="utf-8")
    assert not list(site.rglob("*.py"))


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


def test_search_finds_a_rule_in_dark_mode(browser, manual):
    with visiting(browser, manual, color_scheme="dark") as page:
        page.goto(manual)
        assert page.locator("body").get_attribute("data-md-color-scheme") == "slate"
        search(page, "polish").and_(page.locator("[href*='rulebooks/clever-4ever/']")).first.click()
        page.wait_for_url("**/rulebooks/clever-4ever/**")
        expect(page.locator("article")).to_contain_text("one lower or one higher")


def test_a_designers_folder_becomes_a_site_in_which_their_text_stays_text(browser, tmp_path):
    title = "Zebra <script>window.ran = 1</script> <img src=x> | ]]> *mine*"
    variant = {"name": "mine", "extends": "pretty-clever", "title": title, "areas": {"blue": {"title": title}}}
    write_rulebooks(variant, tmp_path)
    with served(build(tmp_path, tmp_path / "site")) as address, visiting(browser, address) as page:
        page.goto(address)
        page.locator("article").get_by_role("link").click()
        page.wait_for_url("**/mine/")
        assert page.locator("h1").inner_text() == title
        assert page.title().startswith(title)
        expect(search(page, "zebra").first).to_contain_text("<script>", timeout=PATIENCE)
        assert page.evaluate(BROKEN_PICTURES) == []
        assert page.evaluate("window.ran") is None
