"""The checks of meaning for dice, sums, actions and bonuses."""

from collections.abc import Collection

from .. import limits, ranges
from ..analysis.gifts import names_in, takers
from ..analysis.possible import range_of, sizes_of
from ..faults import Fault, Finding, Path
from ..model import (
    Action,
    Bonus,
    Die,
    NamedFace,
    Sum,
    areas_entered,
    as_names,
    counted_of,
    faces_by_code,
    highest_face,
    is_ability,
    is_aimed,
    is_only_a_price,
    is_only_bought,
    shown_faces,
    spaces_of,
    ways_of,
    wild_faces,
)
from ..steps import Placed
from ..vocabulary import WORDS
from .checker import Checker, Conflicts, Findings, names_with_paths

_PART_OF_AN_ENTRY = ("change_number", "extra_die")  # what an action `does` if it is no move of its own
_FIXED_DICE_COUNTS = {"swap": 2, "turn": 1, "return_die": 1, "extra_roll": 0, None: 0}  # by what an action does
_DICE_COUNT_WORDS = {0: "no dice", 1: "one die", 2: "two dice"}


class PieceChecker(Checker):
    """Checks what players enter and win."""

    def check_all(self) -> Findings:
        yield from self.check_count_of_faces()
        for name, face in self.rules.named_faces.items():
            yield from self.check_named_face(name, face)
        for name, die in self.rules.dice.items():
            yield from self.check_die(name, die)
        for name, dice_sum in self.rules.sums.items():
            yield from self.check_sum(name, dice_sum)
        for name, action in self.rules.actions.items():
            yield from self.check_action_keys(name, action)
            yield from self.check_action_numbers(name, action)
            yield from self.check_action_names(name, action)
            yield from self.check_action_steps(name, action)
        for name, bonus in self.rules.bonuses.items():
            yield from self.check_bonus(name, bonus)

    def check_areas_entered(self, path: Path, source: Die | Sum | Bonus) -> Findings:
        if isinstance(source.enters, list):
            yield from self.check_distinct_names((*path, "enters"), source.enters, "area", self.rules.areas)

    def check_die(self, name: str, die: Die) -> Findings:
        path = ("dice", name)
        yield from self.check_areas_entered(path, die)
        lacks_sums = not self.rules.sums and self.damage.is_intact("sums")
        if die.enters is None and lacks_sums and self.damage.is_intact(*path):
            yield Finding((*path, "enters"), f"'{name}' needs 'enters', as in 'enters: any'")
        if die.wild is not None and die.wild not in shown_faces(self.rules, die):
            yield from self.report_conflict(path, "wild", f"this die has no face {die.wild} to be a star")
        for index, face in enumerate(shown_faces(self.rules, die)):
            if isinstance(face, str) and face not in self.rules.named_faces:
                for finding in self.check_name((*path, "faces", index), face, "face", self.rules.named_faces):
                    yield finding._replace(message=f"{finding.message}; list it under 'named_faces'")
        wild = wild_faces(self.rules, die)
        if len(wild) > 1 or (wild and die.wild):
            yield Finding((*path, "faces"), "a die can have only one kind of wild face", causes=(("named_faces",),))
        elif wild and len(set(shown_faces(self.rules, die))) == 1:
            yield Finding((*path, "faces"), "this die has no other face for its wild one to stand for")

    def check_count_of_faces(self) -> Findings:
        highest_code = len(faces_by_code(self.rules)) - 1
        if highest_code > limits.FACES:
            counted = f"the numbers up to {highest_face(self.rules)}, the named faces and a 0"
            path = ("named_faces",) if self.rules.named_faces else ("dice",)
            yield Finding(path, f"a ruleset may have {limits.FACES} different faces, counting {counted}")

    def check_named_face(self, name: str, face: NamedFace) -> Findings:
        path = ("named_faces", name)
        if name in WORDS or name in self.rules.words:
            yield Finding(path, f"'{name}' is a word of expressions; choose another name", in_key=True)
        if face.costs and not face.wild:
            yield from self.report_conflict(path, "costs", "only a face that is 'wild' has a price")
        yield from self.check_price((*path, "costs"), face.costs, "action", self.rules.actions)
        yield from self.check_price_beside_extra_die((*path, "costs"), as_names(face.costs))

    def check_price(self, path: Path, costs: str | list[str] | None, kind: str, actions: Collection[str]) -> Findings:
        """Each cost is something counted, or one of the `actions`, which a message calls `kind`."""
        payable = [*actions, *counted_of(self.rules)]
        for cost_path, cost in names_with_paths(path, costs):
            yield from self.check_name(cost_path, cost, f"{kind}, scoring bonus or counter", payable)
            action = self.rules.actions.get(cost)
            if action and cost in actions and is_only_bought(action) and self.damage.is_intact("actions", cost):
                yield Finding(cost_path, f"nobody holds '{cost}', so it cannot be paid; name what that costs instead")

    def check_price_beside_extra_die(self, path: Path, costs: tuple[str, ...]) -> Findings:
        """Two prices of one entry are tested apart, so they cannot draw on the same thing."""
        for name, action in self.rules.actions.items():
            if action.does == "extra_die" and (shared := set(costs) & {name, *as_names(action.costs)}):
                message = f"one entry could then need '{min(shared)}' both for this and for '{name}'; use another price"
                yield Finding(path, message, causes=(("actions", name),))

    def check_sum(self, name: str, dice_sum: Sum) -> Findings:
        path = ("sums", name)
        yield from self.check_exactly_one(path, "a sum", {"dice": dice_sum.dice, "one_of_each": dice_sum.one_of_each})
        yield from self.check_dice((*path, "dice"), dice_sum.dice)
        yield from self.check_distinct_names((*path, "plus_one_of"), dice_sum.plus_one_of, "die", self.rules.dice)
        if dice_sum.one_of_each and dice_sum.plus_one_of:
            yield from self.report_conflict(path, "plus_one_of", "add these dice as one more list of 'one_of_each'")
        for index, names in enumerate(dice_sum.one_of_each or ()):
            yield from self.check_dice((*path, "one_of_each", index), names)
        yield from self.check_areas_entered(path, dice_sum)
        yield from self.check_aim(path, dice_sum)

    def check_aim(self, path: Path, source: Sum | Bonus) -> Findings:
        """The cells that a sum or a bonus is kept to, and the requirements that it ignores, are in its areas."""
        areas = [area for area in areas_entered(self.rules, source) if area in self.rules.areas]
        if not is_aimed(source) or not areas or not all(self.damage.is_intact("areas", area) for area in areas):
            return
        ignorable = dict.fromkeys(["all", "order"])
        for area in areas:
            ways = ways_of(self.rules.areas[area]).values()
            ignorable |= dict.fromkeys(self.rules.areas[area].require)
            for way in ways:
                ignorable |= dict.fromkeys(way.require)
            if source.next_cell and not any(way.along for way in ways):
                message = f"{area} has no track, and so no next cell; leave it out of 'enters'"
                yield Finding((*path, "next_cell"), message, in_key=True, causes=(("areas", area, "ways"),))
            if source.cells:
                try:
                    self.definition.grids[area].select(source.cells)
                except Fault as fault:
                    yield Finding((*path, "cells"), fault.message, fault.offset, causes=(("areas", area),))
        for rule_path, rule in names_with_paths((*path, "ignores"), source.ignores):
            yield from self.check_name(rule_path, rule, "requirement", ignorable)

    def check_action_keys(self, name: str, action: Action) -> Findings:
        """An action has the keys that it needs, and none that do not suit what it does."""
        path = ("actions", name)
        uses = {"spaces": action.spaces, "per_turn": action.per_turn, "per_round": action.per_round}
        if any(uses.values()) or not action.costs:
            yield from self.check_exactly_one(path, "an action", uses)
        if self.damage.is_intact(*path):
            is_paid = name in names_in(takers(self.definition))
            if is_only_a_price(action) and (action.when or action.costs or not is_paid):
                yield Finding(path, f"'{name}' needs 'does', as in 'does: reroll', or something to 'give'")
            if action.does == "move" and action.into is None:
                yield Finding(path, "an action that does move needs 'into', as in 'into: pool'")
        yield from self.report_conflicts(path, _action_conflicts(action))

    def check_action_numbers(self, name: str, action: Action) -> Findings:
        """The numbers printed on an action's spaces are faces of the dice."""
        if not self.damage.is_intact("faces"):
            return
        highest = highest_face(self.rules)
        for index, number in enumerate(spaces_of(action)):
            if number and number > highest:
                message = f"no die can count as {number}, since the dice have {highest} faces"
                yield Finding(("actions", name, "spaces", index), message, causes=(("faces",),))

    def check_action_names(self, name: str, action: Action) -> Findings:
        """What an action costs, works on and gives."""
        path = ("actions", name)
        others = [other for other in self.rules.actions if other != name]
        yield from self.check_price((*path, "costs"), action.costs, "other action", others)
        if action.does == "change_number":
            yield from self.check_price_beside_extra_die((*path, "costs"), as_names(action.costs))
        yield from self.check_dice((*path, "from"), action.dice)
        yield from self.check_gifts_without_entry((*path, "last_space"), action.last_space, "an action's last space")
        yield from self.check_gifts_without_entry((*path, "give"), action.give, "an action")
        if action.does != "reroll":
            return
        for gift_path, gift in names_with_paths((*path, "give"), action.give):
            if gift in self.rules.bonuses and self.rules.bonuses[gift].scores is None:
                yield Finding(gift_path, f"'{gift}' makes an entry, which cannot be done while dice are being rolled")

    def check_action_steps(self, name: str, action: Action) -> Findings:
        """An action can be used in some step, and suits each of its steps."""
        path = ("actions", name)
        if is_only_a_price(action):
            return
        if not all(self.damage.is_intact(*part) for part in (path, ("turn",), ("setup",), ("rounds",))):
            return
        asking = {placed.name: placed for placed in self.definition.steps if placed.step.ask}
        for step_path, step in names_with_paths((*path, "when"), action.when):
            yield from self.check_name(step_path, step, "step that asks players", asking)
        when = self.definition.usage(name).when
        causes = (("turn",),)
        if not when:
            yield Finding(path, f"no step suits '{name}'; name one that asks players with 'when'", causes=causes)
        for step in when:
            if step in asking and (message := _why_unusable(name, action, asking[step], self.is_only_for_solo(name))):
                yield Finding((*path, "when"), message, causes=causes)

    def is_only_for_solo(self, action: str) -> bool:
        """Whether the `if` of an action can hold only in a solo game."""
        condition = self.definition.expressions.get(("actions", action, "if"))
        if condition is None or "players" not in condition.words() or self.damage.paths:
            return False
        several = {"players": ranges.between(2, limits.PLAYERS)}
        return not range_of(self.definition, sizes_of(self.definition), condition, several).can_be_true

    def check_bonus(self, name: str, bonus: Bonus) -> Findings:
        path = ("bonuses", name)
        kinds = {"enters": bonus.enters, "one_of": bonus.one_of, "scores": bonus.scores}
        yield from self.check_exactly_one(path, "a bonus", kinds)
        yield from self.report_conflicts(path, _bonus_conflicts(bonus))
        yield from self.check_areas_entered(path, bonus)
        yield from self.check_aim(path, bonus)
        yield from self.check_distinct_names((*path, "one_of"), bonus.one_of, "bonus", self.gift_names)
        for option_path, option in names_with_paths((*path, "one_of"), bonus.one_of):
            if option in self.gift_names and self.damage.is_intact("bonuses", option):
                yield from self.check_bonus_option(option_path, option)

    def check_bonus_option(self, path: Path, name: str) -> Findings:
        """One of the things that a bonus lists in `one_of`."""
        option = self.rules.bonuses.get(name)
        causes = (("bonuses", name),)
        if option is None or option.enters is None:
            yield Finding(path, f"'one_of' lists only bonuses with 'enters', and '{name}' is none", causes=causes)
        elif option.number == "same":
            yield Finding(path, f"'one_of' cannot list '{name}', whose number is 'same'", causes=causes)
        elif is_aimed(option):
            yield Finding(
                path, f"'one_of' cannot list '{name}', which has rules of its own on where it goes", causes=causes
            )


