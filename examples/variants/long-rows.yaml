# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Long rows and lucky numbers
extends: qwixx
faces: 8
sums:
  lucky_sum: {dice: [white1, white2], enters: any, next_cell: true, ignores: match}
turn:
  steps:
    white: {enter: [whites, lucky_sum]}
areas:
  red, yellow: {printed: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]}
  green, blue: {printed: [16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2]}
  every area:
    groups: {lock: c15}
    ways: {cross: {along: c1..c15}}
    require:
      lucky: {if: source == lucky_sum, then: number == 4 + seat or number == 10 + seat}
      emptiest: {if: source == lucky_sum, then: filled == min(filled(row) for row in areas)}
    score:
      crosses: {by_count: [0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91, 105, 120]}
      lock: {points: marks + 1}

examples:
  lucky_five:
    about: blue
    title: The first player's lucky 5 crosses the next cell of a row with the fewest crosses.
    position:
      dice: {white1: 2, white2: 3}
      sheets: [{areas: {red: c3, yellow: c1 c2, green: c1 c2, blue: c7}}]
    steps:
      - {refused: lucky_sum in yellow c3, by: emptiest}
      - {play: lucky_sum in blue c8}
    score: {blue: 3}
