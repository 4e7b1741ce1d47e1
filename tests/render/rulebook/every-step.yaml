# Uses each key for steps, sums, counters, ends and own sentences.
name: every-step
players: 3
dice:
  red: {color: "#cc0000", enters: [meadow], faces: [1, 1, 2, 3], leaves: is_closed(meadow)}
  blue: {color: "#0000cc", enters: any, wild: 2}
  gray: {color: "#888888"}
sums:
  pair: {title: couple, note: Two of a kind., dice: red, plus_one_of: [blue], enters: [boxes]}
  top: {dice: pool, number: max(hand), enters: [boxes], says: The top is the highest die.}
words:
  lucky: {title: lucky roll, note: It is rare., means: sum(hand) > 9, says: A high roll is lucky.}
  late: round > 2
counters:
  crown: {title: tiara, note: Wear it., lasts: round}
  cloak: {}
  boots: {}
setup:
  lots: {draw: 1, from: [cloak, boots]}
  role: {title: Dressing, note: Take your time., ask: everyone, choose: [crown, cloak], picks: 1}
rounds:
  count: 5
  turns: one
  start:
    aid: {if: late, give: nudge, to: others, times: 2}
  end:
    tax: {lose: coin, says: Pay a coin.}
turn:
  steps:
    rolls:
      repeat: 2
      until: count(pool) < 2
      steps:
        roll: {roll: pool, only: die.face < 6}
        pick: {ask: active, enter: pool, to: field, to_platter: other.face == 1, must: true}
    clear: {move: pool, to: aside}
    again: {roll: all, deal: {platter: 1, order: fallen}}
    share:
      ask: others
      in_order: true
      exclusive: true
      enter: platter
      otherwise: fields
      solo: true
      solo_otherwise: nothing
    add: {ask: active, enter: [pair, top], picks: 2}
ends:
  rich: {title: wealth, note: Count well., if: won(coin) >= 3, after: turn, says: Three coins end the game.}
actions:
  nudge: {does: turn, spaces: 3, to: [number + 1], when: pick, from: pool, choose: 1, give: debt}
  hide: {does: move, per_round: 1, into: platter, when: pick, says: Hide a die on the platter.}
  again: {does: reroll, per_turn: 1, when: add, from: all, costs: coin}
bonuses:
  coin: {scores: 2, says: A coin is worth two.}
  debt: {scores: -1}
areas:
  meadow:
    color: "#55aa55"
    rows: 2
    columns: 3
    ways:
      sow: {says: Sow any empty cell.}
    require:
      small: {then: number < 5, says: Only low numbers grow.}
    closes: filled >= 5
    groups:
      well: {cells: r2c2, shape: pentagon}
    rewards:
      r1: {give: coin, if: "not any(others(is_full(r1)))", otherwise: debt, says: The first row pays the first.}
    effects:
      luck: {if: lucky, give: coin, says: Luck pays.}
    score:
      run: {counts: max(runs), by_count: [0, 1, 4, 9], says: Long runs pay.}
  boxes:
    color: "#aa5555"
    names: [low, mid, high]
    ways:
      low: {cells: low mid, write: number}
      high: {cells: high, write: 2 * number}
    score:
      boxes: {points: total}
extras:
  envy: {if: round == rounds and won(coin) > next_player(won(coin)), points: sum(previous_player(won(coin)))}
  dress: {if: has(crown) or has(cloak) or has(boots), points: 3, says: Clothes score three.}
