# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: A reroll for taking nothing
extends: pretty-clever
turn:
  steps:
    consolation: {after: passive, if: entries_this_turn == 0, give: reroll, to: others}

examples:
  nothing_taken:
    about: passive
    title: You take no die as a passive player, and win a reroll for it.
    position: {players: 2, phase: passive, dice: {orange: 4}}
    steps:
      - {play: pass, wins: [reroll]}
