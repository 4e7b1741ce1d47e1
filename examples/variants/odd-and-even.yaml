# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Removes a requirement, and adds two: one reads the track, the other reads another area.
format: 1
name: odd-and-even
title: That's Pretty Clever, odd and even
extends: pretty-clever

areas:
  purple:
    require:
      # `null` removes the parent's rule of that name.
      rising: null
      # A rule that reads `previous` always holds in a track's first cell.
      alternate: is_odd(number) != is_odd(previous)

  orange:
    require:
      # `filled` counts the cells before this entry, so orange can draw level with green, but never pass it.
      behind_green: filled < filled(green)

examples:
  purple_alternates:
    about: purple
    title: After an odd number comes an even one, even if it is lower.
    position:
      dice: {white: 2, yellow: 4, blue: 6, green: 1, orange: 5, purple: 3}
      sheets: [{areas: {purple: [5]}}]
    steps:
      - {refused: purple in purple c2, by: alternate}
      - {play: white in purple c2}
    score: {purple: 7}
  orange_waits:
    about: orange
    title: Orange has to wait until green is ahead.
    position:
      dice: {white: 2, yellow: 4, blue: 6, green: 2, orange: 5, purple: 3}
      sheets: [{areas: {green: c1, orange: [4]}}]
    steps:
      - {refused: orange in orange c2, by: behind_green}
      - {play: green in green c2}
      - {roll: {white: 3, yellow: 1, blue: 2, orange: 6, purple: 4}}
      - {play: orange in orange c2}
    score: {orange: 10}
