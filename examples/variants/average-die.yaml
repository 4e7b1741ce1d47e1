# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: An average white die
extends: clever-cubed
dice:
  white: {faces: [2, 3, 3, 4, 4, 5]}
