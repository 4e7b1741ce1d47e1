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
