format: 1
ruleset: clever-cubed
players: 2
areas:
  yellow: r1c6 r2c6 r2c1
  turquoise: [r1c1, r1c2, r2c1]
  blue: {c6: 6, c8: 8, c9: 9}
  brown: c1 c2 c5
  pink: [3, 6, 2]
bonuses: {fox: 1}
actions:
  reroll: {won: 2, spent: [1]}
