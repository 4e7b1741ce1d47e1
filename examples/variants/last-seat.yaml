# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: A start for the last seat
extends: clever-cubed
setup:
  head_start: {if: seat == players, give: extra_die}
