# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Linked rows
extends: qwixx
bonuses:
  yellow_link: {enters: [yellow], cells: c5, ignores: all}
  green_link: {enters: [green], cells: c8, ignores: all}
  blue_link: {enters: [blue], cells: c3, ignores: all}
areas:
  red: {rewards: {c5: yellow_link}}
  yellow: {rewards: {c8: green_link}}
  green: {rewards: {c3: blue_link}}

examples:
  skipped_before:
    about: red
    title: The red 6 crosses the yellow 6, though you had skipped that.
    position:
      dice: {white1: 3, white2: 3}
      sheets: [{areas: {yellow: c8}}]
    steps:
      - {play: whites in red c5, wins: [yellow_link]}
      - {play: yellow_link in yellow c5}
    score: {yellow: 3}
