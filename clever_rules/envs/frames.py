"""What `render` gives."""

import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from ..engine.door import Game
from ..errors import SetupError

RENDER_MODES = ["ansi", "rgb_array", "svg", "human"]
Frame = str | NDArray[np.uint8] | None

# Pictures are laid out for Helvetica's widths, so the fonts that come closest are first.
_FAMILIES = (
    *("Helvetica", "Arial", "Liberation Sans", "Arimo", "Nimbus Sans", "FreeSans", "Roboto", "Segoe UI"),
    *("Noto Sans", "Open Sans", "Ubuntu", "Cantarell", "DejaVu Sans", "Bitstream Vera Sans", "Verdana"),
)
_PROBE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><text y="9" font-family="sans-serif">R</text></svg>'
)


def frame(game: Game, player: int, mode: str | None) -> Frame:
    from ..render.notebook import game_picture
    from ..render.text.game import game_text

    if mode == "rgb_array":
        return _pixels(game_picture(game), _font())
    if mode == "svg":
        return game_picture(game)
    if mode == "human":
        print(game_text(game, player))
    return game_text(game, player) if mode == "ansi" else None


def _pixels(svg: str, font: str) -> NDArray[np.uint8]:
    from PIL import Image
    from resvg_py import svg_to_bytes

    picture = svg_to_bytes(svg_string=svg, background="#ffffff", sans_serif_family=font)
    return np.array(Image.open(BytesIO(picture)).convert("RGB"))


@cache
def _font() -> str:
    """A font that this machine has. The rasterizer leaves out text without a word if it finds none."""
    for family in _candidates():
        if _pixels(_PROBE, family).min() < 255:
            return family
    raise SetupError(
        "render_mode 'rgb_array' needs a font, and this machine has none; "
        "install one such as Liberation Sans or DejaVu Sans, or use 'svg' or 'ansi'"
    )


def _candidates() -> Iterator[str]:
    yield from _FAMILIES
    with suppress(OSError, subprocess.SubprocessError):
        listed = subprocess.run(["fc-list", "-f", "%{family[0]}\n", ":lang=en"], capture_output=True, timeout=30)
        families = set(listed.stdout.decode(errors="replace").splitlines())
        yield from sorted(families, key=lambda family: ("Sans" not in family, "Math" in family, family))
