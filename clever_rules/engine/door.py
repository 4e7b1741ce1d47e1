"""All of the engine that other parts of the package may use, beyond its public names.

To look ahead from a game, take its state, borrow a machine that holds it, and play on that:

    machine = borrow_machine(state_of(game))
    play_move(machine, seat, machine.legal_moves[seat][0])
    select_seat(machine, seat)
    points = total(machine)
    release_machine(machine)

A compiled module can import from here too: the build follows each name to where it is defined.
"""

# ruff: noqa: F401, I001 (these are re-exports, grouped by what they are for)

# A compiled ruleset, and its records
from .compiler.compile import program_of
from .machine import codes
from .machine.records import Action, Area, Dice, Expression, Gift, Guard, Program, Reward, Source, Spot
from .machine.records import Step, Target, Term, Way

# Parts of the compiler
from .compiler.areas import mark_code
from .compiler.slots import PLACE_CODES
from .compiler.sources import free_numbers

# From a game to its state, and back
from .game import Game, game_at, luck_of, state_of
from .history import round_of
from .machine.state import Entry, GiftChoice, LegalMove, OpenEntry, State
from .stepping import first_waiting, hash_of_decision, identify_decision, listed, opening, rating_of, winners_of

# Machines
from .machine.state import Log, Machine, borrow_machine, copy_position, freeze, load_state, release_machine, select_seat

# Reading a machine: the course of the game, the dice, and the selected seat
from .machine.accessors import active_seat, is_waiting, round_number, table_slot, waiting_seats
from .machine.accessors import is_solo_turn, place_in_round
from .machine.accessors import due_dice, face_of, is_flagged, number_on_die, place_of, rolls_to_come
from .machine.accessors import is_closed, mark_at, seat_slot, task_of, used_bits
from .machine.cells import count_marks
from .machine.dice import lying_in
from .machine.expressions import area_score, evaluate, extra_score, total
from .machine.gifts import unspent

# Playing on a machine
from .luck import Luck, roll_dice
from .machine.legal_moves import ask_seat
from .machine.moves import apply_move, apply_roll, play_move
from .machine.steps import continue_game, drawable, set_up_table, start_game
from .machine.watching import apply_closing_rules

# Changing a machine outside the rules
from .machine.accessors import forget_sheet_changes, set_face, set_task
from .machine.accessors import set_reroll_count
from .machine.gifts import give, refill
from .machine.marking import put_mark

# Trying an entry or an action
from .machine.actions import action_dice

# Moves and names, as players see them
from .moves import PASS, Move, action_move, skip_move
from .names import hand_of_sum, sum_on_table, takeable

# Checking what a caller gives
from . import fields
from .fields import quoted, whole
from .game import checked_players
from .luck import checked_seed
from .refusals.given import checked_player, option_for
from .reasons import reason_of, refusal

# Saves, positions and views
from .storage import pads, saves
from .storage.positions import phases_of
from .storage.views import task_names

# For compiled code
from .arrays import Bytes, Floats, Ints, Longs, Shorts, Single, view
from .primitives import digest_of, frozen, overwrite, roomy_list
