"""The offers of the dice, by the actions that a player holds, the way a die is used, and the faces."""

from collections.abc import Callable, Sequence
from functools import partial

from ..language.model import areas_entered
from .areas import AreaTable
from .changes import Change, Changer, Reach
from .choices import Channel, Offer
from .facts import Use, die_entry, die_facts
from .formulas import Formulas
from .memo import Budget, FacesMemo, Memo
from .offers import Bearer, Offers
from .state import PLATTER

Channels = tuple[tuple[Channel, ...], ...]
"""The channels of each die, for one way of using it."""


class Hand:
    """The channels of a player who holds certain number-changing actions, by the place from which a die is entered."""

    __slots__ = ("active", "extra", "passive")

    def __init__(self, channels: Callable[[Use], Channels], places: Sequence[int], budget: Budget) -> None:
        self.active = {place: channels(Use(True, place)) for place in places}
        self.passive = {place: channels(Use(False, place)) for place in places}
        self.extra: Memo[tuple[bool, int, str], Channels] = Memo(budget, lambda use: channels(Use(*use)))


_Group = tuple[tuple[str, ...], tuple[AreaTable, ...]]  # the dice that some areas read, and those areas


class DiceOffers:
    def __init__(self, formulas: Formulas, areas: dict[str, AreaTable], offers: Offers) -> None:
        self.rules = rules = formulas.definition.rules
        self.offers, self.rows, self.dice = offers, formulas.bits.rows, tuple(rules.dice)
        self.budget = budget = offers.budget
        self.conditions = {name: formulas.optional("actions", name, "if") for name in rules.actions}
        self.changers = [
            Changer(formulas, name) for name, action in rules.actions.items() if action.does == "change_number"
        ]
        self.change_mask = sum(changer.row.held for changer in self.changers)
        self._groups = [
            self._grouped(name, [areas[area] for area in areas_entered(rules, die)]) for name, die in rules.dice.items()
        ]
        self._channels: Memo[tuple[int, _Group, Use, tuple[Reach, ...]], Channel] = Memo(budget, self._channel, 5)
        self._alike: Memo[tuple[_Group, Use], Use] = Memo(budget, self._first_alike)
        self._places = (PLATTER, *range(1, rules.turn.rolls + 1))
        self._hands: Memo[tuple[Reach, ...], Hand] = Memo(
            budget, lambda reach: Hand(partial(self._use, reach), self._places, budget), 20
        )
        self.hands: Memo[int, Hand] = Memo(
            budget, lambda sheet: self._hands[tuple(changer.reach(sheet) for changer in self.changers)]
        )

    def allows(self, action: str, die: int, face: int, use: Use) -> bool:
        """Whether an action's `if` lets it be used on a die."""
        condition = self.conditions[action]
        return condition is None or bool(condition.run(die_facts(self.dice[die], face, use)))

    def _grouped(self, die: str, areas: list[AreaTable]) -> list[_Group]:
        groups: dict[tuple[str, ...], tuple[AreaTable, ...]] = {}
        for area in areas:
            read = (die, *area.dice_read, area.model.partners.get(die, die))
            groups[read] = (*groups.get(read, ()), area)
        return list(groups.items())

    def _use(self, reach: tuple[Reach, ...], use: Use) -> Channels:
        return tuple(
            tuple(self._channels[die, group, self._alike[group, use], reach] for group in groups)
            for die, groups in enumerate(self._groups)
        )

    def _first_alike(self, key: tuple[_Group, Use]) -> Use:
        """The first use that these areas and the actions cannot tell from the given one, so that both share offers."""
        (_, areas), use = key
        read = {fact for area in areas for fact in area.facts}
        read = read.union(*(condition.facts for condition in self.conditions.values() if condition))

        def seen(use: Use) -> list[object]:
            return [value for fact, value in die_facts("", 0, use).items() if fact in read]

        uses = (Use(is_active, place, use.extra) for is_active in (True, False) for place in self._places)
        return next((other for other in uses if seen(other) == seen(use)), use)

    def _channel(self, key: tuple[int, _Group, Use, tuple[Reach, ...]]) -> Channel:
        die, (dice_read, areas), use, reach = key
        return FacesMemo(self.budget, partial(self._offer, die, areas, use, reach), self.dice, dice_read)

    def _offer(
        self, die: int, areas: tuple[AreaTable, ...], use: Use, reach: tuple[Reach, ...], faces: dict[str, int]
    ) -> Offer:
        name = self.dice[die]
        if use.extra and not self.allows(use.extra, die, faces[name], use):
            return ()
        facts, changes = die_facts(name, faces[name], use), [Change(faces[name])]
        for changer, (steps, allowed) in zip(self.changers, reach, strict=True):
            changes += changer.changes(facts, steps, allowed) if steps else ()
        offer: Offer = ()
        for number, using, spends in changes:
            bearer = Bearer(name, "pick", die, None, using, spends)
            if use.extra:
                bearer = Bearer(name, "extra_die", die, None, (use.extra, *using), (self.rows[use.extra].held, *spends))
            for area in areas:
                entry = (number if using else None, die_entry(area, facts, number, faces))
                offer += self.offers.offer(area, bearer, [entry])
        return offer
