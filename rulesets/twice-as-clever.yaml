# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
name: twice-as-clever
title: Twice as Clever
credits: An unofficial ruleset for Doppelt so clever (2019), a game by Wolfgang Warsch, published by Schmidt Spiele.

dice:
  white: {color: "#ffffff", enters: any}
  silver: {color: "#9aa1a9", enters: [silver]}
  yellow: {color: "#f2c521", enters: [yellow]}
  blue: {color: "#2f5fb3", enters: [blue]}
  green: {color: "#3f9b47", enters: [green]}
  pink: {color: "#e2559b", enters: [pink]}

rounds:
  by_players: [6, 6, 5, 4]
  bonuses: [reroll, extra_die, return_die, black_bonus]

turn:
  rolls: 3
  to_platter: other.face < die.face
  passive: {picks: 1, from: platter, otherwise: fields}
  solo: {platter: 3, separate_turn: true}

actions:
  reroll: {does: reroll, spaces: 6, last_space: fox}
  return_die: {does: return_die, spaces: 6, last_space: pink_bonus}
  extra_die: {does: extra_die, spaces: 6, last_space: silver_bonus}

bonuses:
  silver_bonus: {enters: [silver]}
  yellow_bonus: {enters: [yellow]}
  blue_bonus: {enters: [blue]}
  green_bonus: {enters: [green]}
  pink_bonus: {enters: [pink]}
  black_bonus: {enters: any}
  fox:
    color: "#d9480f"
    scores: min(areas)

areas:
  silver:
    color: "#9aa1a9"
    rows: 4
    printed: [1, 2, 3, 4, 5, 6]
    groups:
      yellow: {cells: r1, color: "#fbe99c"}
      blue: {cells: r2, color: "#b4c9f0"}
      green: {cells: r3, color: "#b5e0b8"}
      pink: {cells: r4, color: "#f7c0dc"}
    require:
      match: number == cell.printed
      yellow_row: {if: source == yellow, then: cell in yellow}
      blue_row: {if: source == blue, then: cell in blue}
      green_row: {if: source == green, then: cell in green}
      pink_row: {if: source == pink, then: cell in pink}
    effects:
      sweep: {for_each_die: other.is_swept, may_enter: silver}
    rewards:
      c1: extra_die
      c2: yellow_bonus
      c3: fox
      c4: blue_bonus
      c5: green_bonus
      c6: pink_bonus
    score:
      rows: {each: row, by_count: [0, 2, 4, 7, 11, 16, 22]}

  yellow:
    color: "#f2c521"
    printed:
      - [gap, 3, gap, 6]
      - [1, gap, 2, gap]
      - [gap, 4, gap, 3]
      - [2, gap, 5, gap]
      - [gap, 5, gap, 4]
    ways:
      circle: {mark: circle}
      cross: {mark: cross, over: circle}
    require:
      match: number == cell.printed
    rewards:
      r1: blue_bonus
      r2: return_die
      r3: yellow_bonus
      r4: green_bonus
      r5: pink_bonus
      c1: reroll
      c2: extra_die
      c3: silver_bonus
      c4: fox
    score:
      crosses: {counts: crosses, by_count: [0, 3, 10, 21, 36, 55, 75, 96, 118, 141, 165]}

  blue:
    color: "#2f5fb3"
    points: [1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78]
    number: die.number + partner.face
    partners: {blue: white, white: blue}
    ways:
      write: {along: c1..c12, write: number}
    require:
      falling: number <= previous
    rewards:
      c2: return_die
      c3: yellow_bonus
      c5: extra_die
      c6: reroll
      c7: pink_bonus
      c9: fox
      c10: return_die
      c12: green_bonus
    score:
      progress: {points: last.points}

  green:
    color: "#3f9b47"
    multiplier: [2, 2, 2, 1, 3, 3, 3, 2, 3, 1, 4, 1]
    ways:
      write:
        along: c1..c12
        write: number * cell.multiplier
    rewards:
      c2: reroll
      c4: blue_bonus
      c5: return_die
      c7: fox
      c8: silver_bonus
      c9: extra_die
      c11: pink_bonus
      c12: yellow_bonus
    score:
      pairs:
        each: pair
        if: is_full
        points: first.written - last.written

  pink:
    color: "#e2559b"
    minimum: [null, null, 2, 3, 4, 5, 6, 2, 3, 4, 5, 6]
    ways:
      write: {along: c1..c12, write: number}
    rewards_if: number >= cell.minimum
    rewards:
      c3: reroll
      c4: return_die
      c5: extra_die
      c6: green_bonus
      c7: yellow_bonus
      c8: fox
      c9: silver_bonus
      c10: reroll
      c11: blue_bonus
      c12: yellow_bonus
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
  220: Chain starter
  240: Quick thinker
  260: Master planner
  280: Fox tamer
  300: Dice whisperer
  320: Off the charts

