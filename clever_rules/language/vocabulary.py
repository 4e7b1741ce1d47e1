"""The words that expressions can use. One record says what a word is, what it reads, and how a rulebook says it."""

from typing import Literal, NamedTuple

from .model import ATTRIBUTES

Type = Literal["number", "truth", "die", "cell", "numbers", "truths"]

Topic = Literal[
    "rules", "number", "source", "use", "kind", "counts_as", "partner", "other", "other_place", "cell", "spot",
    "around", "written", "part", "area", "sheet", "scores", "time", "role", "players", "dice", "entered",
]  # fmt: skip
"""What a word reads. A scope offers whole topics, and the compiler settles at load what reads none that changes."""


class Word(NamedTuple):
    """`phrase` is a noun phrase for a number or a list, and a clause for a condition."""

    type: Type
    topic: Topic
    meaning: str
    phrase: str = ""


def _figures(owner: str, topic: Topic, which: str) -> dict[str, Word]:
    figures = {f"{owner}.{name}": f"the figure that `{name}` gives {which}" for name in ATTRIBUTES}
    places = {f"{owner}.{line}": f"the {line} of {which}, from 1" for line in ("row", "column")}
    return {word: Word("number", topic, meaning) for word, meaning in (places | figures).items()}


NEIGHBORS = {
    "above": "the cell above",
    "below": "the cell below",
    "left": "the cell to the left",
    "right": "the cell to the right",
}
_FURTHER = {
    "above": "above it in its column",
    "below": "below it in its column",
    "left": "to its left in its row",
    "right": "to its right in its row",
    "around": "in the cells that share an edge with it",
}


def _neighbors() -> dict[str, Word]:
    words = {}
    for side, which in NEIGHBORS.items():
        words[f"{side}.written"] = Word("number", "around", f"the number in {which}; 0 if there is none")
        words[f"{side}.is_marked"] = Word("truth", "around", f"whether {which} is there, and holds anything")
    for side, where in _FURTHER.items():
        words[f"numbers_{side}"] = Word("numbers", "around", f"for a cell, the numbers {where}", f"the numbers {where}")
    return words


