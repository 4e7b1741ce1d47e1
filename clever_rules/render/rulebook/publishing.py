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
from ...language.showing import one_line
from . import markdown as md
from .book import PAGE, rulebook_files
from .folder import Folder, RulebookError

BOOKS = "rulebooks"
"""The folder that holds a folder for each rulebook."""

_CONTENTS_PAGE = f"{BOOKS}/{PAGE}"
_MENU = "menu.yml"  # apart from the configuration, so that it stays up to date when that is edited
_THEME = "theme"  # additions to Material, for search, phones and printing
_CONFIGURATION = f"""\
# Run `mkdocs serve` in this folder to read the rulebooks, or `mkdocs build` to make a site in site/.
# Change this file as you like: once you have, it is left alone.
INHERIT: {_MENU}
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
    sources = [rulesets] if isinstance(rulesets, Ruleset | str | os.PathLike | Mapping) else rulesets
    by_name = _load_by_name(sources)
    folder = Folder(Path(out))
    settings = _settings_files()
    earlier = _earlier_pages(folder)
    settings[_MENU] = _menu({*earlier, *_with_parents(by_name.values())})
    folder.write(
        site_files(by_name.values(), earlier) | settings,
        optional=(*settings, _CONTENTS_PAGE),
        tidy=[f"{BOOKS}/{name}" for name in _with_parents(by_name.values())],
    )
    return [folder.root / BOOKS / name / PAGE for name in by_name]


def _load_by_name(sources: Iterable[Source]) -> dict[str, Ruleset]:
    by_name: dict[str, Ruleset] = {}
    for ruleset in map(load_ruleset, sources):
        if by_name.setdefault(ruleset.name, ruleset) != ruleset:
            raise RulebookError(f"two different rulesets are named {ruleset.name}; give each its own 'name'")
    if not by_name:
        raise RulebookError("name at least one ruleset")
    return by_name


def _settings_files() -> dict[str, str]:
    """MkDocs's configuration and the files of the theme, by path."""
    files = {"mkdocs.yml": _CONFIGURATION}
    for file in (resources.files(__package__) / _THEME).iterdir():
        files[f"{_THEME}/{file.name}"] = file.read_text("utf-8")
    return files


def _menu(names: Iterable[str]) -> str:
    """The site's menu, which takes each page's title. MkDocs's own would have a fold for each folder, by its name."""
    pages = [PAGE, *(f"{name}/{PAGE}" for name in sorted(names))]
    return "nav:\n" + "".join(f"  - {json.dumps(page)}\n" for page in pages)


def _earlier_pages(folder: Folder) -> dict[str, str]:
    """The page of each rulebook that was written in a folder before and not edited since, by its ruleset's name."""
    pages = {}
    for path in folder.children(BOOKS):
        page = folder.own_text(f"{path}/{PAGE}")
        if page is not None:
            pages[path.removeprefix(f"{BOOKS}/")] = page
    return pages


def site_files(rulesets: Iterable[Ruleset], earlier: Mapping[str, str]) -> dict[str, str]:
    """The rulebooks' files by path, with a contents page that also lists the pages written `earlier`, by name."""
    files: dict[str, str] = {}
    pages = dict(earlier)
    by_name = _with_parents(rulesets)
    for name, ruleset in by_name.items():
        book = rulebook_files(ruleset, _parent_page(ruleset, by_name))
        book[PAGE] = _front_matter(ruleset.title) + book[PAGE]
        files |= {f"{BOOKS}/{name}/{file}": text for file, text in book.items()}
        pages[name] = book[PAGE]
    files[_CONTENTS_PAGE] = _contents_page(pages)
    return files


def _parent(ruleset: Ruleset) -> Ruleset | None:
    """The ruleset that a variant extends."""
    parent = definition_of(ruleset).parent
    return Ruleset(parent) if parent else None


def _parent_page(ruleset: Ruleset, by_name: Mapping[str, Ruleset]) -> str | None:
    """The link from a variant's page to its parent's, unless another ruleset has taken that name."""
    parent = _parent(ruleset)
    if parent is None or by_name.get(parent.name) != parent:
        return None
    return f"../{parent.name}/{PAGE}"


def _with_parents(rulesets: Iterable[Ruleset]) -> dict[str, Ruleset]:
    """Some rulesets by name, and those that they extend, as far as their names are free."""
    by_name = {ruleset.name: ruleset for ruleset in rulesets}
    for ruleset in list(by_name.values()):
        parent = _parent(ruleset)
        while parent is not None and parent.name not in by_name:
            by_name[parent.name] = parent
            parent = _parent(parent)
    return by_name


def _front_matter(title: str) -> str:
    """A title that could pass for HTML is given apart, since the theme would unescape the heading for `<title>`."""
    plain = one_line(title)
    if not re.search("[<>&]", plain):
        return ""
    in_ascii = escape(plain).encode("ascii", "xmlcharrefreplace").decode()
    return f"---\ntitle: {json.dumps(in_ascii)}\n---\n\n"


def _contents_page(pages: Mapping[str, str]) -> str:
    links = [f"[{_title_of_page(pages[name])}]({name}/{PAGE})" for name in sorted(pages)]
    opening = "Each rulebook teaches its game from the start, with the score sheet, examples and a summary."
    return md.document([md.heading(1, "Rulebooks"), opening, md.bullets(links)])


def _title_of_page(page: str) -> str:
    """Its first heading. Of a rulebook that was written earlier, nothing but the page is at hand."""
    headings = [line for line in page.split("\n") if line.startswith("# ")]
    return headings[0].removeprefix("# ")
