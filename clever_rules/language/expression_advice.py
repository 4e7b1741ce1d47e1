"""What an author probably meant by a word or a comparison that the rule language does not have."""

from .grid import PLACE
from .vocabulary import NEIGHBORS, Scope


def other_word_for(word: str, scope: Scope) -> str:
    """The tail of a message about a word that has no meaning where it stands, but is close to one that has."""
    latest = word.replace("last.", "latest.")
    if latest in scope.words:
        return f"; for the cell that was marked most recently, write '{latest}'"
    if word in ("cell.is_marked", "cell.written") and "cell" in scope.words:
        return f"; to look at other players' sheets, write others({word})"
    return ""


def advice_for(word: str, scope: Scope) -> str:
    """The tail of a message about a word that stands for something which the language spells quite otherwise."""
    parts = word.lower().split(".")
    first, last = parts[0], parts[-1]
    if {"round_number", "current_round"} & set(parts) and "round" in scope.words:
        return "; the number of this round is 'round'"
    if last in ("die", "color", "colour", "name") and first != "cell" and "source" in scope.words:
        subject = "other" if first == "other" and "other" in scope.words else "source"
        return f"; to ask which die it is, write {subject} == NAME, with the name of a die"
    if last in ("even", "odd"):
        return f"; write is_{last}(...) around the number"
    if word == "sum" and "total" in scope.words:
        return "; did you mean 'total', the sum of the numbers in the cells?"
    if last in NEIGHBORS and f"{last}.written" in scope.words:
        return f"; did you mean '{last}.written' or '{last}.is_marked'?"
    return ""


def condition_for_place(text: str, is_negated: bool) -> str:
    """How to write `cell in r1`, or with `is_negated` its opposite. Empty if the text is no row, column or cell."""
    place = PLACE.fullmatch(text)
    if place is None:
        return ""
    sign = "!=" if is_negated else "=="
    lines = zip(("row", "column"), place.groups(), strict=True)
    tests = [f"cell.{line} {sign} {number}" for line, number in lines if number]
    return (" or " if is_negated else " and ").join(tests)
