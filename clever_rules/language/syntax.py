"""Reads the text of an expression with `ast`, and names the common slips. The text is never run."""

import ast
import keyword
import re
import warnings

from . import limits
from .faults import Fault

KEYWORDS = ("and", "or", "not", "in", "is", "if", "else", "true", "false")
"""The words of an expression's own grammar. Python's other keywords, such as `return`, can be names."""

_PYTHON_ONLY = re.compile(rf"\b(?:{'|'.join(word for word in keyword.kwlist if word not in KEYWORDS)})\b")
TOO_DEEP = f"an expression may nest at most {limits.EXPRESSION_DEPTH} deep"
_LOOKALIKES = {"≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "÷": "//", "−": "-", "–": "-", "—": "-"}
_SLIPS = {
    r"=>": "write >= for 'at least'",
    r"=<": "write <= for 'at most'",
    r"<>|=/=": "write != for 'is not'",
    r"===|(?<![<>=!])=(?!=)": "write == to compare; a single = has no meaning here",
    r"^ *[<>=!]=?(?<!!)": "a comparison needs something on its left, as in 'number >= 3'",
    r"&&|\bAND\b": "write 'and' to join conditions",
    r"\|\||\bOR\b": "write 'or' to join conditions",
    r"!(?!=)|\bNOT\b": "write 'not' to turn a condition round",
    r"\b0[0-9]+": "write numbers without a leading zero",
    r"(?<=[0-9] )x(?= )|(?<=[0-9])x|(?<= )x(?= [0-9])": "write * to multiply",
    r"^ *if\b|\bthen\b": "write 'A if CONDITION else B', or give the requirement the keys 'if' and 'then'",
    r"\.\.": "an expression has no ranges; write 1 <= number <= 3, or name a group of cells",
    r"^ *$": "this expression is empty",
}


def syntax_tree(text: str) -> tuple[ast.expr, str, int]:
    """The tree, the line that its positions refer to, and how far into the text that line starts. Raises `Fault`."""
    if len(text) > limits.EXPRESSION_LENGTH:
        raise Fault(f"an expression may have at most {limits.EXPRESSION_LENGTH} characters")
    line = "".join(" " if character.isspace() else character for character in text)
    indent = len(line) - len(line.lstrip())
    for offset, character in enumerate(line):
        if character in _LOOKALIKES:
            raise Fault(f"write {_LOOKALIKES[character]} in place of {character}", offset)
        if character in "“”‘’":
            raise Fault("curly quotes cannot be part of an expression; leave them out", offset)
        if not (character.isascii() and character.isprintable()) or character in "#\\":
            raise Fault(f"{character!r} cannot be part of an expression", offset)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(_PYTHON_ONLY.sub(lambda word: word[0].title(), line.strip()), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError) as error:
        offset = indent + (getattr(error, "offset", None) or len(line.strip()) + 1) - 1
        raise _syntax_fault(line, min(offset, len(line))) from None
    return tree, line.strip(), indent


def _syntax_fault(line: str, offset: int) -> Fault:
    for pattern, message in _SLIPS.items():
        if found := re.search(pattern, line):
            return Fault(message, found.start())
    if "(" * limits.EXPRESSION_DEPTH in line:
        return Fault(TOO_DEEP, line.index("("))
    if line.count("(") > line.count(")"):
        return Fault("this bracket is never closed", offset if line[offset : offset + 1] == "(" else line.index("("))
    if line.count("(") < line.count(")"):
        return Fault("this bracket closes nothing", offset)
    return Fault("this expression is incomplete, or has a stray sign or word", offset)
