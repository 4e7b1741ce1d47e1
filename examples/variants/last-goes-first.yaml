# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: The last shall be first
extends: pretty-clever
rounds:
  first_player: score <= others(score)

examples:
  behind:
    about: active
    title: The second player has fewer points after round 1, and so starts round 2.
    position:
      phase: passive
      active: 1
      dice: {orange: 4}
      sheets: [{}, {}]
    steps:
      - {play: orange in orange c1}
      - {roll: {orange: 6}}
      - {play: orange in orange c1, player: 1}
