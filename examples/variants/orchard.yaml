# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Adds a seventh die, and a sixth area that is built from scratch.
format: 1
name: orchard
title: Clever Cubed with an orchard
extends: clever-cubed

dice:
  green: {color: "#3f9b47", enters: [orchard]}

bonuses:
  orchard_bonus: {enters: [orchard]}

rounds:
  bonuses: [reroll, extra_die, any_number, black_bonus, orchard_bonus]

areas:
  orchard:
    color: "#3f9b47"
    # The table gives the area its shape. `null` is a cell without a number.
    printed:
      - [6, 3, 1, 4, 5]
      - [2, 5, null, 2, 6]
      - [4, 1, 6, 3, 5]
    # Named cells, tinted on the sheet.
    groups:
      rotten: {cells: r1c3 r3c3, color: "#c9a27a"}
    # The tree in the middle is crossed before the game begins.
    start: {r2c3: cross}
    # With no `ways`, an entry crosses any empty cell that meets these.
    require:
      match: number == cell.printed
      grow: cell.touches_mark
    rewards:
      c1: pink_bonus
      c5: fox
      r2: blue_bonus
    # The terms add up.
    score:
      rows: {each: row, by_count: [0, 0, 3, 7, 12, 20]}
      rot: {of: rotten, each: cell, points: -2}

examples:
  orchard_grows:
    about: orchard
    title: A cross must share an edge with another.
    position:
      dice: {white: 4, yellow: 3, turquoise: 6, blue: 1, brown: 5, pink: 3, green: 2}
    steps:
      - {refused: green in orchard r2c1, by: grow}
      - {play: green in orchard r2c4}
    score: {orchard: 3}
  orchard_rot:
    about: orchard
    title: A rotten cell opens the way to the top row, but costs 2 points.
    position:
      dice: {white: 4, yellow: 3, turquoise: 6, blue: 2, brown: 5, pink: 3, green: 1}
    steps:
      - {play: green in orchard r1c3}
    score: {orchard: -2}
