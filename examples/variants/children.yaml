# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Removes parts of a game. The rewards, bonuses and rulings that need them go too.
format: 1
name: children
title: Clever Cubed for children
extends: clever-cubed

# No adding, halving or multiplying.
areas: {blue: null, pink: null}
dice: {blue: null, pink: null}
bonuses: {fox: null}

turn:
  # Taking a high die costs nothing.
  to_platter: false

actions:
  # The smaller sheet offers only five extra dice, so their row is shorter.
  extra_die: {spaces: 5}

examples:
  no_fox:
    about: brown
    title: The last two brown cells score, and win nothing more.
    position:
      dice: {white: 5, yellow: 2, turquoise: 1, brown: 3}
      sheets: [{areas: {brown: c11}}]
    steps:
      - {play: brown in brown c12, wins: []}
    score: {brown: 5}
