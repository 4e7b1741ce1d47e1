# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Costly passes
extends: clever-cubed
extras:
  passes: {points: -5 * passes(active)}
