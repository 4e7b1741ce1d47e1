# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
name: clever-cubed
title: Clever Cubed
credits: An unofficial ruleset for Clever hoch Drei (2020), a game by Wolfgang Warsch, published by Schmidt Spiele.

dice:
  white: {color: "#ffffff", enters: any}
  yellow: {color: "#f2c521", enters: [yellow]}
  turquoise: {color: "#2bb8b3", enters: [turquoise]}
  blue: {color: "#2f5fb3", enters: [blue]}
  brown: {color: "#96602f", enters: [brown]}
  pink: {color: "#e2559b", enters: [pink]}

rounds:
  by_players: [6, 6, 5, 4]
  bonuses: [reroll, extra_die, any_number, black_bonus]

turn:
  rolls: 3
  to_platter: other.face < die.face
  passive: {picks: 1, from: platter, otherwise: fields}
  solo: {platter: 3, order: fallen, separate_turn: true}

actions:
  reroll: {does: reroll, spaces: 7, last_space: fox}
  any_number: {does: change_number, spaces: [3, 4, 5, 6, any, any, any], last_space: pink_bonus}
  extra_die: {does: extra_die, spaces: 7, last_space: brown_bonus}

bonuses:
  yellow_bonus: {enters: [yellow]}
  turquoise_bonus: {enters: [turquoise]}
  blue_bonus: {enters: [blue]}
  brown_bonus: {enters: [brown]}
  pink_bonus: {enters: [pink]}
  black_bonus: {enters: any}
  turquoise_match: {enters: [turquoise], number: same, optional: true}
  fox:
    color: "#d9480f"
    scores: min(areas)

