"""Builds a state from a `view()`, or from a hand-written part of one."""

from collections.abc import Mapping
from typing import Any, cast, get_args

from ..errors import SetupError
from ..language import limits
from ..language.faults import Fault
from . import fields
from .choices import Gift
from .flow import advance, ask
from .marks import read_area
from .state import NO_OPTIONS, PLATTER, POOL, Phase, State, Task, first_state
from .tables import Tables

_TABLE_KEYS = ("players", "round", "active", "phase", "roll", "rerolls", "dice_to_roll", "dice", "sheets")
_SHEET_KEYS = ("areas", "actions", "bonuses", "pending", "task", "used_dice")
_DERIVED_KEYS = ("ruleset", "rounds", "waiting_for")
_TASKS: dict[str, tuple[Task, ...]] = {
    "active": ("pick",),
    "return": ("return_die",),
    "extra": ("extra_die",),
    "passive": ("pick", "extra_die"),
}


def read_position(tables: Tables, position: object, players: int | None = None) -> State:
    try:
        return _state(tables, fields.mapping(position, "the position", _TABLE_KEYS + _DERIVED_KEYS), players)
    except Fault as fault:
        raise SetupError(f"this position does not fit {tables.rules.name}: {fault.message}") from None


def _state(tables: Tables, data: dict[str, Any], players: int | None) -> State:
    listed = fields.items(data.get("sheets"), "sheets", len(tables.rounds))
    count = fields.number(data.get("players", players or len(listed) or 1), "players", 1, len(tables.rounds))
    if players not in (None, count) or len(listed) > count:
        raise Fault(f"it is for {max(count, len(listed))} players, not {players or count}")
    listed += [None] * (count - len(listed))
    sheets = [fields.mapping(sheet, f"sheet {index}", (*_SHEET_KEYS, "decision")) for index, sheet in enumerate(listed)]
    state = first_state(len(tables.dice), count, tables.bits.blank)
    state.round = fields.number(data.get("round", 1), "round", 1, tables.rounds[count - 1])
    state.active = fields.number(data.get("active", 0), "active", 0, count - 1)
    _place_dice(tables, state, data.get("dice"))
    is_bonus_only = not any(state.faces) and any(sheet.get("pending") for sheet in sheets)
    phase = data.get("phase", "round_start" if is_bonus_only else "active")
    state.phase = cast(Phase, fields.word(phase, "phase", get_args(Phase)))
    has_picked = sheets[state.active].get("task", "pick") is None and not data.get("dice_to_roll")
    _count_rolls(tables, state, data, has_picked)
    for player, sheet in enumerate(sheets):
        _seat(tables, state, player, sheet)
    if not (state.waiting or state.due):
        advance(tables, state, None)
    return state


def _place_dice(tables: Tables, state: State, dice: object) -> None:
    faces, places = list(state.faces), list(state.places)
    for name, value in fields.mapping(dice, "dice", tables.dice).items():
        die = tables.dice.index(name)
        given = (
            fields.mapping(value, name, ("face", "place", "field")) if isinstance(value, Mapping) else {"face": value}
        )
        if given.get("face") is not None:
            faces[die] = fields.number(given["face"], f"the face of {name}", 1, tables.faces)
        has_field = given.get("field") is not None
        place = given.get("place", "field" if has_field else "pool")
        place = fields.word(place, f"the place of {name}", ("pool", "platter", "field"))
        if place == "field":
            places[die] = fields.number(given.get("field"), f"the die field of {name}", 1, tables.rolls)
        elif has_field:
            raise Fault(f"{name} cannot lie both in the {place} and on a die field")
        elif place == "platter":
            places[die] = PLATTER
        if places[die] != POOL and not faces[die]:
            raise Fault(f"{name} has left the pool, so it needs a face")
    state.faces, state.places = faces, places
    state.pool = tuple(die for die in tables.all_dice if places[die] == POOL)


