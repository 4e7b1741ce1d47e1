"""Games as data: views, positions and saves."""
