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

examples:
  rosy:
    about: pink
    title: With this goal drawn, the eighth pink number is worth 15 more points.
    position:
      dice: {pink: 2}
      sheets: [{areas: {pink: [1, 1, 1, 1, 1, 1, 1]}, bonuses: {rosy: 1}}]
    steps:
      - {play: pink in pink c8 for points}
    score: {rosy: 15}
