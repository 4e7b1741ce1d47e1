# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Patches and runs
extends: clever-cubed
areas:
  turquoise:
    score:
      rows: null
      patch: {points: 4 * max(patches)}
  brown:
    score:
      crosses: {counts: max(runs)}
