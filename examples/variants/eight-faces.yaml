# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: An eight-sided white die
extends: clever-cubed
dice:
  white: {faces: 8}

examples:
  eight:
    about: pink
    title: Half of a white 8 is 4.
    position: {dice: {white: 8}}
    steps:
      - {play: white in pink c1}
    score: {pink: 4}
