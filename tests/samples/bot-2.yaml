# The ruleset of bot-2.bot: keep dice for a good sum, and climb a track that the first to finish closes for all.
format: 1
name: climb
players: 2
dice:
  one: {color: "#ffffff", faces: 3}
  two: {color: "#ffffff", faces: 3}
sums:
  both: {dice: all, enters: any}
turn:
  steps:
    roll: {roll: all}
    write: {ask: active, enter: both}
    miss: {if: entries_this_turn == 0, give: slip}
ends:
  two_slips: won(slip) >= 2
actions:
  reroll: {does: reroll, choose: any, per_turn: 1}
bonuses:
  slip: {scores: -3}
areas:
  track:
    color: "#cc0000"
    printed: [2, 3, 4, 5, 6]
    ways:
      cross: {along: c1..c5, skipping: true}
    require:
      match: number == cell.printed
    closes: any(everyone(is_full(c5)))
    score:
      crosses: {by_count: [0, 1, 4, 9, 16, 25]}
  row:
    color: "#00cc00"
    columns: 3
    ways:
      write: {write: number}
    require:
      rising: numbers_left < number < numbers_right
    score:
      all: {if: is_full, points: total}
