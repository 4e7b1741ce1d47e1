# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
name: noch-mal
title: Noch mal!
credits: An unofficial ruleset for Noch mal! (2016), a game by Inka and Markus Brand, published by Schmidt Spiele.
players: 6

faces: 5
named_faces:
  green: {color: "#5fae46"}
  yellow: {color: "#f2c521"}
  blue: {color: "#4a9fdc"}
  red: {color: "#e2506f"}
  orange: {color: "#f08a2c"}
  joker: {symbol: "?", wild: true, costs: joker}

dice:
  color1, color2, color3: {color: "#2b2b2b", faces: [green, yellow, blue, red, orange, joker]}
  number1, number2, number3: {color: "#ffffff", faces: [1, 2, 3, 4, 5, joker]}
  color1: {title: first color}
  color2: {title: second color}
  color3: {title: third color, leaves: players == 1}
  number1: {title: first number}
  number2: {title: second number}
  number3: {title: third number, leaves: players == 1}

sums:
  pair:
    one_of_each: [[color1, color2, color3], [number1, number2, number3]]
    enters: [grid]

setup:
  jokers: {give: joker, times: 8}

rounds: {turns: one}

turn:
  steps:
    roll: {roll: all}
    active: {if: round > 3, ask: active, enter: pair, to: aside}
    passive: {if: round > 3, ask: others, enter: pair}
    opening: {if: round <= 3, ask: everyone, enter: pair}

ends:
  two_colors: {if: players > 1 and won(color_first) + won(color_later) >= 2, after: turn}
  thirty_turns: {if: players == 1 and round == 30, after: turn}

actions:
  joker: {spaces: 8, symbol: "!"}

bonuses:
  edge_first: {title: first award for an edge column, scores: 5, symbol: "5"}
  edge_later: {title: later award for an edge column, scores: 3, symbol: "3"}
  outer_first: {title: first award for an outer column, scores: 3, symbol: "3"}
  outer_later: {title: later award for an outer column, scores: 2, symbol: "2"}
  inner_first: {title: first award for an inner column, scores: 2, symbol: "2"}
  inner_later: {title: later award for an inner column, scores: 1, symbol: "1"}
  middle_first: {title: first award for the middle column, scores: 1, symbol: "1"}
  color_first: {title: first award for a color, scores: 5, symbol: "5"}
  color_later: {title: later award for a color, scores: 3, symbol: "3"}

areas:
  grid:
    color: "#4b5563"
    column_titles: [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O]
    row_titles: ["1", "2", "3", "4", "5", "6", "7"]
    map:
      - G G G Y Y Y Y G B B B O Y Y Y
      - O G Y G Y Y O O R B B O O G G
      - B G R G G G G R R R Y Y O G G
      - B R R G O O B B G G Y Y O R B
      - R O O O O R B B O O O R R R R
      - R B B R R R R Y Y O R B B B O
      - Y Y B B B B R Y Y Y G G G O O
    groups:
      green: {letter: G, color: "#5fae46"}
      yellow: {letter: Y, color: "#f2c521"}
      blue: {letter: B, color: "#4a9fdc"}
      red: {letter: R, color: "#e2506f"}
      orange: {letter: O, color: "#f08a2c"}
      star:
        cells: r3c1 r6c2 r2c3 r6c4 r2c5 r4c6 r3c7 r1c8 r6c9 r2c10 r6c11 r1c12 r7c13 r4c14 r6c15
        shape: star
      middle: c8
    ways:
      cross: {connected_cells: number}
    require:
      color: cell.face in hand
      start:
        if: cell.starts_entry
        then: cell in middle or cell.touches_mark
    rewards:
      c1 c15: {each: column, if: is_first, give: edge_first, otherwise: edge_later}
      c2..c4 c12..c14: {each: column, if: is_first, give: outer_first, otherwise: outer_later}
      c5..c7 c9..c11: {each: column, if: is_first, give: inner_first, otherwise: inner_later}
      c8: {if: is_first, give: middle_first}
      green yellow blue red orange: {each: group, if: is_first, give: color_first, otherwise: color_later}
    score:
      stars: {of: star, points: -2 * empty_cells}

extras:
  jokers_left: {points: unspent(joker)}

tie_breaks:
  jokers_left: unspent(joker)

