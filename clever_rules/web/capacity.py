"""How much a server takes on. docs/tables.md states these."""

TABLES = 200
KEPT_GAMES = 500  # earlier games of one table
REQUEST_BYTES = 16_384
NAME_LENGTH = 24  # characters in a player's name
IDLE_DAYS = 7  # without a move, after which a table may be cleared to make room for a new one
WORKERS = 32  # processes
WORKERS_OF_A_LANE = 4
