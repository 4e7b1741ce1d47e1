"""An author's text stays text, in every dialect of Markdown and in the pictures."""

from html.parser import HTMLParser
from xml.etree import ElementTree

import markdown
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from material.extensions import emoji

from clever_rules import load_ruleset
from clever_rules.render.rulebook import markdown as md
from clever_rules.render.rulebook.book import PAGE, rulebook_files
from clever_rules.wording import changed_words, differences

EXTENSIONS = ["abbr", "admonition", "attr_list", "def_list", "footnotes", "md_in_html", "tables"] + [
    f"pymdownx.{name}"
    for name in [
        "arithmatex",
        "caret",
        "critic",
        "details",
        "emoji",
        "keys",
        "magiclink",
        "mark",
        "smartsymbols",
        "snippets",
        "tasklist",
        "tilde",
    ]
]
MATERIAL = markdown.Markdown(
    extensions=EXTENSIONS,
    extension_configs={"pymdownx.emoji": {"emoji_index": emoji.twemoji, "emoji_generator": emoji.to_svg}},
)
DIALECTS = [lambda text: MATERIAL.reset().convert(text), MarkdownIt().enable(["table", "strikethrough"]).render]
HOSTILE = [
    *("<script>alert(1)</script>", "a | b", "]]>", "**bold** _it_ `code`", "[link](x.md) ![i](x.png)", "# head #"),
    *('{: onclick="x" }', '--8<-- "LICENSE"', ":smile:", "&lt; &#60;", "\\", "- item", "1. item", "12) item", "+ a"),
    *("!!! note", "??? note", ": term", "---", "===", "> quote", "[^1]", "*[a]: b", "~~a~~ ==b== ^^c^^ ++ctrl++"),
    *("$x$", "{++a++}", "https://example.invalid www.example.invalid a@example.invalid", "(c) --> +/-", "<!--"),
    *("two\nlines", "    indented", '" onerror="x', "```", "[ ] task"),
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, *sorted(name for name, _ in attributes)))

    def handle_data(self, data):
        self.text += data


def everywhere(text):
    titled = {"title": text, "note": text}
    return load_ruleset(
        {
            "name": "hostile",
            "extends": "clever-cubed",
            "credits": text,
            **titled,
            "dice": {"white": titled},
            "actions": {"reroll": titled},
            "bonuses": {"fox": titled},
            "areas": {"yellow": titled | {"groups": {"gray": {"title": text}}}},
            "extras": {"gift": titled | {"points": 1}},
            "ratings": {0: text},
            "rulings": {"new": {"question": text, "answer": text}},
            "examples": {"new": {"about": "yellow", "title": text}},
        }
    )


def assert_stays_text(text):
    def blocks(plain):
        line = md.text(plain)
        return md.document(
            [md.heading(1, plain), line, md.bullets([line, md.bold(plain)]), md.aside([line]), md.table("a", [[line]])]
        )

    for render in DIALECTS:
        page = Page(render(blocks(text)))
        assert page.tags == Page(render(blocks("plain"))).tags
        assert page.text.count(" ".join(text.split())) >= 6


@pytest.mark.parametrize("text", HOSTILE)
def test_markup_stays_text(text):
    assert_stays_text(text)


@pytest.mark.parametrize("text", HOSTILE)
def test_markup_stays_text_among_marked_words(text):
    for render in DIALECTS:
        page = Page(render(md.marked(differences.Difference(f"Say {text} now", f"Say {text} then").marked()[0])))
        assert (page.tags, page.text.strip()) == ([("p",), ("strong",)], " ".join(f"Say {text} now".split()))


@settings(max_examples=100)
@given(st.text("ab1 .:;!?#*_-+=<>[](){}|\\/`~^&$@\"'", min_size=1, max_size=12).filter(str.strip))
def test_any_run_of_signs_stays_text(text):
    assert_stays_text(text)


def test_hostile_text_in_every_field_changes_no_structure(monkeypatch):
    monkeypatch.setattr(changed_words, "_LEAST_SHARED", 2)  # no marks: their number depends on the words
    text = " ".join(HOSTILE)
    hostile, plain = rulebook_files(everywhere(text)), rulebook_files(everywhere("plain"))
    for render in DIALECTS:
        page = Page(render(hostile[PAGE]))
        assert page.tags == Page(render(plain[PAGE])).tags
        assert " ".join(text.split()) in page.text
    for name in set(hostile) - {PAGE}:
        for element in ElementTree.fromstring(hostile[name]).iter():
            assert not element.tag.endswith(("script", "image", "}a"))
            assert not any(attribute.startswith("on") for attribute in element.attrib)
    assert "<script>" in "".join(ElementTree.fromstring(hostile["bonuses.svg"]).itertext())


def test_control_characters_never_reach_a_page():
    assert md.text("a\x02b\x1b[0m\ud800") == "a\ufffdb\ufffd&#91;0m\ufffd"
