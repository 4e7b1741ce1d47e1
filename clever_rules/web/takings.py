"""Takings: the moves that take one die of each kind for a sum, before it is entered."""

from collections.abc import Collection, Sequence

from ..engine.moves import Move, action_move
from ..errors import IllegalMove
from ..language.ruleset import definition_of
from ..layout.index import named_face
from .offer import Offer

Place = tuple[str, str]  # an area and a cell
_Start = tuple[int | str | None, int]  # the mark in an entry's first cell, and how many cells the entry has

_MOST_TRIED = 64  # with more takings than this left, no cell is lit until further dice are tapped


def kinds_of(offer: Offer, source: str) -> list[list[str]]:
    """A sum takes one die of each kind. These are the dice of each kind."""
    dice = offer.view["dice"]
    return [
        [die for die in dice if die in names or dice[die]["place"] in names or "all" in names]
        for names in offer.index.sums[source]["one_of_each"]
    ]


def sum_that_takes(offer: Offer, die: str) -> str | None:
    """The first sum of the step for which a die is of the right kind, whether or not it fits anywhere."""
    sums = sorted(offer.sums_of_step, key=lambda name: not offer.can_name(name, die))
    return next((name for name in sums if any(die in kind for kind in kinds_of(offer, name))), None)


def with_die(offer: Offer, source: str, tapped: Sequence[str], die: str) -> list[str]:
    """Some tapped dice and one more, which pushes out the earliest of its kind if that has no room for it."""
    kinds = kinds_of(offer, source)
    its_kinds = [kind for kind in kinds if die in kind]
    rivals = [other for other in tapped if any(other in kind for kind in its_kinds)]
    pushed_out = rivals[:1] if len(rivals) >= len(its_kinds) else []
    return [other for other in [*tapped, die] if other not in pushed_out][-len(kinds) :]


def takings_with(offer: Offer, source: str | None, dice: Collection[str]) -> list[Move]:
    """The legal takings of a sum, or of any, that take some dice and perhaps more."""
    takings = (_with_these_dice(offer, move, dice) for move in offer.takings if source in (None, move.action))
    return [taking for taking in takings if taking]


def _with_these_dice(offer: Offer, taking: Move, dice: Collection[str]) -> Move | None:
    """The taking with each of some dice, if need be in place of an alike one that the game lists."""
    taken = list(taking.dice)
    for die in dice:
        if die not in taken:
            alike = [other for other in taken if other not in dice and offer.likenesses[other] == offer.likenesses[die]]
            if not alike:
                return None
            taken[taken.index(alike[0])] = die
    return action_move(taking.action or "", tuple(taken), taking.number)


def _that_look_different(offer: Offer, takings: Sequence[Move]) -> list[Move]:
    """Of takings whose dice have the same colors, faces and places, only the first."""
    by_look: dict[object, Move] = {}
    for taking in takings:
        by_look.setdefault((taking.action, *sorted(map(offer.appearance, taking.dice))), taking)
    return list(by_look.values())


def refusal_of_dice(offer: Offer, source: str, dice: Sequence[str]) -> IllegalMove:
    """Why no taking has some dice. The game judges only whole takings, so the missing dice are filled in."""
    kinds = kinds_of(offer, source)
    missing = [kind for kind in kinds if kind and not set(kind).intersection(dice)]
    whole = [*dice, *(min(kind, key=lambda die: bool(price_of(offer, die))) for kind in missing)]
    try:
        offer.choice.narrow(source=source, target=" ".join(whole))
    except IllegalMove as error:
        if not missing or error.code != "nothing_fits":
            return error
    return IllegalMove("nothing_fits", "no entry can be made with that die, whichever others you take")


def refusal_of_start(offer: Offer, takings: Sequence[Move], place: Place) -> IllegalMove:
    """Why no entry can start in a cell. It is told of the taking that passes most of the area's requirements."""
    area, cell = place
    refusals = []
    for taking in filter(offer.leaves_open, takings[:_MOST_TRIED]):
        try:
            offer.after(taking).choice.narrow(area=area, cell=cell)
        except IllegalMove as error:
            refusals.append(error)
    if not refusals or len(takings) > _MOST_TRIED or area not in offer.index.areas:
        return IllegalMove("not_now", "tap your dice first")
    requirements = list(definition_of(offer.game.ruleset).rules.areas[area].require)

    def requirements_passed(error: IllegalMove) -> int:
        return requirements.index(error.rule) if error.rule in requirements else len(requirements)

    return max(refusals, key=requirements_passed)


def price_of(offer: Offer, die: str) -> list[str]:
    """The names of what it costs to use a die, with the face that it shows."""
    face = offer.view["dice"][die]["face"]
    return named_face(offer.index.layout, face)["costs"] if isinstance(face, str) else []


def is_free(offer: Offer, taking: Move, tapped: Collection[str]) -> bool:
    """Whether a taking has no die with a price but those that the player has tapped."""
    return all(die in tapped for die in taking.dice if price_of(offer, die))


def worth_offering(offer: Offer, takings: Sequence[Move], tapped: Collection[str], place: Place) -> list[Move]:
    """Of the takings that can start in a cell, the free ones, and those with a price that allow something more."""
    free = [taking for taking in takings if is_free(offer, taking, tapped)]
    allowed_for_free = {start for taking in free for start in _starts(offer, taking, place)}
    paid = [taking for taking in takings if taking not in free and _starts(offer, taking, place) - allowed_for_free]
    return _that_look_different(offer, free + paid)


def _starts(offer: Offer, taking: Move, place: Place) -> set[_Start]:
    """Each way in which an entry can start in a cell after a taking."""
    taken = offer.after(taking)
    area, cell = place
    starts: set[_Start] = set()
    for entry in taken.choice.cells[area][cell]:
        begun = taken.preview(entry).sheet.get("open_entry")
        starts.update((taken.mark_of(entry), size) for size in (begun["sizes"] if begun else [1]))
    return starts


def first_cells(offer: Offer, takings: Sequence[Move]) -> dict[Place, list[Move]]:
    """Each cell at which an entry can start after one of some takings, with those takings."""
    places: dict[Place, list[Move]] = {}
    if len(takings) > _MOST_TRIED:
        return places
    for taking in takings:
        if offer.leaves_open(taking):
            for area, cells in offer.after(taking).choice.cells.items():
                for cell in cells:
                    places.setdefault((area, cell), []).append(taking)
    return places
