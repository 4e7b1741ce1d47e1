"""The words that expressions can use.

One record says all there is to know about a word: its type, what it reads, its bounds, and how a rulebook says it.
"""

from typing import Literal, NamedTuple

from . import bounds, limits, list_ranges, ranges, topics
from .bounds import Bounds, Trend, between, computed, list_of
from .model import ATTRIBUTES
from .ranges import exactly
from .topics import CONSTANTS, Topic, Topics
from .word_forms import Claim, Count, Items, Phrase, you_have

Type = Literal["number", "truth", "die", "cell", "face", "numbers", "truths"]


class Word(NamedTuple):
    """A word that stands alone, such as `round`.

    What it `reads` decides where it may be used, what is worked out at load, and who can tell its value. Whoever
    cannot, as a score pad cannot tell the round, works with its `bounds`. The `meaning` is for the language reference,
    and the `phrase` for rulebooks.
    """

    type: Type
    reads: Topic
    bounds: Bounds
    meaning: str
    phrase: Phrase
    looks_across_edges: bool = False  # if so, a sheet draws the area's cells edge to edge


Named = Literal["area", "die", "action", "counted", "step"]
Takes = Named | Literal["cells", "number", "numbers", "list", "truths", "ranked", "anything", "expression"]
"""`numbers` is a list or several numbers, `ranked` a list and a number, and `anything` what `count` can count."""


class Function(NamedTuple):
    """A word that `takes` something in brackets, such as `won(fox)`. Its other fields mean what they do in a `Word`."""

    takes: Takes
    type: Type
    reads: Topic
    bounds: Bounds
    meaning: str
    phrase: Phrase


_FIGURE_PHRASES = {
    "row": "the row number of {}",
    "column": "the column number of {}",
    "printed": "the number printed in {}",
    "multiplier": "the multiplier of {}",
    "minimum": "the minimum of {}",
    "maximum": "the maximum of {}",
    "points": "the points printed at {}",
}


def _figures(owner: str, reads: Topic, which: str) -> dict[str, Word]:
    """The words for what is printed at a cell, such as `cell.row` and `cell.printed`."""
    meanings = {line: f"the {line} of {which}, from 1" for line in ("row", "column")}
    for attribute in ATTRIBUTES:
        meanings[attribute] = f"the figure that `{attribute}` gives {which}"
    words = {}
    for figure, meaning in meanings.items():
        its_cell = "the cell of {your} latest entry here" if owner == "latest" else "{" + owner + "}"
        phrase = _FIGURE_PHRASES[figure].format(its_cell)
        words[f"{owner}.{figure}"] = Word("number", reads, bounds.FIGURE, meaning, phrase)
    return words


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
    """The words for what stands beside a cell, such as `left.written` and `numbers_above`."""
    words = {}
    for side, which in NEIGHBORS.items():
        words[f"{side}.written"] = Word(
            "number",
            Topic.AROUND,
            bounds.NUMBER_IN_A_CELL,
            f"the number in {which}; 0 if there is none",
            f"the number in {which} (0 if there is none)",
            looks_across_edges=True,
        )
        words[f"{side}.is_marked"] = Word(
            "truth",
            Topic.AROUND,
            bounds.MARK_TEST,
            f"whether {which} is there, and holds anything",
            Claim(which, "be", "{done}"),
            looks_across_edges=True,
        )
    for side, where in _FURTHER.items():
        words[f"numbers_{side}"] = Word(
            "numbers",
            Topic.AROUND,
            bounds.NUMBERS_IN_CELLS,
            f"for a cell, the numbers {where}",
            Items("number", where),
            looks_across_edges=side not in NEIGHBORS,
        )
        words[f"marks_{side}"] = Word(
            "number",
            Topic.AROUND,
            bounds.CELL_COUNT,
            f"for a cell, how many marks there are {where}",
            Count("{mark}", where, Claim("{cell}", "have", "{some} " + where)),
            looks_across_edges=side not in NEIGHBORS,
        )
    return words


