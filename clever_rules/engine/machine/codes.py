"""The machine's instructions, and the numbers that its state is made of.

The build turns these into C constants, so each has to be written as a plain number.
"""

NONE = -1  # in place of an index or a slot
UNKNOWN = -2_000_000_000  # a score that is not worked out yet, or a number that is not there

# Steps. The fields that each reads are listed at `records.Step`.
ROUND = 0  # starts a round: the dice show nothing
TURN = 1  # starts a turn: the dice return to the pool
ROLL = 2  # waits for dice to be rolled
MOVE = 3  # moves dice to another place
ASK = 4  # waits for players to enter, choose or act
GIVE = 5  # gives gifts
LOSE = 6  # takes gifts away
DRAW = 7  # waits for a lot to be drawn
REPEAT = 8  # starts the first pass of a repeat
AGAIN = 9  # jumps back for another pass, or leaves the repeat
NEXT_TURN = 10  # tests the ends, and jumps back for the next player's turn
NEXT_ROUND = 11  # tests the ends, and jumps back for the next round
OVER = 12  # stops

# Expressions. Each line says what the instruction gives, in terms of the fields of `records.Expression`:
#
#   x, y, z   the values of its first three `parts`
#   a, b      its two numbers, which mean only what that line says
#   table     its table
#   cells     its `cells`, or if it has none, the cells of the part that is being scored
#
# A truth is 0 or 1. `evaluate` tells the kinds apart by their ranges, so a new instruction is numbered among its kind.

# Values that are looked up
CONSTANT = 0  # a
NUMBER = 1  # the number that is entered
FACE = 2  # what the selected die shows
OTHER_FACE = 3  # what the other die shows
COUNTS_AS = 4  # what the selected die counts as, before the area's formula
PARTNER = 5  # what its partner shows
FIGURE = 6  # table[x]
CELL = 7  # the cell that is entered or scored
FACT = 8  # fact a of the entry's `Origin`
TABLE_SLOT = 9  # slot a of the table
SEAT_SLOT = 10  # slot a of the seat
COMMON_VALUE = 11  # the value of the area's `common_parts[a]`
ITEM = 12  # the item of the `for` that has a others around it
STARTS_ENTRY = 13  # whether the cell is the first of an entry

# Operators
FIRST_OPERATOR = 14
EQUAL = 14  # x == y
LESS = 15  # x < y
AT_MOST = 16  # x <= y
ADD = 17  # x + y
NOT = 18  # not x
AND = 19  # whether all parts hold
OR = 20  # whether any part holds
IF_ELSE = 21  # y if x else z
ONE_OF = 22  # whether x equals another part
MEMBER = 23  # whether x is among its `members`
SUBTRACT = 24  # x - y
MULTIPLY = 25  # x * y
DIVIDE = 26  # x // y
REMAINDER = 27  # x % y
ABSOLUTE = 28  # abs(x)

# Words about the dice
FIRST_DICE_WORD = 29
SOURCE = 29  # the index of the selected die, sum or bonus
OTHER = 30  # the index of the other die
LIES_IN = 31  # whether the die x lies in the places a
IS_FLAGGED = 32  # whether the die x is flagged
IS_KEPT = 33  # whether the die x is kept
FACE_OR_NAME = 34  # NAMED less the code of the die x, if it shows a named face, and else y
IS_SWEPT = 35  # whether the pick sends the other die to the platter
NUMBER_OF = 36  # what the die a shows; if b is 1 and that die is being entered, what it counts as
IN_HAND = 37  # whether the die a shows a face and is part of the selected sum, or else lies in the pool

# Words about the sheet
FIRST_SHEET_WORD = 38
PREVIOUS = 38  # the nearest number before the cell on its track
FIRST = 39  # the first of the cells that holds at least the mark a
LAST = 40  # the last of them
NUMBER_IN = 41  # the number in the cell x
MARKS = 42  # how many of the cells hold at least the mark a; if b is 1, their numbers follow each other
IS_FULL = 43  # whether all of them do
IS_MARKED = 44  # whether the cell x holds anything
TOUCHES_MARK = 45  # whether the spot shares an edge with a marked cell
MARKS_ALONG = 46  # how many marks lie beyond the cell, where table[cell] is the next cell

# Words about the player
FIRST_PLAYER_WORD = 47
SEAT = 47  # the seat, counted from 1
PLAYERS = 48  # how many play
IS_ACTIVE = 49  # whether the seat has the active role
AREA_SCORE = 50  # the score of the area a
TOTAL = 51  # the seat's total score

# Functions of the list x. An empty list gives 0, and every comparison holds for it.
FIRST_LIST_FUNCTION = 52
SUM = 52
LENGTH = 53
MINIMUM = 54
MAXIMUM = 55
COUNT_OF = 56  # how often it holds y
ALL_BELOW = 57  # whether each item is less than y
ALL_ABOVE = 58  # whether each is more than y
ALL_EQUAL = 59  # whether each is y
RANKED = 60  # its y-th lowest item; if a is 1, its y-th highest
ALIKE = 61  # the size of its largest group of equal items
DIFFERENT = 62  # how many different items it has
STRAIGHT = 63  # the length of its longest run of consecutive numbers

