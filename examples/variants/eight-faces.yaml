# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: An eight-sided white die
extends: clever-cubed
dice:
  white: {faces: 8}
