# cython: language_level=3
"""The dice of a seed. Saves and studies rely on this recipe, so it can never change.

A roll is the BLAKE2b digest of "SEED ROUND TURN ROLL REROLLS" in ASCII, where TURN is the active player and ROLL is 0
outside a repeat. The turn's first roll within a repeat and its first outside one go by that alone, as do their rerolls;
every other adds a space and the name of its step. Each die in the ruleset's order takes the next byte that would not
make its faces uneven, and shows the face at that byte modulo their number. A draw does the same with what is left to
draw. Dice that are dealt fall in the order of the digest's last 24 bytes, read as a big-endian 16-bit number for each.
"""

from secrets import randbits
from typing import Any

from ..errors import SetupError
from .fields import quoted, whole
from .machine.codes import ACTIVE, DRAW, DUE, NOT_A_DIE, REROLLS, ROLL_BASE, ROLL_NUMBER, ROUND_NUMBER
from .machine.flow import drawable
from .machine.state import Machine
from .primitives import digest_of, roomy_list, spelled

_SEED_BITS = 256
_RANKS = 40  # where they start in the digest


def checked_seed(seed: object) -> Any:
    """A given seed as an int, or a fresh one for None."""
    if seed is None:
        return randbits(53)  # JSON tools keep whole numbers exact up to this size
    number = seed if type(seed) is int else whole(seed)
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
        self.seed, self.kept, self.text = seed, kept, b"%d" % seed

    def __reduce__(self) -> tuple[Any, ...]:
        return Luck, (self.seed, None, self.kept)


def faces_by_byte(faces: tuple[int, ...]) -> bytes:
    """The face that each byte stands for, or 0 where it would make them uneven."""
    return (bytes(faces) * (256 // len(faces))).ljust(256, b"\0")


def roll_dice(luck: Luck, m: Machine) -> list[int]:
    """The roll that is due."""
    if luck.kept and (kept := _kept(luck.kept, m)):
        return kept
    text = spelled(luck.text, m.slots[ROUND_NUMBER], m.slots[ACTIVE], m.slots[ROLL_NUMBER], m.slots[REROLLS])
    digest = digest_of(text + m.step.label if len(m.step.label) else text)
    if m.step.op == DRAW:
        shown = faces_by_byte(drawable(m))
        return [(NOT_A_DIE + m.step.index) * ROLL_BASE + digest.translate(shown).lstrip(b"\0")[0]]
    roll: list[int] = roomy_list(m.program.dice)
    due: int = m.slots[DUE]
    place = die = 0
    while due >> die:
        byte: int = digest[place]
        face: int = m.program.sources[die].shown[byte]
        place += 1
        if face:
            if due >> die & 1:
                roll.append(die * ROLL_BASE + face)
            die += 1
    for index in range(len(roll) if m.step.deals >= 0 else 0):
        item, place = roll[index], index
        rank = _rank(digest, item // ROLL_BASE)
        while place and m.items[place - 1] > rank:
            m.items[place], roll[place] = m.items[place - 1], roll[place - 1]
            place -= 1
        m.items[place], roll[place] = rank, item
    return roll


def _rank(digest: bytes, die: int) -> int:
    place = _RANKS + die * 2
    high: int = digest[place]
    low: int = digest[place + 1]
    return high * 256 + low


def _key(m: Machine) -> tuple[Any, ...]:
    moment = m.slots[ROUND_NUMBER], m.slots[ACTIVE], m.slots[ROLL_NUMBER], m.slots[REROLLS]
    return (*moment, m.step.label) if m.step.label else moment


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
