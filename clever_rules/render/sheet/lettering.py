"""Text whose size is known without a font at hand."""

import unicodedata
from functools import lru_cache
from html import escape

from ...language.showing import one_line
from .drawing import INK, Box, stack, tag

FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"

CAPTION_SIZE = 10
"""The type size of captions, and the least for rule text."""

_LEAST_SHRINKING = 0.8  # of type, before a text is cut off

# In type sizes
_LINE_HEIGHT = 1.22
_BASELINE_BELOW_MIDDLE = 0.35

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
_BOLD_EXTRA = 56  # but bold digits are as wide as others

# Other scripts get a generous guess, because their font is not known.
_EMOJI_WIDTH = 1250
_EAST_ASIAN_WIDTH = 1020
_OTHER_LOWERCASE_WIDTH = 720
_OTHER_WIDTH = 920
_OTHER_BOLD_EXTRA = 80

_WITHOUT_WIDTH = ("Mn", "Me", "Cf")  # Unicode's categories of combining marks and of format controls


@lru_cache(maxsize=4096)
def _character_width(character: str, bold: bool) -> int:
    """In thousandths of the type size."""
    category = unicodedata.category(character)
    if category in _WITHOUT_WIDTH:
        return 0
    without_accents = unicodedata.normalize("NFD", character)[0]
    if without_accents in _WIDTHS:
        width = _WIDTHS[without_accents]
        return width + _BOLD_EXTRA if bold and not character.isdigit() else width
    if unicodedata.east_asian_width(character) in ("W", "F"):  # wide, or full width
        return _EMOJI_WIDTH if category == "So" else _EAST_ASIAN_WIDTH
    width = _OTHER_LOWERCASE_WIDTH if character.islower() else _OTHER_WIDTH
    return width + _OTHER_BOLD_EXTRA if bold else width


def text_width(text: str, size: float, *, bold: bool = False) -> float:
    return sum([_character_width(character, bold) for character in text]) * size / 1000


def signed(number: int) -> str:
    """A number with a real minus sign."""
    return str(number).replace("-", "−")


def label(text: str, size: float, color: str = INK, *, bold: bool = False, max_width: float | None = None) -> Box:
    """One line of text, in smaller type if it would be wider than `max_width`."""
    text = one_line(text)
    width = text_width(text, size, bold=bold)
    height = size * _LINE_HEIGHT
    if max_width is not None and width > max_width:
        size = size * max_width / width
        width = max_width
    if not text:
        return Box(width, height)
    baseline = height / 2 + _BASELINE_BELOW_MIDDLE * size
    weight = "bold" if bold else None
    svg = tag("text", escape(text, quote=False), y=baseline, font_size=size, font_weight=weight, fill=color)
    return Box(width, height, svg)


def shortened(text: str, size: float, width: float, *, bold: bool = False) -> str:
    """A text that is cut off with an ellipsis, if even slightly smaller type would not fit it into a width."""
    text = one_line(text)
    if text_width(text, size * _LEAST_SHRINKING, bold=bold) <= width:
        return text
    room = width - text_width("…", size, bold=bold)
    return _broken_word(text, size, room, bold)[0].rstrip() + "…"


def paragraph(text: str, size: float, width: float, color: str = INK, *, bold: bool = False) -> Box:
    """Text in as many lines as a width demands. A word that is too long for a line is broken."""
    space = text_width(" ", size, bold=bold)
    lines: list[str] = []
    used = 0.0
    for word in one_line(text).split():
        length = text_width(word, size, bold=bold)
        if lines and used + space + length <= width:
            lines[-1] += " " + word
            used += space + length
        elif length <= width:
            lines.append(word)
            used = length
        else:
            lines += _broken_word(word, size, width, bold)
            used = text_width(lines[-1], size, bold=bold)
    return stack([label(line, size, color, bold=bold) for line in lines])


def _broken_word(word: str, size: float, width: float, bold: bool) -> list[str]:
    """A word in lines of some width. An accent, which has no width, stays with its letter."""
    lines = [""]
    used = 0.0
    for character in word:
        length = text_width(character, size, bold=bold)
        if used > 0 and length > 0 and used + length > width:
            lines.append("")
            used = 0
        lines[-1] += character
        used += length
    return lines
