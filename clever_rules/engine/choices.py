"""What a legal move does, worked out once and shared by every game that meets it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .bits import Mark, RowBits
from .memo import FacesMemo, Memo, SheetMemo
from .moves import Move

Kind = Literal["pick", "extra_die", "bonus", "skip", "reroll", "return_die", "pass"]

Options = Sequence[Any]
"""Legal moves in their order, each `Move` followed by its `Choice`. Such flat runs are the cheapest thing to join."""

Rewards = tuple[tuple[str, int, int, tuple["Gift", ...], bool], ...]
"""Each reward: its cells as written, its mask, the count needed, what it gives, and whether the entry may win it."""


class Outcome(NamedTuple):
    """What an entry does to the sheet, whichever die or bonus makes it."""

    cell: str
    option: str | None
    reading: int | None  # which of the offered numbers it takes; None if it needs to name none
    put: int
    cells: tuple[int, ...]
    mark: Mark
    rewards: Rewards
    gives: tuple["Gift", ...]
    for_each_die: tuple["DiceEffect", ...]


@dataclass(slots=True, eq=False)
class Fit:
    """The outcomes that some cells allow. Equal fits are one object, which makes a quick key."""

    outcomes: tuple[Outcome, ...]


class Entries(Memo[Fit, Options]):
    """A die's or a bonus's moves in some cells: `entries[entries.fits[sheet & entries.mask]]`.

    There are many bearers and many sheets, but few fits. Two small tables hit far more often than one large one.
    """

    __slots__ = ("fits", "known_fits", "mask")

    def __init__(self, fits: SheetMemo[Fit], make: Callable[[Fit], Options]) -> None:
        super().__init__(fits.budget, make, 6)
        self.fits, self.known_fits, self.mask = fits, fits.known, fits.mask


Offer = tuple[Entries, ...]
"""All the entries of a die or a bonus, for any sheet."""

Channel = FacesMemo[Offer]
"""The offers of a die or a bonus in some areas, by the faces that those areas read."""


@dataclass(slots=True, eq=False)
class Gift:
    """Something that a player can win: an action (`row`), a scoring bonus (`one`), or else a pending entry."""

    name: str
    row: RowBits | None = None
    last_space: tuple["Gift", ...] = ()
    one: int = 0
    number: int | None = None  # of a pending entry that takes it from the entry or the die that gave it
    area: str | None = None  # of a pending die
    is_first: bool = False
    skip: "Choice | None" = None
    channels: Memo[bool, tuple[Channel]] = field(init=False)  # its entries, by whether the player is active


@dataclass(slots=True, eq=False)
class Choice:
    """A legal move in lowered form."""

    move: Move
    kind: Kind
    die: int = -1
    settles: Gift | None = None  # the pending entry that it makes or skips
    spends: tuple[int, ...] = ()  # for each action spent, the held bits of the spaces that could pay
    put: int = 0  # the bits that it sets on the sheet
    cells: tuple[int, ...] = ()
    mark: Mark | None = None
    rewards: Rewards = ()
    gives: tuple[Gift, ...] = ()
    for_each_die: tuple["DiceEffect", ...] = ()


@dataclass(slots=True, eq=False)
class DiceEffect:
    """An effect on other dice. It can only concern a die at a face in `faces`."""

    faces: list[frozenset[int]]
    gives: Memo[tuple[int, int, int, bool], Gift | None]  # by die, face, place, and whether it was just swept
