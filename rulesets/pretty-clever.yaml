# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
name: pretty-clever
title: That's Pretty Clever
credits: An unofficial ruleset for Ganz schön clever (2018), a game by Wolfgang Warsch, published by Schmidt Spiele.

dice:
  white: {color: "#ffffff", enters: any}
  yellow: {color: "#f2c521", enters: [yellow]}
  blue: {color: "#2f5fb3", enters: [blue]}
  green: {color: "#3f9b47", enters: [green]}
  orange: {color: "#f08a24", enters: [orange]}
  purple: {color: "#8348ad", enters: [purple]}

rounds:
  by_players: [6, 6, 5, 4]
  bonuses: [reroll, extra_die, reroll, black_bonus]

turn:
  rolls: 3
  to_platter: other.face < die.face
  passive: {picks: 1, from: platter, otherwise: fields}
  solo: {platter: 3, separate_turn: true}

actions:
  reroll: {does: reroll, spaces: 7}
  extra_die: {does: extra_die, spaces: 7}

bonuses:
  yellow_cross: {enters: [yellow]}
  blue_cross: {enters: [blue]}
  green_cross: {enters: [green]}
  orange_4: {enters: [orange], number: 4}
  orange_5: {enters: [orange], number: 5}
  orange_6: {enters: [orange], number: 6}
  purple_6: {enters: [purple], number: 6}
  black_bonus: {one_of: [yellow_cross, blue_cross, green_cross, orange_6, purple_6]}
  fox:
    color: "#d9480f"
    scores: min(areas)

areas:
  yellow:
    color: "#f2c521"
    printed:
      - [3, 6, 5, null]
      - [2, 1, null, 5]
      - [1, null, 2, 4]
      - [null, 3, 4, 6]
    start: {r1c4 r2c3 r3c2 r4c1: cross}
    require:
      match: number == cell.printed
    rewards:
      r1: blue_cross
      r2: orange_4
      r3: green_cross
      r4: fox
      r1c1 r2c2 r3c3 r4c4: extra_die
    score:
      columns: {each: column, if: is_full, points: [10, 14, 16, 20]}

  blue:
    color: "#2f5fb3"
    printed:
      - [gap, 2, 3, 4]
      - [5, 6, 7, 8]
      - [9, 10, 11, 12]
    number: die.number + partner.face
    partners: {blue: white, white: blue}
    require:
      match: number == cell.printed
    rewards:
      r1: orange_5
      r2: yellow_cross
      r3: fox
      c1: reroll
      c2: green_cross
      c3: purple_6
      c4: extra_die
    score:
      crosses: {by_count: [0, 1, 2, 4, 7, 11, 16, 22, 29, 37, 46, 56]}

  green:
    color: "#3f9b47"
    minimum: [1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 6]
    points: [1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66]
    ways:
      cross: {along: c1..c11}
    require:
      high_enough:
        if: entry.is_die
        then: number >= cell.minimum
    rewards:
      c4: extra_die
      c6: blue_cross
      c7: fox
      c9: purple_6
      c10: reroll
    score:
      progress: {points: last.points}

  orange:
    color: "#f08a24"
    multiplier: [null, null, null, 2, null, null, 2, null, 2, null, 3]
    ways:
      write:
        along: c1..c11
        write: number * cell.multiplier
    rewards:
      c3: reroll
      c5: yellow_cross
      c6: extra_die
      c8: fox
      c10: purple_6
    score:
      numbers: {points: total}

  purple:
    color: "#8348ad"
    columns: 11
    ways:
      write: {along: c1..c11, write: number}
    require:
      rising: number > previous or previous == 6
    rewards:
      c3: reroll
      c4: blue_cross
      c5: extra_die
      c6: yellow_cross
      c7: fox
      c8: reroll
      c9: green_cross
      c10: orange_6
      c11: extra_die
    score:
      numbers: {points: total}

tie_breaks:
  best_area: max(areas)

ratings:
  0: First steps
  140: Finding your feet
  160: Getting the knack
  180: Steady hand
  200: Sharp eye
  220: Quick thinker
  240: Master planner
  260: Fox tamer
  281: Off the charts

