"""How a layout tells things apart: colors, letters and icons."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain, count
from string import digits

from ..language.model import Action, Bonus, Rules, areas_entered, title_of
from .data_types import IconLayout

_NEUTRAL = "#2b303b"  # for an icon that belongs to no one area
_LIKE_DIGITS = ("I", "O")
_MOST_DIGITS = 3  # of the number at the end of a title, in its abbreviation
_NUMBER_SYMBOLS = {"any": "?", "same": "="}
_ACTION_SYMBOLS = {
    "reroll": "↻",
    "change_number": "#",
    "extra_die": "+1",
    "return_die": "↩",
    "move": "→",
    "turn": "±",
    "swap": "⇄",
    "flag": "⚑",
    "extra_roll": "+↻",
    None: "!",
}


def full_color(color: str) -> str:
    """A color as `#rrggbb`, which may be given as `#rgb`."""
    if len(color) == len("#rgb"):
        color = "#" + "".join(digit * 2 for digit in color[1:])
    return color.lower()


def abbreviations(titles: Mapping[str, str]) -> dict[str, str]:
    """A short and distinct abbreviation of each title, by name.

    Each gets the first of three forms that no other title wants too, and failing that its first letter and a number.
    """
    words = {name: _as_one_word(name, title) for name, title in titles.items()}
    chosen: dict[str, str] = {}
    for shorten in (_first_letter, _first_two_letters, _first_letter_and_end):
        candidates = {name: shorten(word).capitalize() for name, word in words.items() if name not in chosen}
        wanted = Counter([*candidates.values(), *chosen.values()])
        for name, candidate in candidates.items():
            if wanted[candidate] == 1 and candidate not in _LIKE_DIGITS:
                chosen[name] = candidate
    for name, word in words.items():
        if name not in chosen:
            numbered = (f"{word[0].capitalize()}{number}" for number in count(1))
            chosen[name] = next(candidate for candidate in numbered if candidate not in chosen.values())
    return chosen


def _as_one_word(name: str, title: str) -> str:
    """The letters and digits of a title, or the name if there are none."""
    return "".join(filter(str.isalnum, title)) or name


def _first_letter(word: str) -> str:
    return word[0]


def _first_two_letters(word: str) -> str:
    return word[:2]


def _first_letter_and_end(word: str) -> str:
    """The end is the number that a word ends in, or else its last letter."""
    number = word.removeprefix(word.rstrip(digits))
    if number:
        return word[0] + number[-_MOST_DIGITS:]
    return word[0] + word[-1]


def icons_of(rules: Rules, area_letters: Mapping[str, str]) -> dict[str, IconLayout]:
    """An icon for each action and bonus. No two have the same symbol and letters."""
    gifts: dict[str, Action | Bonus] = {**rules.actions, **rules.bonuses}
    icons = {name: _icon(rules, gift, area_letters) for name, gift in gifts.items()}
    taken = {(icon["symbol"], icon["letters"]) for icon in icons.values()}
    seen = set()
    for name, icon in icons.items():
        symbol, letters = icon["symbol"], icon["letters"]
        if (symbol, letters) in seen:
            initial = _as_one_word(name, title_of(name, gifts[name]))[0]
            longer = (letters + initial).capitalize()
            candidates = chain([longer], (f"{longer}{number}" for number in count(2)))
            icon["letters"] = next(candidate for candidate in candidates if (symbol, candidate) not in taken)
            taken.add((symbol, icon["letters"]))
        seen.add((symbol, letters))
    return icons


def _icon(rules: Rules, gift: Action | Bonus, area_letters: Mapping[str, str]) -> IconLayout:
    """A bonus that enters just one area takes that area's letters and color."""
    areas = areas_entered(rules, gift) if isinstance(gift, Bonus) else ()
    letters = ""
    color = _NEUTRAL
    if len(areas) == 1:
        letters = area_letters[areas[0]]
        color = rules.areas[areas[0]].color
    return {"symbol": gift.symbol or _usual_symbol(gift), "letters": letters, "color": full_color(gift.color or color)}


def _usual_symbol(gift: Action | Bonus) -> str:
    if isinstance(gift, Action):
        return _ACTION_SYMBOLS[gift.does]
    if gift.scores is not None:
        return "★"
    number = str(gift.number)
    return _NUMBER_SYMBOLS.get(number, number)
