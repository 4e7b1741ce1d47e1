"""The checks of meaning for rounds, steps and ends."""

from typing import Any

from .. import limits
from ..faults import Finding, Path
from ..model import Solo, Step, TurnStep, as_names, counted_of, has_fixed_rounds, rounds_of
from ..steps import OVER, PLACES, ROUND_START, Placed, is_in_default_when, is_short_form_action_step
from ..syntax import stated_most
from .checker import Checker, Conflicts, Findings, names_with_paths

_PLAYERS = ("active", "others", "everyone")

_MAIN_KEYS = ("ask", "move", "give", "lose", "draw")
"""The keys that say what a step does. So do `repeat` in a turn, and `roll` in a step that asks nobody."""

_NEEDS = {
    "deal": "roll",
    "keep": "ask",
    "in_order": "ask",
    "enter": "ask",
    "choose": "ask",
    "otherwise": "enter",
    "must": "enter",
    "solo_otherwise": "solo",
    "to_platter": "enter",
    "exclusive": "in_order",
    "from": "draw",
    "draw": "from",
    "move": "to",
    "until": "repeat",
    "steps": "repeat",
    "repeat": "steps",
}
"""For some keys of a step, the key without which they mean nothing."""


class CourseChecker(Checker):
    """Checks the course of a game."""

    def check_all(self) -> Findings:
        yield from self.check_rounds()
        yield from self.check_form_of_turn()
        first_paths: dict[str, Path] = {}
        for placed in self.definition.steps:
            yield from _check_step_name(placed, first_paths.setdefault(placed.name, placed.path))
            yield from self.check_count_of_passes(placed)
            if not placed.is_implied and self.damage.is_intact(*placed.path):
                yield from self.check_step(placed)
        if self.damage.is_intact("turn") and not any(placed.has_pick for placed in self.definition.steps):
            yield Finding(("turn",), "no step asks anybody to enter anything; add one with 'ask' and 'enter'")

    def check_rounds(self) -> Findings:
        rules = self.rules
        rounds = rules.rounds
        for index, given in enumerate(rounds.bonuses):
            yield from self.check_gifts_without_entry(("rounds", "bonuses", index), given, "the start of a round")
        if rounds.by_players and rounds.count:
            yield from self.report_conflict(("rounds",), "count", "'by_players' says that too")
        if rounds.backwards is not None and rounds.turns == "one":
            message = "a round of one turn has no order to turn round; say who is active with 'first_player'"
            yield from self.report_conflict(("rounds",), "backwards", message)
        if rules.players and rounds.by_players and rules.players != len(rounds.by_players):
            most = len(rounds.by_players)
            message = f"'by_players' of 'rounds' is for up to {most} players; change that list instead"
            yield Finding(("players",), message, causes=(("rounds",),))
        can_end = has_fixed_rounds(rules) or rules.ends
        if not can_end and self.damage.is_intact("rounds") and self.damage.is_intact("ends"):
            message = "this game cannot end: it needs 'rounds', as in 'rounds: {by_players: [6, 6, 5, 4]}', or 'ends'"
            path = ("rounds",) if "rounds" in rules.model_fields_set else ("ends",)
            yield Finding(path, message, causes=(("ends",), ("rounds", "by_players")))

    def check_form_of_turn(self) -> Findings:
        """A turn has `steps` and nothing else, or a whole short form that suits the dice."""
        turn = self.rules.turn
        if turn.steps:
            for key in sorted(turn.model_fields_set - {"steps"}):
                message = f"'{key}' belongs to the short form of a turn, but this turn has 'steps'; change those"
                yield Finding(("turn", key), message, in_key=True)
            return
        for key, example in (("rolls", "3"), ("to_platter", "other.face < die.face")):
            if getattr(turn, key) is None and self.damage.is_intact("turn"):
                yield Finding(("turn", key), f"'turn' needs '{key}', as in '{key}: {example}', or else 'steps'")
        dice = len(self.rules.dice)
        if isinstance(turn.passive.picks, int) and turn.passive.picks > dice:
            message = f"a passive player cannot pick {turn.passive.picks} different dice out of {dice}"
            yield Finding(("turn", "passive", "picks"), message, causes=(("dice",),))
        if turn.solo.platter > max(dice, Solo().platter):  # the default suits any number of dice
            message = f"{turn.solo.platter} dice cannot go to the platter, since there are only {dice}"
            yield Finding(("turn", "solo", "platter"), message, causes=(("dice",),))

    def check_count_of_passes(self, placed: Placed) -> Findings:
        """The sheet needs to know how many passes there can be, so an expression has to show that."""
        path = placed.at("repeat")
        if path not in self.definition.expressions or not isinstance(placed.step, TurnStep):
            return
        most = stated_most(str(placed.step.repeat))
        if most is None or most > limits.ROLLS:
            forms = "as in '4 if round == 1 else 3' or 'min(round, 4)'"
            yield Finding(path, f"show how many this can be at most, up to {limits.ROLLS}, {forms}")

    def check_step(self, placed: Placed) -> Findings:
        step, path = placed.step, placed.path
        given = step.model_dump(by_alias=True, exclude_defaults=True)
        if finding := _missing_key(path, given):
            yield finding
            return
        yield from self.check_exactly_one(path, "a step", {key: given.get(key) for key in _main_keys(step)})
        yield from self.report_conflicts(path, _step_conflicts(step))
        yield from self.report_conflicts(path, self.conflicts_with_earlier_steps(placed))
        yield from self.check_dice_of_step(placed)
        yield from self.check_gifts_of_step(placed)
        if step.ask:
            yield from self.report_conflicts(path, self.asking_conflicts(placed))
            yield from self.check_dice_can_be_entered(placed)

    def conflicts_with_earlier_steps(self, placed: Placed) -> Conflicts:
        step = placed.step
        steps = self.definition.steps
        earlier = [other for other in steps[: steps.index(placed)] if other.part == placed.part]
        follows_roll = any(other.step.roll for other in earlier)
        if isinstance(step, TurnStep) and step.separate_turn and any(other.is_in_solo_turn for other in earlier):
            yield "separate_turn", "an earlier step starts the solo passive turn already"
        if step.keep and not (step.roll and follows_roll):
            yield "keep", "'keep' is for a step with 'roll: any' that follows another roll"
        if not step.after_each_reroll:
            return
        if not (step.move or step.give or step.lose) or not follows_roll:
            message = "only a step that follows a roll, and that moves, gives or takes, can happen again"
            yield "after_each_reroll", message
        elif placed.who != "active" and any(map(self.can_lead_to_entry, as_names(step.give))):
            message = "while the active player rerolls, the others cannot win what may lead to an entry"
            yield "after_each_reroll", message

    def can_lead_to_entry(self, gift: str) -> bool:
        if gift in self.rules.actions:
            return bool(self.rules.actions[gift].last_space)
        return gift not in counted_of(self.rules)

    def check_dice_of_step(self, placed: Placed) -> Findings:
        step, path = placed.step, placed.path
        player_chooses_dice = step.ask and step.roll == "any"
        if not player_chooses_dice:
            yield from self.check_dice((*path, "roll"), step.roll)
        yield from self.check_dice((*path, "move"), step.move)
        yield from self.check_dice((*path, "enter"), step.enter, self.rules.sums)
        yield from self.check_dice((*path, "otherwise"), step.otherwise)
        yield from self.check_dice((*path, "solo_otherwise"), step.solo_otherwise)

    def check_gifts_of_step(self, placed: Placed) -> Findings:
        step, path = placed.step, placed.path
        yield from self.check_gifts_without_entry((*path, "give"), step.give, "a step")
        yield from self.check_gifts_without_entry((*path, "choose"), step.choose, "a choice")
        known_choices = [name for name in as_names(step.choose) if name in self.gift_names]  # the others are reported
        yield from self.check_distinct_names((*path, "choose"), known_choices, "gift", self.gift_names)
        counted = counted_of(self.rules)
        yield from self.check_distinct_names((*path, "from"), step.drawn_from, "scoring bonus or counter", counted)
        for lost_path, lost in names_with_paths((*path, "lose"), step.lose):
            losable = [*self.rules.actions, *counted]
            yield from self.check_name(lost_path, lost, "action, scoring bonus or counter", losable)
        if step.draw and placed.name in self.rules.dice:
            yield Finding(path, f"a draw is rolled like a die, so it cannot be named '{placed.name}' too", in_key=True)

    def asking_conflicts(self, placed: Placed) -> Conflicts:
        """What does not suit a step with `ask`."""
        step = placed.step
        asked_for = [key for key in ("enter", "choose", "roll") if getattr(step, key)]
        if len(asked_for) > 1:
            yield asked_for[-1], "a step asks for one of 'enter', 'choose' and 'roll'"
        if step.roll and (step.roll != "any" or step.ask != "active"):
            advice = "for a choice of dice, write 'ask: active' and 'roll: any'"
            yield "roll", f"a step that asks rolls no dice itself; {advice}"
        moves_dice = step.to or step.to_platter is not None
        if moves_dice and not placed.is_one_by_one:
            key = "to" if step.to else "to_platter"
            yield key, "players who answer at the same time cannot move dice; add 'in_order: true'"
        is_solo_game = len(rounds_of(self.rules)) == 1
        if is_solo_game and not placed.is_for_solo_player:
            yield "ask", "this step asks nobody, since the game is for one player"
        if not asked_for and not self.is_for_actions(placed):
            advice = "give it 'enter' or 'choose', or name it in an action's 'when'"
            yield "ask", f"this step asks nobody for anything; {advice}"
        if step.choose and "choose" in self.rules.actions:
            yield "choose", "an action is named 'choose', like the moves of this step"
        if step.roll and "roll" in self.rules.actions:
            yield "roll", "an action is named 'roll', like the moves of this step"

    def is_for_actions(self, placed: Placed) -> bool:
        """Whether an action can be used in a step, or the step is kept for one that a variant may add."""
        if any(action.does != "change_number" for action in self.definition.actions_in(placed)):
            return True
        return is_in_default_when(placed.name) or is_short_form_action_step(placed, self.definition.steps)

    def check_dice_can_be_entered(self, placed: Placed) -> Findings:
        offers_dice = any(name in self.rules.dice or name in PLACES for name in as_names(placed.step.enter))
        no_die_enters = all(die.enters is None for die in self.rules.dice.values())
        if offers_dice and no_die_enters and self.damage.is_intact("dice"):
            yield Finding((*placed.path, "enter"), "no die has 'enters', so none can be entered; name a sum here")


