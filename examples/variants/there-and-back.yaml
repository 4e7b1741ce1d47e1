# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: There and back
extends: pretty-clever
rounds:
  backwards: is_even(round)

examples:
  twice_in_a_row:
    about: active
    title: The second player ends round 1, and starts round 2 as well.
    position:
      phase: passive
      active: 1
      dice: {orange: 4}
      sheets: [{}, {}]
    steps:
      - {play: pass}
      - {roll: {orange: 6}}
      - {play: orange in orange c1, player: 1}
