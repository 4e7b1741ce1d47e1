"""The interpreter: it lists the legal moves of a `Program`, plays one, and scores."""
