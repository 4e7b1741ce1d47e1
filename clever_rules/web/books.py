"""Rulebooks as HTML, from the same Markdown that `clever-rules docs` writes."""

from collections import OrderedDict
from functools import lru_cache
from typing import NamedTuple

from markdown_it import MarkdownIt

from ..language.ruleset import Ruleset, text_of
from ..render.rulebook.page import PAGE, rulebook_files
from .pieces import digest
from .refusal import Refusal

_KEPT = 16


class Book(NamedTuple):
    """`key` is the digest of the rules, so only those who were given the book can ask for its `pictures`."""

    key: str
    html: str
    pictures: dict[str, str]


@lru_cache(maxsize=_KEPT)
def book_of(ruleset: Ruleset) -> Book:
    pictures, key = rulebook_files(ruleset), digest(text_of(ruleset))
    reader = MarkdownIt("commonmark").enable("table")
    tokens = reader.parse(pictures.pop(PAGE))
    for token in (child for block in tokens for child in block.children or ()):
        link = {"image": "src", "link_open": "href"}.get(token.type)
        if link and (file := str(token.attrs[link])) in pictures:
            token.attrs |= {link: f"/books/{key}/{file}"} | (
                {"loading": "lazy"} if link == "src" else {"target": "_blank"}
            )
        elif link == "href" and not file.startswith("#"):  # a page that only a folder of rulebooks has
            del token.attrs[link]
    return Book(key, reader.renderer.render(tokens, reader.options, {}), pictures)


class Books:
    """The books that were opened last."""

    def __init__(self) -> None:
        self._open: OrderedDict[str, Book] = OrderedDict()

    def lend(self, book: Book) -> str:
        self._open[book.key] = book
        self._open.move_to_end(book.key)
        if len(self._open) > _KEPT:
            self._open.popitem(last=False)
        return book.html

    def picture(self, key: str, file: str) -> str:
        if key not in self._open or file not in self._open[key].pictures:
            raise Refusal("not_found", "there is no such picture; open the rules again")
        return self._open[key].pictures[file]
