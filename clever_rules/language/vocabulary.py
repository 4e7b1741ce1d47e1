"""The words that expressions can use, and where each is available."""

from typing import Literal, NamedTuple

from .model import ATTRIBUTES

Type = Literal["number", "truth", "die", "cell", "areas"]


class Word(NamedTuple):
    type: Type
    meaning: str


def _figures(owner: str, which: str) -> dict[str, Word]:
    figures = {f"{owner}.{name}": Word("number", f"the figure that `{name}` gives {which}") for name in ATTRIBUTES}
    places = {f"{owner}.{line}": Word("number", f"the {line} of {which}, from 1") for line in ("row", "column")}
    return places | figures


NEIGHBORS = {
    "above": "the cell above",
    "below": "the cell below",
    "left": "the cell to the left",
    "right": "the cell to the right",
}


def _neighbors() -> dict[str, Word]:
    words = {}
    for side, which in NEIGHBORS.items():
        words[f"{side}.written"] = Word("number", f"the number in {which}; 0 if there is no such cell or number")
        words[f"{side}.is_marked"] = Word("truth", f"whether {which} is there, and holds a circle, a cross or a number")
    return words


WORDS: dict[str, Word] = {
    "faces": Word("number", "how many faces each die has"),
    "number": Word("number", "the number being entered; in `to`, the number before the change"),
    "previous": Word("number", "the nearest number written before the cell on its track; 0 if there is none"),
    "filled": Word("number", "how many cells of this area the player has marked so far"),
    "source": Word("die", "the die or bonus being entered, to compare with a name"),
    "die.face": Word("number", "the face that the die shows; for a bonus, its number"),
    "die.number": Word("number", "what the die counts as after actions; for a bonus, its number"),
    "die.field": Word(
        "number", "the die field on which the die lies, or 0; the active player's pick lies there already"
    ),
    "die.on_field": Word("truth", "whether the die lies on a die field"),
    "die.on_platter": Word("truth", "whether the die lies on the platter"),
    "partner.face": Word("number", "the face of the die's partner, wherever that lies"),
    "entry.is_die": Word("truth", "whether a die was picked or taken as an extra die"),
    "entry.is_bonus": Word("truth", "whether a pending entry is being made"),
    "entry.is_extra": Word("truth", "whether the die is an extra die"),
    "entry.is_active": Word("truth", "whether it is the active player's pick, or an extra die from a die field"),
    "entry.is_passive": Word("truth", "whether it is a passive pick, or an extra die from the platter"),
    "entry.field": Word("number", "the die field of an entry that `is_active`, or else 0"),
    "player.is_active": Word("truth", "whether the player is the active one; false at the start of a round"),
    "other": Word("die", "the other die, to compare with a name"),
    "other.face": Word("number", "the other die's face"),
    "other.in_pool": Word("truth", "whether the other die lies in the pool"),
    "other.on_field": Word("truth", "whether the other die lies on a die field"),
    "other.on_platter": Word("truth", "whether the other die lies on the platter"),
    "other.is_swept": Word("truth", "whether this very pick sent the other die to the platter"),
    "cell": Word("cell", "the cell, for `cell in GROUP`; a region goes by its first cell"),
    **_figures("cell", "the cell"),
    "cell.size": Word("number", "how many cells its region has"),
    "cell.touches_mark": Word("truth", "whether the cell or its region shares an edge with a marked cell"),
    "cell.written": Word("number", "the number written in the cell"),
    **_neighbors(),
    "marks": Word("number", "how many of the cells hold a circle, a cross or a number"),
    "crosses": Word("number", "how many of the cells hold a cross or a number"),
    "total": Word("number", "the sum of the numbers written in the cells"),
    "is_full": Word("truth", "whether all of the cells are marked"),
    **_figures("first", "the first marked cell"),
    "first.written": Word("number", "the number in the first marked cell"),
    **_figures("last", "the last marked cell"),
    "last.written": Word("number", "the number in the last marked cell"),
    "areas": Word("areas", "the scores of all areas, for `min`, `max` and `sum`"),
    "areas_started": Word("number", "in how many areas the player has marked a cell"),
}

Named = Literal["area", "die", "action", "counted", "group"]


class Function(NamedTuple):
    takes: Named | Literal["number", "numbers"]
    type: Type
    meaning: str


FUNCTIONS: dict[str, Function] = {
    "min": Function("numbers", "number", "the lowest of several numbers, or of `areas`"),
    "max": Function("numbers", "number", "the highest of several numbers, or of `areas`"),
    "sum": Function("numbers", "number", "the sum of several numbers, or of `areas`"),
    "abs": Function("number", "number", "a number without its sign"),
    "half": Function("number", "number", "half of a number, rounded up"),
    "is_even": Function("number", "truth", "whether a number is even"),
    "is_odd": Function("number", "truth", "whether a number is odd"),
    "filled": Function("area", "number", "how many cells of the named area the player has marked so far"),
    "marks_in": Function("group", "number", "how many cells of the named group are marked so far, `start` included"),
    "number_of": Function("die", "number", "the named die's number if it is being entered, or else its face"),
    "score": Function("area", "number", "the named area's score"),
    "unspent": Function("action", "number", "how many of the named action the player still holds"),
    "won": Function("counted", "number", "how many of the named action or scoring bonus the player has won"),
}


class Scope(NamedTuple):
    """What the expressions in some fields can read."""

    fields: str
    words: frozenset[str]
    functions: frozenset[str]


def _scope(fields: str, words: str, functions: str = "") -> Scope:
    """A word that ends in a dot stands for all that start with it, and one that starts with a minus is left out."""
    wanted = ["faces", *words.split()]
    chosen = {word for word in WORDS for want in wanted if word == want or (want[-1] == "." and word.startswith(want))}
    arithmetic = {name for name, function in FUNCTIONS.items() if function.takes in ("number", "numbers")}
    left_out = {want[1:] for want in wanted if want[0] == "-"}
    return Scope(fields, frozenset(chosen - left_out), frozenset(arithmetic | set(functions.split())))


_DIE = "source die. entry. player."
_PART = "marks crosses total is_full first. last."

SWEEP = _scope("`to_platter`", "source die.face other other.face")
USE = _scope("an action's `if`", f"{_DIE} -die.number -entry.is_die -entry.is_bonus")
CHANGE = _scope("an action's `to`", "number")
NUMBER = _scope("an area's `number`", "die.number partner.face")
ENTRY = _scope(
    "`require`, `write`, `rewards_if` and the `if` of a reward or an effect",
    f"{_DIE} number previous filled partner.face cell cell. -cell.written above. below. left. right.",
    "filled marks_in number_of unspent won",
)
OTHER_DIE = _scope("`for_each_die`", f"{_DIE} number other other.")
PART = _scope("a score term", _PART)
CELL_PART = _scope("a score term with `each: cell`", f"{_PART} cell cell. -cell.size -cell.touches_mark")
SHEET = _scope("a bonus's `scores`, `extras` and `tie_breaks`", "areas areas_started", "filled score unspent won")

SCOPES = (SWEEP, USE, CHANGE, NUMBER, ENTRY, OTHER_DIE, PART, CELL_PART, SHEET)
