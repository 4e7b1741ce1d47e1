# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: A start for the last seat
extends: clever-cubed
setup:
  head_start: {if: seat == players, give: extra_die}

examples:
  head_start:
    about: head_start
    title: The last player may spend the extra die in the very first turn.
    position:
      phase: passive
      dice: {pink: 4, brown: 1}
      sheets: [{}, {actions: {extra_die: 1}}]
    steps:
      - {play: pink in pink c1}
      - {play: brown in brown c1 using extra_die}
    score: {pink: 2, brown: 2}
