"""The SVG document around a picture, for a screen or for a page of paper."""

from html import escape

from ...language.showing import one_line
from .drawing import WHITE, Box, rectangle, svg_number, tag
from .lettering import FONTS

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4), "any": (210, 279.4)}
"""Each paper's width and height in millimeters. What is drawn for `any` fits on both of the others."""

SHEET_MARGIN = 14
"""Around a whole sheet on a screen."""

_PRINT_MARGIN = 9  # millimeters
_FILL_ANY_PAGE = "@page{margin:0}@media print{svg:root{width:100vw;height:100vh}}"


def printable_size(paper: str) -> tuple[float, float]:
    """The width and the height within a paper's margins, in millimeters."""
    width, height = PAPERS[paper]
    return width - 2 * _PRINT_MARGIN, height - 2 * _PRINT_MARGIN


def print_scale(picture: Box, paper: str) -> float:
    """The millimeters that one unit of a picture takes on a paper."""
    width, height = printable_size(paper)
    return min(width / picture.width, height / picture.height)


def document(picture: Box, title: str, *, margin: float = 3) -> str:
    """A picture as an SVG document on white."""
    width = picture.width + 2 * margin
    height = picture.height + 2 * margin
    body = rectangle(width, height, WHITE, radius=11) + picture.at((width - picture.width) / 2, margin)
    return _root(Box(width, height, body), title, svg_number(width), svg_number(height))


def bare_document(picture: Box, title: str) -> str:
    """A picture as an SVG document without a margin or a background."""
    return _root(picture, title, svg_number(picture.width), svg_number(picture.height))


def paper_document(picture: Box, title: str, paper: str) -> str:
    """A picture as an SVG document that is one page of a paper, as large as it can be at the top of that."""
    paper_width, paper_height = PAPERS[paper]
    scale = print_scale(picture, paper)
    width = paper_width / scale
    height = paper_height / scale
    style = _FILL_ANY_PAGE if paper == "any" else f"@page{{size:{paper_width}mm {paper_height}mm;margin:0}}"
    body = tag("style", style) + rectangle(width, height, WHITE, radius=0)
    body += picture.at((width - picture.width) / 2, _PRINT_MARGIN / scale)
    return _root(Box(width, height, body), title, f"{paper_width}mm", f"{paper_height}mm")


def _root(body: Box, title: str, shown_width: str, shown_height: str) -> str:
    title = one_line(title)
    svg = tag(
        "svg",
        tag("title", escape(title, quote=False)) + body.svg,
        xmlns="http://www.w3.org/2000/svg",
        width=shown_width,
        height=shown_height,
        viewBox=f"0 0 {svg_number(body.width)} {svg_number(body.height)}",
        role="img",
        aria_label=title,
        direction="ltr",
        font_family=FONTS,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    return svg + "\n"
