# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Claimed cells
extends: qwixx
areas:
  every area:
    require:
      unclaimed: not any(others(cell.is_marked))

examples:
  taken:
    about: red
    title: Another player has crossed the red 5, so your 5 has to go in another row.
    position:
      dice: {white1: 2, white2: 3}
      sheets: [{}, {areas: {red: c4}}]
    steps:
      - {refused: whites in red c4, by: unclaimed}
      - {play: whites in yellow c4}
