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
  solo: {platter: 3}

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
    question: When silver is the third pick, may the dice left in the pool be crossed too?
    answer: Only the lower ones, as after any other pick.
  optional_sweep:
    question: Must a swept die be crossed in silver?
    answer: No, you may skip it.
  extra_die_limit:
    question: Does each die serve as an extra die once a turn, or once a round?
    answer: Once a turn.
  return_to_empty_pool:
    question: May a die be returned when the pool is empty and rolls remain?
    answer: Yes.
  several_returns:
    question: May several dice be returned before one roll?
    answer: Yes.
  return_before_reroll:
    question: May a die be returned between a roll and its reroll?
    answer: No.
  negative_foxes:
    question: What is a fox worth when green is negative?
    answer: That negative score.
  blue_bonus_order:
    question: Must a blue bonus keep to the order of the track?
    answer: Yes.