# Lists
LIST = 64  # the values of its parts
ONLY = 65  # in a LIST: y, but no item unless x holds
FOR_EACH = 66  # y for each item of the list x that meets z, if there is a z; a others stand around it
DICE = 67  # the faces of the dice in the places a; if b is 1, named ones are as in FACE_OR_NAME
HAND = 68  # the faces of the dice of the selected sum, or else of the pool; b as in DICE
SEEN = 69  # slot a of each of the players b; for the seat itself, x
SEEN_AT_CELL = 70  # x on the marks of each of the players b
NUMBERS = 71  # the numbers in the cells
UNMARKED = 72  # table[cell] for each empty one of the cells
ALONG = 73  # the numbers beyond the cell, where table[cell] is the next cell
AROUND = 74  # the numbers in the cells that share an edge with the cell
RUNS = 75  # the lengths of the runs of marked cells in the part
PATCHES = 76  # the sizes of the patches of marked cells in the part

# Sieves. Each line says which spots pass, in terms of the fields of `records.Sieve`.
FIXED = 0  # its `spots`
ALL_OF = 1  # those that pass all of its `parts`
ANY_OF = 2  # those that pass any of them
EITHER = 3  # of those that pass the first part, the ones that pass the second; of the others, those that pass the third
TOUCHING = 4  # those with a mark in one of their `borders`
SAME_FOR_ALL = 5  # all if its `test` holds, and else none
BY_VALUE = 6  # by_value[test - lowest], or the nearest item of that table
SPOT_BY_SPOT = 7  # those at which its `test` holds

# Kinds of legal move. The first three are entries.
PICK = 0  # enters a die or a sum that the step offers
EXTRA_DIE = 1  # spends an action to enter a further die
BONUS = 2  # makes a pending entry
SKIP = 3  # declines a pending entry
PASS = 4
ACTION = 5
CHOICE = 6  # chooses a gift
DICE_CHOICE = 7  # chooses which dice to roll
TAKE = 8  # takes the dice of a sum, whose entry follows
ENTRY_KINDS = 3

# Which part of an entry a cell is
WHOLE_ENTRY = 0
EARLIER_CELL = 1  # of an entry of several cells
LAST_CELL = 2

# What an action does to its dice
NOTHING = 0
REROLL = 1
SHIFT = 2  # moves them to another place
TURN_OVER = 3  # turns one to another face
SWAP = 4  # exchanges the faces of two
FLAG = 5
EXTRA_ROLL = 6  # adds a pass to the repeat

# How many dice an action takes, where that is no count
ANY = -1
ALL = -2

# Kinds of gift
ROW = 0  # a space in an action's row
COUNTED = 1  # a counter, or a bonus that scores
PENDING = 2  # an entry that is still to be made

# Who is asked, given to or looked at
ACTIVE_PLAYER = 0
OTHER_PLAYERS = 1
ALL_PLAYERS = 2
NEXT_PLAYER = 3
PREVIOUS_PLAYER = 4

# A seat's task in a step that asks
DONE = 0
PICKING = 1
USING_ACTIONS = 2  # extra dice after a pick, or any action in a step without a pick

# A die's place. From 1 up are the die fields.
POOL = 0
PLATTER = -1
ASIDE = -2
OUT = -3
# Two more places to which a step can send dice
THIS_FIELD = -4  # the die field of this roll
STAY = -5  # where they lie

# Kinds of place as bits. The slot LYING + n holds the dice that lie in the kind with bit n.
IN_POOL = 1
ON_PLATTER = 2
SET_ASIDE = 4
OUT_OF_THE_GAME = 8
ON_FIELDS = 16
IN_PLAY = 19  # in the pool, on the platter or on a die field
PLACE_KINDS = 5

# What a cell or an action's space holds. The number n is held as ZERO + n.
EMPTY = 0
CIRCLE = 1  # of a space: won and unspent
CROSS = 2  # of a space: spent
ZERO = 1002

# The table's slots. Sets of dice and of seats have a bit for each. From STEP on they tell decisions apart.
WAITING = 0  # the seats that owe a decision
CHANGED = 1  # whether a sheet has changed since the rules that watch the sheets were tested
STEP = 2  # the index of the current step
ROUND_NUMBER = 3
ACTIVE = 4  # the seat whose turn it is
ROLL_NUMBER = 5  # the pass of the current repeat, from 1
REROLLS = 6  # how often the current roll was rerolled
DRAWS = 6  # the same slot in a step that draws: how many lots it has drawn. Seeded luck reads it under either name.
EXTRA_ROLLS = 7  # the passes that actions have added to the current repeat
DUE = 8  # the dice to roll now
TAKEN = 9  # what earlier players took in an exclusive step
FLAGGED = 10  # the dice that are flagged
LYING = 11  # one slot for each kind of place: the dice that lie there
FACES = 16  # one slot for each die: the code of its face, or 0 where it shows nothing
PLACES = 28  # one slot for each die: its place
KEPT = 40  # the dice that were left out of a reroll, where a rule reads that
FEWER_ROLLS = 41  # how many passes the current repeat falls short of its most, by its expression
SOLO_TURN = 42  # 1 in the passive turn of a solo game, where that is a turn of its own
TABLE_SLOTS = 43

# The first slots of each seat. The compiler hands out the others.
TASK = 0
USED = 1  # the dice, and above them the sums or gifts, that it has taken in this task
SEAT_SLOTS = 2

NAMED = -2000  # far from any number, so that a named face equals none
MOST_DICE = 12
NOT_A_DIE = 12  # the first bit of USED and TAKEN for sums and gifts, and the bit of DUE for a draw
ROLL_BASE = 32  # an item of a roll is DIE * ROLL_BASE + FACE; a draw's DIE is NOT_A_DIE plus the index of its step
BLOCK = 30  # the most spots in a block, each with a bit of one slot
EVERY_SPOT = -1  # all bits
