"""A study in words, tables and plots."""
