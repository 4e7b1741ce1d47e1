"""The words that expressions can use. One record says what a word is, what it reads, and how a rulebook says it."""

from typing import Literal, NamedTuple

from .model import ATTRIBUTES
from .phrases import Claim, Count, Items, Phrase, you_have

Type = Literal["number", "truth", "die", "cell", "numbers", "truths"]

Topic = Literal[
    "rules", "number", "source", "use", "kind", "counts_as", "partner", "other", "other_place", "cell", "spot",
    "around", "written", "part", "area", "sheet", "scores", "time", "role", "players", "dice", "entered",
]  # fmt: skip
"""What a word reads. A scope offers whole topics, and the compiler settles at load what reads none that changes."""


class Word(NamedTuple):
    """`meaning` is for the language reference, and `phrase` for rulebooks."""

    type: Type
    topic: Topic
    meaning: str
    phrase: Phrase


_FIGURES = {
    "row": "the row number of {}",
    "column": "the column number of {}",
    "printed": "the number printed in {}",
    "multiplier": "the multiplier of {}",
    "minimum": "the minimum of {}",
    "maximum": "the maximum of {}",
    "points": "the points printed at {}",
}


def _figures(owner: str, topic: Topic, which: str) -> dict[str, Word]:
    figures = {f"{owner}.{name}": f"the figure that `{name}` gives {which}" for name in ATTRIBUTES}
    places = {f"{owner}.{line}": f"the {line} of {which}, from 1" for line in ("row", "column")}
    return {
        word: Word("number", topic, meaning, _FIGURES[word.partition(".")[2]].format(f"{{{owner}}}"))
        for word, meaning in (places | figures).items()
    }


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
        words[f"{side}.written"] = Word(
            "number",
            "around",
            f"the number in {which}; 0 if there is none",
            f"the number in {which} (0 if there is none)",
        )
        words[f"{side}.is_marked"] = Word(
            "truth", "around", f"whether {which} is there, and holds anything", Claim(which, "be", "{done}")
        )
    for side, where in _FURTHER.items():
        words[f"numbers_{side}"] = Word("numbers", "around", f"for a cell, the numbers {where}", Items("number", where))
    return words


