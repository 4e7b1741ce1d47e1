"""Rulebooks as Markdown and SVG."""
