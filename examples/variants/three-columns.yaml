# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Three columns
extends: yahtzee
rounds: {count: 39}
words: {extra_yahtzee: null, joker: false}
bonuses: {yahtzee_bonus: null}
areas:
  upper2, upper3: {from: yahtzee, from_area: upper}
  lower2, lower3: {from: yahtzee, from_area: lower}
  every area: {require: null, effects: null}
  upper2, lower2: {score: {boxes: {points: 2 * total}}}
  upper3, lower3: {score: {boxes: {points: 3 * total}}}
  upper2: {title: double upper section}
  lower2: {title: double lower section}
  upper3: {title: triple upper section}
  lower3: {title: triple lower section}
extras:
  double_upper_bonus: {if: score(upper2) >= 2 * 63, points: 2 * 35}
  triple_upper_bonus: {if: score(upper3) >= 3 * 63, points: 3 * 35}
rulings: {forced_joker: null, five_alike_full_house: null}

examples:
  triple_house:
    about: lower3
    title: In the third column, a full house counts three times.
    position:
      dice: {d1: 3, d2: 3, d3: 3, d4: 5, d5: 5}
    steps:
      - {play: hand in lower3 full_house}
    score: {lower3: 75}
