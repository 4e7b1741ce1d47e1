"""From YAML text to a checked ruleset, and from a ruleset to English."""