ratings:
  -1: Still finding the middle
  0: Breaking even
  1: A first few crosses
  5: Spreading out
  9: Finding a way
  13: Steady hands
  17: An eye for blocks
  21: Column by column
  25: A good planner
  29: Hardly a wasted roll
  33: A star collector
  37: Nearly flawless
  41: Nothing left to learn

rulings:
  solo_second_color:
    question: Does a second color end a solo game?
    answer: No. It always lasts 30 turns, and further colors score too.
  solo_awards:
    question: Which awards does a solo player get?
    answer: Always the first ones.
  needless_joker:
    about: joker
    question: May you pay for a joker die when a plain die would do?
    answer: Yes. The active player may want to keep it from the others.
  seeing_crosses:
    question: May you see what the others cross in this turn before you choose?
    answer: >-
      The passive players choose at the same time. It makes no difference to what you may cross, or to the awards.
  taking_without_crossing:
    about: active
    question: May the active player set dice aside without crossing?
    answer: No. After a pass, the others choose from all six dice.
  fresh_start:
    about: grid
    question: May a later entry start in column H without touching a cross?
    answer: Yes, all game long.
  shared_firsts:
    about: grid
    question: What if several players are the first to complete a column or a color, in the same turn?
    answer: Each of them gets the first award, whether active or passive.
  later_colors:
    about: grid
    question: How many players can get the later award for a color?
    answer: All who complete it in a later turn.
  opening_turns:
    about: opening
    question: Does the active player set dice aside in the first three turns?
    answer: No. Everybody chooses from all the dice, however many play.
  equal_jokers:
    question: Who wins if totals and unspent jokers are both equal?
    answer: The win is shared.
  turn_limit:
    question: Is there a last turn in a game of several players?
    answer: The published rules have none. Here a game stops after 100 turns, which only happens if players keep passing.

examples:
  opening:
    about: grid
    title: The first entry has to include a cell of column H. A yellow 5 fits there, but no blue 5 does.
    position:
      dice: {color1: blue, color2: yellow, color3: orange, number1: 2, number2: 5, number3: 5}
      players: 2
      phase: opening
    steps:
      - {refused: pair color1 number2, by: nothing_fits}
      - {play: pair color2 number2}
      - {refused: pair in grid r7c10, by: start}
      - {play: pair in grid r6c8}
      - {play: pair in grid r6c9}
      - {play: pair in grid r7c8}
      - {play: pair in grid r7c9}
      - {play: pair in grid r7c10}
    score: {grid: -28}
  split_block:
    about: grid
    title: An earlier cross is no bridge, so a green 2 cannot take the two cells above and below it.
    position:
      round: 4
      dice: {color1: green, color2: green, color3: green, number1: 1, number2: 2, number3: 2}
      players: 2
      active: 0
      sheets: [{areas: {grid: r2c7 r2c8 r3c4..r3c7}}]
    steps:
      - {refused: pair color1 number2, by: nothing_fits}
      - {play: pair color1 number1}
      - {play: pair in grid r4c4}
  jokers:
    about: joker
    title: With one joker left, you can take one joker die, but not two.
    position:
      round: 4
      dice: {color1: joker, color2: green, color3: green, number1: joker, number2: 4, number3: 4}
      players: 2
      active: 0
      sheets: [{areas: {grid: r6c8 r6c9 r7c8..r7c10}, actions: {joker: 1}}]
    steps:
      - {refused: pair color1 number1, by: action_unavailable}
      - {play: pair color1 number2}
      - {play: pair in grid r5c9}
      - {play: pair in grid r5c10}
      - {play: pair in grid r5c11}
      - {play: pair in grid r6c10}
    score: {jokers_left: 0}
  shared_first:
    about: grid
    title: The active player and a passive one complete column A in the same turn, and both are first.
    position:
      round: 9
      dice: {color1: yellow, color2: yellow, color3: red, number1: 1, number2: 1, number3: 3}
      active: 0
      sheets: [{areas: {grid: r1c1..r6c1}}, {areas: {grid: r1c1..r6c1}}]
    steps:
      - {play: pair color1 number1}
      - {play: pair in grid r7c1, wins: [edge_first]}
      - {play: pair color2 number2}
      - {play: pair in grid r7c1, wins: [edge_first]}
    scores: {0: {edge_first: 5}, 1: {edge_first: 5}}
