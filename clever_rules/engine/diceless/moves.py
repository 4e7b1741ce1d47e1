"""The moves of a score pad."""

from collections.abc import Callable, Iterator
from functools import partial

from ...errors import IllegalMove
from ...language.faults import either, suggest
from ..compiler.areas import mark_code
from ..events import Event
from ..machine import codes
from ..machine.flow import make
from ..machine.options import can_pay, in_stock, space_for, unspent
from ..machine.program import Action, Gift, Program
from ..machine.sheet import give, spend, take_away
from ..machine.state import Machine, State, go_to
from ..moves import Move, action_move, entry_move
from ..refusals.given import option_for
from .sheet import SOURCE, Attempt, changed, diceless_of, entering, working

Deed = Callable[[Machine], object]

_FORMS = f"{SOURCE} [as N] in AREA CELL [for OPTION], spend ACTION [as N], take BONUS, next round, or finish"


def pad_moves(state: State, area: str | None = None) -> dict[Move, Deed]:
    """Each legal move with what it does. Listing the entries of just one `area` is quicker."""
    if state.options[0]:
        return {option.move: partial(_make, move=option.move, state=state) for option in state.options[0]}
    if state.is_over:
        return {}
    moves: dict[Move, Deed] = {}
    for each in [each for each in state.program.areas if area in (None, each.name)]:
        marks: dict[tuple[int, int], list[Attempt]] = {}
        for attempt in diceless_of(state.program).attempts(state, each):
            marks.setdefault((attempt.spot.cell, attempt.mark), []).append(attempt)
        for (_, mark), attempts in sorted(marks.items()):
            number = mark - codes.ZERO if mark > codes.CROSS else None
            for option, attempt in _options(state, attempts, marks).items():
                moves[entry_move(SOURCE, number, each.name, attempt.spot.label, option, ())] = entering(attempt)
    return moves | dict(_other_moves(state))


def refuse(state: State, move: Move) -> IllegalMove:
    """Why a move is not among those of a pad."""
    program, waiting = state.program, dict.fromkeys(str(option.move.source) for option in state.options[0])
    areas = {area.name: area for area in program.areas}
    if state.is_over:
        return IllegalMove("game_over", "the sheet is finished", move=str(move))
    if waiting and (move.source not in waiting or move.action):
        return IllegalMove("pending_first", f"enter {' and '.join(waiting)} first", move=str(move))
    if waiting:
        option_for(state, 0, move)
    if move.action in ("spend", "take", "lose", "next"):
        others = [str(other) for other, _ in _other_moves(state)]
        return IllegalMove("action_unavailable", f"'{move}' is not possible now, only {either(others)}", move=str(move))
    if move.source != SOURCE or move.area is None or move.using:
        return IllegalMove("bad_notation", f"a pad has no dice; write {_FORMS}", move=str(move))
    if move.area not in areas:
        message = f"there is no area named '{move.area}'{suggest(move.area, areas)}"
        return IllegalMove("unknown_name", message, move=str(move))
    there = [other for other in pad_moves(state, move.area) if other.cell == move.cell]
    if alike := [other for other in there if other.number == move.number]:
        options = either([f"'for {other.option}'" for other in alike]) if alike[0].option else "no 'for'"
        return IllegalMove("wrong_option", f"{move.area} {move.cell} needs {options}", move=str(move))
    if there and move.number is None:
        return IllegalMove("wrong_number", f"say what stands in {move.area} {move.cell} with 'as N'", move=str(move))
    mark = None if move.number is None else mark_code(move.number)
    return diceless_of(program).refusal(state, areas[move.area], move, mark)


def counts_rounds(program: Program) -> bool:
    """Whether a pad has to know the round: for its bonus, or for a score."""
    trees = program.definition.expressions
    scores = [tree for path, tree in trees.items() if path[0] in ("bonuses", "extras") or path[2:3] == ("score",)]
    return any(program.definition.rules.rounds.bonuses) or any("round" in tree.words() for tree in scores)


