"""How much a server takes on. docs/browser.md states these."""

TABLES = 200
KEPT_GAMES = 500  # earlier games of one table
REQUEST_BYTES = 16_384
CONNECTIONS = 1000
NAME = 24  # characters
IDLE_DAYS = 7  # after which a table may make room for a new one
