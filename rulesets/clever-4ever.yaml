# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
name: clever-4ever
title: Clever 4Ever
credits: An unofficial ruleset for Clever 4Ever (2022), a game by Wolfgang Warsch, published by Schmidt Spiele.

dice:
  white: {color: "#ffffff", enters: any}
  yellow: {color: "#f2c521", enters: [yellow]}
  blue: {color: "#2f5fb3", enters: [blue]}
  gray: {color: "#7d838b", enters: [gray]}
  green: {color: "#3f9b47", enters: [green]}
  pink: {color: "#e2559b", enters: [pink]}

rounds:
  by_players: [6, 6, 5, 4]
  bonuses: [reroll, extra_die, polish, black_bonus]

turn:
  rolls: 3
  to_platter: other.face < die.face
  passive: {picks: 1, from: platter, otherwise: fields}
  solo: {platter: 3, separate_turn: true}

actions:
  reroll: {does: reroll, spaces: 7, last_space: pink_bonus}
  extra_die: {does: extra_die, spaces: 7}
  polish:
    does: change_number
    spaces: 9
    if: die.on_platter
    to: [number - 1, number + 1]
    stacks: true
    symbol: "±1"

bonuses:
  yellow_bonus: {enters: [yellow]}
  blue_bonus: {enters: [blue]}
  gray_bonus: {enters: [gray]}
  green_bonus: {enters: [green]}
  pink_bonus: {enters: [pink]}
  black_bonus: {enters: any}
  pink_three: {enters: [pink], number: 3, first: true}
  fox:
    color: "#d9480f"
    scores: min(areas)

areas:
  yellow:
    color: "#f2c521"
    rows: 3
    columns: 5
    ways:
      top:
        along: r1
        write: number
        require:
          rising: number > previous
      middle: {along: r2, write: number}
      bottom: {along: r3, write: number}
    rewards:
      r1c2: polish
      r1c3: gray_bonus
      r1c4: green_bonus
      r1c5: fox
      r2c1: reroll
      r2c2: pink_bonus
      r2c3: blue_bonus
      r2c4: extra_die
      r2c5: yellow_bonus
    score:
      plus: {of: r3, points: total}
      minus: {of: r2, points: -total}
      columns: {each: column, if: is_full, points: [10, 10, 15, 15, 20]}

  blue:
    color: "#2f5fb3"
    rows: 6
    columns: 6
    require:
      row:
        if: entry.is_die
        then: cell.row == number_of(blue)
      column:
        if: entry.is_die
        then: cell.column == number_of(white)
    rewards:
      r1: {at: 2, give: green_bonus}
      r2: {at: 2, give: pink_bonus}
      r3: {at: 2, give: yellow_bonus}
      r4: {at: 2, give: extra_die}
      r5: {at: 2, give: gray_bonus}
      r6: {at: 2, give: fox}
      r1c1 r2c2 r3c3 r4c4 r5c5 r6c6: {at: 2, give: reroll}
    score:
      columns:
        each: column
        if: marks >= 2
        points: [7, 8, 9, 10, 11, 12]
      diagonal:
        of: r1c6 r2c5 r3c4 r4c3 r5c2 r6c1
        if: marks >= 2
        points: 6

  gray:
    color: "#7d838b"
    map:
      - D W W L L L L W W L L D L L D D
      - L W W D D D L W W W L D L W D D
      - L L W L L D W D D L L W L W W D
      - L D D L D D W D D L W W L W L D
    groups:
      white: {letter: W, color: "#ffffff"}
      light: {letter: L, color: "#d3d6da", title: light gray}
      dark: {letter: D, color: "#9ba1a8", title: dark gray}
      starting: r1c1 r2c1 r3c1 r3c2 r4c1
    regions: [white, light, dark]
    require:
      big_enough: number >= cell.size
      start:
        if: filled == 0
        then: cell in starting
      grow:
        if: filled > 0
        then: cell.touches_mark
    rewards:
      r1c1: polish
      r4c1: reroll
      r1c6: green_bonus
      r3c6: polish
      r3c4: pink_bonus
      r2c8: reroll
      r4c8: extra_die
      r3c10: polish
      r4c12: yellow_bonus
      r1c13: polish
      r3c14: blue_bonus
      r2c16: green_bonus
      r4c15: polish
      white: fox
      light: fox
      dark: fox
    score:
      columns: {each: column, if: is_full, points: [1, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11]}

  green:
    color: "#3f9b47"
    rows: 2
    multiplier: [null, null, null, 2, 2, 2, 2, 2, 2, 2, 2]
    ways:
      upper: {along: r1, write: number}
      lower: {along: r2, write: number}
    rewards:
      r2c1: reroll
      r2c2: blue_bonus
      r2c3: polish
      r2c4: yellow_bonus
      r2c5: gray_bonus
      r2c6: extra_die
      r2c7: pink_bonus
      r2c8: blue_bonus
      r2c9: yellow_bonus
      r2c10: fox
      r2c11: extra_die
    score:
      columns:
        each: column
        if: is_full
        points: total * first.multiplier

  pink:
    color: "#e2559b"
    points: [2, 4, 6, 9, 12, 15, 19, 23, 27, 32, 37, 42]
    ways:
      write: {along: c1..c12, write: number}
    effects:
      another_three:
        if: number == 3 and source != pink_three
        give: pink_three
    rewards_if: number >= 5
    rewards:
      c1: polish
      c3: green_bonus
      c4: extra_die
      c5: reroll
      c7: gray_bonus
      c8: fox
      c10: blue_bonus
      c12: yellow_bonus
    score:
      progress: {points: last.points}
      even_numbers: {each: cell, by_number: {2: 2, 4: 4, 6: 3}}

tie_breaks:
  best_area: max(areas)

