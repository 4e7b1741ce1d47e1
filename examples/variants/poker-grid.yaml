# yaml-language-server: $schema=../../schemas/ruleset.schema.json
name: poker-grid
title: Poker grid
players: 12
dice:
  first, second: {color: "#ffffff"}
sums:
  both: {dice: [first, second], enters: any}
rounds: {count: 25, turns: one}
turn:
  steps:
    roll: {roll: all}
    write: {ask: everyone, enter: both, must: true}
words:
  line_value:
    cases:
      five_of_a_kind: {if: alike(numbers) == 5, then: 10}
      four_of_a_kind: {if: alike(numbers) == 4, then: 6}
      full_house: {if: is_full and different(numbers) == 2, then: 8}
      three_of_a_kind: {if: alike(numbers) == 3, then: 3}
      two_pairs: {if: "count(x for x in numbers if count(numbers, x) == 2) == 4", then: 3}
      one_pair: {if: alike(numbers) == 2, then: 1}
      straight_with_a_seven: {if: straight(numbers) == 5 and 7 in numbers, then: 8}
      straight: {if: straight(numbers) == 5, then: 12}
    otherwise: 0
areas:
  grid:
    color: "#2f5fb3"
    rows: 5
    columns: 5
    ways:
      write: {write: number}
    score:
      rows: {each: row, points: line_value}
      columns: {each: column, points: line_value}
      falling_diagonal: {of: r1c1 r2c2 r3c3 r4c4 r5c5, points: 2 * line_value}
      rising_diagonal: {of: r5c1 r4c2 r3c3 r2c4 r1c5, points: 2 * line_value}

examples:
  full_house:
    about: grid
    title: A second 9 turns three of a kind into a full house.
    position:
      dice: {first: 4, second: 5}
      sheets: [{areas: {grid: [4, 4, 4, 9]}}]
    steps:
      - {play: both in grid r1c5}
    score: {grid: 8}
