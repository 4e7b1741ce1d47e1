# cython: language_level=3
"""What the selected seat can do with its actions, and the choices of a step: the legal moves that mark nothing.

Sets of dice and sets of numbers have a bit for each member.
"""

from ..bits import (
    bit,
    count_bits,
    first_bits,
    has_bit,
    lowest_member,
    next_subset,
    with_bit,
    without_bit,
    without_bits,
    without_lowest_bit,
)
from ..moves import action_move
from .accessors import face_of, gift_count, is_flagged, is_kept, mark_at, number_on_die, rolls_to_come
from .codes import (
    ACTION,
    ALL,
    ANY,
    CHOICE,
    CIRCLE,
    DICE_CHOICE,
    EXTRA_ROLL,
    EXTRA_ROLLS,
    FACES,
    FLAG,
    IN_POOL,
    MOST_DICE,
    NONE,
    NOT_A_DIE,
    PLACES,
    SHIFT,
    SWAP,
    TURN_OVER,
)
from .dice import dice_of, lying_in
from .entries import OWN_NUMBER, offered_dice
from .expressions import evaluate
from .gifts import can_pay, unspent, uses_left
from .records import Action, DieNumber, Gift
from .state import GiftChoice, LegalMove, Machine

_EVERY_NUMBER = -1  # all bits
_LIKENESS_BASE = 32  # more than there are faces or places


# The numbers that a die can count as


def numbers_of_die(machine: Machine) -> tuple[DieNumber, ...]:
    """Each number that the selected die can count as, its face first."""
    die = machine.program.sources[machine.source]
    face = machine.face
    numbers: list[DieNumber] = [OWN_NUMBER]
    if face == die.wild:
        for number in range(1, die.highest + 1):
            if number != face:
                numbers.append(DieNumber(number, NONE, 0))
    else:
        for action in machine.step.changers:
            if unspent(machine, action.row) and can_pay(machine, action) and may_change_die(machine, action):
                _add_changed_numbers(machine, numbers, action, face, die.highest)
    return tuple(numbers)


def may_change_die(machine: Machine, action: Action) -> bool:
    """Whether an action can change the number of the selected die."""
    if not has_bit(dice_of(machine, action.dice), machine.source):
        return False
    return action.condition is None or evaluate(machine, action.condition) != 0


def _add_changed_numbers(machine: Machine, numbers: list[DieNumber], action: Action, face: int, highest: int) -> None:
    """Add the numbers that an action can make of a face, each for as few spaces as it takes."""
    at_once = without_bit(_results(machine, action, bit(face), highest), face)
    reached = with_bit(at_once, face)

    costs = machine.top  # a list on the stack: for each number that takes several spaces, how many
    if action.stacks:
        machine.top += highest + 1
        newest = at_once
        for cost in range(2, uses_left(machine, action) + 1):
            newest = without_bits(_results(machine, action, newest, highest), reached)
            reached |= newest
            for number in range(1, highest + 1):
                if has_bit(newest, number):
                    machine.stack[costs + number] = cost
        machine.top = costs

    offered = without_bit(reached, face) & _printed_numbers(machine, action.row)
    for number in range(1, highest + 1):
        if not has_bit(offered, number):
            continue
        if has_bit(at_once, number):
            numbers.append(action.die_numbers[number])
        else:
            numbers.append(DieNumber(number, action.index, machine.stack[costs + number]))


def _results(machine: Machine, action: Action, numbers: int, highest: int) -> int:
    """The numbers from 1 to `highest` that one use of an action can make of any of some numbers."""
    if not action.to:
        return without_bit(first_bits(highest + 1), 0)
    results = 0
    for number in range(1, highest + 1):
        if not has_bit(numbers, number):
            continue
        for formula in action.to:
            machine.number = number
            result = evaluate(machine, formula)
            if 1 <= result <= highest:
                results = with_bit(results, result)
    return results


def _printed_numbers(machine: Machine, row: Gift) -> int:
    """The numbers that the unspent spaces of a row can give. A space without a number gives any."""
    numbers = 0
    for space in range(gift_count(machine, row)):
        if mark_at(machine, row.first_space + space) == CIRCLE:
            if row.spaces[space] == 0:
                return _EVERY_NUMBER
            numbers = with_bit(numbers, row.spaces[space])
    return numbers


# Actions that are moves by themselves


def list_actions(machine: Machine, found: list[LegalMove]) -> None:
    """Add each use of an action that the step allows and the seat can pay for."""
    for action in machine.step.actions:
        if not (unspent(machine, action.row) and is_in_time(machine, action) and can_pay(machine, action)):
            continue
        if action.choose == 0:
            machine.hand = NONE
            if action.condition is None or evaluate(machine, action.condition):
                found.append(move_for_action(machine, action, 0, 0))
        elif action.choose == ALL:
            if action_dice(machine, action):
                found.append(move_for_action(machine, action, 0, 0))
        else:
            _list_action_on_chosen_dice(machine, found, action)


def is_in_time(machine: Machine, action: Action) -> bool:
    """Whether it is the time for an action. Some need a roll to come, and an extra roll needs none to come."""
    has_roll_to_come = rolls_to_come(machine) > 0
    if action.does == EXTRA_ROLL:
        return not has_roll_to_come and machine.slots[EXTRA_ROLLS] == 0 and lying_in(machine, IN_POOL) != 0
    return has_roll_to_come or not action.needs_roll


def action_dice(machine: Machine, action: Action) -> int:
    """The dice that an action may take, and on which it would change something."""
    dice = offered_dice(machine, action.dice, action.condition, ACTION)
    to_check = dice
    while to_check > 0:
        die = lowest_member(to_check)
        to_check = without_lowest_bit(to_check)
        if action.does == SHIFT:
            would_change = machine.slots[PLACES + die] != action.into
        elif action.does == FLAG:
            would_change = machine.slots[FACES + die] != 0 and not is_flagged(machine, die)
        else:
            would_change = machine.slots[FACES + die] != 0
        if not would_change:
            dice = without_bit(dice, die)
    return dice


