"""A player's points, by their parts."""

from dataclasses import dataclass


@dataclass(slots=True)
class Score:
    """A player's points. `extras` holds those outside the areas, such as foxes. `rating` is for solo games."""

    total: int
    areas: dict[str, int]
    extras: dict[str, int]
    rating: str | None = None
