"""From YAML text to a checked `Definition`."""
