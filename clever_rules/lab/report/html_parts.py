"""The building blocks of a report's HTML. Each escapes the plain text that it is given, and takes `content` as HTML."""

import re
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from typing import NamedTuple

from ...language.showing import shown
from .plots import row_plots
from .tables import Row, Table


class Tile(NamedTuple):
    """A headline figure."""

    name: str
    value: str
    remark: str


def document(title: str, *contents: str) -> str:
    """A whole page, with its style sheet in it. Empty contents are left out."""
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    body = "\n".join(content for content in contents if content)
    return shown(
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n<link rel="icon" href="data:,">\n'
        f"<title>{escape(title)}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n<main>\n<h1>{escape(title)}</h1>\n{body}\n</main>\n</body>\n</html>\n"
    )


def paragraphs(texts: Iterable[str], css_class: str) -> str:
    return "".join(f'<p class="{css_class}">{escape(text)}</p>' for text in texts if text)


def division(css_class: str, contents: Iterable[str]) -> str:
    return f'<div class="{css_class}">{"".join(contents)}</div>'


def section(title: str, note: str, content: str) -> str:
    return f'<section id="{anchor(title)}"><h2>{escape(title)}</h2>{paragraphs([note], "note")}{content}</section>'


def anchor(title: str) -> str:
    """The id of the section with a title."""
    return re.sub(r"[^a-z0-9]+", "-", title.lower())


def captioned(caption: str, content: str) -> str:
    return f"<figure><figcaption>{escape(caption)}</figcaption>{content}</figure>"


def tiles(*headlines: Tile) -> str:
    boxes = []
    for tile in headlines:
        name, value, remark = map(escape, tile)
        boxes.append(f"<div><span>{name}</span><b>{value}</b><span>{remark}</span></div>")
    return division("tiles", boxes)


def table_section(table: Table) -> str:
    """A table under its title, with a small plot in each row."""
    headings = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in table.headings)
    head = f'<thead><tr><td></td><td class="picture"></td>{headings}</tr></thead>'
    rows = "".join(_table_row(row, plot) for row, plot in zip(table.rows, row_plots(table), strict=True))
    content = f'<table class="{_table_class(table)}">{head}<tbody>{rows}</tbody></table>'
    return section(table.title, table.note, division("scroll", [content]))


def _table_row(row: Row, plot: str) -> str:
    cells = "".join(f"<td>{escape(figure)}</td>" for figure in row.figures)
    attributes = f' class="{row.verdict}"' if row.verdict else ""
    return f'<tr{attributes}><th scope="row">{escape(row.label)}</th><td class="picture">{plot}</td>{cells}</tr>'


def _table_class(table: Table) -> str:
    if table.shows_changes:
        return "changes"
    return "wide" if len(table.headings) > 1 else "narrow"
