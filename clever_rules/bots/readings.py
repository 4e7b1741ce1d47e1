"""What a gauge can read, and how its reading becomes inputs. `a`, `b`, `cells` and `place` are the gauge's."""

# What a gauge reads of its cells
MARKS = 0  # how many hold at least the mark a
CIRCLES = 1
FIRST_NUMBER = 2  # or 0 if there is none
NEAREST_NUMBER = 3  # the same, but only while the first cell is empty
WAITING_NUMBER = 4  # in the cell a, until all are marked
NUMBER_TOTAL = 5
REACH = 6  # the place of the last that holds at least the mark a
FITTING = 7  # a bit for each number from a to b that an empty cell can take, where the numbers must rise
ROOM = 8  # how many of those the cell at `place` can take
# What it reads of the seat and the table
POINTS = 9  # of the a-th part of the score
LEAD = 10  # of the area a over the lowest, doubled, up to one unit
LOWEST = 11
DIE = 12  # the die a: bits for "to roll", "on the platter", "used" and each face
DIE_FLAG = 13
SEAT_SLOT = 14
POOL_SIZE = 15  # 1 more than that, while there are `a` rolls left
STAGE = 16  # `cells` has one for each step, role and task
IS_DUE = 17
OWN_TURNS = 18  # with a, the one in hand counts too
PASSIVE_TURNS = 19
ROUND = 20
BEFORE_ROUND = 21  # whether the round a is still to come
PLAYERS = 22
TURNS_TO_WAIT = 23
PENDING = 24  # entries of the source a, with the number b if that is not 0
# What it reads of the other seats
MOST_IN_SLOT = 25
LEAST_IN_SLOT = 26
MOST_MARKS = 27

# How a reading becomes inputs
AMOUNT = 0  # one input: the reading
RAMPS = 1  # for each step, how far the reading lies above it, up to `width`
ONE_OF = 2  # for each step, whether it is the reading
BITS = 3  # for each step, that bit of the reading
