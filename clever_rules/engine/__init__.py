"""Lowers a ruleset to tables, and plays games from them."""
