"""The kinds of feature, and the ways in which a feature's value becomes inputs.

Names in backquotes are fields of the `Feature`. The kinds are grouped by what can change their value, since the reader
works out each group only when that has changed.
"""

# Kinds that read the feature's `cells`
MARKS = 0  # how many hold at least the `least_mark`
CIRCLES = 1  # how many hold a circle
FIRST_NUMBER = 2  # or 0 if there is none
NEAREST_NUMBER = 3  # the same, but only while the first cell is empty
WAITING_NUMBER = 4  # the number in the `cell`, until all cells are marked
NUMBER_TOTAL = 5
PROGRESS = 6  # the position, from 1, of the last that holds at least the `least_mark`
FITTING_NUMBERS = 7  # where numbers must rise: a bit for each from `lowest` to `highest` that an empty cell can take
FITTING_COUNT = 8  # how many of those the cell at `position` can take
LAST_KIND_OF_CELLS = 8

# The kind that reads one part of the score
POINTS = 9  # of the `score_part`

# Kinds that read the seat and the table
LEAD = 10  # of the area `score_part` over the lowest area, doubled, up to one unit
LOWEST_AREA = 11  # its points
DIE = 12  # the `die`, as the bits below
DIE_FLAG = 13  # whether the `die` is flagged
SEAT_SLOT = 14  # the value of the `slot`
POOL_SIZE = 15  # 1 more than the dice in the pool, while there are `least_rolls` left, and otherwise 0
STAGE = 16  # looked up in `stages`
DICE_ARE_DUE = 17

# Kinds that read only the round, the step and whose turn it is
FIRST_KIND_OF_TIME = 18
OWN_TURNS = 18  # that are left after the current turn
OWN_TURNS_WITH_CURRENT = 19
PASSIVE_TURNS = 20  # that are left
ROUND = 21
ROUND_IS_TO_COME = 22  # the round `number`
PLAYERS = 23
SEATS_AFTER_ACTIVE = 24
LAST_KIND_OF_TIME = 24

# The kind that reads the pending entries
PENDING = 25  # how many there are of the `source`; only those with the `number`, unless that is 0

# Kinds that read the other seats
MOST_IN_SLOT = 26  # the highest value of the `slot`
LEAST_IN_SLOT = 27
MOST_MARKS = 28  # the highest value that MARKS has

# Kinds that read the empty patches among the `cells`, and the marks around them. A patch is open if it touches a mark.
FIRST_KIND_OF_PATCHES = 29
PATCHES = 29  # how many there are
OPEN_PATCHES = 30
LARGEST_OPEN_PATCH = 31  # its size
LAST_KIND_OF_PATCHES = 31

# A further kind that reads the table
TABLE_SLOT = 32  # the value of the `slot`

# How a value becomes inputs
AMOUNT = 0  # one input: the value
RAMPS = 1  # for each of the `levels`, how far the value lies above it, up to `ramp_length`
ONE_HOT = 2  # for each of the `levels`, whether it is the value
BITS = 3  # for each of the `levels`, that bit of the value

# The bits of a DIE feature. The face n has the bit FACE_BITS + n.
TO_ROLL_BIT = 0
ON_PLATTER_BIT = 1
USED_BIT = 2
FACE_BITS = 2

# A STAGE feature has four stages for each step: for a passive and an active player, each picking and using actions.
STAGES_PER_STEP = 4
STAGES_PER_ROLE = 2

INPUTS_PER_WORD = 4  # an input has 16 bits, and rows are compared and copied in words of 64
