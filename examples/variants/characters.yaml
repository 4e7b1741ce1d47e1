# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Characters
extends: clever-cubed
counters: {gambler: {}, juggler: {}, collector: {}}
setup:
  character: {ask: everyone, choose: [gambler, juggler, collector]}
actions:
  gamble: {does: reroll, per_round: 1, if: has(gambler)}
  juggle: {does: change_number, per_round: 1, to: [7 - number], if: has(juggler)}
extras:
  collection: {if: has(collector), points: 5 * won(fox)}

examples:
  collector:
    about: character
    title: A collector wins 5 points for each fox, even while the foxes themselves are worth nothing.
    position: {phase: character, sheets: [{bonuses: {fox: 2}}]}
    steps:
      - {play: choose collector, wins: [collector]}
    score: {collection: 10}
