"""What a word of the vocabulary can read. Each part of the library says which topics it knows, never which words."""

from enum import StrEnum, auto


class Topic(StrEnum):
    """One kind of thing that an expression can read."""

    RULES = auto()  # nothing that changes in a game
    ITEM = auto()  # the number that a `for` has reached
    # What is being entered
    NUMBER = auto()  # the number that goes to the area
    SOURCE = auto()  # which die, sum or bonus it is
    FACE = auto()
    COUNTS_AS = auto()
    FLAG = auto()
    KIND = auto()  # whether it is a bonus
    ORIGIN = auto()  # where the die lies, and how it was taken
    PARTNER = auto()
    # The other die, in a rule that goes through the dice
    OTHER_DIE = auto()
    OTHER_FACE = auto()
    OTHER_PLACE = auto()
    # The dice
    HAND = auto()
    DICE = auto()  # which dice lie where, and their faces
    NAMED_DIE = auto()
    # What is printed where the entry goes
    CELL = auto()
    REGION = auto()
    ENTRY_START = auto()  # whether it is the first cell of an entry of several
    # The player's marks
    LATEST = auto()  # which cell of the area was marked last in time
    PREVIOUS = auto()  # the number before the cell on its track
    TOUCHING = auto()  # the marks around the entry's region
    AROUND = auto()  # the marks beside the cell
    WRITTEN = auto()  # what a cell holds that is being scored, or that is looked up on another sheet
    PART = auto()  # the cells of a score term
    AREA = auto()  # the area in which the expression stands
    MARKS = auto()  # any area
    # The rest of the player's sheet
    CLOSED = auto()
    HOLDINGS = auto()  # actions, scoring bonuses and counters
    AREA_SCORES = auto()
    TOTAL = auto()
    TALLIES = auto()  # how often the player has entered, passed or used an action
    # The table
    ROUND = auto()
    ROLL = auto()
    PLAYER_COUNT = auto()
    SEAT = auto()
    ROLE = auto()  # whether the player is the active one
    OTHER_PLAYERS = auto()


Topics = frozenset[Topic]

CONSTANTS = frozenset({Topic.RULES})
ENTERED = frozenset({Topic.NUMBER, Topic.SOURCE, Topic.FACE, Topic.COUNTS_AS, Topic.KIND, Topic.ORIGIN, Topic.PARTNER})
ROLLED = frozenset({Topic.HAND, Topic.DICE, Topic.NAMED_DIE})
PRINTED = frozenset({Topic.CELL, Topic.REGION})
MARKED = frozenset({Topic.PREVIOUS, Topic.TOUCHING, Topic.AROUND, Topic.WRITTEN, Topic.PART, Topic.AREA, Topic.MARKS})
AT_A_CELL = frozenset({Topic.CELL, Topic.WRITTEN, Topic.AROUND})  # what can be looked up on other sheets too
SCORES = frozenset({Topic.AREA_SCORES, Topic.TOTAL})
SHEET = frozenset({Topic.MARKS, Topic.CLOSED, Topic.HOLDINGS})
TIME = frozenset({Topic.ROUND, Topic.ROLL, Topic.PLAYER_COUNT, Topic.SEAT, Topic.TALLIES})
