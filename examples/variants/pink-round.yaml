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
