# A frozen sample of format 1 that uses every key of a whole game. It must load, and mean the same, for good.
format: 1
name: sample
title: Café Würfel
note: A small game with one of everything.
credits: Made for the tests.
faces: 8

dice:
  white: {color: "#fff", enters: any, title: Wild, note: It goes anywhere.}
  red: {color: "#cc3333", enters: [track, sums]}
  green: {color: "#33aa55", enters: [garden, rings]}
  black: {color: "#222222", enters: [sums, rings]}

rounds:
  by_players: [4, 3]
  bonuses: [[again, nudge], null, choice]

turn:
  rolls: 2
  to_platter: other.face < die.face
  passive: {picks: 2, from: anywhere, otherwise: nothing}
  solo: {platter: 2, otherwise: fields}

actions:
  again: {does: reroll, spaces: 1, last_space: star}
  nudge:
    does: change_number
    spaces: 4
    if: not entry.is_extra
    to: [number - 1, number + 1]
    stacks: true
    symbol: "±1"
  set: {does: change_number, spaces: [8, any]}
  more: {does: extra_die, spaces: 2}
  back: {does: return_die, spaces: 2}

bonuses:
  four: {enters: [track], number: 4, first: true}
  seed: {enters: [garden]}
  echo: {enters: [rings], number: same, optional: true}
  choice: {one_of: [four, seed]}
  star:
    color: "#ff9900"
    scores: max(areas)

areas:
  track:
    color: "#cc3333"
    multiplier: [null, 2, null, 3]
    minimum: [null, 2, 3, 4]
    maximum: [6, null, null, null]
    ways:
      write:
        along: c1..c4
        write: number * cell.multiplier
        require:
          bounds: cell.minimum <= number <= cell.maximum
      jump: {along: c1..c4, cells: c3 c4, skipping: true, write: 0, rewards: false}
    rewards_if: number != previous
    rewards:
      c1: [more, set]
      c2: {give: back, if: entry.is_die}
    effects:
      high: {if: number >= 7, give: echo}
    score:
      pairs: {each: pair, if: is_full, points: total}
      fours: {each: cell, by_number: {4: 5, 8: 1}}

  sums:
    color: "#222222"
    points: [1, 3, 6, 10]
    start: {c1: 2}
    number: die.number + partner.face
    partners: {white: black, red: black, black: red}
    bonus_partner: black
    ways:
      write: {along: c1..c4, write: number}
    require:
      rising: number > previous
    score:
      progress: {of: c2..c4, points: last.points}

  garden:
    color: "#33aa55"
    map:
      - A A . B
      - . A B B
    groups:
      apples: {letter: A, color: "#ffdddd", title: apple}
      beans: {letter: B}
      gate: r1c1 r2c1
      path: {cells: r1c3 r2c1}
    regions: [apples, beans]
    require:
      grow:
        if: filled > 0
        then: cell.touches_mark or cell in gate
    rewards:
      r2 in beans: star
      path: {give: nudge, at: 1}
    score:
      columns: {each: column, if: is_full, points: [1, 2, 3, 4]}

  rings:
    color: "#3355cc"
    rows: 2
    columns: 3
    printed:
      - [1, gap, 3]
      - [null, 5, 6]
    start: {r2c1: circle}
    ways:
      circle: {mark: circle}
      cross: {over: circle}
    require:
      enough: number >= cell.printed
    effects:
      swept: {for_each_die: other.is_swept, may_enter: rings}
    rewards:
      r1: {give: seed, counts: crosses}
    score:
      rows: {each: row, counts: crosses, by_count: [0, 2, 5, 9]}

extras:
  everywhere:
    if: areas_started == 4
    points: 10 + unspent(again)

tie_breaks:
  stars: won(star)

ratings:
  0: Sprout
  40: Gardener

rulings:
  gate:
    question: May the garden start anywhere?
    answer: Yes.

examples:
  first_number:
    about: track
    title: A 7 is too high for the first cell.
    position: {round: 2}
    steps:
      - roll: {white: 7, red: 5, green: 1, black: 1}
      - {refused: white in track c1, by: bounds}
      - {play: red in track c1, player: 0, wins: [more, set]}
    score: {track: 0}
