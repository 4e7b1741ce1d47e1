"""Rulebooks as a folder that is ready to become a site."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from html import escape
from importlib import resources
from pathlib import Path

from ...language.loading import Source, load_ruleset
from ...language.ruleset import Ruleset, definition_of
from . import markdown as md
from .folder import Folder, RulebookError
from .page import PAGE, rulebook_files

BOOKS = "rulebooks"

_THEME = "theme"  # additions to Material, for search, phones and printing
_CONFIGURATION = f"""\
# Run `mkdocs serve` in this folder to read the rulebooks, or `mkdocs build` to make a site in site/.
# Change this file as you like: once you have, it is left alone.
site_name: Rulebooks
docs_dir: {BOOKS}
theme:
  name: material
  custom_dir: {_THEME}
  font: false
  features: [navigation.top, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {{icon: material/weather-night, name: Switch to dark mode}}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {{icon: material/weather-sunny, name: Switch to light mode}}
"""


def write_rulebooks(rulesets: Source | Iterable[Source], out: str | os.PathLike[str]) -> list[Path]:
    """Write the rulebook of one ruleset or of several as Markdown and SVG, and return the paths of their pages.

    Each goes in `out/rulebooks/NAME/`. With them come a contents page and `out/mkdocs.yml`, so that `mkdocs build`
    makes a site of the folder. A variant links to the rulebook of the ruleset that it extends, so that one is written
    too. The same rulesets always give the same bytes.

    A file that this function did not write, or that was edited since, is never replaced or removed. If one is in the
    way of a rulebook, it raises `RulebookError` and writes nothing. A faulty ruleset raises `RulesetError`.
    """
    books = _by_name([rulesets] if isinstance(rulesets, Ruleset | str | os.PathLike | Mapping) else rulesets)
    folder = Folder(Path(out))
    earlier = {
        path.rpartition("/")[2]: page
        for path in folder.children(BOOKS)
        if (page := folder.own_text(f"{path}/{PAGE}")) is not None
    }
    theme = (resources.files(__name__.rpartition(".")[0]) / _THEME).iterdir()
    settings = {"mkdocs.yml": _CONFIGURATION} | {f"{_THEME}/{file.name}": file.read_text("utf-8") for file in theme}
    files = site_files(books.values(), earlier) | settings
    folder.write(
        files,
        optional=(*settings, f"{BOOKS}/{PAGE}"),
        tidy=[f"{BOOKS}/{name}" for name in _with_parents(books.values())],
    )
    return [folder.root / BOOKS / name / PAGE for name in books]


def site_files(rulesets: Iterable[Ruleset], earlier: Mapping[str, str]) -> dict[str, str]:
    """The rulebooks' files by path, with a contents page that also lists the pages written `earlier`, by name."""
    files: dict[str, str] = {}
    pages = dict(earlier)
    books = _with_parents(rulesets)
    for ruleset in books.values():
        parent = _parent(ruleset)
        book = rulebook_files(
            ruleset, f"../{parent.name}/{PAGE}" if parent and books.get(parent.name) == parent else None
        )
        book[PAGE] = _front_matter(ruleset.title) + book[PAGE]
        files |= {f"{BOOKS}/{ruleset.name}/{file}": text for file, text in book.items()}
        pages[ruleset.name] = book[PAGE]
    titles = {name: _title(page) for name, page in sorted(pages.items())}
    links = md.bullets(f"[{title}]({name}/{PAGE})" for name, title in titles.items())
    opening = "Each rulebook teaches its game from the start, with the score sheet, examples and a summary."
    return files | {f"{BOOKS}/{PAGE}": md.document([md.heading(1, "Rulebooks"), opening, links])}


def _parent(ruleset: Ruleset) -> Ruleset | None:
    parent = definition_of(ruleset).parent
    return Ruleset(parent) if parent else None


def _with_parents(rulesets: Iterable[Ruleset]) -> dict[str, Ruleset]:
    """Some rulesets by name, and those that they extend, as far as their names are free."""
    books = {ruleset.name: ruleset for ruleset in rulesets}
    for ruleset in list(books.values()):
        while (parent := _parent(ruleset)) and parent.name not in books:
            ruleset = books[parent.name] = parent
    return books


def _front_matter(title: str) -> str:
    """A title that could pass for HTML is given apart, since the theme would unescape the heading for `<title>`."""
    plain = md.one_line(title)
    if not re.search("[<>&]", plain):
        return ""
    quoted = "".join(c if c.isascii() else f"&#{ord(c)};" for c in escape(plain))
    return f"---\ntitle: {json.dumps(quoted)}\n---\n\n"


def _title(page: str) -> str:
    return next(line for line in page.split("\n") if line.startswith("# ")).removeprefix("# ")


def _by_name(sources: Iterable[Source]) -> dict[str, Ruleset]:
    books: dict[str, Ruleset] = {}
    for ruleset in map(load_ruleset, sources):
        if books.setdefault(ruleset.name, ruleset) != ruleset:
            raise RulebookError(f"two different rulesets are named {ruleset.name}; give each its own 'name'")
    if not books:
        raise RulebookError("name at least one ruleset")
    return books