areas:
  yellow:
    color: "#f2c521"
    rows: 3
    printed: [1, 2, 3, 4, 5, 6]
    groups:
      gray: {cells: r1c5 r1c6 r2c3 r2c4 r3c1 r3c2, color: "#c9c9c9"}
    require:
      match: number == cell.printed
      own_row:
        if: entry.is_active
        then: cell.row == entry.field
      gray_only:
        if: entry.is_passive
        then: cell in gray
    rewards:
      r1c1 r2c1: reroll
      r1c2 r2c2: any_number
      r1c3 r2c3: pink_bonus
      r1c4 r2c4: extra_die
      r1c5 r2c5: turquoise_bonus
      r1c6 r2c6: fox
      r2c1 r3c1: any_number
      r2c2 r3c2: turquoise_bonus
      r2c3 r3c3: blue_bonus
      r2c4 r3c4: brown_bonus
      r2c5 r3c5: yellow_bonus
      r2c6 r3c6: extra_die
    score:
      rows: {each: row, by_count: [0, 2, 6, 12, 20, 30, 42]}

  turquoise:
    color: "#2bb8b3"
    rows: 5
    printed: [1, 2, 3, 4, 5, 6]
    groups:
      tinted: {cells: r1 r2c1..r2c5 r3c1..r3c3 r4c1..r4c2 r5c1, color: "#a9e6e3"}
    require:
      match: number == cell.printed
    effects:
      matches:
        if: entry.is_die
        for_each_die: other.face == number and (other.on_field if player.is_active else other.on_platter)
        give: turquoise_match
    rewards:
      r1 in tinted: fox
      r2 in tinted: extra_die
      r3 in tinted: brown_bonus
      r4 in tinted: turquoise_bonus
      c1 in tinted: brown_bonus
      c2 in tinted: pink_bonus
      c3 in tinted: yellow_bonus
      c4 in tinted: any_number
      c5 in tinted: blue_bonus
      c6 in tinted: reroll
    score:
      rows: {each: row, by_count: [0, 1, 3, 6, 10, 15, 21]}

  blue:
    color: "#2f5fb3"
    points: [22, 17, 13, 9, 6, 3, null, 3, 6, 9, 13, 17, 22]
    start: {c7: 7}
    number: die.number + partner.face
    partners: {blue: white, white: blue}
    ways:
      left:
        along: c7..c1
        write: number
        require:
          step: number in (previous - 1, 7)
      right:
        along: c7..c13
        write: number
        require:
          step: number in (previous + 1, 7)
    rewards:
      c1: extra_die
      c2: pink_bonus
      c4: yellow_bonus
      c5: any_number
      c9: reroll
      c10: brown_bonus
      c12: turquoise_bonus
      c13: fox
    score:
      left: {of: c6..c1, points: last.points}
      right: {of: c8..c13, points: last.points}
      rare_numbers:
        each: cell
        if: cell.written in (2, 3, 4, 10, 11, 12)
        points: 4

  brown:
    color: "#96602f"
    printed: [1, 5, 3, 4, 2, 6, 4, 5, 2, 1, 6, 3]
    ways:
      cross: {along: c1..c12, skipping: true}
    require:
      match: number == cell.printed
    rewards:
      c1 c2: any_number
      c2 c3: pink_bonus
      c4 c5: reroll
      c5 c6: turquoise_bonus
      c7 c8: extra_die
      c8 c9: blue_bonus
      c10 c11: yellow_bonus
      c11 c12: fox
    score:
      crosses: {by_count: [0, 2, 5, 9, 14, 20, 27, 35, 44, 54, 65, 77, 90]}

  pink:
    color: "#e2559b"
    multiplier: [null, 1, 2, 2, 1, 2, 2, 1, 3, 2, 2, 3]
    ways:
      bonus:
        along: c1..c12
        write: half(number)
      points:
        along: c1..c12
        cells: c2..c12
        write: number * cell.multiplier
        rewards: false
    rewards:
      c2: reroll
      c3: blue_bonus
      c4: extra_die
      c5: any_number
      c6: yellow_bonus
      c7: brown_bonus
      c8: reroll
      c9: fox
      c10: blue_bonus
      c11: turquoise_bonus
      c12: black_bonus
    score:
      numbers: {points: total}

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
  seven_beside_seven:
    about: blue
    question: May a blue 7 stand beside another 7, the printed one included?
    answer: Yes.
  blue_bonus_number:
    about: blue
    question: Which numbers can a bonus enter in blue?
    answer: You choose both dice, so any sum from 2 to 12.
  passive_field_die:
    about: yellow
    question: Where in yellow does a passive player cross a die taken from a die field?
    answer: In a gray cell, like any passive pick.
  turquoise_matches:
    about: turquoise_match
    question: Which dice count as turquoise matches?
    answer: The active player counts the die fields and a passive player the platter, wherever the entered die lies.
  solo_fallback:
    question: In the solo passive turn, may you use a die from the die fields when no platter die fits?
    answer: Yes, as with several players.
  changed_matches:
    about: [turquoise_match, any_number]
    question: After an any-number action, which number must the other dice show for a turquoise match?
    answer: The new one. (Uncertain.)
  extra_die_after_pass:
    about: extra_die
    question: May a passive player who took no die still spend an extra die?
    answer: Yes. (Uncertain.)