def _count_rolls(tables: Tables, state: State, data: dict[str, Any], has_picked: bool) -> None:
    """Settle which roll it is and which dice are due, and see that the dice suit the phase."""
    phase, taken = state.phase, [place for place in state.places if place > 0]
    is_solo_roll = phase == "passive" and len(state.seats) == 1
    if phase in ("active", "return"):
        is_picking = phase == "active" and not has_picked
        lowest = max(max(taken, default=0) + is_picking, 1)
        if lowest > tables.rolls or (is_picking and not state.pool):
            raise Fault("no die is left to pick; set the phase to extra or passive")
        state.roll = fields.number(data.get("roll", lowest), "roll", lowest, tables.rolls)
        state.rerolls = fields.number(data.get("rerolls", 0), "rerolls", 0, limits.NUMBER)
    if not is_solo_roll and phase != "over" and len(set(taken)) < len(taken):
        raise Fault("two dice lie on one die field")
    rollable = tables.all_dice if is_solo_roll else state.pool if phase == "active" and not has_picked else ()
    named = {
        fields.word(name, "dice_to_roll", tables.dice)
        for name in fields.items(data.get("dice_to_roll"), "dice_to_roll", limits.DICE)
    }
    if named and named != {tables.dice[die] for die in rollable}:
        raise Fault(f"dice_to_roll must be {', '.join(tables.dice[die] for die in rollable) or 'empty'} in this phase")
    if named or not any(state.faces[die] for die in rollable):
        state.due = rollable
    if phase in ("round_start", "over"):
        return
    if blank := [tables.dice[die] for die in tables.all_dice if not state.faces[die] and die not in state.due]:
        raise Fault(f"give a face to {', '.join(blank)} too")
    if phase in ("extra", "passive"):  # the rolling is over, so dice with no other place are on the platter
        state.places = tuple(
            place or (PLATTER if face else POOL) for place, face in zip(state.places, state.faces, strict=True)
        )
        state.pool = ()


def _seat(tables: Tables, state: State, player: int, data: dict[str, Any]) -> None:
    sheet = tables.bits.blank
    for name, marks in fields.mapping(data.get("areas"), "areas", tables.areas).items():
        sheet |= read_area(tables, tables.areas[name], marks)
    for name, value in fields.mapping(data.get("actions"), "actions", tables.bits.rows).items():
        row = tables.bits.rows[name]
        given = fields.mapping(value, name, ("won", "spent")) if isinstance(value, Mapping) else {"won": value}
        won = fields.number(given.get("won", 0), f"the count of {name}", 0, row.size)
        sheet |= sum(row.first_space << space for space in range(won))
        for space in fields.items(given.get("spent"), f"the spent spaces of {name}", won):
            sheet &= ~row.held_bit(fields.number(space, f"a spent space of {name}", 1, won) - 1)
    for name, value in fields.mapping(data.get("bonuses"), "bonuses", tables.bits.counters).items():
        sheet |= fields.number(value, f"the count of {name}", 0, limits.CELLS) * tables.bits.counters[name].one
    pending = tuple(_pending(tables, item) for item in fields.items(data.get("pending"), "pending", limits.CELLS))
    used = fields.items(data.get("used_dice"), "used_dice", limits.DICE)
    used_bits = sum({1 << tables.dice.index(fields.word(name, "used_dice", tables.dice)) for name in used})

    takes_part = state.is_active(player) or (
        state.phase == "passive" and (player != state.active or len(state.seats) == 1)
    )
    tasks = _TASKS[state.phase] if takes_part else ()
    task = data.get("task", tasks[0] if tasks else None)
    if task is not None and task not in tasks:
        raise Fault(f"player {player} cannot have the task {fields.quoted(task)} in the phase {state.phase}")
    if pending and (state.due or not (takes_part or state.phase == "round_start")):
        raise Fault(f"player {player} cannot have pending entries at this moment")
    if task == "pick" and used_bits.bit_count() >= tables.picks:
        raise Fault(f"player {player} has used_dice for every pick already")
    if state.due:
        state.seats[player] = (sheet, (), task if state.rerolls else None, 0, NO_OPTIONS)
    elif ask(tables, state, player, sheet, pending, task, used_bits, None):
        state.waiting += (player,)


def _pending(tables: Tables, item: object) -> Gift:
    given = (
        fields.mapping(item, "pending", ("source", "number", "area")) if isinstance(item, Mapping) else {"source": item}
    )
    bonuses = [name for name in tables.rules.bonuses if name not in tables.bits.counters]
    source = fields.word(given.get("source"), "pending", (*bonuses, *tables.dice))
    if source in tables.dice:
        face = fields.number(given.get("number"), f"the number of the pending {source}", 1, tables.faces)
        return tables.gift(
            source, face, fields.word(given.get("area"), f"the area of the pending {source}", tables.areas)
        )
    if tables.rules.bonuses[source].number != "same":
        return tables.gift(source)
    what = f"the number of the pending {source}"
    return tables.gift(source, fields.number(given.get("number"), what, -limits.WRITTEN, limits.WRITTEN))