WORDS: dict[str, Word] = {
    "faces": Word("number", "rules", "how many faces a die has, unless it says otherwise"),
    # The entry
    "number": Word("number", "number", "the number being entered; in `to`, the number before the change"),
    "previous": Word("number", "spot", "the nearest number written before the cell on its track; 0 if there is none"),
    "source": Word("die", "source", "the die, sum or bonus being entered, to compare with a name"),
    "die.face": Word("number", "source", "the face that the die shows; for a sum or a bonus, its number"),
    "die.number": Word("number", "counts_as", "what the die counts as after actions; for a sum or a bonus, its number"),
    "die.field": Word("number", "use", "the die field on which the die lies, or 0; a pick lies there already"),
    "die.on_field": Word("truth", "use", "whether the die lies on a die field"),
    "die.on_platter": Word("truth", "use", "whether the die lies on the platter"),
    "die.is_flagged": Word("truth", "source", "whether an action has flagged the die", "the die is flagged"),
    "partner.face": Word("number", "partner", "the face of the die's partner, wherever that lies"),
    "entry.is_die": Word("truth", "kind", "whether a die or a sum was picked, or taken as an extra die"),
    "entry.is_bonus": Word("truth", "kind", "whether a pending entry is being made"),
    "entry.is_extra": Word("truth", "use", "whether the die is an extra die"),
    "entry.is_active": Word("truth", "use", "whether it is the active player's pick, or an extra die from a die field"),
    "entry.is_passive": Word("truth", "use", "whether it is a passive pick, or an extra die from the platter"),
    "entry.field": Word("number", "use", "the die field of an entry that `is_active`, or else 0"),
    # The dice
    "other": Word("die", "other", "the other die, to compare with a name"),
    "other.face": Word("number", "other", "the other die's face"),
    "other.is_flagged": Word("truth", "other", "whether an action has flagged it", "the other die is flagged"),
    "other.in_pool": Word("truth", "other_place", "whether the other die lies in the pool"),
    "other.on_field": Word("truth", "other_place", "whether the other die lies on a die field"),
    "other.on_platter": Word("truth", "other_place", "whether the other die lies on the platter"),
    "other.is_swept": Word("truth", "other_place", "whether this very pick sent the other die to the platter"),
    "hand": Word("numbers", "dice", "the faces of the sum being entered, or else of the pool", "the dice"),
    "pool": Word("numbers", "dice", "the faces of the dice in the pool", "the dice in the pool"),
    "platter": Word("numbers", "dice", "the faces of the dice on the platter", "the dice on the platter"),
    "fields": Word("numbers", "dice", "the faces of the dice on the die fields", "the dice on the die fields"),
    # The cell
    "cell": Word("cell", "cell", "the cell, for `cell in GROUP`; a region goes by its first cell"),
    **_figures("cell", "cell", "the cell"),
    "cell.size": Word("number", "spot", "how many cells its region has"),
    "cell.touches_mark": Word("truth", "spot", "whether the cell or its region shares an edge with a marked cell"),
    "cell.written": Word("number", "written", "the number written in the cell"),
    **_neighbors(),
    # The cells of a score term
    "marks": Word("number", "part", "how many of the cells hold a circle, a cross or a number"),
    "crosses": Word("number", "part", "how many of the cells hold a cross or a number"),
    "total": Word("number", "part", "the sum of the numbers written in the cells"),
    "is_full": Word("truth", "part", "whether all of the cells are marked"),
    "numbers": Word("numbers", "part", "the numbers written in the cells", "its numbers"),
    "runs": Word("numbers", "part", "the length of each run of marked cells in a line", "the lengths of its runs"),
    "patches": Word("numbers", "part", "the size of each patch of marks joined by edges", "the sizes of its patches"),
    **_figures("first", "part", "the first marked cell"),
    "first.written": Word("number", "part", "the number in the first marked cell"),
    **_figures("last", "part", "the last marked cell"),
    "last.written": Word("number", "part", "the number in the last marked cell"),
    # The sheet
    "filled": Word("number", "area", "how many cells of this area the player has marked so far"),
    "areas_started": Word("number", "sheet", "in how many areas the player has marked a cell"),
    "areas_full": Word("number", "sheet", "how many of the player's areas are full", "the number of your full areas"),
    "areas_closed": Word("number", "sheet", "how many areas are closed to the player", "the number of closed areas"),
    "areas": Word("numbers", "scores", "the scores of all areas", "your area scores"),
    "score": Word("number", "scores", "the player's total so far", "your total score"),
    # Time and seats
    "round": Word("number", "time", "the round, from 1", "the round's number"),
    "roll": Word("number", "time", "which pass of a `repeat` this is, from 1; 0 outside one", "the roll's number"),
    "players": Word("number", "time", "how many play", "the number of players"),
    "seat": Word("number", "time", "the player's seat, from 1 for the one who starts", "your seat's number"),
    "player.is_active": Word("truth", "role", "whether the player is the active one; false outside a turn"),
    "entries_this_turn": Word(
        "number", "time", "how many dice and sums the player has entered in this turn", "your entries in this turn"
    ),
    "passes_this_turn": Word(
        "number", "time", "how many picks the player has passed in this turn", "your passes in this turn"
    ),
}

Named = Literal["area", "die", "action", "counted", "step"]
Takes = Named | Literal["cells", "number", "numbers", "list", "truths", "ranked", "anything", "expression"]
"""`numbers` is a list or several numbers, `ranked` a list and a number, and `anything` what `count` can count."""


class Function(NamedTuple):
    """`phrase` has a `{}` for each thing that it takes."""

    takes: Takes
    type: Type
    topic: Topic
    meaning: str
    phrase: str = ""


