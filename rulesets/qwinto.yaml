# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
name: qwinto
title: Qwinto
credits: >-
  An unofficial ruleset for Qwinto (2015), a game by Bernhard Lach and Uwe Rapp, published by
  Nürnberger-Spielkarten-Verlag.
players: 6

dice:
  orange: {color: "#e8830c"}
  yellow: {color: "#f2c521"}
  purple: {color: "#7c4aa8"}

sums:
  sum: {dice: pool, enters: any}

turn:
  steps:
    dice: {ask: active, roll: any}
    active: {ask: active, enter: sum}
    miss: {if: entries_this_turn == 0, give: misthrow}
    others: {ask: others, enter: sum}

ends:
  two_rows:
    if: count(is_full(orange), is_full(yellow), is_full(purple)) >= 2
    after: turn
  four_misthrows:
    if: won(misthrow) >= 4
    after: turn

actions:
  reroll: {does: reroll, per_turn: 1}

bonuses:
  misthrow: {scores: -5, symbol: "✕"}

areas:
  rows:
    color: "#6b7280"
    printed:
      - [gap, gap, null, null, null, gap, null, null, null, null, null, null]
      - [gap, null, null, null, null, null, gap, null, null, null, null, gap]
      - [null, null, null, null, gap, null, null, null, null, null, gap, gap]
    groups:
      orange: {cells: r1, color: "#f9cf9c"}
      yellow: {cells: r2, color: "#fbe99c"}
      purple: {cells: r3, color: "#d3bce8"}
      pentagon: {cells: r3c3 r1c4 r1c8 r2c9 r3c10, shape: pentagon}
    ways:
      write: {write: number}
    require:
      orange_die: {if: cell in orange, then: in_hand(orange)}
      yellow_die: {if: cell in yellow, then: in_hand(yellow)}
      purple_die: {if: cell in purple, then: in_hand(purple)}
      rising: numbers_left < number < numbers_right
      column: number not in numbers_above and number not in numbers_below
    score:
      rows: {each: row, points: last.written if is_full else marks}
      pentagons:
        of: pentagon
        each: cell
        if: count(numbers_above) + count(numbers_below) == 2
        points: cell.written

rulings:
  misthrow_at_once:
    about: [misthrow, reroll]
    question: May the active player keep the first roll and take a misthrow?
    answer: Yes. Neither the reroll nor the entry is a must.
  last_number:
    about: others
    question: May the others write the number of the turn that ends the game?
    answer: Yes.
  after_a_misthrow:
    about: [misthrow, others]
    question: May the others write the number after the active player's misthrow?
    answer: Yes.
  players:
    question: How many can play?
    answer: Up to six, though one edition says four. No rule depends on it.
  solo:
    question: Can it be played alone?
    answer: The published rules have no solo game. Here one player is active in every turn, and nothing else changes.

examples:
  column:
    about: rows
    title: An 8 cannot go above the yellow 8, but it fits between the orange 5 and 10 further right.
    position:
      dice: {orange: 5, yellow: 3}
      sheets: [{areas: {rows: {r1c4: 5, r1c8: 10, r2c4: 7, r2c5: 8, r3c6: 7}}}]
    steps:
      - {refused: sum in rows r1c5, by: column}
      - {refused: sum in rows r3c7, by: purple_die}
      - {play: sum in rows r1c7}
    score: {rows: 6}
  pentagon:
    about: rows
    title: A 16 fills the column of the purple pentagon, whose 14 then scores.
    position:
      dice: {orange: 6, yellow: 5, purple: 5}
      sheets: [{areas: {rows: {r1c9: 13, r1c11: 17, r2c10: 15, r3c10: 14}}}]
    steps:
      - {refused: sum in rows r1c12, by: rising}
      - {play: sum in rows r1c10}
    score: {rows: 19}
  reroll:
    about: reroll
    title: The same dice are rolled again, all of them and only once.
    steps:
      - {play: roll orange purple}
      - {roll: {orange: 1, purple: 1}}
      - {play: reroll}
      - {roll: {orange: 4, purple: 5}}
      - {refused: reroll, by: action_unavailable}
      - {play: sum in rows r3c6}
