# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: A star on the white die
extends: clever-cubed
dice:
  white: {wild: 1}

examples:
  any_number:
    about: brown
    title: The star is entered as a 5, at no cost.
    position: {dice: {white: 1}}
    steps:
      - {play: white as 5 in brown c2}
    score: {brown: 2}
