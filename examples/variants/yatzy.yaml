# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Yatzy
extends: yahtzee
rounds: {count: 15}
words:
  extra_yahtzee: null
  joker: null
  pairs: face for face in (1, 2, 3, 4, 5, 6) if count(hand, face) >= 2
bonuses: {yahtzee_bonus: null}
extras: {upper_bonus: {points: 50}}
rulings: {forced_joker: null, five_alike_full_house: null}
areas:
  every area: {require: null}
  lower:
    names: [one_pair, two_pairs, three_of_a_kind, four_of_a_kind, small_straight, large_straight, full_house, chance, yahtzee]
    ways:
      one_pair: {cells: one_pair, write: 2 * max(pairs)}
      two_pairs: {cells: two_pairs, write: 2 * sum(pairs) if count(pairs) == 2 else 0}
      three_of_a_kind: {write: "3 * max(face for face in hand if count(hand, face) >= 3)"}
      four_of_a_kind: {write: "4 * max(face for face in hand if count(hand, face) >= 4)"}
      small_straight: {write: 15 if straight(hand) == 5 and 1 in hand else 0}
      large_straight: {write: 20 if straight(hand) == 5 and 6 in hand else 0}
      full_house: {write: sum(hand) if alike(hand) == 3 and different(hand) == 2 else 0}

examples:
  highest_pair:
    about: lower
    title: Of two pairs, the higher one counts.
    position:
      dice: {d1: 3, d2: 3, d3: 3, d4: 5, d5: 5}
    steps:
      - {play: hand in lower one_pair}
    score: {lower: 10}
