# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: An average white die
extends: clever-cubed
dice:
  white: {faces: [2, 3, 3, 4, 4, 5]}

examples:
  no_six:
    about: brown
    title: The white die shows at most a 5, so it never fits a printed 6.
    position: {dice: {white: 5}}
    steps:
      - {refused: white in brown c6, by: match}
      - {play: white in brown c2}
    score: {brown: 2}