WORDS: dict[str, Word] = {
    "faces": Word(
        "number", "rules", "how many faces a die has, unless it says otherwise", "the number of faces on a die"
    ),
    # The entry
    "number": Word("number", "number", "the number being entered; in `to`, the number before the change", "the number"),
    "previous": Word(
        "number",
        "spot",
        "the nearest number written before the cell on its track; 0 if there is none",
        "the number before it",
    ),
    "source": Word("die", "source", "the die, sum or bonus being entered, to compare with a name", "what you enter"),
    "die.face": Word(
        "number",
        "source",
        "the face that the die shows; for a sum or a bonus, its number",
        "the face that the die shows",
    ),
    "die.number": Word(
        "number",
        "counts_as",
        "what the die counts as after actions; for a sum or a bonus, its number",
        "the die's number",
    ),
    "die.field": Word(
        "number",
        "use",
        "the die field on which the die lies, or 0; a pick lies there already",
        "the number of the die's field (0 if it lies on none)",
    ),
    "die.on_field": Word(
        "truth", "use", "whether the die lies on a die field", Claim("the die", "lie", "on a die field")
    ),
    "die.on_platter": Word(
        "truth", "use", "whether the die lies on the platter", Claim("the die", "lie", "on the platter")
    ),
    "die.is_flagged": Word(
        "truth", "source", "whether an action has flagged the die", Claim("the die", "be", "flagged")
    ),
    "partner.face": Word(
        "number", "partner", "the face of the die's partner, wherever that lies", "the face of the die's partner"
    ),
    "entry.is_die": Word(
        "truth", "kind", "whether a die or a sum was picked, or taken as an extra die", Claim("you", "enter", "a die")
    ),
    "entry.is_bonus": Word("truth", "kind", "whether a pending entry is being made", Claim("you", "enter", "a bonus")),
    "entry.is_extra": Word("truth", "use", "whether the die is an extra die", Claim("the die", "be", "an extra die")),
    "entry.is_active": Word(
        "truth",
        "use",
        "whether it is the active player's pick, or an extra die from a die field",
        Claim("the die", "be", "the active player's pick or an extra die from a die field"),
    ),
    "entry.is_passive": Word(
        "truth",
        "use",
        "whether it is a passive pick, or an extra die from the platter",
        Claim("the die", "be", "a passive player's pick or an extra die from the platter"),
    ),
    "entry.field": Word(
        "number",
        "use",
        "the die field of an entry that `is_active`, or else 0",
        "the number of the die field (0 for a passive pick, a platter die or a bonus)",
    ),
    # The dice
    "other": Word("die", "other", "the other die, to compare with a name", "the other die"),
    "other.face": Word("number", "other", "the other die's face", "the other die's face"),
    "other.is_flagged": Word(
        "truth", "other", "whether an action has flagged it", Claim("the other die", "be", "flagged")
    ),
    "other.in_pool": Word(
        "truth", "other_place", "whether the other die lies in the pool", Claim("the other die", "lie", "in the pool")
    ),
    "other.on_field": Word(
        "truth",
        "other_place",
        "whether the other die lies on a die field",
        Claim("the other die", "lie", "on a die field"),
    ),
    "other.on_platter": Word(
        "truth",
        "other_place",
        "whether the other die lies on the platter",
        Claim("the other die", "lie", "on the platter"),
    ),
    "other.is_swept": Word(
        "truth",
        "other_place",
        "whether this very pick sent the other die to the platter",
        Claim("the other die", "go", "to the platter because of this pick"),
    ),
    "hand": Word("numbers", "dice", "the faces of the sum being entered, or else of the pool", Items("die")),
    "pool": Word("numbers", "dice", "the faces of the dice in the pool", Items("die", "in the pool")),
    "platter": Word("numbers", "dice", "the faces of the dice on the platter", Items("die", "on the platter")),
    "fields": Word("numbers", "dice", "the faces of the dice on the die fields", Items("die", "on the die fields")),
    # The cell
    "cell": Word("cell", "cell", "the cell, for `cell in GROUP`; a region goes by its first cell", "the entry"),
    **_figures("cell", "cell", "the cell"),
    "cell.size": Word("number", "spot", "how many cells its region has", "the region's size in cells"),
    "cell.touches_mark": Word(
        "truth",
        "spot",
        "whether the cell or its region shares an edge with a marked cell",
        Claim("the entry", "share", "an edge with a {done} cell"),
    ),
    "cell.written": Word("number", "written", "the number written in the cell", "the number in {cell}"),
    **_neighbors(),
    # The cells of a score term
    "marks": Word(
        "number",
        "part",
        "how many of the cells hold a circle, a cross or a number",
        Count("{mark}", "", Claim("it", "hold", "{some}")),
    ),
    "crosses": Word(
        "number",
        "part",
        "how many of the cells hold a cross or a number",
        Count("{mark}", "other than a circle", Claim("it", "hold", "{some} other than circles")),
    ),
    "total": Word("number", "part", "the sum of the numbers written in the cells", "the sum of its numbers"),
    "is_full": Word("truth", "part", "whether all of the cells are marked", Claim("it", "be", "full")),
    "numbers": Word("numbers", "part", "the numbers written in the cells", Items("number", owner="{its}")),
    "runs": Word(
        "numbers",
        "part",
        "the length of each run of marked cells in a line",
        Items("unbroken run", "of {marks}", "{its}", "length", ("shortest", "longest")),
    ),
    "patches": Word(
        "numbers",
        "part",
        "the size of each patch of marks joined by edges",
        Items("patch", "of {marks} joined by their edges", "{its}", "size", ("smallest", "largest")),
    ),
    **_figures("first", "part", "the first marked cell"),
    "first.written": Word("number", "part", "the number in the first marked cell", "the number in {first}"),
    **_figures("last", "part", "the last marked cell"),
    "last.written": Word("number", "part", "the number in the last marked cell", "the number in {last}"),
    # The sheet
    "filled": Word(
        "number",
        "area",
        "how many cells of this area the player has marked so far",
        Count("cell", "that {you_have} already {done} here", you_have("{done} {some} here{before}")),
    ),
    "areas_started": Word(
        "number",
        "sheet",
        "in how many areas the player has marked a cell",
        Count("area", "in which {you_have} made an entry", you_have("made an entry in {some}")),
    ),
    "areas_full": Word(
        "number",
        "sheet",
        "how many of the player's areas are full",
        Count("area", "that {you_have} filled", you_have("completely filled {some}")),
    ),
    "areas_closed": Word(
        "number",
        "sheet",
        "how many areas are closed to the player",
        Count("closed area", "", Claim("{you}", "have", "{some}")),
    ),
    "areas": Word("numbers", "scores", "the scores of all areas", Items("area score", owner="{your}")),
    "score": Word("number", "scores", "the player's total so far", "{your} total score"),
    # Time and seats
    "round": Word("number", "time", "the round, from 1", "the number of the round"),
    "rounds": Word("number", "time", "how many rounds the game has at most", "the number of the last round"),
    "roll": Word("number", "time", "which pass of a `repeat` this is, from 1; 0 outside one", "the number of the roll"),
    "players": Word("number", "time", "how many play", Count("player", "", Claim("the game", "have", "{some}"))),
    "seat": Word(
        "number",
        "time",
        "the player's seat, from 1 for the one who starts",
        "{your} place in the seat order (1 for the starting player)",
    ),
    "player.is_active": Word(
        "truth",
        "role",
        "whether the player is the active one; false outside a turn",
        Claim("{you}", "be", "the active player"),
    ),
    "entries_this_turn": Word(
        "number",
        "time",
        "how many dice and sums the player has entered in this turn",
        Count("entry", "that {you_have} made{with_dice} in this turn", you_have("made {some}{with_dice} in this turn")),
    ),
    "passes_this_turn": Word(
        "number",
        "time",
        "how many picks the player has passed in this turn",
        Count("pick", "that {you_have} passed in this turn", you_have("passed {some} in this turn")),
    ),
}

