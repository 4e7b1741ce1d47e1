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
