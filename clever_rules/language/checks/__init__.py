"""Errors of meaning: what the schema cannot see."""
