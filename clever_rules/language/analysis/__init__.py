"""What can happen in a ruleset, as far as its text tells. `engine/analysis/` goes on from here with the machine.

An answer is exact, or it says that it is not: a question gets an `Answer`, and a number a `Range` that holds every
value it can have.
"""
