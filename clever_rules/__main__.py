"""Runs the command line for `python -m clever_rules`."""

from .cli import main

if __name__ == "__main__":
    main()
