"""The sheet on a phone: all of it at once, packed like a paper pad.

It has the printed sheet's cells and prizes, in the same units, and is scaled as a whole to the room that it gets.
Each area is a tile (`area_tiles.py`), the rounds and the actions share one (`strips.py`), and `packing.py` arranges
them. Score tables and keys are left out, unless there is room to spare.
"""
