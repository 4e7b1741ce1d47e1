# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: A race for yellow
extends: clever-cubed
bonuses:
  first_row: {title: first prize, scores: 10, symbol: "10"}
  later_row: {title: second prize, scores: 5, symbol: "5"}
areas:
  yellow:
    rewards:
      r1..r3: {each: row, if: is_first, give: first_row, otherwise: later_row}

examples:
  second:
    about: yellow
    title: Another player has filled the top row already, so it is worth only 5.
    position:
      dice: {yellow: 6}
      sheets: [{areas: {yellow: r1c1..r1c5}}, {areas: {yellow: r1}}]
    steps:
      - {play: yellow in yellow r1c6, wins: [later_row]}
    score: {later_row: 5}
