"""The sizes past which a ruleset is refused. All lie well above real use."""

FILE_BYTES = 1_000_000  # of a file together with those that it extends or borrows from
VALUES = 50_000  # keys and values, with aliases expanded
CHARACTERS_A_VALUE = 10  # this much text counts as one more value
NESTING = 32
EXTENDS_DEPTH = 16
FILES = 32  # read for one ruleset
PROBLEMS = 100  # reported in one run

DICE = 12
FACES = 20
PLAYERS = 12
ROUNDS = 50
ROLLS = 12
ACTIONS = 64
BONUSES = 256
GIFTS = 16  # won at once from one reward, round or last space
AREAS = 64
CELLS = 4000  # on the whole sheet
ROWS = 64
COLUMNS = 200
RULES = 64  # the ways, requirements or effects of one area, and the requirements of one way
GROUPS = 256  # in one area
CELLS_NAMED = 200_000  # by all sets of cells together
PLACES = 20_000  # each cell once for each way that can fill it, and each part that a term scores
CHOICES = 100_000  # in one area: the numbers that can be entered, times the cells of each way
SPACES = 64  # in one action row
EXPRESSION_LENGTH = 500  # characters
EXPRESSION_DEPTH = 30  # a flat run such as a + b + c is one level, though its tree may be 250 deep
PARTS_A_CHARACTER = 4  # in an expression's tree, where a < b < c holds b twice
NUMBER = 1_000_000  # any figure in a ruleset
RESULT = 1_000_000_000  # any product in an expression
WRITTEN = 999  # a number in a cell
