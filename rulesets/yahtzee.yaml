# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
name: yahtzee
title: Yahtzee
credits: An unofficial ruleset for Yahtzee (1956), first published by E. S. Lowe and now by Hasbro.
players: 8

dice:
  d1, d2, d3, d4, d5: {color: "#ffffff"}

sums:
  hand: {dice: all, enters: any}

rounds: {count: 13}

turn:
  steps:
    roll: {roll: all}
    fill: {ask: active, enter: hand, must: true}

actions:
  reroll: {does: reroll, choose: any, per_turn: 2}

words:
  extra_yahtzee:
    title: extra Yahtzee
    means: alike(hand) == 5 and is_full(yahtzee)
    note: That cell must have been filled in an earlier turn, with 50 or with 0.
  joker:
    means: extra_yahtzee and max(hand) not in empty(upper)
    says: An extra Yahtzee is a joker when the upper cell for its number is already filled, with any score.

bonuses:
  yahtzee_bonus: {title: Yahtzee bonus, scores: 100}

areas:
  upper:
    title: upper section
    color: "#2f5fb3"
    names: [ones, twos, threes, fours, fives, sixes]
    printed: [1, 2, 3, 4, 5, 6]
    ways:
      write: {write: "cell.printed * count(hand, cell.printed)"}
    require:
      own_box:
        if: extra_yahtzee and not joker
        then: cell.printed == max(hand)
        says: An extra Yahtzee must go in the upper cell for its number, if that is empty.
      lower_first:
        if: joker
        then: is_full(lower)
        says: A joker may go in the upper section, for 0, only when the lower section is full.

  lower:
    title: lower section
    color: "#d6352b"
    names: [three_of_a_kind, four_of_a_kind, full_house, small_straight, large_straight, yahtzee, chance]
    ways:
      three_of_a_kind:
        cells: three_of_a_kind
        write: sum(hand) if alike(hand) >= 3 else 0
      four_of_a_kind:
        cells: four_of_a_kind
        write: sum(hand) if alike(hand) >= 4 else 0
      full_house:
        cells: full_house
        write: 25 if (alike(hand) == 3 and different(hand) == 2) or joker else 0
        says: 25 if three dice show one number and two another, or if you have a joker, and otherwise 0.
      small_straight:
        cells: small_straight
        write: 30 if straight(hand) >= 4 or joker else 0
      large_straight:
        cells: large_straight
        write: 40 if straight(hand) == 5 or joker else 0
      yahtzee:
        cells: yahtzee
        write: 50 if alike(hand) == 5 else 0
      chance:
        cells: chance
        write: sum(hand)
    require:
      own_box:
        if: extra_yahtzee
        then: joker
        says: An extra Yahtzee may go in the lower section only if it is a joker.

  upper, lower:
    effects:
      yahtzee_bonus: {if: extra_yahtzee and 50 in numbers_in(yahtzee), give: yahtzee_bonus}
    score:
      boxes: {points: total}

extras:
  upper_bonus: {if: score(upper) >= 63, points: 35}

rulings:
  forced_joker:
    about: [upper, lower]
    question: Where does an extra Yahtzee go?
    answer: >-
      In the upper cell of its number if that is empty, or else in any empty lower cell, or else in any empty upper cell,
      for 0.
  joker_after_zero:
    about: [lower, yahtzee_bonus]
    question: Is there a joker when the cell “yahtzee” holds 0?
    answer: Yes, but no Yahtzee bonus.
  five_alike_full_house:
    about: lower
    question: Are five alike dice a full house?
    answer: Only as a joker.
  bonus_limit:
    about: yahtzee_bonus
    question: How many Yahtzee bonuses can you win?
    answer: One for each extra Yahtzee, so up to twelve.
  kept_dice:
    about: reroll
    question: May a die that was kept after the first roll be rolled in the third?
    answer: Yes.

examples:
  fives:
    about: upper
    title: An upper cell counts only the dice that show its number.
    position:
      dice: {d1: 3, d2: 3, d3: 3, d4: 5, d5: 5}
    steps:
      - {play: hand in upper fives}
    score: {upper: 10}
  full_house:
    about: lower
    title: Three of one number and two of another are a full house.
    position:
      dice: {d1: 3, d2: 3, d3: 3, d4: 5, d5: 5}
    steps:
      - {play: hand in lower full_house}
    score: {lower: 25}
  own_box:
    about: upper
    title: An extra Yahtzee must go in its own upper cell while that is empty.
    position:
      round: 2
      dice: {d1: 4, d2: 4, d3: 4, d4: 4, d5: 4}
      sheets: [{areas: {lower: {yahtzee: 50}}}]
    steps:
      - {refused: hand in lower chance, by: own_box}
      - {play: hand in upper fours, wins: [yahtzee_bonus]}
    score: {total: 170}
  joker:
    about: lower
    title: With its own cell filled, an extra Yahtzee is a joker, and counts as a large straight.
    position:
      round: 3
      dice: {d1: 4, d2: 4, d3: 4, d4: 4, d5: 4}
      sheets: [{areas: {upper: {fours: 12}, lower: {yahtzee: 0}}}]
    steps:
      - {refused: hand in upper ones, by: lower_first}
      - {play: hand in lower large_straight, wins: []}
    score: {lower: 40}
  reroll:
    about: reroll
    title: Keep any dice and roll the rest again.
    position:
      dice: {d1: 2, d2: 3, d3: 4, d4: 4, d5: 6}
    steps:
      - {play: reroll d4}
      - {roll: {d4: 5}}
      - {play: hand in lower large_straight}
    score: {lower: 40}
