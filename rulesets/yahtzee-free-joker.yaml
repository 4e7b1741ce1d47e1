# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
name: yahtzee-free-joker
title: Yahtzee, free joker
extends: yahtzee

areas:
  upper:
    require: {own_box: null, lower_first: null}
  lower:
    require: {own_box: null}

rulings:
  forced_joker:
    answer: In any empty cell. While the upper cell of its number is empty, it is no joker.

examples:
  free_choice:
    about: lower
    title: An extra Yahtzee may go anywhere, but is no joker while its own cell is empty.
    position:
      round: 2
      dice: {d1: 4, d2: 4, d3: 4, d4: 4, d5: 4}
      sheets: [{areas: {lower: {yahtzee: 50}}}]
    steps:
      - {play: hand in lower large_straight, wins: [yahtzee_bonus]}
    score: {lower: 50, total: 150}
