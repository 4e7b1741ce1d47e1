# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Kinder foxes
extends: clever-cubed
bonuses:
  fox:
    scores: lowest(areas, 2)
