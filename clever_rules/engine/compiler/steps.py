"""Lowers the course of a game to one list of steps."""

from typing import Any

from ...language.model import TurnStep, ends_of, gifts, is_ability, rounds_of
from ...language.steps import OVER, ROUND_START, Placed, usual_window
from ..machine import codes
from ..machine.program import Action, End, Source, Step
from .layout import PLACE_CODES
from .words import Words

_WHO = {"active": codes.ACTIVE_PLAYER, "others": codes.OTHER_PLAYERS, "everyone": codes.ALL_PLAYERS}
_GOALS = PLACE_CODES | {"field": codes.THIS_FIELD}


class StepCompiler:
    def __init__(self, words: Words, sources: dict[str, Source], actions: dict[str, Action]) -> None:
        self.words, self.layout, self.definition = words, words.layout, words.definition
        self.rules, self.sources, self.actions = words.definition.rules, sources, actions
        self.when = {name: self.definition.usage(name).when for name in actions}
        self.steps: list[Step] = []
        self._unlabelled = {True, False}  # whether a roll of the turn in a repeat, and one outside, is still to come

    def compile(self) -> tuple[Step, ...]:
        given = [self.layout.gifts_of(gifts) for gifts in self.rules.rounds.bonuses]
        by_round = (*given, *[()] * max(rounds_of(self.rules)))
        self._part("setup")
        round_start = self._restart(codes.ROUND, "round")
        self._add(codes.GIVE, ROUND_START, who=codes.ALL_PLAYERS, by_round=by_round)
        self._part("round_start")
        turn_start = self._restart(codes.TURN, "turn")
        self._part("turn")
        self._add(codes.NEXT_TURN, "", jump=turn_start.index, ends=self.ends("turn"), has_active=True)
        self._part("round_end")
        self._add(codes.NEXT_ROUND, "", jump=round_start.index, ends=self.ends("round"))
        self._add(codes.OVER, OVER)
        return tuple(self.steps)

    def ends(self, after: str) -> tuple[End, ...]:
        named = [name for name, end in ends_of(self.rules).items() if end.after == after]
        return tuple(End(name, self.words.at(*self.definition.end(name))) for name in named)

    def _add(self, op: int, name: str, **fields: Any) -> Step:
        self.steps.append(Step(op, name, {}, name, len(self.steps), **fields))
        return self.steps[-1]

    def _restart(self, op: int, period: str) -> Step:
        layout, rules = self.layout, self.rules
        resets = [layout.gifts[name].slot for name, counter in rules.counters.items() if counter.lasts == period]
        resets += [slot for word, slot in layout.counts.items() if word.endswith(f"_this_{period}")]
        abilities = [
            name for name, action in rules.actions.items() if is_ability(action) and getattr(action, f"per_{period}")
        ]
        return self._add(op, "", resets=tuple(resets), refills=tuple(layout.gifts[name] for name in abilities))

    def _part(self, part: str) -> None:
        steps = [placed for placed in self.definition.steps if placed.part == part]
        for placed in [placed for placed in steps if placed.repeat is None]:
            if not (isinstance(placed.step, TurnStep) and placed.passes):
                self._step(placed)
                continue
            first = self._add(
                codes.REPEAT, placed.name, condition=self.words.optional(*placed.at("if")), has_active=True
            )
            for inner in [inner for inner in steps if inner.repeat is placed]:
                self._step(inner)
            until = self.words.optional(*placed.at("until"))
            self._add(
                codes.AGAIN, placed.name, condition=until, passes=placed.passes, jump=first.index + 1, has_active=True
            )
            first.jump = len(self.steps)

    def _step(self, placed: Placed) -> None:
        model, layout, words = placed.step, self.layout, self.words
        deeds = {
            codes.ASK: model.ask,
            codes.ROLL: model.roll,
            codes.MOVE: model.move,
            codes.DRAW: model.draw,
            codes.GIVE: model.give,
        }
        op = next((op for op, deed in deeds.items() if deed), codes.LOSE)
        dice = "pool" if model.ask and model.roll else model.roll or model.move or model.enter
        step = self._add(
            op,
            placed.name,
            condition=words.optional(*placed.at("if")),
            who=_WHO[placed.who],
            has_active=placed.part == "turn" and placed.step.ask != "others",
            label=f" {placed.name}".encode(),
            passes=placed.repeat.passes if placed.repeat else 0,
            dice=layout.dice(dice) if dice else None,
            only=words.optional(*placed.at("only")),
            to=_GOALS.get(model.to or "", codes.STAY),
            picks=model.draw or model.picks,
            gifts=layout.gifts_of(model.give or model.lose or model.choose or model.drawn_from),
            times=words.optional(*placed.at("times")),
        )
        if model.deal:
            step.deals, step.as_fallen = model.deal.platter, model.deal.order == "fallen"
        if op == codes.ROLL and placed.part == "turn" and bool(placed.repeat) in self._unlabelled:
            self._unlabelled.remove(bool(placed.repeat))
            step.label = b""
        if op == codes.ASK:
            self._asking(placed, step)

    def _asking(self, placed: Placed, step: Step) -> None:
        model, layout = placed.step, self.layout
        usable = [
            (self.rules.actions[name].does, action)
            for name, action in self.actions.items()
            if step.name in self.when[name]
        ]
        step.extra_dice = tuple(action for does, action in usable if does == "extra_die")
        step.changers = tuple(action for does, action in usable if does == "change_number")
        step.actions = tuple(action for does, action in usable if does not in ("extra_die", "change_number"))
        step.has_pick, step.chooses_dice = placed.has_pick, bool(model.roll)
        step.must, step.solo, step.in_order, step.exclusive = model.must, model.solo, model.in_order, model.exclusive
        step.sums = tuple(self.sources[name] for name in dict.fromkeys(gifts(model.enter)) if name in self.rules.sums)
        step.sweep = self.words.optional(*placed.at("to_platter"))
        step.otherwise = layout.dice(model.otherwise) if model.otherwise else None
        step.solo_otherwise = layout.dice(model.solo_otherwise) if model.solo_otherwise else step.otherwise
        step.entry_counts, step.pass_counts = (
            tuple(
                layout.counts[word] for word in (f"{what}_this_turn", f"{what}({step.name})") if word in layout.counts
            )
            for what in ("entries", "passes")
        )
        usual = "extra_die" if step.extra_dice else usual_window(step.name)
        step.window = (usual or "action") if not step.has_pick else usual if usual == "extra_die" else None
        before = self.steps[step.index - 1]
        is_rolled_for = step.index > 0 and before.op == codes.ROLL and not step.chooses_dice
        if is_rolled_for:  # to players, the roll is a part of this step
            before.phase, step.label, before.solo = step.phase, before.label, step.solo
        (before if is_rolled_for else step).serves = model.ask == "others"
