"""The checks of meaning for dice, sums, actions and bonuses."""

from ..faults import Finding, Path
from ..model import Action, Bonus, Die, Sum, counted_of, faces_of, highest_face, is_ability, spaces_of
from .checker import Checker, Findings, listed

_ON_ENTRIES = ("change_number", "extra_die")
_CHOICES = {"swap": (2,), "turn": (1,), "return_die": (1,), "extra_roll": (0,), None: (0,)}


class PieceChecker(Checker):
    def all(self) -> Findings:
        for name, die in self.rules.dice.items():
            yield from self.die(("dice", name), die)
        for name, added in self.rules.sums.items():
            yield from self.sum(("sums", name), added)
        for name, action in self.rules.actions.items():
            yield from self.action(("actions", name), action)
            yield from self.usage(name, action)
        for name, bonus in self.rules.bonuses.items():
            yield from self.bonus(("bonuses", name), bonus)

    def die(self, path: Path, die: Die) -> Findings:
        if isinstance(die.enters, list):
            yield from self.known_once((*path, "enters"), die.enters, "area", self.rules.areas)
        if die.enters is None and not self.rules.sums and self.damage.spares(*path) and self.damage.spares("sums"):
            yield Finding((*path, "enters"), f"'{path[-1]}' needs 'enters', as in 'enters: any'")
        is_missing = die.wild is not None and die.wild not in faces_of(self.rules, die)
        yield from self.misfits(path, (is_missing, "wild", f"this die has no face {die.wild} to be a star"))

    def sum(self, path: Path, added: Sum) -> Findings:
        yield from self.dice((*path, "dice"), added.dice)
        yield from self.known_once((*path, "plus_one_of"), added.plus_one_of or [], "die", self.rules.dice)
        if added.enters != "any":
            yield from self.known_once((*path, "enters"), added.enters, "area", self.rules.areas)

    def action(self, path: Path, action: Action) -> Findings:
        does, printed = action.does, spaces_of(action)
        changes, only = (
            does == "change_number",
            f"only for an action that does change_number, and this does {does or 'not'}",
        )
        paid = {"spaces": action.spaces, "per_turn": action.per_turn, "per_round": action.per_round}
        yield from self.exactly_one(path, "an action", paid)
        if does is None and action.give is None and self.damage.spares(*path):
            yield Finding(path, f"'{path[-1]}' needs 'does', as in 'does: reroll', or something to 'give'")
        if does == "move" and action.into is None and self.damage.spares(*path):
            yield Finding(path, "an action that does move needs 'into', as in 'into: pool'")
        yield from self.misfits(
            path,
            (not changes and isinstance(action.spaces, list), "spaces", f"a list of numbers is {only}; give a count"),
            (not changes and does != "turn" and action.to, "to", f"'to' is {only}"),
            (not changes and action.stacks, "stacks", f"'stacks' is {only}"),
            (changes and action.stacks and any(printed), "stacks", "spaces with a printed number cannot be stacked"),
            (changes and action.costs, "costs", "a change of number can only cost its own spaces"),
            (does != "move" and action.into, "into", "'into' is only for an action that does move"),
            (is_ability(action) and action.last_space, "last_space", "an ability has no row, and so no last space"),
            (does in _ON_ENTRIES and action.choose, "choose", f"{does} works on the die that is entered"),
            (
                does in _CHOICES and action.choose not in (None, *_CHOICES[does]),
                "choose",
                f"this action always takes {('no dice', 'one die', 'two dice')[_CHOICES.get(does, (0,))[0]]}",
            ),
        )
        for index, number in enumerate(printed):
            if number and number > (most := highest_face(self.rules)) and self.damage.spares("faces"):
                message = f"no die can count as {number}, since the dice have {most} faces"
                yield Finding((*path, "spaces", index), message, causes=(("faces",),))
        payable = [name for name in (*self.rules.actions, *counted_of(self.rules)) if name != path[-1]]
        for place, name in listed((*path, "costs"), action.costs):
            yield from self.known(place, name, "other action, scoring bonus or counter", payable)
        yield from self.dice((*path, "from"), action.dice)
        yield from self.numberless_gifts((*path, "last_space"), action.last_space, "an action's last space")
        yield from self.numberless_gifts((*path, "give"), action.give, "an action")
        for place, name in listed((*path, "give"), action.give if does == "reroll" else None):
            if name in self.rules.bonuses and self.rules.bonuses[name].scores is None:
                yield Finding(place, f"'{name}' makes an entry, which cannot be done while dice are being rolled")

    def usage(self, name: str, action: Action) -> Findings:
        path, asking = ("actions", name), {placed.name: placed for placed in self.definition.steps if placed.step.ask}
        if not all(self.damage.spares(*part) for part in (path, ("turn",), ("setup",), ("rounds",))):
            return
        when, causes = self.definition.usage(name).when, (("turn",),)
        for place, step in listed((*path, "when"), action.when):
            yield from self.known(place, step, "step that asks players", asking)
        if not when:
            yield Finding(path, f"no step suits '{name}'; name one that asks players with 'when'", causes=causes)
        for placed in [asking[step] for step in when if step in asking]:
            if action.does not in (None, *_ON_ENTRIES) and not placed.is_one_by_one:
                message = f"'{name}' changes the dice, but in '{placed.name}' players answer at the same time"
                yield Finding((*path, "when"), f"{message}; give that step 'in_order: true'", causes=causes)
            elif action.does in ("return_die", "extra_roll") and placed.repeat is None:
                message = f"'{name}' is used before a further roll, but '{placed.name}' is no part of a 'repeat'"
                yield Finding((*path, "when"), message, causes=causes)

    def bonus(self, path: Path, bonus: Bonus) -> Findings:
        bonuses, is_scoring = self.rules.bonuses, bonus.scores is not None
        kinds = {"enters": bonus.enters, "one_of": bonus.one_of, "scores": bonus.scores}
        yield from self.exactly_one(path, "a bonus", kinds)
        yield from self.misfits(
            path,
            (bonus.enters == [], "enters", "'enters' needs at least one area"),
            (bonus.one_of == [], "one_of", "'one_of' needs at least one bonus"),
            (bonus.enters is None and bonus.number != "any", "number", "only a bonus with 'enters' has a 'number'"),
            (is_scoring and bonus.optional, "optional", "a bonus that scores makes no entry, so it cannot be optional"),
            (is_scoring and bonus.first, "first", "a bonus that scores makes no entry, so it cannot come first"),
        )
        if isinstance(bonus.enters, list):
            yield from self.known_once((*path, "enters"), bonus.enters, "area", self.rules.areas)
        yield from self.known_once((*path, "one_of"), bonus.one_of or [], "bonus", self.winnable)
        for place, name in listed((*path, "one_of"), bonus.one_of):
            causes = (("bonuses", name),)
            if name not in self.winnable or not self.damage.spares("bonuses", name):
                continue
            if name not in bonuses or bonuses[name].enters is None:
                yield Finding(place, f"'one_of' lists only bonuses with 'enters', and '{name}' is none", causes=causes)
            elif bonuses[name].number == "same":
                yield Finding(place, f"'one_of' cannot list '{name}', whose number is 'same'", causes=causes)
