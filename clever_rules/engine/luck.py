# cython: language_level=3
"""The dice of a seed. Saves and studies rely on this recipe, so it can never change.

A roll is the BLAKE2b digest of "SEED ROUND TURN ROLL REROLLS" in ASCII, where TURN is the active player and ROLL is 0
outside a repeat. The turn's first roll within a repeat and its first outside one go by that alone, as do their rerolls;
every other adds a space and the name of its step. Each die in the ruleset's order takes the next byte that would not
make its faces uneven, and shows the face at that byte modulo their number. A draw does the same with what is left to
draw. Dice that are dealt fall in the order of the digest's last 24 bytes, read as a big-endian 16-bit number for each.
"""

from hashlib import blake2b
from secrets import randbits
from typing import Any

from ..errors import SetupError
from .machine.codes import ACTIVE, DRAW, DUE, NOT_A_DIE, REROLLS, ROLL_BASE, ROLL_NUMBER, ROUND_NUMBER
from .machine.flow import drawable
from .machine.state import Machine
from .storage.fields import quoted, whole

_SEED_BITS = 256
_RANKS = 40  # where they start in the digest


def checked_seed(seed: object) -> Any:
    """A given seed as an int, or a fresh one for None."""
    if seed is None:
        return randbits(53)  # JSON tools keep whole numbers exact up to this size
    number = whole(seed)
    if number is None or number.bit_length() > _SEED_BITS:
        raise SetupError(f"a seed is a whole number of at most {_SEED_BITS} bits, not {quoted(seed)}")
    return number


class Luck:
    """Rolls for a game. `kept` holds undone rolls by their moment, so that they come again whatever the seed."""

    seed: Any
    kept: dict[Any, Any] | None
    text: bytes

    def __init__(self, seed: Any, faces: object = None, kept: dict[Any, Any] | None = None) -> None:
        """Pickles of the first release pass `faces`."""
        self.seed, self.kept, self.text = seed, kept, b"%d" % seed + b" %d %d %d %d%b"

    def __reduce__(self) -> tuple[Any, ...]:
        return Luck, (self.seed, None, self.kept)


def _moment(m: Machine) -> tuple[Any, ...]:
    return m.slots[ROUND_NUMBER], m.slots[ACTIVE], m.slots[ROLL_NUMBER], m.slots[REROLLS], m.step.label


def roll_dice(luck: Luck, m: Machine) -> list[int]:
    """The roll that is due."""
    if luck.kept and (kept := _kept(luck.kept, m)):
        return kept
    digest: bytes = blake2b(luck.text % _moment(m)).digest()
    is_draw, due, place = m.step.op == DRAW, m.slots[DUE], 0
    roll: list[int] = []
    for die in range(1 if is_draw else m.program.dice):
        faces = drawable(m) if is_draw else m.program.sources[die].faces
        while digest[place] >= 256 - 256 % len(faces):
            place += 1
        if is_draw or due >> die & 1:
            roll.append((NOT_A_DIE + m.step.index if is_draw else die) * ROLL_BASE + faces[digest[place] % len(faces)])
        place += 1
    for index in range(1, len(roll) if m.step.deals >= 0 else 0):
        item, place = roll[index], index
        while place and _rank(digest, roll[place - 1]) > _rank(digest, item):
            roll[place] = roll[place - 1]
            place -= 1
        roll[place] = item
    return roll


def _rank(digest: bytes, item: int) -> int:
    place = _RANKS + item // ROLL_BASE * 2
    return digest[place] * 256 + digest[place + 1]


def _key(m: Machine) -> tuple[Any, ...]:
    return _moment(m) if m.step.label else _moment(m)[:4]


def _kept(kept: dict[Any, Any], m: Machine) -> list[int]:
    order, faces = kept.get(_key(m), ((), ()))
    due = 0
    for die in order:
        due |= 1 << min(die, NOT_A_DIE)
    if due != m.slots[DUE] or (m.step.op == DRAW and faces[order[0]] not in drawable(m)):
        return []
    return [each * ROLL_BASE + faces[each] for each in order]


def keeping(luck: Luck, m: Machine, roll: list[int]) -> Luck:
    """The same luck, certain to give a roll when it is due as it is in a machine."""
    faces = dict([divmod(item, ROLL_BASE) for item in roll])
    return Luck(luck.seed, None, {**(luck.kept or {}), _key(m): (list(faces), faces)})
