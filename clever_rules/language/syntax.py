"""Reads the text of an expression with `ast`, and names the common slips. The text is never run."""

import ast
import keyword
import re
import warnings
from typing import NamedTuple

from . import limits
from .faults import Fault

KEYWORDS = ("and", "or", "not", "in", "is", "if", "else", "true", "false")
"""The words of an expression's own grammar. Python's other keywords, such as `return`, can be names."""

TOO_DEEP = f"an expression may nest at most {limits.EXPRESSION_DEPTH} deep"

_PYTHON_KEYWORD = re.compile(rf"\b(?:{'|'.join(word for word in keyword.kwlist if word not in KEYWORDS)})\b")
_LOOP = re.compile(r"\bFor(?= +\w+ +in\b)")  # once `for` has got its capital
_LOOKALIKES = {"≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "÷": "//", "−": "-", "–": "-", "—": "-"}

# What to say if a text that cannot be parsed matches a pattern. The first match wins.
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
    r"\bfor +\w+ *(?:,|of\b)|\bfor +each\b": "write 'VALUE for NAME in LIST', as in max(x for x in hand if x < 6)",
    r"\bfor +\w+ +in\b.*,": "beside other things, a 'for' needs brackets, as in highest((x for x in hand), 2)",
    r"^ *if\b|\bthen\b": "write 'A if CONDITION else B', or give the requirement the keys 'if' and 'then'",
    r"\.\.": "an expression has no ranges; write 1 <= number <= 3, or name a group of cells",
    r"^ *$": "this expression is empty",
}


class Syntax(NamedTuple):
    """An expression as Python's parser reads it."""

    tree: ast.expr
    line: str  # the text that the tree's positions refer to: on one line, and without spaces around it
    indent: int  # how far into the original text that line starts


def read_syntax(text: str) -> Syntax:
    """The syntax tree of an expression. Raises `Fault`."""
    if len(text) > limits.EXPRESSION_LENGTH:
        raise Fault(f"an expression may have at most {limits.EXPRESSION_LENGTH} characters")
    padded = "".join(" " if character.isspace() else character for character in text)
    _check_characters(padded)
    line = padded.strip()
    indent = len(padded) - len(padded.lstrip())
    # With a capital, a keyword is a name to Python. Names are later read from `line`, by their positions.
    for_python = _PYTHON_KEYWORD.sub(lambda word: word.group().title(), line)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = _parse_with_loops(for_python)
    except (SyntaxError, RecursionError, MemoryError) as error:
        column = getattr(error, "offset", None)  # from 1
        offset = indent + (column - 1 if column else len(line))
        raise _syntax_fault(padded, min(offset, len(padded))) from None
    return Syntax(tree, line, indent)


def _parse_with_loops(line: str) -> ast.expr:
    """`for` is a name too, except before `NAME in`, where no name could stand. A loop needs no brackets around it."""
    line, loops = _LOOP.subn("for", line)
    if not loops:
        return ast.parse(line, mode="eval").body
    if not _has_matching_brackets(line):
        raise SyntaxError
    tree = ast.parse(f"({line})", mode="eval").body
    for part in ast.walk(tree):  # the added bracket has moved each position by one
        if isinstance(part, ast.expr):
            part.col_offset = max(part.col_offset - 1, 0)
            part.end_col_offset = (part.end_col_offset or 1) - 1
    return tree


def _has_matching_brackets(line: str) -> bool:
    depth = 0
    for character in line:
        depth += {"(": 1, ")": -1}.get(character, 0)
        if depth < 0:
            return False
    return depth == 0


def stated_most(text: int | str) -> int | None:
    """The highest value of an expression, where its text shows that: `4 if ... else 3`, or `min(..., 4)`."""
    try:
        return _most_of(read_syntax(str(text)).tree)
    except (Fault, RecursionError):
        return None


def _most_of(tree: ast.expr) -> int | None:
    match tree:
        case ast.Constant(value=int(number)):
            return number
        case ast.IfExp():
            chosen, otherwise = _most_of(tree.body), _most_of(tree.orelse)
            return None if chosen is None or otherwise is None else max(chosen, otherwise)
        case ast.BinOp(op=ast.Add()):
            left, right = _most_of(tree.left), _most_of(tree.right)
            return None if left is None or right is None else left + right
        case ast.Call(func=ast.Name(id="min")):
            return min((most for most in map(_most_of, tree.args) if most is not None), default=None)
    return None


def _check_characters(line: str) -> None:
    for offset, character in enumerate(line):
        if character in _LOOKALIKES:
            raise Fault(f"write {_LOOKALIKES[character]} in place of {character}", offset)
        if character in "“”‘’":
            raise Fault("curly quotes cannot be part of an expression; leave them out", offset)
        if not (character.isascii() and character.isprintable()) or character in "#\\":
            raise Fault(f"{character!r} cannot be part of an expression", offset)


def _syntax_fault(line: str, offset: int) -> Fault:
    """The likely reason why Python's parser stopped at an offset."""
    for pattern, message in _SLIPS.items():
        if found := re.search(pattern, line):
            return Fault(message, found.start())
    if "(" * limits.EXPRESSION_DEPTH in line:
        return Fault(TOO_DEEP, line.index("("))
    if line.count("(") > line.count(")"):
        bracket = offset if line.startswith("(", offset) else line.index("(")
        return Fault("this bracket is never closed", bracket)
    if line.count("(") < line.count(")"):
        return Fault("this bracket closes nothing", offset)
    return Fault("this expression is incomplete, or has a stray sign or word", offset)
