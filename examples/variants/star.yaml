# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: A star on the white die
extends: clever-cubed
dice:
  white: {wild: 1}
