# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Sudden end
extends: clever-cubed
ends:
  full_area: {if: areas_full >= 1, after: round}

examples:
  full_pink:
    about: pink
    title: With pink full, the game is over after this round.
    position:
      round: 3
      phase: passive
      dice: {pink: 2}
      sheets: [{areas: {pink: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}}]
    steps:
      - {play: pink in pink c12 for points}
      - {refused: pass, by: game_over}
    score: {pink: 17}
