# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Two of six goals
extends: clever-cubed
setup:
  goals: {draw: 2, from: [sunny, deep, far, steady, rosy, thrifty]}
bonuses:
  sunny: {scores: 15 if filled(yellow) >= 9 else 0}
  deep: {scores: 15 if filled(turquoise) >= 12 else 0}
  far: {scores: 15 if filled(blue) >= 7 else 0}
  steady: {scores: 15 if filled(brown) >= 7 else 0}
  rosy: {scores: 15 if filled(pink) >= 8 else 0}
  thrifty: {scores: 3 * unspent(reroll)}
