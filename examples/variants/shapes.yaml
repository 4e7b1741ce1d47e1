# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Patches and runs
extends: clever-cubed
areas:
  turquoise:
    score:
      rows: null
      patch: {points: 4 * max(patches)}
  brown:
    score:
      crosses: {counts: max(runs)}

examples:
  joined:
    about: turquoise
    title: One cross joins two patches into one of four.
    position:
      dice: {turquoise: 3}
      sheets: [{areas: {turquoise: r5c2 r5c4 r5c5 r3c1}}]
    steps:
      - {play: turquoise in turquoise r5c3}
    score: {turquoise: 16}
