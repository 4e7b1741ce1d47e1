# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: One extra die a turn
extends: pretty-clever
actions:
  extra_die: {most_per_turn: 1}

examples:
  only_one:
    about: extra_die
    title: You hold two extra dice, but after the first your turn is over.
    position:
      players: 2
      phase: extra
      dice: {orange: 4, purple: 3}
      sheets: [{actions: {extra_die: 2}}]
    steps:
      - {play: orange in orange c1 using extra_die}
      - {refused: purple in purple c1 using extra_die, player: 0}
