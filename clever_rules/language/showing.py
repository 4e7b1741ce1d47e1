"""An author's text, made safe to show. Every page, picture and terminal line goes through this one filter."""

import re

_FLAG = "\U0001f3f4[\U000e0020-\U000e007e]{1,8}\U000e007f"  # such as Scotland's, which is spelled in tag characters
_CONTROLS = "\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufff9-\ufffb\ufffe\uffff\U000e0000-\U000e007f"
_REORDERING = "\u202a-\u202e\u2066-\u206f"
_INVISIBLE = "\xad\u180e\u200b\u2060-\u2064\ufeff"
_DIRECTION_MARKS = "\u061c\u200e\u200f"
_SUSPECT = re.compile(f"{_FLAG}|([{_CONTROLS}{_REORDERING}])|([{_INVISIBLE}])|([{_DIRECTION_MARKS}])")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u061b\u061d-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def shown(text: str) -> str:
    """Text without what could steer a terminal, reorder other text or hide in it. Line breaks stay.

    So do the joiners of emoji and scripts, and the direction marks of a text that has right-to-left letters.
    """
    if text.isprintable():  # far quicker than the search below
        return text
    needs_marks = bool(_RIGHT_TO_LEFT.search(text))

    def replacement(found: re.Match[str]) -> str:
        control, invisible, mark = found.groups()
        if control:
            return "\N{REPLACEMENT CHARACTER}"
        if invisible or (mark and not needs_marks):
            return ""
        return found.group()

    return _SUSPECT.sub(replacement, text.replace("\t", " "))


def one_line(text: str) -> str:
    """The same as `shown`, on one line."""
    return shown(" ".join(text.split()))
