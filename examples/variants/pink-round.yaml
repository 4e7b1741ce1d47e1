# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Pink round
extends: clever-cubed
areas:
  pink:
    ways:
      bonus:
        write: 2 * half(number) if round == 3 else half(number)
      points:
        write: 2 * number * cell.multiplier if round == 3 else number * cell.multiplier

examples:
  double:
    about: pink
    title: In round 3, a 6 in the first cell counts 6 and not 3.
    position: {round: 3, dice: {pink: 6}}
    steps:
      - {play: pink in pink c1}
    score: {pink: 6}