WORDS: dict[str, Word] = {
    "faces": Word(
        "number",
        Topic.RULES,
        Bounds(lambda sizes: exactly(sizes.usual_faces)),
        "how many faces a die has, unless it says otherwise",
        "the number of faces on a die",
    ),
    # The entry
    "number": Word(
        "number",
        Topic.NUMBER,
        bounds.ENTRY_NUMBER,
        "the number being entered; in `to`, the number before the change",
        "the number",
    ),
    "previous": Word(
        "number",
        Topic.PREVIOUS,
        bounds.ENTRY_NUMBER,
        "the nearest number written before the cell on its track; 0 if there is none",
        "the number before it",
    ),
    "source": Word(
        "die",
        Topic.SOURCE,
        bounds.COUNT,
        "the die, sum or bonus being entered, to compare with a name",
        "what you enter",
    ),
    "die.face": Word(
        "number",
        Topic.FACE,
        bounds.ENTRY_NUMBER,
        "the face that the die shows; for a sum or a bonus, its number",
        "the face that the die shows",
    ),
    "die.number": Word(
        "number",
        Topic.COUNTS_AS,
        bounds.ENTRY_NUMBER,
        "what the die counts as after actions; for a sum or a bonus, its number",
        "the die's number",
    ),
    "die.field": Word(
        "number",
        Topic.ORIGIN,
        between(0, "die_fields"),
        "the die field on which the die lies, or 0; a pick lies there already",
        "the number of the die's field (0 if it lies on none)",
    ),
    "die.on_field": Word(
        "truth",
        Topic.ORIGIN,
        bounds.TRUTH,
        "whether the die lies on a die field",
        Claim("the die", "lie", "on a die field"),
    ),
    "die.on_platter": Word(
        "truth",
        Topic.ORIGIN,
        bounds.TRUTH,
        "whether the die lies on the platter",
        Claim("the die", "lie", "on the platter"),
    ),
    "die.is_flagged": Word(
        "truth", Topic.FLAG, bounds.TRUTH, "whether an action has flagged the die", Claim("the die", "be", "flagged")
    ),
    "die.is_kept": Word(
        "truth",
        Topic.FLAG,
        bounds.TRUTH,
        "whether the die was left out when others were rolled again, since its own last roll",
        Claim("the die", "have", "been kept while other dice were rolled again", is_perfect=True),
    ),
    "partner.face": Word(
        "number",
        Topic.PARTNER,
        bounds.FACE_OR_BLANK,
        "the face of the die's partner, wherever that lies",
        "the face of the die's partner",
    ),
    "entry.is_die": Word(
        "truth",
        Topic.KIND,
        bounds.TRUTH,
        "whether a die or a sum was picked, or taken as an extra die",
        Claim("you", "enter", "a die"),
    ),
    "entry.is_bonus": Word(
        "truth", Topic.KIND, bounds.TRUTH, "whether a pending entry is being made", Claim("you", "enter", "a bonus")
    ),
    "entry.is_extra": Word(
        "truth", Topic.ORIGIN, bounds.TRUTH, "whether the die is an extra die", Claim("the die", "be", "an extra die")
    ),
    "entry.is_active": Word(
        "truth",
        Topic.ORIGIN,
        bounds.TRUTH,
        "whether it is the active player's pick, or an extra die from a die field",
        Claim("the die", "be", "the active player's pick or an extra die from a die field"),
    ),
    "entry.is_passive": Word(
        "truth",
        Topic.ORIGIN,
        bounds.TRUTH,
        "whether it is a passive pick, or an extra die from the platter",
        Claim("the die", "be", "a passive player's pick or an extra die from the platter"),
    ),
    "entry.field": Word(
        "number",
        Topic.ORIGIN,
        between(0, "die_fields"),
        "the die field of an entry that `is_active`, or else 0",
        "the number of the die field (0 for a passive pick, a platter die or a bonus)",
    ),
    # The dice
    "other": Word("die", Topic.OTHER_DIE, bounds.COUNT, "the other die, to compare with a name", "the other die"),
    "other.face": Word(
        "number", Topic.OTHER_FACE, bounds.FACE_OR_BLANK, "the other die's face", "the other die's face"
    ),
    "other.is_flagged": Word(
        "truth",
        Topic.OTHER_DIE,
        bounds.TRUTH,
        "whether an action has flagged it",
        Claim("the other die", "be", "flagged"),
    ),
    "other.in_pool": Word(
        "truth",
        Topic.OTHER_PLACE,
        bounds.TRUTH,
        "whether the other die lies in the pool",
        Claim("the other die", "lie", "in the pool"),
    ),
    "other.on_field": Word(
        "truth",
        Topic.OTHER_PLACE,
        bounds.TRUTH,
        "whether the other die lies on a die field",
        Claim("the other die", "lie", "on a die field"),
    ),
    "other.on_platter": Word(
        "truth",
        Topic.OTHER_PLACE,
        bounds.TRUTH,
        "whether the other die lies on the platter",
        Claim("the other die", "lie", "on the platter"),
    ),
    "other.is_swept": Word(
        "truth",
        Topic.OTHER_PLACE,
        bounds.TRUTH,
        "whether this very pick sent the other die to the platter",
        Claim("the other die", "go", "to the platter because of this pick"),
    ),
    "hand": Word(
        "numbers",
        Topic.HAND,
        bounds.FACES_OF_DICE,
        "the faces of the sum being entered, or else of the pool",
        Items("die"),
    ),
    "pool": Word(
        "numbers", Topic.DICE, bounds.FACES_OF_DICE, "the faces of the dice in the pool", Items("die", "in the pool")
    ),
    "platter": Word(
        "numbers",
        Topic.DICE,
        bounds.FACES_OF_DICE,
        "the faces of the dice on the platter",
        Items("die", "on the platter"),
    ),
    "fields": Word(
        "numbers",
        Topic.DICE,
        bounds.FACES_OF_DICE,
        "the faces of the dice on the die fields",
        Items("die", "on the die fields"),
    ),
    # The cell
    "cell": Word(
        "cell",
        Topic.CELL,
        bounds.COUNT,
        "the cell, for `cell in NAME` with a group or a named cell; a region goes by its first cell",
        "the entry",
    ),
    **_figures("cell", Topic.CELL, "the cell"),
    "cell.size": Word(
        "number", Topic.REGION, between(1, "cells"), "how many cells its region has", "the region's size in cells"
    ),
    "cell.touches_mark": Word(
        "truth",
        Topic.TOUCHING,
        bounds.MARK_TEST,
        "whether the cell or its region shares an edge with a marked cell",
        Claim("the entry", "share", "an edge with a {done} cell"),
        looks_across_edges=True,
    ),
    "cell.written": Word(
        "number", Topic.WRITTEN, bounds.NUMBER_IN_A_CELL, "the number written in the cell", "the number in {cell}"
    ),
    "cell.is_marked": Word(
        "truth", Topic.WRITTEN, bounds.MARK_TEST, "whether the cell holds anything", Claim("{cell}", "be", "{done}")
    ),
    "cell.face": Word(
        "face",
        Topic.CELL,
        bounds.ANY_NUMBER,
        "the named face that has the name of one of the cell's groups",
        "the face that {cell} shows",
    ),
    "cell.starts_entry": Word(
        "truth",
        Topic.ENTRY_START,
        bounds.TRUTH,
        "whether the cell is the first one chosen of an entry's `connected_cells`",
        Claim("{cell}", "be", "the first of the entry"),
    ),
    **_neighbors(),
    **_figures("latest", Topic.LATEST, "the cell of this area that was marked most recently"),
    "latest.written": Word(
        "number",
        Topic.LATEST,
        bounds.ENTRY_NUMBER,
        "the number in that cell; all of these are 0 before the first entry",
        "the number in the cell of {your} latest entry here",
    ),
    "cell.touches_latest": Word(
        "truth",
        Topic.LATEST,
        bounds.TRUTH,
        "whether the cell shares an edge with that cell",
        Claim("{cell}", "share", "an edge with the cell of {your} latest entry here"),
        looks_across_edges=True,
    ),
    # The cells of a score term
    "marks": Word(
        "number",
        Topic.PART,
        bounds.CELL_COUNT,
        "how many of the cells hold a circle, a cross or a number",
        Count("{mark}", "", Claim("it", "hold", "{some}")),
    ),
    "crosses": Word(
        "number",
        Topic.PART,
        bounds.CELL_COUNT,
        "how many of the cells hold a cross or a number",
        Count("{mark}", "other than a circle", Claim("it", "hold", "{some} other than circles")),
    ),
    "empty_cells": Word(
        "number",
        Topic.PART,
        bounds.CELL_COUNT,
        "how many of the cells hold nothing",
        Count("empty cell", "", Claim("it", "have", "{some}")),
    ),
    "total": Word(
        "number", Topic.PART, bounds.ANY_NUMBER, "the sum of the numbers written in the cells", "the sum of its numbers"
    ),
    "is_full": Word(
        "truth", Topic.PART, bounds.MARK_TEST, "whether all of the cells are marked", Claim("it", "be", "full")
    ),
    "numbers": Word(
        "numbers",
        Topic.PART,
        bounds.NUMBERS_IN_CELLS,
        "the numbers written in the cells",
        Items("number", owner="{its}"),
    ),
    "runs": Word(
        "numbers",
        Topic.PART,
        bounds.SIZES_OF_GROUPS,
        "the length of each run of marked cells in a line",
        Items("unbroken run", "of {marks}", "{its}", "length", ("shortest", "longest")),
    ),
    "patches": Word(
        "numbers",
        Topic.PART,
        bounds.SIZES_OF_GROUPS,
        "the size of each patch of marks joined by edges",
        Items("patch", "of {marks} joined by their edges", "{its}", "size", ("smallest", "largest")),
        looks_across_edges=True,
    ),
    **_figures("first", Topic.PART, "the first marked cell"),
    "first.written": Word(
        "number", Topic.PART, bounds.ENTRY_NUMBER, "the number in the first marked cell", "the number in {first}"
    ),
    **_figures("last", Topic.PART, "the last marked cell"),
    "last.written": Word(
        "number", Topic.PART, bounds.ENTRY_NUMBER, "the number in the last marked cell", "the number in {last}"
    ),
    # The sheet
    "filled": Word(
        "number",
        Topic.AREA,
        bounds.CELL_COUNT,
        "how many cells of this area the player has marked so far",
        Count("cell", "that {you_have} already {done} here", you_have("{done} {some} here{before}")),
    ),
    "areas_started": Word(
        "number",
        Topic.MARKS,
        bounds.AREA_COUNT,
        "in how many areas the player has marked a cell",
        Count("area", "in which {you_have} made an entry", you_have("made an entry in {some}")),
    ),
    "areas_full": Word(
        "number",
        Topic.MARKS,
        bounds.AREA_COUNT,
        "how many of the player's areas are full",
        Count("area", "that {you_have} filled", you_have("completely filled {some}")),
    ),
    "areas_closed": Word(
        "number",
        Topic.CLOSED,
        Bounds(lambda sizes: ranges.between(0, len(sizes.closable))),
        "how many areas are closed to the player",
        Count("closed area", "", Claim("{you}", "have", "{some}")),
    ),
    "areas": Word(
        "numbers",
        Topic.AREA_SCORES,
        list_of(bounds.ANY_NUMBER, at_least="areas", at_most="areas"),
        "the scores of all areas",
        Items("area score", owner="{your}"),
    ),
    "score": Word("number", Topic.TOTAL, bounds.ANY_NUMBER, "the player's total so far", "{your} total score"),
    # Time and seats
    "round": Word(
        "number",
        Topic.ROUND,
        Bounds(lambda sizes: ranges.between(1, sizes.rounds.highest)),
        "the round, from 1",
        "the number of the round",
    ),
    "rounds": Word(
        "number",
        Topic.PLAYER_COUNT,
        Bounds(lambda sizes: sizes.rounds),
        "how many rounds the game has at most",
        "the number of the last round",
    ),
    "roll": Word(
        "number",
        Topic.ROLL,
        between(0, "rolls"),
        "which pass of a `repeat` this is, from 1; 0 outside one",
        "the number of the roll",
    ),
    "players": Word(
        "number",
        Topic.PLAYER_COUNT,
        Bounds(lambda sizes: sizes.players),
        "how many play",
        Count("player", "", Claim("the game", "have", "{some}")),
    ),
    "seat": Word(
        "number",
        Topic.SEAT,
        Bounds(lambda sizes: ranges.between(1, sizes.players.highest)),
        "the player's seat, from 1 for the one who starts",
        "{your} place in the seat order (1 for the starting player)",
    ),
    "player.is_active": Word(
        "truth",
        Topic.ROLE,
        bounds.TRUTH,
        "whether the player is the active one; false outside a turn",
        Claim("{you}", "be", "the active player"),
    ),
    "entries_this_turn": Word(
        "number",
        Topic.TALLIES,
        bounds.COUNT,
        "how many dice and sums the player has entered in this turn",
        Count("entry", "that {you_have} made{with_dice} in this turn", you_have("made {some}{with_dice} in this turn")),
    ),
    "passes_this_turn": Word(
        "number",
        Topic.TALLIES,
        bounds.COUNT,
        "how many picks the player has passed in this turn",
        Count("pick", "that {you_have} passed in this turn", you_have("passed {some} in this turn")),
    ),
}

