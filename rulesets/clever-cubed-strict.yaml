# yaml-language-server: $schema=../schemas/ruleset.schema.json
# The other reading of five open questions. Each override stands alone: copy the ones that your table plays.
format: 1
name: clever-cubed-strict
title: Clever Cubed, strict reading
extends: clever-cubed

turn:
  # In the solo passive turn, the dice on the die fields are out of reach.
  solo: {otherwise: nothing}

areas:
  yellow:
    # A die goes by where it lies, also for a passive player's pick.
    require:
      own_row:
        if: die.on_field
        then: cell.row == die.field
      gray_only:
        if: die.on_platter

  turquoise:
    # Matches are counted where the entered die lies.
    effects:
      matches:
        for_each_die: other.face == number and (other.on_field if die.on_field else other.on_platter)
        says: >-
          When you enter a die here, look for every other die that shows the same number and lies where your die
          lies, on the die fields or on the platter. For each one, you may cross the same number once more here.

  blue:
    # A bonus chooses one face, and the white die adds its own.
    bonus_partner: white

    # No 7 beside a 7.
    require:
      no_double_seven:
        if: number == 7
        then: previous != 7

rulings:
  seven_beside_seven:
    answer: No.
  blue_bonus_number:
    answer: You choose 1 to 6 and add the face that white last showed. Until a round's first roll, any sum.
  passive_field_die:
    answer: In that field's row.
  turquoise_matches:
    answer: Those that lie where the entered die lies, on the die fields or on the platter.
  solo_fallback:
    answer: No.

examples:
  yellow_field_die:
    about: yellow
    title: When no platter die fits, a passive pick from a die field goes in that field's row.
    position:
      players: 2
      phase: passive
      dice:
        white: {face: 2, field: 1}
        yellow: {face: 3, field: 2}
        turquoise: 1
        blue: 1
        brown: 1
        pink: {face: 6, field: 3}
      sheets: [{}, {areas: {turquoise: c1, brown: c11}}]
    steps:
      - {refused: white in yellow r3c2, by: own_row}
      - {play: white in yellow r1c2}
  turquoise_platter_die:
    about: turquoise
    title: An extra die from the platter finds its matches on the platter, also for the active player.
    position:
      phase: extra
      dice:
        white: {face: 3, field: 1}
        yellow: 2
        turquoise: 2
        blue: 1
        brown: {face: 4, field: 2}
        pink: {face: 6, field: 3}
      sheets: [{actions: {extra_die: 1}}]
    steps:
      - {play: turquoise in turquoise r1c2 using extra_die, wins: [turquoise_match]}
      - {play: turquoise_match in turquoise r2c2}
  blue_double_seven:
    about: blue
    title: A 7 may not stand beside the printed 7.
    position:
      dice: {white: 3, yellow: 2, turquoise: 6, blue: 4, brown: 1, pink: 5}
      sheets: [{areas: {blue: {c8: 8}}}]
    steps:
      - {refused: blue in blue c6, by: no_double_seven}
      - {play: blue in blue c9, wins: [reroll]}
  blue_bonus_with_white:
    about: blue
    title: A bonus chooses a 6, and the white 2 makes it an 8.
    position:
      dice: {white: 2, yellow: 3, turquoise: 6, blue: 4, brown: 1, pink: 5}
      sheets: [{areas: {pink: [2, 3]}}]
    steps:
      - {play: pink in pink c3 for bonus, wins: [blue_bonus]}
      - {play: blue_bonus as 6 in blue c8}
    score: {blue: 3}
