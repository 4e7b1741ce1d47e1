"""Text whose size is known without a font at hand."""

import unicodedata
from functools import lru_cache
from html import escape

from .drawing import INK, Box, printable, stack, tag

FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"
LEADING = 1.22

# Widths in Helvetica, in thousandths of the type size. Arial and Liberation Sans have the same.
_BY_WIDTH = {
    222: "ijl'’",
    278: " !,./:;I[\\]ft|·",
    334: "()-`r{}“”",
    389: '"*',
    500: "Jcksvxyz^",
    556: "#$0123456789?L_abdeghnopqu–",
    584: "+<=>~×−±≤≥",
    611: "FTZ",
    667: "&ABEKPSVXY",
    722: "CDHNRUw",
    778: "GOQ",
    833: "Mm",
    1015: "%@W…—",
}
_WIDTHS = {character: width for width, characters in _BY_WIDTH.items() for character in characters}


@lru_cache(maxsize=4096)
def _advance(character: str, bold: bool) -> int:
    """A character's width in thousandths. Other scripts get a generous guess, because their font is not known."""
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if known := _WIDTHS.get(unicodedata.normalize("NFD", character)[0]):
        return known + 56 * (bold and not character.isdigit())
    if unicodedata.east_asian_width(character) in "WF":
        return 1250 if unicodedata.category(character) == "So" else 1020
    return (720 if character.islower() else 920) + 80 * bold


def measure(text: str, size: float, bold: bool = False) -> float:
    return sum([_advance(character, bold) for character in text]) * size / 1000


def signed(number: int) -> str:
    """A number with a real minus sign."""
    return str(number).replace("-", "−")


def label(text: str, size: float, color: str = INK, *, bold: bool = False, most: float | None = None) -> Box:
    """One line of text, in smaller type if it would be wider than `most`."""
    text = printable(text)
    width, height = measure(text, size, bold), size * LEADING
    if most is not None and width > most:
        size, width = size * most / width, most
    weight = "bold" if bold else None
    body = escape(text, quote=False)
    svg = tag("text", body, y=height / 2 + 0.35 * size, font_size=size, font_weight=weight, fill=color)
    return Box(width, height, svg if text else "")


def paragraph(text: str, size: float, width: float, color: str = INK, *, bold: bool = False) -> Box:
    """Text in as many lines as a width demands. A word that is too long for a line is broken."""
    lines: list[str] = []
    used, space = 0.0, measure(" ", size, bold)
    for word in printable(text).split():
        length = measure(word, size, bold)
        if lines and used + space + length <= width:
            lines[-1] += " " + word
            used += space + length
        elif length <= width:
            lines.append(word)
            used = length
        else:
            lines += _broken(word, size, width, bold)
            used = measure(lines[-1], size, bold)
    return stack([label(line, size, color, bold=bold) for line in lines])


def _broken(word: str, size: float, width: float, bold: bool) -> list[str]:
    pieces, used = [""], 0.0
    for character in word:
        length = measure(character, size, bold)
        if used and length and used + length > width:
            pieces.append("")
            used = 0
        pieces[-1] += character
        used += length
    return pieces
