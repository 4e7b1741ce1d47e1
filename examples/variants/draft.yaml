# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Drafting the platter
extends: clever-cubed
turn:
  steps:
    passive: {in_order: true, exclusive: true}

examples:
  taken:
    about: passive
    title: The die that the first passive player takes is closed to the second.
    position: {players: 3, phase: passive, dice: {pink: 4}}
    steps:
      - {play: pink in pink c1, player: 1}
      - {refused: pink in pink c1, player: 2, by: die_unavailable}