FUNCTIONS: dict[str, Function] = {
    "min": Function(
        "numbers",
        "number",
        Topic.RULES,
        computed(list_ranges.minimum),
        "the lowest of several numbers, or of a list",
        "the lowest of {0}",
    ),
    "max": Function(
        "numbers",
        "number",
        Topic.RULES,
        computed(list_ranges.maximum),
        "the highest of several numbers, or of a list",
        "the highest of {0}",
    ),
    "sum": Function(
        "numbers",
        "number",
        Topic.RULES,
        computed(list_ranges.total),
        "the sum of several numbers, or of a list",
        "the sum of {0}",
    ),
    "abs": Function(
        "number", "number", Topic.RULES, computed(ranges.absolute), "a number without its sign", "{0} without its sign"
    ),
    "half": Function(
        "number", "number", Topic.RULES, computed(ranges.half), "half of a number, rounded up", "half {0}, rounded up"
    ),
    "is_even": Function(
        "number", "truth", Topic.RULES, computed(ranges.is_even), "whether a number is even", Claim("{0}", "be", "even")
    ),
    "is_odd": Function(
        "number", "truth", Topic.RULES, computed(ranges.is_odd), "whether a number is odd", Claim("{0}", "be", "odd")
    ),
    # Lists
    "count": Function(
        "anything",
        "number",
        Topic.RULES,
        computed(list_ranges.count),
        "how long a list is, how often `count(LIST, N)` holds N, or how many of several conditions hold",
        "how many of these are true: {0}",
    ),
    "alike": Function(
        "list",
        "number",
        Topic.RULES,
        computed(list_ranges.size_of_a_group),
        "how often a list holds its commonest number",
        "the size of the largest set of equal numbers among {0}",
    ),
    "different": Function(
        "list",
        "number",
        Topic.RULES,
        computed(list_ranges.size_of_a_group),
        "how many different numbers a list holds",
        Count("different number", "among {0}", Claim("{0}", "show", "{some}", is_plural=True)),
    ),
    "straight": Function(
        "list",
        "number",
        Topic.RULES,
        computed(list_ranges.size_of_a_group),
        "the longest run of consecutive numbers in a list",
        "the length of the longest run of consecutive numbers among {0}",
    ),
    "lowest": Function(
        "ranked",
        "number",
        Topic.RULES,
        computed(list_ranges.any_item),
        "`lowest(LIST, N)` is its Nth lowest",
        "the one in place {1} from the bottom among {0}",
    ),
    "highest": Function(
        "ranked",
        "number",
        Topic.RULES,
        computed(list_ranges.any_item),
        "`highest(LIST, N)` is its Nth highest",
        "the one in place {1} from the top among {0}",
    ),
    "any": Function(
        "truths",
        "truth",
        Topic.RULES,
        computed(list_ranges.maximum),
        "whether a condition holds for any of some players or items",
        "at least one {0}",
    ),
    "all": Function(
        "truths",
        "truth",
        Topic.RULES,
        computed(list_ranges.all_hold),
        "whether a condition holds for all of them",
        "every {0}",
    ),
    "others": Function(
        "expression",
        "numbers",
        Topic.OTHER_PLAYERS,
        Bounds(bounds.of_others),
        "a list of an expression's value for each other player",
        "other player",
    ),
    "others_at_turn_start": Function(
        "expression",
        "numbers",
        Topic.OTHER_PLAYERS,
        Bounds(bounds.of_others),
        "the same, as their sheets were when the turn began",
        "other player",
    ),
    "everyone": Function(
        "expression",
        "numbers",
        Topic.OTHER_PLAYERS,
        Bounds(bounds.of_everyone),
        "the same as `others`, with the player's own value too",
        "player",
    ),
    "next_player": Function(
        "expression",
        "numbers",
        Topic.OTHER_PLAYERS,
        Bounds(bounds.of_a_neighbor),
        "the same for the player in the next seat; solo, for none",
        "next player",
    ),
    "previous_player": Function(
        "expression",
        "numbers",
        Topic.OTHER_PLAYERS,
        Bounds(bounds.of_a_neighbor),
        "the same for the player in the seat before",
        "previous player",
    ),
    # The dice
    "number_of": Function(
        "die",
        "number",
        Topic.NAMED_DIE,
        bounds.FACE_OR_BLANK,
        "the named die's number if it is entered, or else its face",
        "the number on {0}",
    ),
    "in_hand": Function(
        "die",
        "truth",
        Topic.DICE,
        bounds.TRUTH,
        "whether the named die is part of the `hand`",
        Claim("{0}", "be", "among the dice that are added up"),
    ),
    # The sheet
    "filled": Function(
        "area",
        "number",
        Topic.MARKS,
        between(0, limits.CELLS, Trend.ONE_WAY),
        "how many cells of the named area the player has marked so far",
        Count("cell", "that {you_have} {done} in {0}", you_have("{done} {some} in {0}")),
    ),
    "marks_in": Function(
        "cells",
        "number",
        Topic.MARKS,
        Bounds(bounds.marks_among, Trend.ONE_WAY),
        "how many of some cells are marked so far, `start` included",
        Count("{mark}", "in {0}{before}", Claim("{you}", "have", "{some} in {0}{before}")),
    ),
    "is_full": Function(
        "cells", "truth", Topic.MARKS, bounds.MARK_TEST, "whether all of some cells are marked", you_have("{done} {0}")
    ),
    "numbers_in": Function(
        "cells",
        "numbers",
        Topic.MARKS,
        Bounds(bounds.numbers_among, Trend.ONE_WAY),
        "the numbers written in some cells",
        Items("number", "in {0}"),
    ),
    "empty": Function(
        "cells",
        "numbers",
        Topic.MARKS,
        Bounds(bounds.figures_among, Trend.ONE_WAY),
        "the `printed` number of each empty one of some cells",
        Items("number", "still open in {0}"),
    ),
    "is_closed": Function(
        "area",
        "truth",
        Topic.CLOSED,
        Bounds(bounds.is_closed),
        "whether the named area is closed to the player",
        Claim("{0}", "be", "closed"),
    ),
    "score": Function(
        "area", "number", Topic.AREA_SCORES, bounds.ANY_NUMBER, "the named area's score", "{your} score in {0}"
    ),
    "unspent": Function(
        "action",
        "number",
        Topic.HOLDINGS,
        Bounds(bounds.count_held),
        "how many of the named action the player still holds",
        Count("unspent {0}", "", Claim("{you}", "hold", "{some}")),
    ),
    "won": Function(
        "counted",
        "number",
        Topic.HOLDINGS,
        Bounds(bounds.count_held),
        "how many of the named action, scoring bonus or counter were won",
        Count("{0}", "that {you_have} received", you_have("received {some}")),
    ),
    "has": Function(
        "counted",
        "truth",
        Topic.HOLDINGS,
        Bounds(bounds.is_any_held),
        "whether the player has won at least one",
        you_have("received {one}"),
    ),
    "entries": Function(
        "step",
        "number",
        Topic.TALLIES,
        bounds.COUNT,
        "the player's entries in the named step so far",
        Count("entry", "that {you_have} made {0}", you_have("made {some} {0}")),
    ),
    "passes": Function(
        "step",
        "number",
        Topic.TALLIES,
        bounds.COUNT,
        "the player's passes in the named step so far",
        Count("time", "that {you_have} passed {0}", you_have("passed {some} {0}")),
    ),
    "used_this_turn": Function(
        "action",
        "number",
        Topic.TALLIES,
        bounds.COUNT,
        "how often the player has used the named action in this turn",
        Count("{0}", "that {you_have} used in this turn", you_have("used {some} in this turn")),
    ),
    "used_this_round": Function(
        "action",
        "number",
        Topic.TALLIES,
        bounds.COUNT,
        "the same for this round",
        Count("{0}", "that {you_have} used in this round", you_have("used {some} in this round")),
    ),
}

