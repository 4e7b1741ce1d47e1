"""The one narrator: what happens in a game, in English.

`events` and `moves` hold the words for each kind of event, cause, loss and move. A `Voice` says who is spoken to and
what things are called. The library, the tables and the rulebook's examples each have a voice of their own.
"""
