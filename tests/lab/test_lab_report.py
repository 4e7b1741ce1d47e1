import re
import shutil
from html.parser import HTMLParser

import pytest
from lab_support import enters, one_die, passes
from playwright.sync_api import sync_playwright

from clever_rules.lab import compare, simulate, sweep

HOSTILE = '<script>alert("x")</script>]]>'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, {name: value or "" for name, value in attributes}))

    def handle_data(self, data):
        self.text += data + "\n"


def test_an_authors_text_stays_text():
    def bot(game, player):
        return enters(game, player)

    bot.__name__ = HOSTILE
    titled = {"title": HOSTILE, "ratings": {0: HOSTILE}, "bonuses": {"star": {"title": HOSTILE, "scores": 1}}}
    base, variant = (
        one_die(write=write, area={"title": HOSTILE, "rewards": {"c1": "star"}}, **titled) for write in ("number", "9")
    )
    for result in (
        simulate(base, bot, games=20),
        compare(base, variant, bot, games=20),
        sweep(base, "title", [HOSTILE], bot, games=2),
    ):
        page = Page(result.to_html())
        assert HOSTILE in page.text
        assert "script" not in dict(page.tags)


@pytest.mark.parametrize(
    ("ruleset", "bot", "games"),
    [
        (one_die(), enters, 1),
        (one_die(), passes, 5),
        (one_die(write="0 - number"), [enters, passes], 5),
        (one_die(area={"score": {"sum": {"points": "total * 999999"}}}), enters, 5),
    ],
)
def test_plots_stay_in_bounds_whatever_the_scores(ruleset, bot, games):
    for result in (simulate(ruleset, bot, games=games), compare(one_die(), ruleset, bot, games=games)):
        page = Page(result.to_html())
        places = [value for _, attributes in page.tags for value in attributes.values() if re.fullmatch(r"\S+%", value)]
        assert places
        assert all(0 <= float(place[:-1]) <= 100 for place in places)
        assert not re.search(r"\b(None|nan)\b", page.text.replace("None was lost", ""))


def test_a_comparison_tells_which_rules_differ():
    longer = one_die(rounds={"by_players": [2, 1, 1]})
    assert "Instead of" in Page(compare(one_die(), longer, enters, games=2).to_html()).text
    assert "to the rules" not in Page(compare(one_die(), one_die(), enters, games=2).to_html()).text


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
@pytest.mark.slow
def test_reports_show_their_plots_on_a_phone_and_load_nothing(tmp_path):
    simulate("clever-4ever", ["greedy", "random"], games=10, report=tmp_path / "simulate.html")
    compare("clever-cubed", "pretty-clever", "random", games=10, report=tmp_path / "compare.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, requests = browser.new_page(viewport={"width": 360, "height": 700}), []
        page.on("request", lambda request: requests.append(request.url))
        for name, pictures in (("simulate.html", 5), ("compare.html", 10)):
            page.goto((tmp_path / name).as_uri())
            assert page.locator(".heat figure > svg").count() == pictures
            assert page.get_by_role("img", name="total score").is_visible()
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            assert page.evaluate("[...document.querySelectorAll('.scroll')].every(t => t.scrollWidth <= t.clientWidth)")
        browser.close()
    assert len(requests) == 2