rulings:
  last_sweep:
    about: silver
    question: When silver is the third pick, may the dice left in the pool be crossed too?
    answer: Only the lower ones, as after any other pick.
  optional_sweep:
    about: silver
    question: When a pick for silver sends a die to the platter, must you cross that die too?
    answer: No, you may skip it.
  extra_die_limit:
    about: extra_die
    question: Does each die serve as an extra die once a turn, or once a round?
    answer: Once a turn.
  return_to_empty_pool:
    about: return_die
    question: May a die be returned when the pool is empty and rolls remain?
    answer: Yes.
  several_returns:
    about: return_die
    question: May several dice be returned before one roll?
    answer: Yes.
  return_before_reroll:
    about: [return_die, reroll]
    question: May a die be returned between a roll and its reroll?
    answer: No.
  negative_foxes:
    about: [fox, green]
    question: What is a fox worth when green is negative?
    answer: That negative score.
  blue_bonus_order:
    about: blue
    question: Must a blue bonus be no higher than the number before it, like a die?
    answer: Yes.

examples:
  silver_sweep:
    about: silver
    title: The silver 4 sweeps two dice to the platter, and both may be crossed too.
    position:
      dice: {white: 2, silver: 4, yellow: 5, blue: 1, green: 6, pink: 4}
    steps:
      - {play: silver in silver r1c4, wins: [white, blue]}
      - {play: white in silver r1c2}
      - {refused: blue in silver r1c1, by: blue_row}
      - {play: blue in silver r2c1}
    score: {silver: 6}
  yellow_circle:
    about: yellow
    title: Circles win a line's bonus, but score nothing.
    position:
      dice: {white: 4, silver: 3, yellow: 2, blue: 1, green: 6, pink: 5}
      sheets: [{areas: {yellow: {r2c1: circle}}}]
    steps:
      - {play: yellow in yellow r2c3, wins: [return_die]}
    score: {yellow: 0}
  yellow_cross:
    about: yellow
    title: A second entry crosses a circled cell, and crosses score.
    position:
      dice: {white: 4, silver: 2, yellow: 3, blue: 1, green: 6, pink: 5}
      sheets: [{areas: {yellow: {r1c2: circle, r2c1 r4c3: cross}}}]
    steps:
      - {play: yellow in yellow r1c2, wins: []}
    score: {yellow: 21}
  blue_falling:
    about: blue
    title: Blue and white add up to 9, and a number may equal the one before it.
    position:
      dice: {white: 5, silver: 2, yellow: 3, blue: 4, green: 6, pink: 1}
      sheets: [{areas: {blue: [9]}}]
    steps:
      - {play: blue in blue c2, wins: [return_die]}
    score: {blue: 3}
  green_pair:
    about: green
    title: A pair scores its first number minus its second, so a low die is best in the second cell.
    position:
      dice: {white: 5, silver: 2, yellow: 3, blue: 4, green: 1, pink: 6}
      sheets: [{areas: {green: [10]}}]
    steps:
      - {play: green in green c2, wins: [reroll]}
    score: {green: 8}
  pink_too_low:
    about: pink
    title: Any number fits, but one below the cell's minimum loses the bonus.
    position:
      dice: {white: 5, silver: 2, yellow: 3, blue: 4, green: 6, pink: 1}
      sheets: [{areas: {pink: [1, 4]}}]
    steps:
      - {play: pink in pink c3, wins: []}
    score: {pink: 6}
  reroll:
    about: reroll
    title: A reroll throws the whole pool again, and the die on the die field stays.
    position:
      dice: {white: 1, silver: 1, yellow: 2, blue: 1, green: 2, pink: {face: 2, field: 1}}
      sheets: [{areas: {pink: [2]}, actions: {reroll: 1}}]
    steps:
      - {play: reroll}
      - {roll: {white: 5, silver: 3, yellow: 6, blue: 4, green: 5}}
      - {play: green in green c1}
  return_die:
    about: return_die
    title: A die that was swept to the platter comes back for the next roll.
    position:
      dice: {white: 5, silver: 6, yellow: 5, blue: 4, green: 1, pink: 4}
      sheets: [{actions: {return_die: 1}}]
    steps:
      - {play: pink in pink c1}
      - {play: return_die green}
      - {roll: {white: 2, silver: 3, yellow: 6, blue: 4, green: 6}}
      - {play: green in green c1}
  extra_die:
    about: extra_die
    title: As an extra die, silver sweeps nothing and makes one cross only.
    position:
      phase: extra
      dice:
        white: {face: 4, field: 2}
        silver: {face: 5, field: 3}
        yellow: 1
        blue: 3
        green: 2
        pink: {face: 3, field: 1}
      sheets: [{actions: {extra_die: 1}}]
    steps:
      - {play: silver in silver r3c5 using extra_die, wins: []}
    score: {silver: 2}
