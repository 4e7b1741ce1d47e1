"""The small parts of English grammar that the sentences need."""

import re
from collections.abc import Callable, Iterable, Sequence

_SPELLED = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_ORDINALS = {
    1: "first",
    2: "second",
    3: "third",
    4: "fourth",
    5: "fifth",
    6: "sixth",
    7: "seventh",
    8: "eighth",
    9: "ninth",
    10: "tenth",
    11: "eleventh",
    12: "twelfth",
}
_ORDINAL_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}
_VOWEL_SOUND = re.compile(r"(?!one\b|uni|us[eu]|eu)[aeiou]|hour|8|1[18]\b", re.IGNORECASE)

LARGEST_SPELLED = len(_SPELLED) - 1


def listing(items: Iterable[object], word: str = "and") -> str:
    """As in "1, 2 and 3". The last item gets a comma too when it follows a long phrase that could swallow it."""
    texts = [str(item) for item in items]
    if len(texts) < 2:
        return "".join(texts)
    *earlier, last = texts
    comma = "," if any(_could_swallow_the_next(text, word) for text in earlier) else ""
    return f"{', '.join(earlier)}{comma} {word} {last}"


def _could_swallow_the_next(item: str, word: str) -> bool:
    """Whether the next item of a list might be read as a part of this one, as after "lower than 3 or"."""
    is_a_list_itself = re.search(r",| (and|or) ", item) is not None
    return is_a_list_itself or (word == "or" and " than " in item)


def runs(numbers: Sequence[int], word: str = "and", called: Callable[[int], str] = str) -> str:
    """As in "1 to 4, 7 and 8". `called` gives the text for a number."""
    consecutive: list[list[int]] = []
    for number in numbers:
        if consecutive and number == consecutive[-1][-1] + 1:
            consecutive[-1].append(number)
        else:
            consecutive.append([number])
    items: list[object] = []
    for run in consecutive:
        if len(run) > 2:
            items.append(f"{called(run[0])} to {called(run[-1])}")
        else:
            items += map(called, run)
    return listing(items, word)


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """As in "row 2" or "rows 1 to 3"."""
    return f"{noun_for(len(numbers), noun)} {runs(numbers)}"


def a(noun: object) -> str:
    """A noun or a number with "a" or "an"."""
    return f"{article(noun)} {noun}"


def article(noun: object) -> str:
    return "an" if _VOWEL_SOUND.match(str(noun)) else "a"


def plural(noun: str) -> str:
    """In a title such as "award for a color", it is the first noun that changes."""
    if found := re.search(r" (?:for|from|of) (?:an?|the) ", noun):
        return plural(noun[: found.start()]) + noun[found.start() :]
    if re.search(r"\bdie$", noun):
        return noun.removesuffix("die") + "dice"
    if re.search(r"[^aeiou]y$", noun):
        return noun.removesuffix("y") + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")


def noun_for(count: int, noun: str) -> str:
    """A noun in the singular for a count of 1, and otherwise in the plural."""
    return noun if count == 1 else plural(noun)


def counted(count: int, noun: str) -> str:
    """As in "1 point" or "3 points"."""
    return f"{count} {noun_for(abs(count), noun)}"


def spelled(count: int, noun: str = "") -> str:
    """As in "three", or "three rolls". A large count stays in figures."""
    word = _SPELLED[count] if 0 <= count <= LARGEST_SPELLED else str(count)
    return f"{word} {noun_for(count, noun)}" if noun else word


def times(count: int) -> str:
    """As in "once" or "three times"."""
    return {1: "once", 2: "twice"}.get(count) or spelled(count, "time")


def ordinal(number: int) -> str:
    """As in "third" or "21st"."""
    if number in _ORDINALS:
        return _ORDINALS[number]
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return f"{number}{_ORDINAL_SUFFIXES.get(number % 10, 'th')}"


def set_off(phrase: str) -> str:
    """A phrase for the middle of a sentence. One with a comma in it needs another at its end."""
    return f"{phrase}," if "," in phrase else phrase


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """A clause with a capital and a full stop."""
    return capital(text).rstrip(",") + "."


def joined(*texts: str) -> str:
    """The words or sentences that are not empty, with spaces between them."""
    return " ".join(filter(None, texts))
