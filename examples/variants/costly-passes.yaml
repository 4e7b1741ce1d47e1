# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Costly passes
extends: clever-cubed
extras:
  passing: {points: -5 * passes(active)}

examples:
  one_pass:
    about: active
    title: Passing a roll costs 5 points.
    position: {dice: {white: 3}}
    steps:
      - {play: pass}
    score: {passing: -5}
