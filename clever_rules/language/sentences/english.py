"""The small parts of English grammar that the sentences need."""

import re
from collections.abc import Iterable, Sequence

_SPELLED = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_ORDINALS: tuple[str, ...] = (
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
)
_ORDINALS += ("eleventh", "twelfth")
_VOWEL_SOUND = re.compile(r"(?!one\b|uni|us[eu]|eu)[aeiou]|hour|8|1[18]\b", re.IGNORECASE)


def listing(items: Iterable[object], word: str = "and") -> str:
    """As in "1, 2 and 3". The last item gets a comma too when it follows a long phrase that could swallow it."""
    texts = [str(item) for item in items]
    if len(texts) < 2:
        return "".join(texts)
    is_tangled = any(re.search(r",| (and|or) ", text) or (word == "or" and " than " in text) for text in texts[:-1])
    return f"{', '.join(texts[:-1])}{',' * is_tangled} {word} {texts[-1]}"


def runs(numbers: Sequence[int], word: str = "and") -> str:
    """As in "1 to 4, 7 and 8"."""
    groups: list[list[int]] = []
    for number in numbers:
        if groups and number == groups[-1][-1] + 1:
            groups[-1].append(number)
        else:
            groups.append([number])
    return listing((part for run in groups for part in ([f"{run[0]} to {run[-1]}"] if run[2:] else run)), word)


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """As in "row 2" or "rows 1 to 3"."""
    return f"{noun if len(numbers) == 1 else plural(noun)} {runs(numbers)}"


def a(noun: object) -> str:
    return f"{'an' if _VOWEL_SOUND.match(str(noun)) else 'a'} {noun}"


def plural(noun: str) -> str:
    if re.search(r"\bdie$", noun):
        return noun[:-1] + "ce"
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")


def counted(count: int, noun: str) -> str:
    """As in "1 point" or "3 points"."""
    return f"{count} {noun if abs(count) == 1 else plural(noun)}"


def spelled(count: int, noun: str = "") -> str:
    """As in "three", or "three rolls". A large count stays in figures."""
    word = _SPELLED[count] if 0 <= count < len(_SPELLED) else str(count)
    return f"{word} {noun if count == 1 else plural(noun)}" if noun else word


def ordinal(number: int) -> str:
    """As in "third" or "21st"."""
    if 0 < number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capital(text).rstrip(",") + "."


def joined(*sentences: str) -> str:
    """The sentences that are not empty, as one paragraph."""
    return " ".join(filter(None, sentences))
