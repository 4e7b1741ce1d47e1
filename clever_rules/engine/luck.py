"""The dice of a seed.

A roll is the BLAKE2b digest of "SEED ROUND TURN ROLL REROLLS" in ASCII, where TURN is the active player and the solo
passive roll is roll 0. Bytes that would make the faces uneven are dropped, and the ruleset's nth die shows the nth byte
modulo the faces, plus 1. Equal faces in the solo passive roll are ranked by the digest's last 24 bytes, read as one
big-endian 16-bit number for each die. Saves and studies rely on this, so it can never change.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from hashlib import blake2b
from secrets import randbits
from struct import Struct

from ..errors import SetupError
from .fields import quoted, whole
from .state import State

Roll = tuple[Sequence[int], Sequence[int]]
"""The dice rolled, with the one that counts as lower first, and faces indexed by die."""

Moment = tuple[int, int, int, int]
_SEED_BITS = 256
_RANKS = Struct(">40x12H")


def checked_seed(seed: object) -> int:
    """A given seed as an int, or a fresh one for None."""
    if seed is None:
        return randbits(53)  # JSON tools keep whole numbers exact up to this size
    number = whole(seed)
    if number is None or number.bit_length() > _SEED_BITS:
        raise SetupError(f"a seed is a whole number of at most {_SEED_BITS} bits, not {quoted(seed)}")
    return number


@cache
def _face_table(faces: int) -> tuple[bytes, bytes]:
    return bytes(byte % faces + 1 for byte in range(256)), bytes(range(256 - 256 % faces, 256))


@lru_cache(maxsize=4096)
def _text(*when: int) -> bytes:
    return b" %d %d %d %d" % when


def moment(state: State) -> Moment:
    return state.round, state.active, state.roll, state.rerolls


class Luck:
    """Rolls for a game. `kept` holds undone rolls that did not come from this seed, so that they come again."""

    __slots__ = ("_seeded", "_table", "_uneven", "faces", "kept", "seed")

    def __init__(self, seed: int, faces: int, kept: Mapping[Moment, Roll] | None = None) -> None:
        self.seed, self.faces, self.kept = seed, faces, kept
        self._table, self._uneven = _face_table(faces)
        self._seeded = blake2b(b"%d" % seed)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Luck, (self.seed, self.faces, self.kept)

    def roll(self, state: State) -> Roll:
        """The roll that is due."""
        if self.kept and (kept := self.kept.get(moment(state))) and sorted(kept[0]) == list(state.due):
            return kept
        hashed = self._seeded.copy()
        hashed.update(_text(state.round, state.active, state.roll, state.rerolls))
        digest = hashed.digest()
        order = state.due if state.roll else sorted(state.due, key=_RANKS.unpack(digest).__getitem__)
        return order, digest.translate(self._table, self._uneven)

    def keeping(self, rolled: State) -> "Luck":
        """The same luck, certain to repeat the roll that led to a state."""
        return Luck(self.seed, self.faces, {**(self.kept or {}), moment(rolled): (rolled.rolled, rolled.faces)})
