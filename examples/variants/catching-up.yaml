# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Catching up
extends: clever-cubed
rounds:
  start:
    catch_up:
      if: round > 1 and score <= others(score)
      give: reroll

examples:
  last:
    about: catch_up
    title: The player who is behind starts round 5 with a reroll.
    position:
      round: 4
      active: 1
      phase: passive
      dice: {white: 1}
      sheets: [{}, {areas: {pink: [3]}}]
    steps:
      - {play: pass, wins: [reroll]}
