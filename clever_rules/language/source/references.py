"""The fields of a ruleset that name other things in it, and what becomes of each when those are removed."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..faults import Finding, Path, suggest
from ..syntax import KEYWORDS
from ..vocabulary import FUNCTIONS, WORDS
from .values import Value, entries_of

# The sections in which a name can be defined. Steps stand in several places, and count as one section.
_AREA = ("areas",)
_DIE = ("dice", "sums")
_GIFT = ("bonuses", "actions", "counters")
_STEP = ("steps",)
ALL_SECTIONS = (*_AREA, *_DIE, *_GIFT, *_STEP)


class Reference(NamedTuple):
    """A field that names things of some `sections`.

    `pattern` is its path, with spaces between the keys and `*` for any key or index. Removed names leave the field's
    list. When none is left, the rule whose key is marked with `!` goes; without a `!` the list stays, empty.
    """

    pattern: str
    sections: tuple[str, ...]
    names_in: Literal["values", "keys", "amount", "source test"] = "values"  # the last two are expressions
    needs_all: bool = False  # whether the rule goes as soon as one name does
    unless: str = ""  # a rule that has this key is left alone


_STEP_PATTERNS = ("setup *", "rounds start *", "rounds end *", "turn steps *", "turn steps * steps *")

IN_RULES = (
    Reference("dice * enters", _AREA),
    Reference("dice * leaves!", _AREA, "amount"),
    Reference("sums *! enters", _AREA),
    Reference("sums *! dice", _DIE),
    Reference("sums *! plus_one_of", _DIE),
    Reference("sums *! one_of_each *", _DIE),
    Reference("named_faces * costs!", _GIFT),
    Reference("bonuses *! enters", _AREA),
    Reference("bonuses *! one_of", _GIFT),
    Reference("bonuses *! scores", _AREA + _GIFT, "amount"),
    Reference("rounds bonuses *!", _GIFT),
    Reference("actions * last_space!", _GIFT),
    Reference("actions *! give", _GIFT, unless="does"),
    Reference("actions * give!", _GIFT),
    Reference("actions *! costs", _GIFT),
    Reference("actions *! when", _STEP),
    Reference("actions *! from", _DIE),
    Reference("areas * rewards *!", _GIFT),
    Reference("areas * rewards *! give", _GIFT),
    Reference("areas * rewards * otherwise!", _GIFT),
    Reference("areas * ways * give!", _GIFT),
    Reference("areas * effects *! give", _GIFT),
    Reference("areas * effects *! may_enter", _AREA),
    Reference("areas * partners *!", _DIE),
    Reference("areas * partners!", _DIE, "keys"),
    Reference("areas * bonus_partner!", _DIE),
    Reference("areas * require *! if", _DIE + _GIFT, "source test"),
    Reference("areas * ways * require *! if", _DIE + _GIFT, "source test"),
    Reference("areas * effects *! if", _DIE + _GIFT, "source test"),
    Reference("areas * rewards *! if", _DIE + _GIFT, "source test"),
    Reference("extras *! points", _AREA + _GIFT, "amount"),
    Reference("ends *!", _AREA + _GIFT, "amount"),
    Reference("ends *! if", _AREA + _GIFT, "amount"),
    Reference("tie_breaks *!", _AREA + _GIFT, "amount"),
    *(Reference(f"{step}! {key}", _GIFT) for step in _STEP_PATTERNS for key in ("give", "lose", "choose", "from")),
    *(Reference(f"{step}! {key}", _DIE) for step in _STEP_PATTERNS for key in ("roll", "move", "enter")),
    *(Reference(f"{step} {key}!", _DIE) for step in _STEP_PATTERNS for key in ("otherwise", "solo_otherwise")),
)
"""The references in the rules of play."""

_WHOLE_THINGS = (*(f"{section} *!" for section in ALL_SECTIONS), *(f"{step}!" for step in _STEP_PATTERNS))

CASCADING = tuple(reference for reference in IN_RULES if reference.pattern.startswith(_WHOLE_THINGS))
"""Those that remove a named thing, to which further rules may refer in turn."""

IN_RULINGS_AND_EXAMPLES = (
    Reference("rulings *! about", ALL_SECTIONS, needs_all=True),
    Reference("examples *! about", _AREA + _GIFT + _STEP),
    Reference("examples *! position dice", _DIE, "keys", needs_all=True),
    Reference("examples *! position sheets * areas", _AREA, "keys", needs_all=True),
    Reference("examples *! steps * roll", _DIE, "keys", needs_all=True),
    Reference("examples *! steps * wins", _GIFT, needs_all=True),
    Reference("examples *! score", _AREA + _GIFT, "keys", needs_all=True),
    Reference("examples *! scores *", _AREA + _GIFT, "keys", needs_all=True),
)


def names_in_text(text: str, reference: Reference) -> list[str]:
    """The names without which the text of a field means nothing. Empty if it may mean something anyway."""
    if reference.names_in == "amount":
        return _names_in_amount(text)
    if reference.names_in == "source test":
        return _names_in_source_test(text)
    return [text]


def _names_in_amount(text: str) -> list[str]:
    """All that an amount such as `2 * won(NAME)` reads, or nothing if it also reads a word of the language."""
    names = [name for name in re.findall(r"\b[a-z_][\w.]*", text) if name not in KEYWORDS]
    names = [name for name in names if name not in FUNCTIONS or FUNCTIONS[name].takes == "die"]
    return [] if any(name in WORDS for name in names) else names


def _names_in_source_test(text: str) -> list[str]:
    """The names of a condition that is just `source == NAME` or `source in (NAME, NAME)`."""
    found = re.fullmatch(r"source(?: ?== ?| in ?)(?P<names>[(\[][\w, ]+[)\]]|\w+)", text)
    return re.findall(r"\w+", found["names"]) if found else []


def matches(value: Value, keys: list[str], path: Path = ()) -> Iterator[tuple[Path, Value]]:
    """The values that some keys lead to through mappings, with their paths. `*` is any key."""
    if not keys:
        yield path, value
        return
    first, *rest = keys
    for key, part in entries_of(value).items():
        if first in ("*", key):
            yield from matches(part, rest, (*path, key))


def written_steps(tree: Value) -> dict[Path, Value]:
    """The steps that a ruleset writes out, by their paths."""
    steps: dict[Path, Value] = {}
    for pattern in _STEP_PATTERNS:
        steps |= {path: step for path, step in matches(tree, pattern.split()) if isinstance(step.data, dict)}
    return steps


def named_things(tree: Value) -> list[Path]:
    """All that a reference can name, each as `(section, name)`."""
    things: list[Path] = []
    for section in ALL_SECTIONS:
        things += [(section, name) for name in entries_of(tree.data.get(section))]
    things += [("steps", path[-1]) for path in written_steps(tree)]
    return things


def unknown_subjects(tree: Value) -> Iterator[Finding]:
    """The faults of rulings that are `about` something which the ruleset lacks."""
    known = dict.fromkeys(str(name) for _, name in named_things(tree))
    for path, about in matches(tree, ["rulings", "*", "about"]):
        subjects = {path: about.data}
        if isinstance(about.data, list):
            subjects = {(*path, index): item.data for index, item in enumerate(about.data)}
        for subject_path, subject in subjects.items():
            if subject not in known:
                message = f"there is no area, die, bonus, action or step named '{subject}'{suggest(subject, known)}"
                yield Finding(subject_path, message)