ON_PLAYERS = tuple(name for name, function in FUNCTIONS.items() if function.reads == Topic.OTHER_PLAYERS)
ON_NEIGHBORS = ("next_player", "previous_player")


class Scope(NamedTuple):
    """What the expressions in some `fields` of a ruleset can read."""

    fields: str
    topics: Topics
    words: frozenset[str]
    functions: frozenset[str]


def scope(fields: str, *readable: Topic) -> Scope:
    offered = CONSTANTS.union(readable)
    words = frozenset(name for name, word in WORDS.items() if word.reads in offered)
    functions = frozenset(name for name, function in FUNCTIONS.items() if function.reads in offered)
    return Scope(fields, offered, words, functions)


_SHEETS = topics.SHEET | topics.SCORES | topics.TIME | {Topic.OTHER_PLAYERS}
_TABLE = _SHEETS | topics.ROLLED | {Topic.ROLE}
_DIE = {Topic.SOURCE, Topic.FACE, Topic.FLAG}
_OTHER = {Topic.OTHER_DIE, Topic.OTHER_FACE}
_ENTRY = _TABLE | _DIE | {Topic.NUMBER, Topic.COUNTS_AS, Topic.ORIGIN, Topic.KIND}
_SPOT = topics.PRINTED | {Topic.PREVIOUS, Topic.TOUCHING, Topic.AROUND, Topic.AREA, Topic.LATEST, Topic.ENTRY_START}

