"""The sizes past which a ruleset is refused. All lie well above real use."""

DICE = 12
FACES = 20
PLAYERS = 12
ROUNDS = 50
ROLLS = 12
AREAS = 64
CELLS = 4000  # on the whole sheet
ROWS = 64
COLUMNS = 200
SPACES = 64  # in one action row
EXPRESSION_LENGTH = 500  # characters
EXPRESSION_DEPTH = 30
NUMBER = 1_000_000  # any figure in a ruleset
RESULT = 1_000_000_000  # any product in an expression
WRITTEN = 999  # a number in a cell
