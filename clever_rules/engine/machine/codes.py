"""The machine's instructions, and the numbers that its state is made of. docs/architecture.md has them in one table."""

# Steps
ROUND = 0  # starts a round: the dice show nothing
TURN = 1  # starts a turn: the dice return to the pool
ROLL = 2
MOVE = 3
ASK = 4
GIVE = 5
LOSE = 6
DRAW = 7
REPEAT = 8  # starts the first pass
AGAIN = 9  # jumps back for another pass, or leaves the repeat
NEXT_TURN = 10
NEXT_ROUND = 11
OVER = 12

# Expressions that give a number. `x`, `y` and `z` are an expression's parts, and a truth is 0 or 1.
CONSTANT = 0  # a
NUMBER = 1
FACE = 2
OTHER_FACE = 3
COUNTS_AS = 4
PARTNER = 5
FIGURE = 6  # table[x]
CELL = 7
FACT = 8  # the a-th fact of the use
TABLE_SLOT = 9  # slot a of the table
SEAT_SLOT = 10  # slot a of the seat
GIVEN = 11  # the a-th value that was worked out ahead
EQUAL = 12
LESS = 13
AT_MOST = 14
ADD = 15
NOT = 16
AND = 17
OR = 18
IF_ELSE = 19
ONE_OF = 20  # whether x equals another part
MEMBER = 21  # whether x is among the members
SUBTRACT = 22
MULTIPLY = 23
DIVIDE = 24
REMAINDER = 25
ABSOLUTE = 26
SOURCE = 27
OTHER = 28
LIES_IN = 29  # whether the die x lies in the places a
IS_FLAGGED = 30  # the die x
IS_SWEPT = 31
NUMBER_OF = 32  # the die a
IN_HAND = 33  # the die a
PREVIOUS = 34
FIRST = 35  # the first marked cell of the part
LAST = 36
NUMBER_IN = 37  # the number in the cell x
MARKS = 38  # how many of the cells hold at least the mark a
IS_FULL = 39
IS_MARKED = 40  # the cell x
TOUCHES_MARK = 41
SEAT = 42
PLAYERS = 43
IS_ACTIVE = 44
AREA_SCORE = 45  # of the area a
TOTAL = 46
# Expressions that reduce the list x
SUM = 47
LENGTH = 48
MINIMUM = 49
MAXIMUM = 50
COUNT_OF = 51  # how often it holds y
ALL_BELOW = 52  # whether each is less than y
ALL_ABOVE = 53
ALL_EQUAL = 54
RANKED = 55  # the y-th lowest, or with a the y-th highest
ALIKE = 56
DIFFERENT = 57
STRAIGHT = 58
# Lists
LIST = 59  # of the parts
DICE = 60  # the faces in the places a
HAND = 61
SEEN = 62  # slot a of the players b; for the seat's own value, x
NUMBERS = 63  # written in the cells
UNMARKED = 64  # table[cell] for each empty one of the cells
ALONG = 65  # the numbers from the cell on, where table[cell] is the next
AROUND = 66
RUNS = 67
PATCHES = 68

# Moves
PICK = 0
EXTRA_DIE = 1
BONUS = 2
SKIP = 3
PASS = 4
ACTION = 5
CHOICE = 6
DICE_CHOICE = 7

# What an action does to its dice
NOTHING = 0
REROLL = 1
SHIFT = 2  # moves them
TURN_OVER = 3
SWAP = 4
FLAG = 5
EXTRA_ROLL = 6

# How many dice it takes, where that is no count
ANY = -1
ALL = -2

# What is won
ROW = 0
COUNTED = 1
PENDING = 2

# Who is asked, given to or looked at
ACTIVE_PLAYER = 0
OTHER_PLAYERS = 1
ALL_PLAYERS = 2
NEXT_PLAYER = 3
PREVIOUS_PLAYER = 4

# A seat's task in a step that asks
DONE = 0
PICKING = 1
WINDOW = 2

# A die's place. From 1 up are the die fields.
POOL = 0
PLATTER = -1
ASIDE = -2
OUT = -3
THIS_FIELD = -4  # as the goal of a step: the die field of this roll
STAY = -5

# Places as bits. The slot LYING + n holds the dice of the nth.
IN_POOL = 1
ON_PLATTER = 2
SET_ASIDE = 4
LEFT = 8
ON_FIELDS = 16

# A cell or an action's space. The number n is held as ZERO + n.
EMPTY = 0
CIRCLE = 1  # of a space: won and unspent
CROSS = 2  # of a space: spent
ZERO = 1002

# The table's slots. Sets of dice and of seats have a bit for each. From STEP on they tell decisions apart.
WAITING = 0  # the seats that owe a decision
CHANGED = 1  # whether a sheet has changed since the rules that watch the sheets were tested
STEP = 2
ROUND_NUMBER = 3
ACTIVE = 4
ROLL_NUMBER = 5
REROLLS = 6
EXTRA_ROLLS = 7
DUE = 8  # the dice to roll now
TAKEN = 9  # what earlier players took in an exclusive step
FLAGGED = 10
LYING = 11
FACES = 16  # for each die; 0 where it shows nothing
PLACES = 28
TABLE_SLOTS = 40

# The first slots of each seat
TASK = 0
USED = 1  # the dice, and above them the sums or choices, that it has taken in this task
SEAT_SLOTS = 2

NOT_A_DIE = 12  # the first bit of USED and TAKEN for sums and choices, and the bit of DUE for a draw
ROLL_BASE = 32  # an item of a roll is DIE * ROLL_BASE + FACE; a draw's DIE is NOT_A_DIE plus the index of its step
BLOCK = 30  # spots, each with a bit of one slot
BIT_HASH = 37  # the powers of two below 2 ** 36 all leave different remainders, so `bit % BIT_HASH` is an index
UNKNOWN = -2_000_000_000  # a score that is not worked out yet, or a number that is not there
