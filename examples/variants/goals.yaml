# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Two of six goals
extends: clever-cubed
setup:
  goals: {draw: 2, from: [sunny, deep, far, steady, rosy, thrifty]}
bonuses:
  sunny: {title: sunny goal, scores: 15 if filled(yellow) >= 9 else 0}
  deep: {title: deep goal, scores: 15 if filled(turquoise) >= 12 else 0}
  far: {title: far goal, scores: 15 if filled(blue) >= 7 else 0}
  steady: {title: steady goal, scores: 15 if filled(brown) >= 7 else 0}
  rosy: {title: rosy goal, scores: 15 if filled(pink) >= 8 else 0}
  thrifty: {title: thrifty goal, scores: 3 * unspent(reroll)}
