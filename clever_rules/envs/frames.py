"""What `render` gives."""

import subprocess
from collections.abc import Iterator
from functools import cache
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from ..engine.door import Game
from ..errors import SetupError

RENDER_MODES = ["ansi", "rgb_array", "svg", "human"]
Frame = str | NDArray[np.uint8] | None

# Pictures are laid out for Helvetica's widths, so the fonts that come closest are first.
_PREFERRED_FONTS = (
    "Helvetica", "Arial", "Liberation Sans", "Arimo", "Nimbus Sans", "FreeSans", "Roboto", "Segoe UI", "Noto Sans",
    "Open Sans", "Ubuntu", "Cantarell", "DejaVu Sans", "Bitstream Vera Sans", "Verdana",
)  # fmt: skip
_ONE_LETTER = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><text y="9" font-family="sans-serif">R</text></svg>'
)
_WHITE = 255
_TEXT_WIDTH = 100


def frame(game: Game, player: int, mode: str | None) -> Frame:
    """A game as a player sees it, in one of the `RENDER_MODES`."""
    from ..render.notebook import game_picture
    from ..render.text import sheet_text

    if mode == "rgb_array":
        return _pixels(game_picture(game), _working_font())
    if mode == "svg":
        return game_picture(game)
    if mode == "ansi":
        return sheet_text(game, player, _TEXT_WIDTH)
    if mode == "human":
        print(sheet_text(game, player, _TEXT_WIDTH))
    return None


def _pixels(svg: str, font: str) -> NDArray[np.uint8]:
    from PIL import Image
    from resvg_py import svg_to_bytes

    picture = svg_to_bytes(svg_string=svg, background="#ffffff", sans_serif_family=font)
    return np.array(Image.open(BytesIO(picture)).convert("RGB"))


@cache
def _working_font() -> str:
    """A font that this machine has. The rasterizer silently leaves out text if it finds none."""
    for font in _fonts_to_try():
        leaves_ink = _pixels(_ONE_LETTER, font).min() < _WHITE
        if leaves_ink:
            return font
    raise SetupError(
        "render_mode 'rgb_array' needs a font, and this machine has none; "
        "install one such as Liberation Sans or DejaVu Sans, or use 'svg' or 'ansi'"
    )


def _fonts_to_try() -> Iterator[str]:
    """The preferred fonts, and then all that fontconfig knows for English, with sans-serif text fonts first."""
    yield from _PREFERRED_FONTS
    try:
        listed = subprocess.run(["fc-list", "-f", "%{family[0]}\n", ":lang=en"], capture_output=True, timeout=30)
    except (OSError, subprocess.SubprocessError):
        return
    fonts = set(listed.stdout.decode(errors="replace").splitlines())
    yield from sorted(fonts, key=lambda font: ("Sans" not in font, "Math" in font, font))