examples:
  yellow_second_roll:
    about: yellow
    title: The second roll goes in the second row, and wins the bonus between two crosses.
    position:
      roll: 2
      dice: {white: 5, yellow: 4, turquoise: 6, blue: 2, brown: 5, pink: {face: 1, field: 1}}
      sheets: [{areas: {yellow: r1c4 r2c1}}]
    steps:
      - {refused: yellow in yellow r3c4, by: own_row}
      - {play: yellow in yellow r2c4, wins: [extra_die]}
    score: {yellow: 8}
  yellow_passive:
    about: yellow
    title: A passive pick goes in a gray cell.
    position:
      phase: passive
      dice:
        white: {face: 4, field: 1}
        yellow: 2
        turquoise: 1
        blue: 3
        brown: {face: 5, field: 2}
        pink: {face: 6, field: 3}
    steps:
      - {refused: yellow in yellow r1c2, by: gray_only}
      - {play: yellow in yellow r3c2}
    score: {yellow: 2}
  turquoise_match:
    about: turquoise
    title: A 3 on a die field adds a second cross to the turquoise 3.
    position:
      dice: {white: 5, yellow: 4, turquoise: 3, blue: 6, brown: 4, pink: {face: 3, field: 1}}
      sheets: [{areas: {turquoise: r1c1..r1c3}}]
    steps:
      - {play: turquoise in turquoise r2c3, wins: [turquoise_match]}
      - {play: turquoise_match in turquoise r3c3, wins: [yellow_bonus]}
    score: {turquoise: 8}
  blue_step:
    about: blue
    title: Blue and white add up to 4, which follows the 5 on the left.
    position:
      dice: {white: 1, yellow: 4, turquoise: 6, blue: 3, brown: 2, pink: 5}
      sheets: [{areas: {blue: {c5: 5, c6: 6}}}]
    steps:
      - {refused: blue in blue c8, by: step}
      - {play: blue in blue c4, wins: [yellow_bonus]}
    score: {blue: 13}
  blue_seven:
    about: blue
    title: A 7 may follow any number.
    position:
      dice: {white: 3, yellow: 2, turquoise: 6, blue: 4, brown: 1, pink: 5}
      sheets: [{areas: {blue: {c8: 8, c9: 9}}}]
    steps:
      - {play: white in blue c10, wins: [brown_bonus]}
    score: {blue: 9}
  brown_skip:
    about: brown
    title: A skipped cell is lost, and two crosses side by side win the bonus between them.
    position:
      dice: {white: 5, yellow: 3, turquoise: 6, blue: 1, brown: 2, pink: 4}
      sheets: [{areas: {brown: c1 c4}}]
    steps:
      - {refused: white in brown c2, by: out_of_order}
      - {play: brown in brown c5, wins: [reroll]}
    score: {brown: 9}
  pink_for_points:
    about: pink
    title: For points, a 5 is doubled and the bonus is lost.
    position:
      dice: {white: 2, yellow: 3, turquoise: 6, blue: 1, brown: 4, pink: 5}
      sheets: [{areas: {pink: [2, 3]}}]
    steps:
      - {play: pink in pink c3 for points, wins: []}
    score: {pink: 15}
  pink_for_bonus:
    about: pink
    title: For the bonus, the same 5 is halved and rounded up.
    position:
      dice: {white: 2, yellow: 3, turquoise: 6, blue: 1, brown: 4, pink: 5}
      sheets: [{areas: {pink: [2, 3]}}]
    steps:
      - {play: pink in pink c3 for bonus, wins: [blue_bonus]}
    score: {pink: 8}
  reroll:
    about: reroll
    title: After a reroll it is still the first roll, so yellow goes in the first row.
    position:
      dice: {white: 6, yellow: 6, turquoise: 5, blue: 6, brown: 5, pink: 6}
      sheets: [{actions: {reroll: 1}}]
    steps:
      - {play: reroll}
      - {roll: {white: 4, yellow: 2, turquoise: 3, blue: 6, brown: 5, pink: 4}}
      - {play: yellow in yellow r1c2}
  any_number:
    about: any_number
    title: The first space turns a die into a 3, and into nothing else.
    position:
      dice: {white: 2, yellow: 4, turquoise: 6, blue: 2, brown: 1, pink: 5}
      sheets: [{actions: {any_number: 1}}]
    steps:
      - {refused: brown as 5 in brown c2 using any_number, by: wrong_number}
      - {play: brown as 3 in brown c3 using any_number}
  extra_die:
    about: extra_die
    title: An extra die from the third die field goes in the third yellow row, and serves only once a turn.
    position:
      phase: extra
      dice:
        white: {face: 5, field: 3}
        yellow: 1
        turquoise: {face: 2, field: 1}
        blue: 3
        brown: {face: 4, field: 2}
        pink: 1
      sheets: [{actions: {extra_die: 2}}]
    steps:
      - {play: white in yellow r3c5 using extra_die}
      - {refused: white in brown c2 using extra_die, by: die_unavailable}