ratings:
  0: First steps
  180: Finding your feet
  210: Getting the knack
  240: Steady hand
  270: Sharp eye
  300: Chain starter
  330: Quick thinker
  360: Master planner
  390: Fox tamer
  420: Dice whisperer
  450: Off the charts

rulings:
  gray_shades:
    about: gray
    question: On the published sheet, bonus icons hide the shade of four gray cells. Which shades are they?
    answer: Dark gray in row 1, column 1, in row 2, column 16 and in row 3, column 6. Light gray in row 4, column 15.
  green_order:
    about: green
    question: Must a lower green cell be filled before the one above it?
    answer: No, the two rows advance on their own.
  gray_size:
    about: gray
    question: Must the number equal the size of a gray region?
    answer: No, it may be higher.
  polished_extra_die:
    about: [polish, extra_die]
    question: May a platter die that is taken as an extra die be polished?
    answer: Yes.
  polished_partner:
    about: [polish, blue]
    question: In blue, may the other die of the pair be polished?
    answer: No, only the die being entered.
  polish_for_others:
    about: polish
    question: Does polishing change the die for the other players?
    answer: No.
  polish_and_fallback:
    about: polish
    question: Does a platter die that fits only after polishing keep you from the die fields?
    answer: No, spending an action is always your choice.
  added_three:
    about: pink_three
    question: Does the added pink 3 add another?
    answer: No.
  negative_foxes:
    about: [fox, yellow]
    question: What is a fox worth when yellow is negative?
    answer: That negative score.

examples:
  yellow_column:
    about: yellow
    title: The top row must rise. The middle row costs points, but wins bonuses and completes columns.
    position:
      dice: {white: 4, yellow: 2, blue: 6, gray: 3, green: 5, pink: 1}
      sheets: [{areas: {yellow: {r1c1: 2, r3c1: 6}}}]
    steps:
      - {refused: yellow in yellow r1c2, by: rising}
      - {play: yellow in yellow r2c1, wins: [reroll]}
    score: {yellow: 14}
  blue_coordinates:
    about: blue
    title: The blue 4 gives the row and the white 2 the column. A line pays at its second cross.
    position:
      dice: {white: 2, yellow: 5, blue: 4, gray: 3, green: 6, pink: 1}
      sheets: [{areas: {blue: r1c2 r4c5}}]
    steps:
      - {refused: blue in blue r2c4, by: row}
      - {play: blue in blue r4c2, wins: [extra_die]}
    score: {blue: 8}
  gray_region:
    about: gray
    title: A 4 crosses a whole region of up to four cells that touches a cross.
    position:
      dice: {white: 2, yellow: 5, blue: 6, gray: 4, green: 3, pink: 1}
      sheets: [{areas: {gray: r1c1}}]
    steps:
      - {refused: gray in gray r1c2, by: big_enough}
      - {refused: gray in gray r4c2, by: grow}
      - {play: gray in gray r2c1, wins: [reroll]}
    score: {gray: 1}
  green_column:
    about: green
    title: A column scores once both cells are filled, and the lower cell wins the bonus.
    position:
      dice: {white: 2, yellow: 5, blue: 6, gray: 3, green: 4, pink: 1}
      sheets: [{areas: {green: {r1c1: 4, r1c2: 3, r1c3: 5, r1c4: 3, r2c1: 6, r2c2: 5, r2c3: 5}}}]
    steps:
      - {play: green in green r2c4, wins: [yellow_bonus]}
    score: {green: 42}
  pink_three:
    about: pink
    title: A 3 adds a second 3, but neither wins a cell's bonus.
    position:
      dice: {white: 2, yellow: 5, blue: 6, gray: 1, green: 4, pink: 3}
      sheets: [{areas: {pink: [2, 4]}}]
    steps:
      - {play: pink in pink c3, wins: [pink_three]}
      - {play: pink_three in pink c4, wins: []}
    score: {pink: 15}
  pink_six:
    about: pink
    title: A 6 wins the cell's bonus and 3 more points.
    position:
      dice: {white: 2, yellow: 5, blue: 3, gray: 1, green: 4, pink: 6}
    steps:
      - {play: pink in pink c1, wins: [polish]}
    score: {pink: 5}
  reroll:
    about: reroll
    title: A reroll throws the whole pool again, and the die on the die field stays.
    position:
      dice: {white: 1, yellow: 2, blue: 1, gray: 2, green: 1, pink: {face: 2, field: 1}}
      sheets: [{areas: {pink: [2]}, actions: {reroll: 1}}]
    steps:
      - {play: reroll}
      - {roll: {white: 5, yellow: 3, blue: 6, gray: 4, green: 5}}
      - {play: green in green r1c1}
  extra_die:
    about: extra_die
    title: Two extra dice in one turn must be different dice.
    position:
      phase: extra
      dice:
        white: {face: 6, field: 3}
        yellow: 1
        blue: 3
        gray: {face: 4, field: 2}
        green: 2
        pink: {face: 3, field: 1}
      sheets: [{actions: {extra_die: 2}}]
    steps:
      - {play: white in yellow r3c1 using extra_die}
      - {refused: white in green r1c1 using extra_die, by: die_unavailable}
      - {play: blue in blue r3c6 using extra_die}
  polish:
    about: polish
    title: Two steps turn a 3 from the platter into a 5.
    position:
      phase: passive
      dice:
        white: {face: 4, field: 1}
        yellow: 1
        blue: 2
        gray: {face: 5, field: 2}
        green: {face: 6, field: 3}
        pink: 3
      sheets: [{areas: {pink: [2, 4]}, actions: {polish: 2}}]
    steps:
      - {refused: pink as 6 in pink c3 using polish polish, by: wrong_number}
      - {play: pink as 5 in pink c3 using polish polish, wins: [green_bonus]}