FUNCTIONS: dict[str, Function] = {
    "min": Function("numbers", "number", "rules", "the lowest of several numbers, or of a list"),
    "max": Function("numbers", "number", "rules", "the highest of several numbers, or of a list"),
    "sum": Function("numbers", "number", "rules", "the sum of several numbers, or of a list"),
    "abs": Function("number", "number", "rules", "a number without its sign"),
    "half": Function("number", "number", "rules", "half of a number, rounded up"),
    "is_even": Function("number", "truth", "rules", "whether a number is even"),
    "is_odd": Function("number", "truth", "rules", "whether a number is odd"),
    # Lists
    "count": Function(
        "anything",
        "number",
        "rules",
        "how long a list is, how often `count(LIST, N)` holds N, or how many of several conditions hold",
        "the number of {}",
    ),
    "alike": Function("list", "number", "rules", "how often a list holds its commonest number", "the most alike of {}"),
    "different": Function(
        "list", "number", "rules", "how many different numbers a list holds", "the different numbers among {}"
    ),
    "straight": Function(
        "list", "number", "rules", "the longest run of consecutive numbers in a list", "the longest straight in {}"
    ),
    "lowest": Function("ranked", "number", "rules", "`lowest(LIST, N)` is its Nth lowest", "the {1} lowest of {0}"),
    "highest": Function("ranked", "number", "rules", "`highest(LIST, N)` is its Nth highest", "the {1} highest of {0}"),
    "any": Function("truths", "truth", "rules", "whether a condition holds for any of some players", "for any of {}"),
    "all": Function("truths", "truth", "rules", "whether a condition holds for all of some players", "for all of {}"),
    "others": Function(
        "expression", "numbers", "players", "a list of an expression's value for each other player", "{} of the others"
    ),
    "everyone": Function(
        "expression", "numbers", "players", "the same, with the player's own value too", "{} of all players"
    ),
    # The dice
    "number_of": Function("die", "number", "entered", "the named die's number if it is entered, or else its face"),
    "in_hand": Function("die", "truth", "dice", "whether the named die is part of the `hand`", "{} was rolled"),
    # The sheet
    "filled": Function("area", "number", "sheet", "how many cells of the named area the player has marked so far"),
    "marks_in": Function("cells", "number", "sheet", "how many of some cells are marked so far, `start` included"),
    "is_full": Function("cells", "truth", "sheet", "whether all of some cells are marked", "{} is full"),
    "numbers_in": Function("cells", "numbers", "sheet", "the numbers written in some cells", "the numbers in {}"),
    "empty": Function(
        "cells", "numbers", "sheet", "the `printed` number of each empty one of some cells", "the empty cells of {}"
    ),
    "is_closed": Function("area", "truth", "sheet", "whether the named area is closed to the player", "{} is closed"),
    "score": Function("area", "number", "scores", "the named area's score"),
    "unspent": Function("action", "number", "sheet", "how many of the named action the player still holds"),
    "won": Function("counted", "number", "sheet", "how many of the named action, scoring bonus or counter were won"),
    "has": Function("counted", "truth", "sheet", "whether the player has won at least one", "you have {}"),
    "entries": Function(
        "step", "number", "time", "the player's entries in the named step so far", "your entries in {}"
    ),
    "passes": Function("step", "number", "time", "the player's passes in the named step so far", "your passes in {}"),
}


class Scope(NamedTuple):
    """What the expressions in some fields can read."""

    fields: str
    topics: frozenset[str]
    words: frozenset[str]
    functions: frozenset[str]


def scope(fields: str, topics: str) -> Scope:
    offered = frozenset(["rules", *topics.split()])
    words = frozenset(name for name, word in WORDS.items() if word.topic in offered)
    return Scope(fields, offered, words, frozenset(name for name, f in FUNCTIONS.items() if f.topic in offered))


_SHEETS = "sheet scores time players"
_TABLE = f"{_SHEETS} role dice entered"
_ENTRY = f"{_TABLE} number source counts_as use kind"

STEP = scope("a step's `if`, `until` and `times`, and `ends`", _TABLE)
SWEEP = scope("`to_platter`", f"{_TABLE} source other")
USE = scope("an action's `if` and a step's `only`", f"{_TABLE} source use")
CHANGE = scope("an action's `to`", "number")
NUMBER = scope("an area's `number`", "counts_as partner")
SUM = scope("a sum's `number`", _TABLE)
ENTRY = scope(
    "`require`, `write`, `rewards_if` and the `if` of a reward or an effect", f"{_ENTRY} partner cell spot around area"
)
OTHER_DIE = scope("`for_each_die`", f"{_ENTRY} other other_place")
PART = scope("a score term", f"{_SHEETS} part")
CELL_PART = scope("a score term with `each: cell`", f"{_SHEETS} part cell written around")
SHEET = scope("a bonus's `scores`, `extras`, `tie_breaks` and `leaves`", _SHEETS)
CLOSING = scope("`closes`", f"{_SHEETS} area")

SCOPES = (STEP, SWEEP, USE, CHANGE, NUMBER, SUM, ENTRY, OTHER_DIE, PART, CELL_PART, SHEET, CLOSING)

ANYWHERE = scope("`words`", " ".join({word.topic for word in WORDS.values()}.union(*(s.topics for s in SCOPES))))


def on_other_sheets(outer: Scope) -> Scope:
    """What an expression inside `others` or `everyone` can read."""
    return scope("`others` and `everyone`", f"{_SHEETS} role {'area' * ('area' in outer.topics)}")
