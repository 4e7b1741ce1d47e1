site_name: clever-rules
site_description: A rules engine for roll-and-write dice games, in which the rules are data.
copyright: An unofficial project. Each rulebook credits its game's makers.

exclude_docs: |
  *.py
  __pycache__/

theme:
  name: material
  custom_dir: clever_rules/render/rulebook/theme # search, phones and printing
  font: false # the default fonts come from another host
  features: [content.code.copy, navigation.indexes, navigation.sections, navigation.top, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

markdown_extensions:
  - admonition
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

validation:
  omitted_files: warn
  anchors: warn

nav:
  - Start: index.md
  - installing.md
  - For players:
      - browser.md
      - playing.md
      - scoring.md
      - sheets.md
  - Rulebooks:
      - rulebooks/index.md
      - rulebooks/pretty-clever/index.md
      - rulebooks/twice-as-clever/index.md
      - rulebooks/clever-cubed/index.md
      - rulebooks/clever-cubed-strict/index.md
      - rulebooks/clever-4ever/index.md
      - rulebooks/qwixx/index.md
      - rulebooks/qwinto/index.md
      - rulebooks/yahtzee/index.md
      - rulebooks/yahtzee-free-joker/index.md
      - rulebooks/noch-mal/index.md
  - For designers:
      - tutorial.md
      - language.md
      - turns.md
      - dice.md
      - areas.md
      - expressions.md
      - extends.md
      - checking.md
      - limits.md
      - study.md
      - balance.md
      - publishing.md
  - For programmers:
      - embedding.md
      - rulesets.md
      - apps.md
      - drawing.md
      - layout.md
      - positions.md
      - saves.md
      - bots.md
      - environments.md
      - speed.md
  - For contributors:
      - architecture.md
      - contributing.md
      - compiling.md
      - tables.md
  - Reference:
      - reference/language.md
      - reference/python.md
      - reference/layout.md
      - reference/commands.md
