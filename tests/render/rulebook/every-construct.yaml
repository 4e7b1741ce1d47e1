# Uses each key of the language that the bundled rulesets leave out.
name: every-construct
title: Every Construct
note: A test game.
credits: Made for the tests.
faces: 8
dice:
  red: {color: "#cc0000", enters: [garden, ledger], title: ruby, note: It is the big one.}
  pale: {color: "#eeeeee", enters: any}
  black: {color: "#111111", enters: [ledger]}
rounds:
  by_players: [3, 2]
  bonuses: [null, [flip, seed]]
turn:
  rolls: 2
  to_platter: other.face > die.face and other != pale
  passive: {picks: 2, from: fields, otherwise: platter}
  solo: {platter: 1, otherwise: nothing}
actions:
  flip:
    title: turn-over
    note: Mind the table.
    does: change_number
    spaces: 4
    to: [faces + 1 - number]
    if: source != black
    symbol: F
    color: "#333399"
bonuses:
  seed: {title: seedling, note: Plant it., enters: [garden], number: 2, symbol: S, color: "#339933"}
  medal: {scores: "max(min(areas), 0)"}
areas:
  garden:
    title: rose garden
    note: It smells nice.
    color: "#55aa55"
    rows: 2
    columns: 3
    maximum: [8, 6, 4]
    start: {r1c1: circle}
    ways:
      plant: {mark: circle}
      pick: {over: circle}
    require:
      small: number <= cell.maximum
    rewards:
      r1: {give: [medal, medal], counts: crosses, if: is_even(number)}
      r2: flip
    score:
      blooms: {each: row, points: 3 * crosses}
  ledger:
    color: "#aa5555"
    rows: 2
    columns: 2
    ways:
      write: {along: r1 r2c2..r2c1, write: number - 1}
    effects:
      spill: {for_each_die: other.in_pool and other.face == 8, may_enter: garden}
    score:
      pairs: {each: pair, if: is_full, points: [5, 7]}
extras:
  thrift: {title: savings, note: A penny saved., if: areas_started == 2, points: 2 * unspent(flip)}
tie_breaks:
  medals: won(medal)
  garden: score(garden)
