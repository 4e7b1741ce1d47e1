"""What a trained bot sees of a position: features, which become the inputs of its network."""
