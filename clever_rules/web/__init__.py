"""The browser table. Only `clever-rules serve` is public: the routes are for this package's own page.

A `Room` holds all tables of a server, and a `Table` one game with its `Seating`. The page in `static/` knows no rules.
It posts each tap to a route of `table_api`, and draws the `screen` that comes back. To learn of other players' moves,
it keeps a request open that waits for `news`.

The server's own process runs no rules. It holds each game as a `Snapshot`, writes it to the `TableFiles`, and leaves
moves, screens and bots to `Workers`.
"""
