# Every part of a ruleset with steps, sums and rules that read the table.
format: 1
name: market
title: Market
players: 3

dice:
  red: {color: "#d6352b", enters: any, faces: 8}
  blue: {color: "#2f5fb3", enters: any, faces: [2, 3, 3, 4, 4, 5], leaves: is_closed(road)}
  star: {color: "#f2c521", enters: [field], wild: 1}
  gray1: {color: "#999999"}
  gray2: {color: "#999999"}

sums:
  grays: {dice: [gray1, gray2], enters: any}
  gap: {dice: red, plus_one_of: [gray1, gray2], number: max(hand) - min(hand), enters: [field]}
  lot: {dice: pool, enters: [stalls], says: Enter the whole pool in a stall.}

words:
  is_last: score <= others(score)
  crop: {title: crop, means: marks_in(field.r1) + count(numbers_in(stalls))}

counters:
  farmer: {}
  trader: {}
  luck: {lasts: round}

setup:
  goals: {draw: 2, from: [rich, wide, busy]}
  role: {ask: everyone, in_order: true, exclusive: true, choose: [farmer, trader, coin]}
  tools: {give: [retry, flip, trade, shield, fetch, encore]}

rounds:
  count: 4
  turns: one
  start:
    help: {if: round > 1 and is_last, give: [luck, coin], times: players - 1}
  end:
    omen: {roll: gray1}
    tax: {if: number_of(gray1) > 3 and not has(luck), lose: coin}

turn:
  steps:
    rolls:
      repeat: 2
      until: count(pool) == 0
      steps:
        throw: {roll: pool}
        take: {ask: active, enter: [pool, lot], must: true, to: field, to_platter: other.face < die.face and not other.is_flagged}
        return: {ask: active}
    idle: {if: entries_this_turn == 0, give: fine}
    spread: {roll: all, deal: {platter: 2, order: fallen}}
    share: {ask: others, solo: true, enter: [platter, grays], otherwise: fields, solo_otherwise: nothing, picks: 2}
    gather: {move: all, to: pool, only: die.face > 1}
    dare: {ask: active, roll: any}
    last: {ask: everyone, enter: [gap, pool], only: die.face < 8, if: player.is_active or has(trader)}

ends:
  fines: won(fine) >= 3
  harvest: {if: areas_full >= 1 or areas_closed >= 2, after: round}

actions:
  retry: {does: reroll, choose: any, spaces: 2, when: take}
  flip: {does: turn, to: [7 - number], spaces: 2}
  trade: {does: swap, spaces: 1}
  shield: {does: flag, spaces: 1}
  fetch: {does: move, from: platter, into: pool, spaces: 1, when: return}
  encore: {does: extra_roll, spaces: 1, give: fine}
  sell: {per_round: 1, if: has(farmer), give: coin}
  nudge: {does: change_number, per_turn: 1, to: [number + 1], if: has(trader)}

bonuses:
  coin: {scores: 2}
  fine: {scores: -5}
  rich: {scores: won(coin)}
  wide: {scores: 2 * crop}
  busy: {scores: entries(share) - passes(share)}

areas:
  field:
    color: "#3f9b47"
    rows: 2
    columns: 4
    ways:
      write: {write: number}
    require:
      apart: {then: number not in numbers_around, says: Neighbors differ.}
    rewards:
      c1: {if: not any(others(is_full(c1))), give: [coin, coin], otherwise: coin}
    score:
      patch: {points: "max(patches) + highest(numbers, 2)"}
  road:
    color: "#6b7280"
    printed: [2, 3, 4, 5, 6]
    ways:
      cross: {along: c1..c5, skipping: true}
    require:
      match: number == cell.printed
    closes: any(everyone(is_full(c5)))
    score:
      run: {counts: max(runs), by_count: [0, 1, 3, 6, 10, 15]}
  stalls:
    color: "#e8830c"
    names: [pairs, rows, mixed]
    ways:
      pairs: {cells: pairs, write: 3 * alike(hand)}
      rows: {cells: rows, write: 3 * straight(hand)}
      mixed: {cells: mixed, write: different(hand) + roll}
    score:
      all: {points: total}
