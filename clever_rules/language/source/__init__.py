"""Files to one merged tree of values, each with its place."""
