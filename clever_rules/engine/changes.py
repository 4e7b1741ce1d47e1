"""The actions that change a die's number."""

from typing import NamedTuple

from .formulas import Facts, Formulas

Reach = tuple[int, frozenset[int]]
"""All that matters about the spaces that a player holds: how many steps they pay for, and the numbers they allow."""


class Change(NamedTuple):
    """A number that a die can count as, with the actions that this spends and the spaces that could pay for each."""

    number: int
    using: tuple[str, ...] = ()
    spends: tuple[int, ...] = ()


class Changer:
    """One `change_number` action."""

    def __init__(self, formulas: Formulas, name: str) -> None:
        rules = formulas.definition.rules
        action = rules.actions[name]
        self.name, self.stacks, self.row = name, action.stacks, formulas.bits.rows[name]
        self.faces = range(1, rules.faces + 1)
        self.condition = formulas.optional("actions", name, "if")
        self.to = [formulas.at("actions", name, "to", index) for index in range(len(action.to or ()))]

    def reach(self, sheet: int) -> Reach:
        steps = min((sheet & self.row.held).bit_count(), len(self.faces) - 1 if self.stacks else 1)
        return steps, frozenset(number for number in self.faces if sheet & self.row.giving(number))

    def changes(self, facts: Facts, steps: int, allowed: frozenset[int]) -> list[Change]:
        """Each other number within reach of the die, by its shortest way."""
        if self.condition and not self.condition.run(facts):
            return []
        reached = {facts["die.face"]: Change(facts["die.face"])}
        for _ in range(steps):
            for start in list(reached.values()):
                for number in [to.run({"number": start.number}) for to in self.to] or self.faces:
                    if number in allowed and number not in reached:
                        spends = (*start.spends, self.row.giving(number))
                        reached[number] = Change(number, (*start.using, self.name), spends)
        return sorted(change for change in reached.values() if change.using)
