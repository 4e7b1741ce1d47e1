# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Adds an action row, made from an effect that the language already has.
format: 1
name: flip
title: That's Pretty Clever with flips
extends: pretty-clever

actions:
  flip:
    does: change_number
    # Opposite faces add up to 7. Without `to`, the die could become any number.
    to: [7 - number]
    spaces: 4
    last_space: fox
    symbol: "⇅"

# Something must give the new action: here a round and three cells that had no bonus.
rounds:
  bonuses: [[reroll, flip], extra_die, reroll, black_bonus]

areas:
  green:
    rewards: {c2: flip}
  orange:
    rewards: {c2: flip}
  purple:
    rewards: {c2: flip}

examples:
  flip:
    about: flip
    title: A 1 turns into a 6, and into nothing else.
    position:
      dice: {white: 3, yellow: 2, blue: 5, green: 4, orange: 1, purple: 2}
      sheets: [{actions: {flip: 1}}]
    steps:
      - {refused: orange as 5 in orange c1 using flip, by: wrong_number}
      - {play: orange as 6 in orange c1 using flip}
    score: {orange: 6}
