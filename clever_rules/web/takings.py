"""Takings: the moves that take one die of each kind for a sum, before it is entered."""

from collections.abc import Collection, Sequence

from ..engine.moves import Move, action_move
from ..errors import IllegalMove
from ..layout.index import named_face
from .offer import Offer

Place = tuple[str, str]  # an area and a cell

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


def that_look_different(offer: Offer, takings: Sequence[Move]) -> list[Move]:
    """Of takings whose dice have the same colors, faces and places, only the first."""
    by_look: dict[object, Move] = {}
    for taking in takings:
        by_look.setdefault((taking.action, *sorted(map(offer.appearance, taking.dice))), taking)
    return list(by_look.values())


def refusal_of_dice(offer: Offer, source: str, dice: Sequence[str]) -> IllegalMove:
    """Why no taking has some dice. The game judges only whole takings, so the missing dice are filled in."""
    kinds = kinds_of(offer, source)
    missing = [kind for kind in kinds if kind and not set(kind).intersection(dice)]
    whole = [*dice, *(min(kind, key=lambda die: has_a_price(offer, die)) for kind in missing)]
    try:
        offer.choice.narrow(source=source, target=" ".join(whole))
    except IllegalMove as error:
        if not missing or error.code != "nothing_fits":
            return error
    return IllegalMove("nothing_fits", "no entry can be made with that die, whichever others you take")


def has_a_price(offer: Offer, die: str) -> bool:
    face = offer.view["dice"][die]["face"]
    return isinstance(face, str) and bool(named_face(offer.index.layout, face)["costs"])


def is_free(offer: Offer, taking: Move, tapped: Collection[str]) -> bool:
    """Whether a taking has no die with a price but those that the player has tapped."""
    return all(die in tapped for die in taking.dice if has_a_price(offer, die))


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
