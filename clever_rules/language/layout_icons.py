"""How a layout tells things apart: colors, letters and icons."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import chain, count
from string import digits

from .layout_types import IconLayout
from .model import Action, Bonus, Rules, areas_entered, title_of

_NEUTRAL = "#2b303b"  # for an icon that belongs to no one area
_LIKE_DIGITS = ("I", "O")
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
    """A color as `#rrggbb`."""
    return (color if len(color) == 7 else "#" + "".join(digit * 2 for digit in color[1:])).lower()


def _word_of(name: str, title: str) -> str:
    return "".join(filter(str.isalnum, title)) or name


def _ends(word: str) -> str:
    """A word's first letter, and its last or else the number that it ends in."""
    return word[0] + (word[len(word.rstrip(digits)) :][-3:] or word[-1])


def letters_of(titles: Mapping[str, str]) -> dict[str, str]:
    """A short and distinct abbreviation of each title."""
    words = {name: _word_of(name, title) for name, title in titles.items()}
    forms: tuple[Callable[[str], str], ...] = (lambda word: word[0], lambda word: word[:2], _ends)
    chosen: dict[str, str] = {}
    for form in forms:
        offers = {name: form(word).capitalize() for name, word in words.items() if name not in chosen}
        wanted = Counter([*offers.values(), *chosen.values()])
        chosen |= {name: offer for name, offer in offers.items() if wanted[offer] == 1 and offer not in _LIKE_DIGITS}
    for name in [name for name in words if name not in chosen]:
        numbered = (f"{words[name][0].capitalize()}{number}" for number in count(1))
        chosen[name] = next(offer for offer in numbered if offer not in chosen.values())
    return chosen


def icons_of(rules: Rules, area_letters: Mapping[str, str]) -> dict[str, IconLayout]:
    """An icon for each action and bonus. No two have the same symbol and letters."""
    icons: dict[str, IconLayout] = {}
    parts: dict[str, Action | Bonus] = {**rules.actions, **rules.bonuses}
    for name, part in parts.items():
        areas = areas_entered(rules, part) if isinstance(part, Bonus) else ()
        color, letters = (rules.areas[areas[0]].color, area_letters[areas[0]]) if len(areas) == 1 else (_NEUTRAL, "")
        icons[name] = {
            "symbol": part.symbol or _symbol(part),
            "letters": letters,
            "color": full_color(part.color or color),
        }
    taken = {(icon["symbol"], icon["letters"]) for icon in icons.values()}
    seen = set()
    for name, icon in icons.items():
        symbol, letters = look = icon["symbol"], icon["letters"]
        if look in seen:
            longer = (letters + _word_of(name, title_of(name, parts[name]))[0]).capitalize()
            offers = chain([longer], (f"{longer}{number}" for number in count(2)))
            icon["letters"] = next(offer for offer in offers if (symbol, offer) not in taken)
            taken.add((symbol, icon["letters"]))
        seen.add(look)
    return icons


def _symbol(part: Action | Bonus) -> str:
    if isinstance(part, Action):
        return _ACTION_SYMBOLS[part.does]
    if part.scores is not None:
        return "★"
    return {"any": "?", "same": "="}.get(str(part.number), str(part.number))
