# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: A reroll in the solo passive turn
extends: pretty-clever
actions:
  second_try: {does: reroll, from: all, when: passive, if: players == 1, costs: reroll}

examples:
  new_deal:
    about: second_try
    title: In your passive turn, a reroll deals all six dice anew.
    position:
      phase: passive
      dice:
        green: {face: 6, field: 1}
        orange: {face: 6, field: 2}
        purple: {face: 6, field: 3}
      sheets: [{actions: {reroll: 1}}]
    steps:
      - {play: second_try}
      - {roll: {white: 6, yellow: 6, blue: 6, green: 2, orange: 5, purple: 3}}
      - {play: orange in orange c1}
    score: {orange: 5}
