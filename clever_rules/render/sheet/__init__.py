"""Score sheets as SVG, drawn from a ruleset's layout and a game's view alone.

`pictures.py` has the functions to call. A sheet is made of panels (`panels.py`), such as one for each area, which
`shelves.py` fits on a page. It is drawn once with blanks, and those are filled in for each position (`blanks.py`).
Lengths and type sizes are in the picture's own units, which are pixels on a screen.
"""

from .pictures import area_svg, dice_svg, heat_svg, legend_svg, sheet_panels, sheet_svg

__all__ = ["area_svg", "dice_svg", "heat_svg", "legend_svg", "sheet_panels", "sheet_svg"]
