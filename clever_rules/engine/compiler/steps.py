"""Compiles the course of a game to one list of steps."""

from typing import Any

from ...language.analysis.reads import is_of_reward, parts_reading
from ...language.model import TurnStep, as_names, ends_of, is_ability, is_only_bought, rounds_of
from ...language.steps import OVER, ROUND_START, Placed
from ...language.topics import Topic
from ..machine import codes
from ..machine.records import Action, End, Source, Step
from .slots import PLACE_CODES
from .words import ExpressionCompiler

_WHO = {"active": codes.ACTIVE_PLAYER, "others": codes.OTHER_PLAYERS, "everyone": codes.ALL_PLAYERS}
_DESTINATIONS = PLACE_CODES | {"field": codes.THIS_FIELD}


class StepCompiler:
    """Lays out the steps of a ruleset in order, and adds those that start and end its rounds, turns and repeats."""

    def __init__(self, words: ExpressionCompiler, sources: dict[str, Source], actions: dict[str, Action]) -> None:
        self.words = words
        self.slot_map = words.slot_map
        self.definition = words.definition
        self.rules = words.definition.rules
        self.sources = sources
        self.actions = actions
        self.steps_by_action = {name: self.definition.usage(name).when for name in actions}
        self.steps: list[Step] = []
        self.turn_start = 0
        self.solo_turn = codes.NONE  # the index of the step that starts a solo player's separate passive turn
        self._first_rolls: set[str] = set()  # where the turn has had a roll so far: "in a repeat", "outside"

    def compile(self) -> tuple[Step, ...]:
        self._add_part("setup")

        round_start = self._add_start(codes.ROUND, "round")
        round_start.renews_seen = self._may_read_turn_start_before_a_turn()
        self._add(codes.GIVE, ROUND_START, who=codes.ALL_PLAYERS, by_round=self._round_bonuses())
        self._add_part("round_start")

        turn_start = self._add_start(codes.TURN, "turn")
        self._add_part("turn")
        self.turn_start = turn_start.index
        self._add(codes.NEXT_TURN, "", jump=turn_start.index, ends=self.ends("turn"), has_active=True)

        self._add_part("round_end")
        self._add(codes.NEXT_ROUND, "", jump=round_start.index, ends=self.ends("round"))

        self._add(codes.OVER, OVER)
        return tuple(self.steps)

    def ends(self, after: str) -> tuple[End, ...]:
        """The ends of the game that are tested after each "step", "turn" or "round"."""
        names = [name for name, end in ends_of(self.rules).items() if end.after == after]
        return tuple(End(name, self.words.at(*self.definition.end(name))) for name in names)

    def _add(self, op: int, name: str, **fields: Any) -> Step:
        step = Step(op, name, known_moves={}, phase=name, index=len(self.steps), **fields)
        self.steps.append(step)
        return step

    def _round_bonuses(self) -> tuple[tuple[int, ...], ...]:
        """The gifts at the start of each round, with empty items to spare for the rounds that have none."""
        listed = [self.slot_map.gifts_of(names) for names in self.rules.rounds.bonuses]
        padding: list[tuple[int, ...]] = [()] * max(rounds_of(self.rules))
        return tuple(listed + padding)

    def _add_start(self, op: int, period: str) -> Step:
        """Add the step that starts a "round" or a "turn", and renews what lasts that long."""
        resets = []
        for name, counter in self.rules.counters.items():
            if counter.lasts == period:
                resets.append(self.slot_map.gifts[name].slot)
        for word, slot in self.slot_map.counts.items():
            if word.partition("(")[0].endswith(f"_this_{period}"):
                resets.append(slot)

        refills = []
        for name, action in self.rules.actions.items():
            uses = action.per_round if period == "round" else action.per_turn
            if (is_ability(action) and uses) or (is_only_bought(action) and period == "turn"):
                refills.append(self.slot_map.gifts[name])
        return self._add(op, "", resets=tuple(resets), refills=tuple(refills))

    def _may_read_turn_start_before_a_turn(self) -> bool:
        """Whether a rule may read `others_at_turn_start` after a round has started, but before its first turn has."""
        has_steps = any(placed.part == "round_start" for placed in self.definition.steps)
        may_win_rewards = has_steps or bool(self.rules.rounds.bonuses)
        for path, tree in self.definition.expressions.items():
            words = {part.value for part in parts_reading({Topic.OTHER_PLAYERS}, tree)}
            if "others_at_turn_start" in words and (may_win_rewards or not is_of_reward(path)):
                return True
        return False

    def _add_part(self, part: str) -> None:
        """Add the steps that the ruleset has for one part of the game."""
        for placed in self.definition.steps:
            if placed.part != part or placed.repeat is not None:
                continue
            if placed.is_in_solo_turn and self.solo_turn == codes.NONE:
                self.solo_turn = len(self.steps)
            if isinstance(placed.step, TurnStep) and placed.passes:
                self._add_repeat(placed)
            else:
                self._add_step(placed)

    def _add_repeat(self, placed: Placed) -> None:
        condition = self.words.optional(*placed.at("if"))
        start = self._add(codes.REPEAT, placed.name, condition=condition, has_active=True)
        start.count = self.words.optional(*placed.at("repeat"))
        for inner in self.definition.steps:
            if inner.repeat is placed:
                self._add_step(inner)
        until = self.words.optional(*placed.at("until"))
        end = self._add(
            codes.AGAIN, placed.name, condition=until, passes=placed.passes, jump=start.index + 1, has_active=True
        )
        start.jump = end.index + 1

    def _add_step(self, placed: Placed) -> None:
        written = placed.step
        if written.ask and written.roll:  # the player chooses which to roll
            dice: str | list[str] | None = "pool"
        else:
            dice = written.roll or written.move or written.enter
        step = self._add(
            _op_of(placed),
            placed.name,
            condition=self.words.optional(*placed.at("if")),
            who=_WHO[placed.who],
            has_active=placed.part == "turn" and written.ask != "others",
            label=f" {placed.name}".encode(),
            passes=placed.repeat.passes if placed.repeat else 0,
            dice=self.slot_map.dice(dice) if dice else None,
            only=self.words.optional(*placed.at("only")),
            to=_DESTINATIONS.get(written.to or "", codes.STAY),
            is_in_solo_turn=placed.is_in_solo_turn,
            picks=written.draw or placed.most_picks,
            gifts=self.slot_map.gifts_of(written.give or written.lose or written.choose or written.drawn_from),
            times=self.words.optional(*placed.at("times")),
        )
        if written.deal:
            step.deals = written.deal.platter
            step.as_fallen = written.deal.order == "fallen"
        if step.op == codes.ROLL and placed.part == "turn":
            self._unlabel_first_roll(placed, step)
        if step.op == codes.ASK:
            self._fill_in_asking(placed, step)
            self._sort_in_actions(step)
            self._join_with_roll(placed, step)
            self._prepare_rerolls(placed, step)

    def _unlabel_first_roll(self, placed: Placed, step: Step) -> None:
        """The turn's first roll in a repeat, and its first outside, get the same dice of a seed under any name."""
        where = "in a repeat" if placed.repeat else "outside"
        if where not in self._first_rolls:
            self._first_rolls.add(where)
            step.label = b""

    def _fill_in_asking(self, placed: Placed, step: Step) -> None:
        written = placed.step
        step.has_pick = placed.has_pick
        step.window = self.definition.role(placed)
        step.chooses_dice = bool(written.roll)
        step.keeps = written.keep
        step.count = self.words.at(*placed.at("picks")) if isinstance(written.picks, str) else None
        step.must = written.must
        step.solo = written.solo
        step.in_order = written.in_order
        step.exclusive = written.exclusive

        entered = dict.fromkeys(as_names(written.enter))
        step.sums = tuple(self.sources[name] for name in entered if name in self.rules.sums)
        step.sweep = self.words.optional(*placed.at("to_platter"))
        step.otherwise = self.slot_map.dice(written.otherwise) if written.otherwise else None
        step.solo_otherwise = self.slot_map.dice(written.solo_otherwise) if written.solo_otherwise else step.otherwise
        step.entry_counts = self._count_slots("entries", step)
        step.pass_counts = self._count_slots("passes", step)

    def _count_slots(self, counted: str, step: Step) -> tuple[int, ...]:
        """The slots that count a step's "entries" or "passes", as far as any rule reads them."""
        counts = self.slot_map.counts
        words = (f"{counted}_this_turn", f"{counted}({step.name})")
        return tuple(counts[word] for word in words if word in counts)

    def _sort_in_actions(self, step: Step) -> None:
        """Give a step the actions that can be used in it, by how they are used."""
        for name, action in self.actions.items():
            if step.name not in self.steps_by_action[name]:
                continue
            does = self.rules.actions[name].does
            if does == "extra_die":
                step.extra_dice += (action,)
            elif does == "change_number":
                step.changers += (action,)
            else:
                step.actions += (action,)

    def _join_with_roll(self, placed: Placed, step: Step) -> None:
        """To players, a roll just before a step that asks is a part of that step."""
        opening = step
        follows_roll = step.index > 0 and self.steps[step.index - 1].op == codes.ROLL
        if follows_roll and not step.chooses_dice:
            opening = self.steps[step.index - 1]
            opening.phase = step.phase
            opening.solo = step.solo
            step.label = opening.label
        opening.serves = placed.step.ask == "others"

    def _prepare_rerolls(self, placed: Placed, step: Step) -> None:
        """Tell a step what follows a reroll in it: the steps since its roll that say so, and a solo turn's deal."""
        if not any(action.does == codes.REROLL for action in step.actions):
            return
        repeated = {other.name for other in self.definition.steps if other.step.after_each_reroll}
        for earlier in reversed(self.steps[: step.index]):
            if earlier.op in (codes.ROLL, codes.TURN, codes.ROUND) or earlier.chooses_dice:
                if placed.is_in_solo_turn and earlier.index == self.solo_turn:
                    step.deals = earlier.deals
                    step.as_fallen = earlier.as_fallen
                return
            if earlier.name in repeated and step.who == codes.ACTIVE_PLAYER:
                step.after_reroll = (earlier, *step.after_reroll)


def _op_of(placed: Placed) -> int:
    written = placed.step
    if written.ask:
        return codes.ASK
    if written.roll:
        return codes.ROLL
    if written.move:
        return codes.MOVE
    if written.draw:
        return codes.DRAW
    if written.give:
        return codes.GIVE
    return codes.LOSE
