# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Two rerolls for an extra die
extends: pretty-clever
actions:
  trade: {costs: [reroll, reroll], give: extra_die, when: [active, extra, passive]}

examples:
  two_for_one:
    about: trade
    title: Three rerolls pay for one extra die, but not for a second.
    position:
      dice: {orange: 4}
      sheets: [{actions: {reroll: 3}}]
    steps:
      - {play: trade, wins: [extra_die]}
      - {refused: trade, by: action_unavailable}
