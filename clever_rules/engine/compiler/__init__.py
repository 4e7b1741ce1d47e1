"""Turns a checked `Definition` into a `Program`. All knowledge of the language ends here."""
