# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Catching up
extends: clever-cubed
rounds:
  start:
    catch_up:
      if: round > 1 and score <= others(score)
      give: reroll
