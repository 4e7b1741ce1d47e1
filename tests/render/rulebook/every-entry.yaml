# Uses each key for named faces, entries of several cells, aims, cases, limits and the order of play.
name: every-entry
players: 3
faces: 3
named_faces:
  moss: {color: "#55aa55", title: mossy, note: It is soft.}
  sand: {color: "#ddcc88"}
  sun: {symbol: "*", wild: true, costs: ticket}
dice:
  land: {color: "#222222", faces: [moss, sand, sun]}
  size: {color: "#ffffff"}
  spare: {color: "#cccccc", enters: [road], faces: [0, 1, 4]}
sums:
  plot: {one_of_each: [land, [size, spare]], enters: [acre]}
  stride: {dice: [size], enters: [road], next_cell: true, cells: c1..c3, ignores: high}
words:
  grade:
    cases:
      full: {title: complete, if: is_full, then: 9}
      half: {if: marks >= 2, then: 4}
    otherwise: 1
setup:
  tickets: {give: ticket, times: 2}
rounds:
  count: 4
  backwards: round == 2
  first_player: score < 5
turn:
  steps:
    roll: {roll: all}
    tax: {if: moss in pool, lose: ticket, after_each_reroll: true}
    again: {ask: active, roll: any, keep: true}
    own: {ask: active, enter: [plot, stride], picks: "min(round, 2)"}
    alone: {if: players == 1, roll: all, separate_turn: true}
    theirs: {ask: others, enter: spare}
actions:
  ticket: {spaces: 3}
  shake: {does: reroll, choose: any, when: own, costs: ticket, most_per_turn: 1, most_per_round: 2, if: not die.is_kept}
bonuses:
  jump: {enters: [road], cells: c3, ignores: order}
  step: {enters: [road], next_cell: true}
  gold: {scores: 4}
areas:
  acre:
    color: "#557755"
    row_titles: [X, Y]
    column_titles: [A, B, C]
    map: [MMS, MSS]
    groups:
      moss: {letter: M, color: "#55aa55"}
      sand: {letter: S, color: "#ddcc88"}
    ways:
      cross: {connected_cells: number, give: step}
    require:
      ground: cell.face in hand
      free: not any(others(cell.is_marked))
    rewards:
      r1: {if: is_first, give: gold, otherwise: jump}
      r2: {if: is_first, give: jump}
    score:
      rows: {each: row, points: grade}
      begun: {points: "count(marks_in(row) >= 1 for row in rows)"}
  road:
    color: "#aa5555"
    columns: 5
    ways:
      cross: {along: c1..c5, skipping: true}
    require:
      high: number >= 2
      company: {if: cell.column == 5, then: "left.is_marked or any(face >= 3 for face in hand)"}
    score:
      crosses: {points: 2 * marks}