def _action_conflicts(action: Action) -> Conflicts:
    does = action.does
    if does == "change_number":
        if action.stacks and any(spaces_of(action)):
            yield "stacks", "spaces with a printed number cannot be stacked"
    else:
        only = f"only for an action that does change_number, and this does {does or 'not'}"
        if isinstance(action.spaces, list):
            yield "spaces", f"a list of numbers is {only}; give a count"
        if action.to and does != "turn":
            yield "to", f"'to' is {only}"
        if action.stacks:
            yield "stacks", f"'stacks' is {only}"
    if action.into and does != "move":
        yield "into", "'into' is only for an action that does move"
    if action.last_space and is_ability(action):
        yield "last_space", "an ability has no row, and so no last space"
    if action.choose and does in _PART_OF_AN_ENTRY:
        yield "choose", f"{does} works on the die that is entered"
    if action.choose and does in _FIXED_DICE_COUNTS and action.choose != _FIXED_DICE_COUNTS[does]:
        yield "choose", f"this action always takes {_DICE_COUNT_WORDS[_FIXED_DICE_COUNTS[does]]}"


def _why_unusable(name: str, action: Action, placed: Placed, is_only_for_solo: bool) -> str | None:
    """Why an action does not suit a step; None if it does."""
    changes_dice = action.does is not None and action.does not in _PART_OF_AN_ENTRY
    if changes_dice and not placed.is_one_by_one and not is_only_for_solo:
        reason = f"'{name}' changes the dice, but in '{placed.name}' players answer at the same time"
        return f"{reason}; give that step 'in_order: true', or the action 'if: players == 1'"
    if action.does in ("return_die", "extra_roll") and placed.repeat is None:
        return f"'{name}' is used before a further roll, but '{placed.name}' is no part of a 'repeat'"
    return None


def _bonus_conflicts(bonus: Bonus) -> Conflicts:
    if bonus.enters == []:
        yield "enters", "'enters' needs at least one area"
    if bonus.one_of == []:
        yield "one_of", "'one_of' needs at least one bonus"
    if bonus.enters is None and bonus.number != "any":
        yield "number", "only a bonus with 'enters' has a 'number'"
    for key in ("cells", "next_cell", "ignores"):
        if bonus.enters is None and getattr(bonus, key):
            yield key, f"only a bonus with 'enters' has '{key}'"
    if bonus.scores is not None and bonus.optional:
        yield "optional", "a bonus that scores makes no entry, so it cannot be optional"
    if bonus.scores is not None and bonus.first:
        yield "first", "a bonus that scores makes no entry, so it cannot come first"
