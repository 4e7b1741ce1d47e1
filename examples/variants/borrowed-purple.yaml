# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Borrows an area from another game, and fits it in.
format: 1
name: borrowed-purple
title: Clever Cubed with the purple track
extends: clever-cubed

dice:
  # The white die enters `any` area, so it needs no change.
  purple: {color: "#8348ad", enters: [purple]}

areas:
  purple:
    # The cells, the rule that numbers must rise and the scoring all come from there.
    from: pretty-clever
    rewards:
      # These name bonuses that only That's Pretty Clever has, so each gets one of ours.
      c4: blue_bonus
      c6: yellow_bonus
      c9: turquoise_bonus
      c10: brown_bonus

actions:
  # The track brings two more of each, and an action is lost when its row is full.
  reroll: {spaces: 9}
  extra_die: {spaces: 9}

examples:
  purple_rising:
    about: purple
    title: Each number must beat the one before it, but any number may follow a 6.
    position:
      dice: {white: 6, yellow: 2, turquoise: 3, blue: 1, brown: 4, pink: 2, purple: 5}
      sheets: [{areas: {purple: [2, 3, 5]}}]
    steps:
      - {refused: purple in purple c4, by: rising}
      - {play: white in purple c4, wins: [blue_bonus]}
    score: {purple: 16}
