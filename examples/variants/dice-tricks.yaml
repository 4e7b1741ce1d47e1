# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Dice tricks
extends: clever-cubed
turn:
  to_platter: other.face < die.face and not other.is_flagged
actions:
  retry: {does: reroll, choose: 1, spaces: 2}
  shield: {does: flag, spaces: 2}
  swap: {does: swap, spaces: 2}
  fourth_roll: {does: extra_roll, spaces: 2}
setup:
  tricks: {give: [retry, shield, swap, fourth_roll]}

examples:
  shield:
    about: shield
    title: A shielded 2 stays in the pool when a 6 is taken.
    position:
      dice: {brown: 6, pink: 2}
      sheets: [{actions: {shield: 1}}]
    steps:
      - {play: shield pink}
      - {play: brown in brown c6}
      - {roll: {pink: 4}}
      - {play: pink in pink c1}
    score: {pink: 2}