def _list_action_on_chosen_dice(machine: Machine, found: list[LegalMove], action: Action) -> None:
    dice = action_dice(machine, action)
    later_twins = find_twins(machine, dice)
    chosen = next_subset(0, dice)
    while chosen:
        has_right_count = action.choose == ANY or count_bits(chosen) == action.choose
        if has_right_count and takes_first_twins(machine, chosen, later_twins):
            if action.does == TURN_OVER:
                _list_turns(machine, found, action, chosen)
            elif action.does != SWAP or _can_swap(machine, chosen):
                found.append(move_for_action(machine, action, chosen, 0))
        chosen = next_subset(chosen, dice)


def _list_turns(machine: Machine, found: list[LegalMove], action: Action, chosen: int) -> None:
    """Add a move for each other face to which an action can turn the chosen die."""
    die = machine.program.sources[lowest_member(chosen)]
    face = number_on_die(machine, die.index)
    results = _results(machine, action, bit(face), die.highest)
    for number in range(1, die.highest + 1):
        if has_bit(results, number) and number != face and number in die.faces:
            found.append(move_for_action(machine, action, chosen, number))


def _can_swap(machine: Machine, pair: int) -> bool:
    """Whether two dice show different faces, and each has the face of the other."""
    first = machine.program.sources[lowest_member(pair)]
    second = machine.program.sources[lowest_member(without_lowest_bit(pair))]
    first_face = face_of(machine, first.index)
    second_face = face_of(machine, second.index)
    return first_face != second_face and second_face in first.faces and first_face in second.faces


def move_for_action(machine: Machine, action: Action, dice: int, number: int) -> LegalMove:
    """The move that uses an action on some dice, and turns them to a number unless that is 0."""
    key = number * bit(MOST_DICE) + dice
    known = action.known_moves.get(key)
    if isinstance(known, LegalMove):
        return known
    names_number = number != 0 and len(action.to) != 1
    move = action_move(action.name, names_of_dice(machine, dice), number if names_number else None)
    legal_move = LegalMove(ACTION, move, NONE, number, action.index, dice, NONE)
    action.known_moves[key] = legal_move
    return legal_move


def names_of_dice(machine: Machine, dice: int) -> tuple[str, ...]:
    names: list[str] = []
    for die in range(machine.program.dice):
        if has_bit(dice, die):
            names.append(machine.program.sources[die].name)
    return tuple(names)


# The choices of a step


def list_choices(machine: Machine, found: list[LegalMove], gone: int) -> None:
    """Add the gifts that the step lets the seat choose, but for those that are `gone`, or the sets of dice to roll."""
    step = machine.step
    for index in range(len(step.gifts)):
        if not has_bit(gone, NOT_A_DIE + index):
            found.append(move_for_choice(machine, bit(NOT_A_DIE + index)))

    dice = offered_dice(machine, step.dice, step.only, ACTION)
    later_twins = find_twins(machine, dice)
    chosen = next_subset(0, dice)
    while chosen:
        if takes_first_twins(machine, chosen, later_twins):
            found.append(move_for_choice(machine, chosen))
        chosen = next_subset(chosen, dice)


def move_for_choice(machine: Machine, chosen: int) -> LegalMove:
    """The move that chooses some dice to roll, or else the gift that has this bit of USED."""
    step = machine.step
    known = step.known_moves.get(chosen)
    if isinstance(known, LegalMove):
        return known
    if step.chooses_dice:
        move = action_move("roll", names_of_dice(machine, chosen), None)
        choice: LegalMove = LegalMove(DICE_CHOICE, move, NONE, 0, NONE, chosen, NONE)
    else:
        gift = step.gifts[lowest_member(chosen) - NOT_A_DIE]
        move = action_move("choose", (machine.program.gifts[gift].name,), None)
        choice = GiftChoice(CHOICE, move, NONE, 0, NONE, 0, NONE, gift, chosen)
    step.known_moves[chosen] = choice
    return choice


# Twins are dice that nothing tells apart. Of the moves that differ only in which twins they take, one is listed.


def likeness(machine: Machine, die: int) -> int:
    """A number that is the same for twins. Its digits are the kind of die, its face, its place, its flag, and
    whether it is kept."""
    number = machine.program.sources[die].first_alike
    number = number * _LIKENESS_BASE + machine.slots[FACES + die]
    number = number * _LIKENESS_BASE + machine.slots[PLACES + die]
    flag = 1 if is_flagged(machine, die) else 0
    kept = 1 if is_kept(machine, die) else 0
    return (number * 2 + flag) * 2 + kept


def find_twins(machine: Machine, dice: int) -> int:
    """Those of some dice that have an earlier twin among them. `machine.twins` gets the nearest one for each."""
    later_twins = 0
    for die in range(machine.program.dice):
        if machine.program.sources[die].first_alike == die or not has_bit(dice, die):
            continue
        own_likeness = likeness(machine, die)
        for earlier in range(die):
            if has_bit(dice, earlier) and likeness(machine, earlier) == own_likeness:
                machine.twins[die] = earlier
                later_twins = with_bit(later_twins, die)
    return later_twins


def takes_first_twins(machine: Machine, chosen: int, later_twins: int) -> bool:
    """Whether each chosen die's earlier twin is chosen too."""
    to_check = chosen & later_twins
    while to_check:
        if not has_bit(chosen, machine.twins[lowest_member(to_check)]):
            return False
        to_check = without_lowest_bit(to_check)
    return True
