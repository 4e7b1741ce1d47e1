"""Rulebooks as HTML, from the same Markdown that `clever-rules docs` writes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..language.ruleset import Ruleset, text_of
from ..render.rulebook.book import PAGE, rulebook_files
from .fragments import digest
from .recent import Recent
from .request_error import RequestError
from .snapshots import RulesSource, Snapshot, game_of, ruleset_of

_MOST_KEPT = 16


class HtmlRulebook(NamedTuple):
    """A rulebook, with the SVG of its `pictures` by file name.

    The pictures' URLs hold `key`, the digest of the rules, so only those who were sent the book can ask for them.
    """

    key: str
    html: str
    pictures: dict[str, str]


@lru_cache(maxsize=_MOST_KEPT)
def rulebook_of(ruleset: Ruleset) -> HtmlRulebook:
    """A ruleset's rulebook, with its links pointed at this server."""
    pictures = rulebook_files(ruleset)
    markdown = pictures.pop(PAGE)
    key = digest(text_of(ruleset))
    picture_urls = {file: f"/books/{key}/{file}" for file in pictures}

    parser = MarkdownIt("commonmark").enable("table")
    blocks = parser.parse(markdown)
    for block in blocks:
        if "style" in block.attrs:  # how a table aligns a column, but the page's policy forbids styles in attributes
            block.attrs["align"] = str(block.attrs.pop("style")).removeprefix("text-align:")
        for token in block.children or ():
            if token.type == "image":
                _redirect_image(token, picture_urls)
            elif token.type == "link_open":
                _redirect_link(token, picture_urls)
    return HtmlRulebook(key, parser.renderer.render(blocks, parser.options, {}), pictures)


def rulebook_on_offer(rules: RulesSource) -> HtmlRulebook:
    """This runs in a worker."""
    return rulebook_of(ruleset_of(rules))


def rulebook_in_play(game: Snapshot) -> HtmlRulebook:
    """This runs in a worker."""
    return rulebook_of(game_of(game).ruleset)


def _redirect_image(image: Token, picture_urls: Mapping[str, str]) -> None:
    file = str(image.attrs["src"])
    if file in picture_urls:
        image.attrs.update(src=picture_urls[file], loading="lazy")


def _redirect_link(link: Token, picture_urls: Mapping[str, str]) -> None:
    target = str(link.attrs["href"])
    if target in picture_urls:
        link.attrs.update(href=picture_urls[target], target="_blank")
    elif not target.startswith("#"):  # a page that only a folder of rulebooks has
        del link.attrs["href"]


class OpenRulebooks:
    """The rulebooks that were sent last, whose pictures browsers may still ask for."""

    def __init__(self) -> None:
        self._by_key: Recent[HtmlRulebook] = Recent(_MOST_KEPT)

    def add(self, rulebook: HtmlRulebook) -> None:
        """Keep a rulebook. If that makes too many, drop the one that was sent longest ago."""
        self._by_key.put(rulebook.key, rulebook)

    def picture(self, key: str, file: str) -> str:
        """A picture as SVG. Raises `RequestError`."""
        rulebook = self._by_key.get(key)
        if rulebook is None or file not in rulebook.pictures:
            raise RequestError("not_found", "there is no such picture; open the rules again")
        return rulebook.pictures[file]