STEP = scope("a step's `if`, `until`, `times`, `picks` and `repeat`, and `ends`", *_TABLE)
SWEEP = scope("`to_platter`", *_TABLE, *_DIE, *_OTHER)
USE = scope("an action's `if` and a step's `only`", *_TABLE, *_DIE, Topic.ORIGIN)
NO_DIE = scope("the `if` of an action that takes no dice", *_TABLE)
CHANGE = scope("an action's `to`", Topic.NUMBER)
NUMBER = scope("an area's `number`", Topic.COUNTS_AS, Topic.PARTNER)
SUM = scope("a sum's `number`", *_TABLE)
ENTRY = scope("`require`, `write`, `rewards_if` and the `if` of a reward or an effect", *_ENTRY, *_SPOT, Topic.PARTNER)
CONNECTED = scope("`connected_cells`", *_ENTRY, Topic.PARTNER, Topic.AREA)
OTHER_DIE = scope("`for_each_die`", *_ENTRY, *_OTHER, Topic.OTHER_PLACE)
PART = scope("a score term", *_SHEETS, Topic.PART)
CELL_PART = scope("a score term with `each: cell`", *_SHEETS, Topic.PART, Topic.CELL, Topic.WRITTEN, Topic.AROUND)
SHEET = scope("a bonus's `scores`, `extras`, `tie_breaks` and `leaves`", *_SHEETS)
ORDER = scope("`first_player` and `backwards`", *_SHEETS)
CLOSING = scope("`closes`", *_SHEETS, Topic.AREA)

SCOPES = (
    STEP,
    SWEEP,
    USE,
    NO_DIE,
    CHANGE,
    NUMBER,
    SUM,
    ENTRY,
    CONNECTED,
    OTHER_DIE,
    PART,
    CELL_PART,
    SHEET,
    ORDER,
    CLOSING,
)

ANYWHERE = scope("`words`", *Topic)


def on_other_sheets(outer: Scope) -> Scope:
    """What an expression inside `others` or `everyone` can read."""
    own_area = outer.topics & {Topic.AREA}
    same_cell = topics.AT_A_CELL if Topic.CELL in outer.topics else ()
    return scope("`others` and `everyone`", *_SHEETS, Topic.ROLE, *own_area, *same_cell)
