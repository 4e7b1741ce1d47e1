"""The words in which two versions of a sentence differ."""

import re
from difflib import SequenceMatcher

_WORD_OR_SIGN = re.compile(r"[\w'-]+|[^\w ]")
_LEAST_SHARED = 0.6  # the share of their words that two sentences need in common for marks to help

Marked = list[tuple[str, bool]]
"""A text in pieces, each with whether it has changed."""


def with_changes_marked(now: str, before: str) -> tuple[Marked, Marked]:
    """Both texts, with the words that only one of them has. Texts that have little in common get no marks."""
    words_now = list(_WORD_OR_SIGN.finditer(now))
    words_before = list(_WORD_OR_SIGN.finditer(before))
    matcher = SequenceMatcher(None, _WORD_OR_SIGN.findall(now), _WORD_OR_SIGN.findall(before), autojunk=False)
    changed_now = []
    changed_before = []
    if matcher.ratio() >= _LEAST_SHARED:
        for change, now_start, now_end, before_start, before_end in matcher.get_opcodes():
            if change != "equal":
                changed_now.append(words_now[now_start:now_end])
                changed_before.append(words_before[before_start:before_end])
    return _marked(now, changed_now), _marked(before, changed_before)


def _marked(text: str, changed_stretches: list[list[re.Match[str]]]) -> Marked:
    """A text cut at some stretches of it. Punctuation at the edge of a stretch stays unmarked."""
    pieces = []
    position = 0
    for stretch in changed_stretches:
        words = [found for found in stretch if found.group()[-1].isalnum()]
        if words:
            start = words[0].start()
            end = words[-1].end()
            pieces += [(text[position:start], False), (text[start:end], True)]
            position = end
    pieces.append((text[position:], False))
    return [(piece, has_changed) for piece, has_changed in pieces if piece]