def _check_step_name(placed: Placed, first_path: Path) -> Findings:
    """A step's name is its own. `first_path` is that of the first step with this name."""
    if placed.name in (ROUND_START, OVER):
        yield Finding(placed.path, f"'{placed.name}' is reserved as a phase; choose another name", in_key=True)
    elif first_path != placed.path:
        written_path = first_path if placed.is_implied else placed.path
        yield Finding(written_path, f"two steps are named '{placed.name}'; each needs a name of its own", in_key=True)


def _missing_key(path: Path, given: dict[str, Any]) -> Finding | None:
    """The fault of the first key of a step that lacks the key which it needs."""
    for key in given:
        needed = _NEEDS.get(key)
        if needed is None or needed in given:
            continue
        if needed == "repeat":
            message = "this turn could go on for ever; say with 'repeat' how often these steps are taken at most"
        elif needed == "ask":
            verb = "answer" if key == "in_order" else key
            message = f"this step asks nobody; say with 'ask' who may {verb}"
        else:
            message = f"a step with '{key}' needs '{needed}' too"
        return Finding((*path, key), message, in_key=True)
    return None


def _main_keys(step: Step) -> list[str]:
    """The keys of which a step must have exactly one."""
    keys = list(_MAIN_KEYS)
    if isinstance(step, TurnStep):
        keys.append("repeat")
    if not step.ask:
        keys.append("roll")
    return keys


def _step_conflicts(step: Step) -> Conflicts:
    has_gifts = bool(step.give or step.lose)
    if step.times is not None and not has_gifts:
        yield "times", "'times' is only for 'give' and 'lose'"
    if step.to and not (has_gifts or step.move or step.enter):
        yield "to", "this step has nothing that goes 'to' anywhere"
    if step.to in _PLAYERS and not has_gifts:
        yield "to", "dice go to pool, platter, field, aside or out"
    if step.to and step.to not in _PLAYERS and has_gifts:
        yield "to", "gifts go to active, others or everyone"
    if step.only is not None and not (step.roll or step.move or step.enter):
        yield "only", "this step has no dice"
    if step.picks != 1 and not (step.enter or step.choose):
        yield "picks", "'picks' is for 'enter' and 'choose'"
    if step.solo and step.ask != "others":
        yield "solo", "'solo' is only for a step that asks the others"
    if step.deal and step.ask:
        yield "deal", "dice that the player chooses cannot be dealt"
    if step.draw and step.draw > len(step.drawn_from or ()):
        yield "draw", "there are not so many to draw from"