rulings:
  waived_roll:
    question: May the active player take no die from a roll that has a usable one?
    answer: Yes.
  die_without_entry:
    question: May you take a die and enter nothing?
    answer: No.
  passive_pass:
    question: May a passive player take nothing?
    answer: Yes.
  solo_fallback:
    question: In the solo passive turn, may you use a die from the die fields when no platter die fits?
    answer: Yes, as with several players.
  solo_extra_die:
    about: extra_die
    question: May you spend an extra die in the solo passive turn?
    answer: Yes.
  bonus_order:
    question: In which order are bonuses entered that were won together?
    answer: You choose.
  bonus_without_cell:
    question: What becomes of a bonus that fits nowhere?
    answer: It is lost.
  bonus_on_special_cells:
    about: [orange, green]
    question: Do multipliers and minimums apply to bonuses?
    answer: An orange bonus is multiplied like a die. A green cross ignores the minimum.

examples:
  yellow_column:
    about: yellow
    title: One cross completes the first column for points and the second row for its bonus.
    position:
      dice: {white: 4, yellow: 2, blue: 6, green: 1, orange: 5, purple: 3}
      sheets: [{areas: {yellow: r1c1 r2c2 r2c4 r3c1}}]
    steps:
      - {play: yellow in yellow r2c1, wins: [orange_4]}
    score: {yellow: 10}
  blue_sum:
    about: blue
    title: The blue 3 and the white 2 cross the 5.
    position:
      dice: {white: 2, yellow: 4, blue: 3, green: 1, orange: 5, purple: 6}
      sheets: [{areas: {blue: r2c3 r3c1}}]
    steps:
      - {refused: blue in blue r1c3, by: match}
      - {play: blue in blue r2c1, wins: [reroll]}
    score: {blue: 4}
  green_minimum:
    about: green
    title: The fourth cell takes a 4 or more.
    position:
      dice: {white: 5, yellow: 2, blue: 6, green: 3, orange: 1, purple: 4}
      sheets: [{areas: {green: c1..c3}}]
    steps:
      - {refused: green in green c4, by: high_enough}
      - {play: white in green c4, wins: [extra_die]}
    score: {green: 10}
  orange_double:
    about: orange
    title: A 4 on a doubling cell is written as 8.
    position:
      dice: {white: 1, yellow: 2, blue: 6, green: 3, orange: 4, purple: 5}
      sheets: [{areas: {orange: [5, 2, 6]}}]
    steps:
      - {play: orange in orange c4}
    score: {orange: 21}
  purple_rising:
    about: purple
    title: Each number must beat the one before it.
    position:
      dice: {white: 6, yellow: 2, blue: 1, green: 3, orange: 4, purple: 5}
      sheets: [{areas: {purple: [2, 5]}}]
    steps:
      - {refused: purple in purple c3, by: rising}
      - {play: white in purple c3, wins: [reroll]}
    score: {purple: 13}
  purple_after_six:
    about: purple
    title: Any number may follow a 6.
    position:
      dice: {white: 1, yellow: 2, blue: 6, green: 5, orange: 4, purple: 3}
      sheets: [{areas: {purple: [2, 5, 6]}}]
    steps:
      - {play: purple in purple c4, wins: [blue_cross]}
    score: {purple: 16}
  reroll:
    about: reroll
    title: A reroll throws the whole pool again, and the die on the die field stays.
    position:
      dice: {white: 1, yellow: 1, blue: 2, green: {face: 2, field: 1}, orange: 1, purple: 2}
      sheets: [{areas: {green: c1}, actions: {reroll: 1}}]
    steps:
      - {play: reroll}
      - {roll: {white: 5, yellow: 3, blue: 6, orange: 4, purple: 5}}
      - {play: orange in orange c1}
  extra_die:
    about: extra_die
    title: Two extra dice in one turn must be different dice.
    position:
      phase: extra
      dice:
        white: {face: 4, field: 2}
        yellow: 1
        blue: 3
        green: 2
        orange: {face: 5, field: 3}
        purple: {face: 3, field: 1}
      sheets: [{actions: {extra_die: 2}}]
    steps:
      - {play: white in yellow r3c4 using extra_die}
      - {refused: white in orange c1 using extra_die, by: die_unavailable}
      - {play: blue in blue r2c3 using extra_die}
