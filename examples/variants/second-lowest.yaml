# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Kinder foxes
extends: clever-cubed
bonuses:
  fox:
    scores: lowest(areas, 2)

examples:
  one_empty_area:
    about: pink
    title: An empty blue area no longer spoils the fox, which is worth the 2 of the next lowest.
    position:
      dice: {pink: 6}
      sheets: [{areas: {yellow: r1c1 r1c2, turquoise: r1c1 r1c2, brown: c1}, bonuses: {fox: 1}}]
    steps:
      - {play: pink in pink c1}
    score: {fox: 2}
