# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Drafting the platter
extends: clever-cubed
turn:
  steps:
    passive: {in_order: true, exclusive: true}
