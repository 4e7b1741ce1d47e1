# cython: language_level=3
"""The dice of a seed. Saves and studies rely on this recipe, so it can never change.

A roll is the BLAKE2b digest of "SEED ROUND TURN ROLL REROLLS" in ASCII, where TURN is the active player and ROLL is 0
outside a repeat. The turn's first roll within a repeat and its first outside one go by that alone, as do their rerolls;
every other adds a space and the name of its step. After the first roll of a solo player's separate passive turn, later
steps of that turn add " solo" too. Each die in the ruleset's order takes the next byte that would not
make its faces uneven, and shows the face at that byte modulo their number. A draw does the same with what is left to
draw. Dice that are dealt fall in the order of the digest's last 24 bytes, read as a big-endian 16-bit number for each.
"""

from secrets import randbits
from typing import Any

from ..errors import SetupError
from .bits import bit, has_bit, without_bit
from .fields import quoted, whole
from .machine.accessors import active_seat, due_dice, is_solo_turn, reroll_count, roll_number, round_number
from .machine.codes import DRAW, NOT_A_DIE, ROLL_BASE
from .machine.lists import sort_list
from .machine.state import Machine
from .machine.steps import drawable
from .primitives import digest_of, roomy_list, with_numbers

SEED_BITS = 256
_FRESH_SEED_BITS = 53  # JSON tools keep whole numbers exact up to this size
_BYTE_VALUES = 256
_ITEM_VALUES = 512  # more than any item of a roll of dice
_FIRST_RANK_BYTE = 40  # of the digest


def checked_seed(seed: object) -> Any:
    """A given seed as an int, or a fresh one for None. It is typed `Any`, since it may not fit a C integer."""
    if seed is None:
        return randbits(_FRESH_SEED_BITS)
    number = seed if type(seed) is int else whole(seed)
    if number is None or number.bit_length() > SEED_BITS:
        raise SetupError(f"a seed is a whole number of at most {SEED_BITS} bits, not {quoted(seed)}")
    return number


class Luck:
    """The source of a game's rolls. It never changes, so copies of a game share it."""

    seed: Any
    text: bytes  # the seed in ASCII
    kept: dict[Any, Any] | None
    """Rolls that were undone, and must come again whatever the seed: by moment, the dice in order and their faces."""

    def __init__(self, seed: Any, faces: object = None, kept: dict[Any, Any] | None = None) -> None:
        """`faces` is ignored. Pickles of release 1.0 pass it."""
        self.seed = seed
        self.text = b"%d" % seed
        self.kept = kept

    def __reduce__(self) -> tuple[Any, ...]:
        return Luck, (self.seed, None, self.kept)


def faces_by_byte(faces: tuple[int, ...]) -> bytes:
    """The face that each byte stands for, or 0 where it would make them uneven."""
    repeats = _BYTE_VALUES // len(faces)
    return (bytes(faces) * repeats).ljust(_BYTE_VALUES, b"\0")


def roll_dice(luck: Luck, machine: Machine) -> list[int]:
    """The roll that is due. Each of its items is `die * ROLL_BASE + face`."""
    if luck.kept:
        kept = _kept_roll(luck.kept, machine)
        if kept:
            return kept
    text = with_numbers(
        luck.text, round_number(machine), active_seat(machine), roll_number(machine), reroll_count(machine)
    )
    if machine.step.label:
        text += machine.step.label
    if _is_rolled_twice(machine):
        text += b" solo"
    digest = digest_of(text)
    if machine.step.op == DRAW:
        return _draw(machine, digest)
    roll = _faces_of_due_dice(machine, digest)
    if machine.step.deals >= 0:
        _sort_by_rank(machine, roll, digest)
    return roll


def _is_rolled_twice(machine: Machine) -> bool:
    """Whether the roll is in the solo passive turn, and its step may have rolled in the active turn too."""
    return is_solo_turn(machine) and machine.step.label != machine.program.steps[machine.program.solo_turn].label


def _draw(machine: Machine, digest: bytes) -> list[int]:
    faces = digest.translate(faces_by_byte(drawable(machine)))
    first_face = faces.lstrip(b"\0")[0]
    return [(NOT_A_DIE + machine.step.index) * ROLL_BASE + first_face]


def _faces_of_due_dice(machine: Machine, digest: bytes) -> list[int]:
    """A die that is not due uses up its byte too, so that a die's face does not depend on which others are rolled."""
    roll: list[int] = roomy_list(machine.program.dice)
    dice_left = due_dice(machine)
    die = 0
    next_byte = 0
    while dice_left:
        face = machine.program.sources[die].face_by_byte[digest[next_byte]]
        next_byte += 1
        if face == 0:
            continue
        if has_bit(dice_left, die):
            roll.append(die * ROLL_BASE + face)
            dice_left = without_bit(dice_left, die)
        die += 1
    return roll


def _sort_by_rank(machine: Machine, roll: list[int], digest: bytes) -> None:
    """Put a roll in the order in which its dice fall. Of equal ranks, the earlier die stays first."""
    ranked = machine.top  # a list on the stack, of `rank * _ITEM_VALUES + item`
    for index in range(len(roll)):
        item = roll[index]
        machine.stack[ranked + index] = _rank(item, digest) * _ITEM_VALUES + item
    sort_list(machine, ranked, ranked + len(roll))
    for index in range(len(roll)):
        roll[index] = machine.stack[ranked + index] % _ITEM_VALUES


def _rank(item: int, digest: bytes) -> int:
    high_byte = _FIRST_RANK_BYTE + 2 * (item // ROLL_BASE)
    return digest[high_byte] * _BYTE_VALUES + digest[high_byte + 1]


def _moment(machine: Machine) -> tuple[Any, ...]:
    """What tells the roll that is due from all others of its game."""
    moment = (round_number(machine), active_seat(machine), roll_number(machine), reroll_count(machine))
    if _is_rolled_twice(machine):
        return (*moment, machine.step.label + b" solo")
    if machine.step.label:
        return (*moment, machine.step.label)
    return moment


def _kept_roll(kept: dict[Any, Any], machine: Machine) -> list[int]:
    """The roll that was kept for this moment, if the same dice are due again. Otherwise it is empty."""
    found = kept.get(_moment(machine))
    if found is None:
        return []
    dice, faces = found
    kept_dice = 0
    for die in dice:
        kept_dice |= bit(min(die, NOT_A_DIE))
    if kept_dice != due_dice(machine):
        return []
    if machine.step.op == DRAW and faces[dice[0]] not in drawable(machine):
        return []
    return [each * ROLL_BASE + faces[each] for each in dice]


def with_kept_roll(luck: Luck, machine: Machine, roll: list[int]) -> Luck:
    """The same luck, but certain to give a roll again at the moment at which a machine stands."""
    faces = {item // ROLL_BASE: item % ROLL_BASE for item in roll}
    kept = dict(luck.kept or {})
    kept[_moment(machine)] = (list(faces), faces)
    return Luck(luck.seed, None, kept)
