# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Changes only how the end of the game is scored.
format: 1
name: kind-scoring
title: Twice as Clever with kind scoring
extends: twice-as-clever

bonuses:
  fox:
    # Green can be negative, and then a fox would cost points.
    scores: max(min(areas), 0)

# Points that belong to no area. Each gets a line of its own in the score.
extras:
  savings:
    points: 2 * (unspent(reroll) + unspent(return_die) + unspent(extra_die))
  all_areas:
    if: areas_started == 5
    points: 10

# The rulebook prints the rulings, so keep them true.
rulings:
  negative_foxes:
    answer: Nothing.

examples:
  harmless_fox:
    about: green
    title: While green is negative, a fox is worth nothing, and costs nothing.
    position:
      dice: {white: 5, silver: 2, yellow: 3, blue: 4, green: 6, pink: 1}
      sheets: [{areas: {green: [2]}, bonuses: {fox: 1}}]
    steps:
      - {play: green in green c2, wins: [reroll]}
    score: {green: -10, fox: 0, savings: 2}
  fifth_area:
    about: pink
    title: The first mark in the fifth area is worth 10 more points.
    position:
      dice: {white: 5, silver: 2, yellow: 3, blue: 4, green: 6, pink: 1}
      sheets: [{areas: {silver: r1c3, yellow: {r2c1: circle}, blue: [9], green: [8]}}]
    steps:
      - {play: pink in pink c1}
    score: {all_areas: 10, total: 14}
