"""Strategies that a bot may not know. They are derived from the ruleset, and laid over the bot's own judgment.

`aims` lists what a player could aim at, `conditions` finds that within expressions, and `stakes` tells what it could be
worth. `choosers` lets a bot play by some aims, which `bots/steering.py` turns into points that a position
seems to have on top.
"""
