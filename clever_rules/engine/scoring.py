"""A player's points, by their parts."""

from dataclasses import dataclass

from .machine.expressions import area_score, evaluate, extra_score, total
from .machine.state import Machine, sit


@dataclass(slots=True)
class Score:
    """A player's points. `extras` holds those outside the areas, such as foxes. `rating` is for solo games."""

    total: int
    areas: dict[str, int]
    extras: dict[str, int]
    rating: str | None = None


def score_of(m: Machine, seat: int) -> Score:
    sit(m, seat)
    program = m.program
    areas = {area.name: area_score(m, area) for area in program.areas}
    extras = {extra.name: extra_score(m, extra) for extra in program.extras}
    score = Score(sum(areas.values()) + sum(extras.values()), areas, extras)
    for threshold, rating in program.ratings if m.players == 1 else ():
        if threshold <= score.total or score.rating is None:
            score.rating = rating
    return score


def winners_of(m: Machine) -> tuple[int, ...]:
    """The seats with the highest total, and then the highest of each tie-break."""
    ranks = []
    for seat in range(m.players):
        sit(m, seat)
        ranks.append([total(m), *(evaluate(m, tie_break) for tie_break in m.program.tie_breaks)])
    return tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))
