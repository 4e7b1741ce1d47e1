"""Rules and events as English sentences, in plain text. Refusals, the tables, the sheets and the rulebook use these.

- Words and grammar: `english`, `nouns`, `cells` and `dice`.
- Expressions: `simplifying` brings them into one form, and the `Speaker` of `conditions` words them.
- Rules: `outline` gathers the chapters of a rulebook, which are made of the records in `statements`.
- The rules in short, for sheets and help: `summaries`.
- What happens in a game: `narration`. Every game imports that, so this file imports nothing.
"""
