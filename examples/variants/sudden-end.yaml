# yaml-language-server: $schema=../../schemas/ruleset.schema.json
title: Sudden end
extends: clever-cubed
ends:
  full_area: {if: areas_full >= 1, after: round}