def unmarked_gifts(program: Program) -> list[Gift]:
    """What a player can come by in ways that leave no mark on the sheet, such as a penalty."""
    given = [gift for step in program.steps if step.op != codes.LOSE for gift in step.gifts]
    given += [gift for action in program.actions if _is_ability(program, action) for gift in action.gifts]
    by_dice = [e.gift for area in program.areas for e in area.effects if e.for_each_die and e.gift >= 0]
    given += [gift for gift in by_dice if program.gifts[gift].kind != codes.PENDING]
    brief = {slot for step in program.steps for slot in step.resets}  # counters that last a turn or a round
    return [gift for index in dict.fromkeys(given) if (gift := program.gifts[index]).slot not in brief]


def _make(m: Machine, move: Move, state: State) -> None:
    make(m, 0, option_for(state, 0, move))


def _options(
    state: State, attempts: list[Attempt], marks: dict[tuple[int, int], list[Attempt]]
) -> dict[str | None, Attempt]:
    """Those of the attempts at one mark that differ, each by its way's name or else by what it wins."""
    first = attempts[0]
    has_twin = first.mark <= codes.CROSS and (first.spot.cell, codes.CIRCLE + codes.CROSS - first.mark) in marks
    if len(attempts) == 1 and not has_twin:
        return {None: first}
    outcomes: dict[object, tuple[Attempt, tuple[Event, ...]]] = {}
    for attempt in attempts:
        after, events = changed(state, entering(attempt))
        outcomes.setdefault((after.data, *((item.source, item.number) for item in after.pending)), (attempt, events))
    if len(outcomes) == 1 and not has_twin:
        return {None: first}
    if len({attempt.way for attempt, _ in outcomes.values()}) == len(outcomes):
        return {attempt.way.name: attempt for attempt, _ in outcomes.values()}
    named: dict[str | None, Attempt] = {}
    for attempt, events in outcomes.values():
        name = "_and_".join(event.name or "" for event in events if event.kind == "won") or "nothing"
        name = f"{attempt.way.name}_and_{name}" if has_twin else name
        named[f"{name}_{abs(attempt.situation.counts_as)}" if name in named else name] = attempt
    return named


def _other_moves(state: State) -> Iterator[tuple[Move, Deed]]:
    program, m = state.program, working(state)
    for action in program.actions:
        if unspent(m, action.row) and can_pay(m, action) and not _is_ability(program, action):
            for number in dict.fromkeys(action.row.spaces):
                if (space := space_for(m, action.row, number)) >= 0 and action.row.spaces[space] == number:
                    yield action_move("spend", (action.name,), number or None), partial(_spend, action, number)
    for gift in unmarked_gifts(program):
        yield action_move("take", (gift.name,), None), partial(_take, gift)
    for index in dict.fromkeys(gift for step in program.steps if step.op == codes.LOSE for gift in step.gifts):
        gift = program.gifts[index]
        if in_stock(m, gift):
            yield action_move("lose", (gift.name,), None), partial(_lose, gift)
    if counts_rounds(program) and m.slots[codes.ROUND_NUMBER] < max(program.rounds):
        yield action_move("next", ("round",), None), _next_round
    yield action_move("finish", (), None), _finish


def _is_ability(program: Program, action: Action) -> bool:
    return any(action.row in step.refills for step in program.steps)


def _spend(action: Action, number: int, m: Machine) -> None:
    spend(m, action, number)


def _take(gift: Gift, m: Machine) -> None:
    give(m, gift, 0, "choice", None, None)


def _lose(gift: Gift, m: Machine) -> None:
    take_away(m, gift, 1, "step", "pad")


def _next_round(m: Machine) -> None:
    m.slots[codes.ROUND_NUMBER] += 1
    if m.log is not None:
        m.log.noted("round", -1, None, m.slots[codes.ROUND_NUMBER])
    diceless_of(m.program).round_bonus(m)


def _finish(m: Machine) -> None:
    go_to(m, len(m.program.steps) - 1)
    if m.log is not None:
        m.log.noted("over", -1, None, 0)
