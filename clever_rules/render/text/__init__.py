"""Sheets and dice as text."""
