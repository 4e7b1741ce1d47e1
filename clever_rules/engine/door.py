"""All of the engine that bots, studies, environments, the pad and `check` may use, beyond its public names.

They `borrow` a machine that holds a state, `sit` at a seat, and `play`, `land` and score on it. A compiled module can
import from here too: the build follows each name to where it is defined.
"""

# ruff: noqa: F401 (these are re-exports)
from . import fields
from .arrays import Bytes, Floats, Ints, Longs, Shorts, Single, view
from .compiler.areas import mark_code, reads_of
from .compiler.layout import Layout
from .compiler.program import compile_rules, program_of
from .compiler.sources import free_numbers, sum_numbers
from .compiler.words import FACTS, Words
from .fields import quoted, whole
from .game import Game, checked_players, game_at, state_of
from .history import round_of
from .luck import Luck, checked_seed, roll_dice
from .machine import codes
from .machine.codes import ACTIVE, CIRCLE, CROSS, DUE, STEP, WAITING, ZERO
from .machine.entries import aim, approach, failing_guard, hold_die, hold_other, pending_numbers
from .machine.expressions import area_score, evaluate, extra_score, total
from .machine.flow import drawable, go_on, land, make, play, start
from .machine.options import action_dice, ask, unspent
from .machine.program import (
    Action,
    Area,
    Expression,
    Gift,
    Guard,
    Program,
    Reward,
    Source,
    Spot,
    Step,
    Target,
    Use,
    Way,
)
from .machine.sheet import refill
from .machine.state import (
    Entry,
    Log,
    Machine,
    Option,
    Pending,
    State,
    borrow,
    copy_position,
    count_bits,
    freeze,
    load,
    lying_in,
    release,
    sit,
)
from .machine.sums import hold_sum
from .moves import PASS, Move, action_move, skip_move
from .names import sum_on_table, takeable
from .primitives import digest_of
from .refusals.given import checked_player, option_for
from .stepping import first_waiting, identify_decision, listed, opening, score_of, winners_of
from .storage import pads, saves
from .storage.marks import listed_marks
from .storage.positions import phases_of
from .storage.views import task_names
