"""Compiles a ruleset to a program, and plays games on the one machine that runs it."""
