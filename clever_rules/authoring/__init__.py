"""What a designer runs on a ruleset: `check` and `new`."""
