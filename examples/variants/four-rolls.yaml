# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Changes the turn, and grows an area to match.
format: 1
name: four-rolls
title: Clever Cubed with four rolls
extends: clever-cubed

rounds:
  # Longer turns, so one round fewer. A list replaces the parent's list as a whole.
  by_players: [5, 5, 4, 4]

turn:
  # There is one die field for each roll, so this adds a fourth.
  rolls: 4

areas:
  yellow:
    # The parent's rule `own_row` already sends roll 4 to row 4, and its score term counts every row.
    rows: 4
    # Rewards merge with the parent's, so these are the only ones to list.
    rewards:
      r3c1 r4c1: brown_bonus
      r3c3 r4c3: pink_bonus
      r3c6 r4c6: fox

examples:
  fourth_row:
    about: yellow
    title: The fourth roll goes in the fourth row.
    position:
      roll: 4
      dice: {white: 2, yellow: 3, turquoise: 5, blue: 4, brown: 6, pink: 5}
      sheets: [{areas: {yellow: r3c3}}]
    steps:
      - {refused: yellow in yellow r2c3, by: own_row}
      - {play: yellow in yellow r4c3, wins: [pink_bonus]}
    score: {yellow: 4}
