"""Why a move is refused. The reason is worked out only once the move was found missing from the legal ones."""

from collections.abc import Iterable

from ..errors import IllegalMove
from ..language.faults import suggest
from ..language.model import areas_entered
from ..language.sentences import action_condition
from .choices import Gift
from .decisions import fallback
from .entry_refusals import refuse_entry
from .facts import Use, die_entry, die_facts, pending_entries
from .fields import quoted
from .moves import Move
from .refusals import waited_for
from .state import PLATTER, POOL, State, choices_of, lies_in
from .tables import Tables

_WHEN = {
    "reroll": "by the active player, after a roll and before taking a die",
    "return_die": "by the active player, just before a later roll",
    "extra_die": "at the end of your part of a turn",
}
_WHERE = {"platter": "the platter", "fields": "the die fields", "anywhere": "anywhere"}


class Referee:
    """Goes through what a move needs, and raises at the first thing that it lacks."""

    def __init__(self, tables: Tables, state: State, player: int, move: Move) -> None:
        self.tables, self.state, self.player, self.move = tables, state, player, move
        self.sheet, self.pending, self.task, self.used, _ = state.seats[player]
        self.choices = choices_of(state, player)
        self.faces = dict(zip(tables.dice, state.faces, strict=True))

    def judge(self) -> None:
        state, move = self.state, self.move
        if state.phase == "over":
            raise IllegalMove("game_over", "the game is over")
        if state.due:
            raise IllegalMove("roll_due", f"roll {', '.join(self.tables.dice[die] for die in state.due)} first")
        if not self.choices:
            raise IllegalMove(
                "not_waiting", f"player {self.player} owes no decision; the game waits for {waited_for(state)}"
            )
        self.know_names()
        gift = next((gift for gift in self.pending if gift.name == move.source and not move.action), None)
        if gift:
            self.judge_pending(gift)
        elif move.kind == "skip" or (move.source in self.tables.rules.bonuses and not move.action):
            raise IllegalMove("not_pending", f"you have no pending {move.source}")
        elif self.pending:
            raise self.pending_first()
        elif move.action:
            self.judge_action(move.action)
        elif move.source:
            self.judge_die(move.source)

    def know_names(self) -> None:
        rules, move = self.tables.rules, self.move
        if move.action in rules.dice or move.action in rules.bonuses:
            raise IllegalMove("bad_notation", f"say where it goes: {move.action} in AREA CELL")
        named: list[tuple[str | None, str, Iterable[str]]] = [(move.action, "action", [*rules.actions, "pass"])]
        named.append(
            (move.source, "die", rules.dice)
            if move.action
            else (move.source, "die or bonus", [*rules.dice, *rules.bonuses])
        )
        named += [(move.area, "area", rules.areas), *((action, "action", rules.actions) for action in move.using)]
        for name, kind, known in named:
            if name is not None and name not in known:
                raise IllegalMove("unknown_name", f"there is no {kind} named {quoted(name)}{suggest(name[:60], known)}")

    def pending_first(self) -> IllegalMove:
        names = dict.fromkeys(str(choice.move.source) for choice in self.choices)
        return IllegalMove("pending_first", f"enter {' and '.join(names)} first")

    def judge_pending(self, gift: Gift) -> None:
        move, targets = self.move, self.tables.targets(gift)
        if move.kind == "skip" and not gift.skip:
            raise IllegalMove("not_optional", f"{gift.name} cannot be declined")
        if not gift.is_first and any(choice.settles and choice.settles.is_first for choice in self.choices):
            raise self.pending_first()
        if move.area is None:
            raise IllegalMove("not_now", f"{gift.name} has no entry to decline")
        if move.using:
            raise IllegalMove("action_unavailable", f"actions cannot be spent on the pending {gift.name}")
        if move.area not in targets:
            raise IllegalMove("wrong_area", f"{gift.name} goes in {' or '.join(targets)}, not in {move.area}")
        area, is_active = self.tables.areas[move.area], self.state.is_active(self.player)
        entries = pending_entries(area, gift.name, targets[move.area], is_active, self.faces)
        refuse_entry(area, self.sheet, move, entries, is_pending=True)

    def holding(self, action: str, count: int = 1) -> None:
        held = (self.sheet & self.tables.bits.rows[action].held).bit_count()
        if held < count:
            have = f"only {held}" if held else "no"
            raise IllegalMove("action_unavailable", f"you have {have} {action} to spend")

    def allowing(self, action: str, die: str, use: Use) -> None:
        if not self.tables.dice_offers.allows(action, self.tables.dice.index(die), self.faces[die], use):
            reason = action_condition(self.tables.definition, action)
            raise IllegalMove("action_unavailable", f"{action} cannot be used on {die}. {reason}")

    def judge_action(self, action: str) -> None:
        does, die = self.tables.rules.actions[action].does, self.move.source
        if does in ("extra_die", "change_number"):
            form = "DIE in AREA CELL" if does == "extra_die" else "DIE as N in AREA CELL"
            raise IllegalMove("bad_notation", f"{action} is part of an entry: {form} using {action}")
        if (die is None) != (does == "reroll"):
            raise IllegalMove("bad_notation", f"write '{action}' alone" if die else f"name the die: {action} DIE")
        self.holding(action)
        if die is None or self.task != "return_die":
            raise IllegalMove("not_now", f"{action} can only be used {_WHEN[does]}")
        if self.state.places[self.tables.dice.index(die)] != PLATTER:
            raise IllegalMove("die_unavailable", f"{die} is not on the platter")
        self.allowing(action, die, Use(True, PLATTER))

    def judge_die(self, name: str) -> None:
        rules, move = self.tables.rules, self.move
        extra = next((action for action in move.using if rules.actions[action].does == "extra_die"), None)
        use = self.judge_use(name, extra)
        number = self.judge_change(name, use, move.using[1:] if extra else move.using)
        if move.area not in (areas := areas_entered(rules, rules.dice[name])):
            raise IllegalMove(
                "wrong_area", f"the {name} die goes in {' or '.join(areas) or 'no area'}, not in {move.area}"
            )
        area = self.tables.areas[str(move.area)]
        facts = die_entry(area, die_facts(name, self.faces[name], use), number, self.faces)
        refuse_entry(area, self.sheet, move, [(move.number, facts)], is_pending=False)

    def judge_use(self, name: str, extra: str | None) -> Use:
        tables, state = self.tables, self.state
        die = tables.dice.index(name)
        place, is_active = state.places[die], state.is_active(self.player)
        if self.task == "return_die":
            raise IllegalMove("not_now", "the next roll is still to come; return a die, or pass")
        if extra:
            if self.move.using[0] != extra:
                raise IllegalMove("bad_notation", f"name {extra} first after 'using'")
            self.holding(extra)
            if self.task != "extra_die":
                raise IllegalMove("not_now", f"{extra} can only be used {_WHEN['extra_die']}")
            if self.used >> die & 1:
                raise IllegalMove("die_unavailable", f"{name} has already been your extra die this turn")
            self.allowing(extra, name, Use(is_active, place, extra))
            return Use(is_active, place, extra)
        if self.task == "extra_die":
            actions = " or ".join(action for action, held in tables.extra_dice if self.sheet & held)
            raise IllegalMove("not_now", f"your picks are over; a further die needs 'using {actions}'")
        lies = "on the platter" if place == PLATTER else f"on die field {place}"
        if is_active and place != POOL:
            raise IllegalMove("die_unavailable", f"{name} lies {lies}, not in the pool")
        if is_active:
            return Use(True, state.roll)
        if self.used >> die & 1:
            raise IllegalMove("die_unavailable", f"you have already picked {name}; each pick takes another die")
        if not lies_in(place, tables.picks_from):
            usual = _WHERE[tables.picks_from]
            if not lies_in(place, fallback(tables, state)):
                raise IllegalMove("die_unavailable", f"{name} lies {lies}, and passive picks come from {usual}")
            if any(c.put and not c.spends and lies_in(state.places[c.die], tables.picks_from) for c in self.choices):
                raise IllegalMove(
                    "die_unavailable", f"{name} lies {lies}; you may take it only when no die from {usual} fits"
                )
        return Use(False, place)

    def judge_change(self, name: str, use: Use, using: tuple[str, ...]) -> int:
        """The number that the die counts as."""
        face, number = self.faces[name], self.move.number
        if not using:
            if number is not None:
                hint = "leave out 'as'" if number == face else f"it takes an action to count as {number}"
                raise IllegalMove("wrong_number", f"{name} shows {face}; {hint}")
            return face
        action = using[0]
        changer = next((changer for changer in self.tables.dice_offers.changers if changer.name == action), None)
        if changer is None:
            raise IllegalMove("action_unavailable", f"{action} does not change a die's number")
        if set(using) != {action} or (len(using) > 1 and not changer.stacks):
            raise IllegalMove("action_unavailable", f"{action} cannot be combined with another change to the same die")
        self.holding(action, len(using))
        self.allowing(action, name, use)
        if number is None or number == face:
            raise IllegalMove("wrong_number", f"{name} shows {face}; say which other number it counts as: {name} as N")
        changes = changer.changes(die_facts(name, face, use), *changer.reach(self.sheet))
        costs = {change.number: len(change.using) for change in changes}
        if number not in costs:
            within = ", ".join(map(str, costs)) or "no other number"
            raise IllegalMove("wrong_number", f"your {action} can turn the {name} {face} into {within}, not {number}")
        if costs[number] != len(using):
            raise IllegalMove("wrong_number", f"turning {face} into {number} takes exactly {costs[number]} {action}")
        return number
