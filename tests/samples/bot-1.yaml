# The ruleset of bot-1.bot: a quick game in which patience pays. The ladder is worth much, but only if it starts low.
format: 1
name: ladder
dice:
  red: {color: "#cc0000", enters: any}
  gray: {color: "#888888", enters: any}
rounds:
  by_players: [3, 3]
  bonuses: [reroll, extra_die]
turn:
  rolls: 1
  to_platter: other.face < die.face
  solo: {platter: 1}
actions:
  reroll: {does: reroll, spaces: 2}
  extra_die: {does: extra_die, spaces: 2}
bonuses:
  coin: {enters: [purse]}
  star: {scores: min(areas)}
areas:
  ladder:
    color: "#cc0000"
    points: [0, 1, 30, 60, 90]
    ways:
      write: {along: c1..c5, write: number}
    require:
      rising: number >= previous
    rewards: {c2: coin, c4: star}
    score:
      progress: {points: last.points}
  purse:
    color: "#00cc00"
    columns: 8
    ways:
      write: {along: c1..c8, write: number}
    score:
      pairs: {each: pair, if: is_full, points: total}