Named = Literal["area", "die", "action", "counted", "step"]
Takes = Named | Literal["cells", "number", "numbers", "list", "truths", "ranked", "anything", "expression"]
"""`numbers` is a list or several numbers, `ranked` a list and a number, and `anything` what `count` can count."""


class Function(NamedTuple):
    """`meaning` is for the language reference, and `phrase` for rulebooks."""

    takes: Takes
    type: Type
    topic: Topic
    meaning: str
    phrase: Phrase


FUNCTIONS: dict[str, Function] = {
    "min": Function("numbers", "number", "rules", "the lowest of several numbers, or of a list", "the lowest of {0}"),
    "max": Function("numbers", "number", "rules", "the highest of several numbers, or of a list", "the highest of {0}"),
    "sum": Function("numbers", "number", "rules", "the sum of several numbers, or of a list", "the sum of {0}"),
    "abs": Function("number", "number", "rules", "a number without its sign", "{0} without its sign"),
    "half": Function("number", "number", "rules", "half of a number, rounded up", "half {0}, rounded up"),
    "is_even": Function("number", "truth", "rules", "whether a number is even", Claim("{0}", "be", "even")),
    "is_odd": Function("number", "truth", "rules", "whether a number is odd", Claim("{0}", "be", "odd")),
    # Lists
    "count": Function(
        "anything",
        "number",
        "rules",
        "how long a list is, how often `count(LIST, N)` holds N, or how many of several conditions hold",
        "how many of these are true: {0}",
    ),
    "alike": Function(
        "list",
        "number",
        "rules",
        "how often a list holds its commonest number",
        "the size of the largest set of equal numbers among {0}",
    ),
    "different": Function(
        "list",
        "number",
        "rules",
        "how many different numbers a list holds",
        Count("different number", "among {0}", Claim("{0}", "show", "{some}", is_plural=True)),
    ),
    "straight": Function(
        "list",
        "number",
        "rules",
        "the longest run of consecutive numbers in a list",
        "the length of the longest run of consecutive numbers among {0}",
    ),
    "lowest": Function(
        "ranked",
        "number",
        "rules",
        "`lowest(LIST, N)` is its Nth lowest",
        "the one in place {1} from the bottom among {0}",
    ),
    "highest": Function(
        "ranked",
        "number",
        "rules",
        "`highest(LIST, N)` is its Nth highest",
        "the one in place {1} from the top among {0}",
    ),
    "any": Function(
        "truths", "truth", "rules", "whether a condition holds for any of some players", "at least one {0}"
    ),
    "all": Function("truths", "truth", "rules", "whether a condition holds for all of some players", "every {0}"),
    "others": Function(
        "expression", "numbers", "players", "a list of an expression's value for each other player", "other player"
    ),
    "everyone": Function("expression", "numbers", "players", "the same, with the player's own value too", "player"),
    "next_player": Function(
        "expression", "numbers", "players", "the same for the player in the next seat; solo, for none", "next player"
    ),
    "previous_player": Function(
        "expression", "numbers", "players", "the same for the player in the seat before", "previous player"
    ),
    # The dice
    "number_of": Function(
        "die", "number", "entered", "the named die's number if it is entered, or else its face", "the number on {0}"
    ),
    "in_hand": Function(
        "die",
        "truth",
        "dice",
        "whether the named die is part of the `hand`",
        Claim("{0}", "be", "among the dice that are added up"),
    ),
    # The sheet
    "filled": Function(
        "area",
        "number",
        "sheet",
        "how many cells of the named area the player has marked so far",
        Count("cell", "that {you_have} {done} in {0}", you_have("{done} {some} in {0}")),
    ),
    "marks_in": Function(
        "cells",
        "number",
        "sheet",
        "how many of some cells are marked so far, `start` included",
        Count("{mark}", "in {0}{before}", Claim("{you}", "have", "{some} in {0}{before}")),
    ),
    "is_full": Function("cells", "truth", "sheet", "whether all of some cells are marked", you_have("{done} {0}")),
    "numbers_in": Function("cells", "numbers", "sheet", "the numbers written in some cells", Items("number", "in {0}")),
    "empty": Function(
        "cells",
        "numbers",
        "sheet",
        "the `printed` number of each empty one of some cells",
        Items("number", "still open in {0}"),
    ),
    "is_closed": Function(
        "area", "truth", "sheet", "whether the named area is closed to the player", Claim("{0}", "be", "closed")
    ),
    "score": Function("area", "number", "scores", "the named area's score", "{your} score in {0}"),
    "unspent": Function(
        "action",
        "number",
        "sheet",
        "how many of the named action the player still holds",
        Count("unspent {0}", "", Claim("{you}", "hold", "{some}")),
    ),
    "won": Function(
        "counted",
        "number",
        "sheet",
        "how many of the named action, scoring bonus or counter were won",
        Count("{0}", "that {you_have} received", you_have("received {some}")),
    ),
    "has": Function("counted", "truth", "sheet", "whether the player has won at least one", you_have("received {one}")),
    "entries": Function(
        "step",
        "number",
        "time",
        "the player's entries in the named step so far",
        Count("entry", "that {you_have} made {0}", you_have("made {some} {0}")),
    ),
    "passes": Function(
        "step",
        "number",
        "time",
        "the player's passes in the named step so far",
        Count("time", "that {you_have} passed {0}", you_have("passed {some} {0}")),
    ),
}

ON_PLAYERS = tuple(name for name, function in FUNCTIONS.items() if function.topic == "players")
ON_NEIGHBORS = ("next_player", "previous_player")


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
NO_DIE = scope("the `if` of an action that takes no dice", _TABLE)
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

SCOPES = (STEP, SWEEP, USE, NO_DIE, CHANGE, NUMBER, SUM, ENTRY, OTHER_DIE, PART, CELL_PART, SHEET, CLOSING)

ANYWHERE = scope("`words`", " ".join({word.topic for word in WORDS.values()}.union(*(s.topics for s in SCOPES))))


def on_other_sheets(outer: Scope) -> Scope:
    """What an expression inside `others` or `everyone` can read."""
    return scope("`others` and `everyone`", f"{_SHEETS} role {'area' * ('area' in outer.topics)}")
