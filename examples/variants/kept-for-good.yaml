# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Kept for good
extends: yahtzee
actions:
  reroll: {if: not die.is_kept}
rulings: {kept_dice: null}

examples:
  no_second_thoughts:
    about: reroll
    title: You kept the 2, 3 and 4, so only the other two dice can be rolled a third time.
    position:
      dice: {d1: 1, d2: 2, d3: 3, d4: 4, d5: 6}
    steps:
      - {play: reroll d1 d5}
      - {roll: {d1: 5, d5: 5}}
      - {refused: reroll d2, by: action_unavailable}
      - {play: reroll d5}
