"""Score sheets as SVG, drawn from a ruleset's layout and a game's view alone."""

from .pictures import area_svg, dice_svg, heat_svg, legend_svg, sheet_panels, sheet_svg

__all__ = ["area_svg", "dice_svg", "heat_svg", "legend_svg", "sheet_panels", "sheet_svg"]
