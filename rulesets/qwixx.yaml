# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
name: qwixx
title: Qwixx
credits: An unofficial ruleset for Qwixx (2012), a game by Steffen Benndorf, published by Nürnberger-Spielkarten-Verlag.
players: 5

dice:
  white1: {color: "#ffffff", title: first white}
  white2: {color: "#ffffff", title: second white}
  red: {color: "#d6352b", leaves: is_closed(red)}
  yellow: {color: "#f2c521", leaves: is_closed(yellow)}
  green: {color: "#3f9b47", leaves: is_closed(green)}
  blue: {color: "#2f5fb3", leaves: is_closed(blue)}

sums:
  whites: {dice: [white1, white2], enters: any}
  red_sum: {dice: red, plus_one_of: [white1, white2], enters: [red]}
  yellow_sum: {dice: yellow, plus_one_of: [white1, white2], enters: [yellow]}
  green_sum: {dice: green, plus_one_of: [white1, white2], enters: [green]}
  blue_sum: {dice: blue, plus_one_of: [white1, white2], enters: [blue]}

turn:
  steps:
    roll: {roll: all}
    white: {title: white step, ask: everyone, enter: whites}
    color: {title: color step, ask: active, enter: [red_sum, yellow_sum, green_sum, blue_sum]}
    miss: {if: entries_this_turn == 0, give: penalty}

ends:
  two_locks: areas_closed >= 2
  four_penalties: won(penalty) >= 4

bonuses:
  penalty: {scores: -5, symbol: "✕"}

areas:
  red, yellow, green, blue:
    groups:
      lock: c11
    ways:
      cross: {along: c1..c11, skipping: true}
    require:
      match: number == cell.printed
      five_first: {if: cell in lock, then: filled >= 5}
    closes: any(everyone(is_full(lock)))
    score:
      crosses: {by_count: [0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66]}
      lock:
        if: is_full(lock)
        points: marks + 1
        says: If you crossed the lock cell yourself, it counts as two crosses. Twelve crosses score 78 points.
  red, yellow: {printed: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
  green, blue: {printed: [12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2]}
  red: {color: "#d6352b"}
  yellow: {color: "#f2c521"}
  green: {color: "#3f9b47"}
  blue: {color: "#2f5fb3"}

rulings:
  color_step_at_the_end:
    about: color
    question: Is the color step played after the white step has closed the second area?
    answer: No. The game ends at once.
  last_penalty:
    about: penalty
    question: Does an active player who passed in that last white step take a penalty?
    answer: No.
  locked_die:
    about: color
    question: May the die of an area that was closed in the white step be used in the color step?
    answer: No. It has left the game.
  crosses_before_the_lock:
    question: May the lock cell be your fifth cross in its area?
    answer: No, the sixth at the earliest. A cross from the white step of the same turn counts.
  seeing_choices:
    about: white
    question: May you see the others' white-step choices before making your own?
    answer: No. All choose at the same time, so several can cross the same lock cell, and each of them scores it.
  solo:
    question: Can it be played alone?
    answer: The published rules have no solo game. Here one player is active in every turn, and nothing else changes.

examples:
  both_steps:
    about: red
    title: After the red 5 of the white step, the red 4 is lost, but a red 7 still fits.
    position:
      dice: {white1: 4, white2: 1, red: 3, yellow: 6, green: 5, blue: 6}
    steps:
      - {play: whites in red c4}
      - {refused: red_sum in red c3, by: out_of_order}
      - {play: red_sum in red c6}
    score: {red: 3}
  lock_in_one_turn:
    about: red
    title: The white step makes the fifth cross, so the color step can cross the lock cell.
    position:
      dice: {white1: 5, white2: 6, red: 6, yellow: 1, green: 2, blue: 3}
      sheets: [{areas: {red: c1 c3 c6 c8}}]
    steps:
      - {play: whites in red c10}
      - {play: red_sum in red c11}
    score: {red: 28}
  either_white:
    about: yellow
    title: The yellow 6 makes a 10 with one white die, and a 7 with the other.
    position:
      dice: {white1: 4, white2: 1, red: 3, yellow: 6, green: 5, blue: 6}
    steps:
      - {play: pass}
      - {refused: yellow_sum in yellow c7, by: match}
      - {play: yellow_sum in yellow c6}
    score: {yellow: 1}
  too_early:
    about: green
    title: Four crosses are too few for the lock cell.
    position:
      dice: {white1: 1, white2: 1, red: 6, yellow: 1, green: 2, blue: 3}
      sheets: [{areas: {green: c1 c2 c4 c6}}]
    steps:
      - {refused: whites in green c11, by: five_first}
      - {play: whites in red c1}
  gone:
    about: blue
    title: Another player locks blue in the white step, so the active player can no longer cross the blue 7.
    position:
      dice: {white1: 1, white2: 1, red: 6, yellow: 1, green: 2, blue: 6}
      sheets: [{areas: {blue: c1 c3}}, {areas: {blue: c1..c5}}]
    steps:
      - {play: whites in blue c11, player: 1}
      - {play: pass}
      - {refused: blue_sum in blue c6, by: die_unavailable}
      - {play: pass, wins: [penalty]}
    score: {total: -2}
