"""A whole ruleset in lowered form. Tables fill as games reach them, and serve all games on all threads."""

from functools import partial
from threading import Lock
from typing import Any

from ..language.definition import Definition
from ..language.model import areas_entered, gifts
from ..language.ruleset import Ruleset, definition_of
from .areas import AreaTable, Sequel
from .bits import SheetBits
from .choices import Channel, Choice, DiceEffect, Gift, Offer
from .dice_offers import DiceOffers
from .facts import other_die_facts, pending_entries
from .formulas import Facts, Formulas
from .memo import Budget, FacesMemo, Memo
from .moves import action_move, skip_move
from .offers import Bearer, Offers
from .scoring import Scoring
from .state import PLATTER, POOL, State

_BUDGET = 250_000  # memo slots, which comes to some tens of megabytes
_USUAL_WIDTH = 1000  # bits in a sheet; wider ones have larger keys, and so get fewer slots
_lowering = Lock()


def tables_of(ruleset: Ruleset) -> "Tables":
    """A ruleset's tables, lowered on first use."""
    definition = definition_of(ruleset)
    if definition.tables is None:
        with _lowering:
            definition.tables = definition.tables or Tables(definition)
    tables: Tables = definition.tables
    return tables


class Tables:
    def __init__(self, definition: Definition) -> None:
        rules = definition.rules
        self.definition, self.rules = definition, rules
        self.bits = SheetBits(definition)
        self.budget = budget = Budget(_BUDGET * _USUAL_WIDTH // max(self.bits.width, _USUAL_WIDTH))
        self.formulas = formulas = Formulas(definition, self.bits)
        self.areas = {name: AreaTable(formulas, name) for name in rules.areas}
        self.scoring = Scoring(formulas, budget)

        self.dice = tuple(rules.dice)
        self.all_dice = tuple(range(len(self.dice)))
        self.unrolled, self.in_pool = (0,) * len(self.dice), (POOL,) * len(self.dice)
        self.faces, self.rolls, self.picks = rules.faces, rules.turn.rolls, rules.turn.passive.picks
        self.rounds = tuple(rules.rounds.by_players)
        self.picks_from, self.otherwise = str(rules.turn.passive.source), str(rules.turn.passive.otherwise)
        self.solo_otherwise = str(rules.turn.solo.otherwise or self.otherwise)
        fields = [rank + 1 - rules.turn.solo.platter for rank in self.all_dice]
        self.solo_places = [
            min(field, self.rolls) if field > 0 else PLATTER for field in fields
        ]  # from the lowest die up
        self._to_platter = formulas.at("turn", "to_platter")
        self.sweeps = [[[], *(self._sweep(name, face + 1) for face in range(self.faces))] for name in self.dice]

        self._gifts: dict[tuple[str, int | None, str | None], Gift] = {}
        self.offers = Offers(budget, self.gift, self._for_each_die)
        self._other_dice: Memo[Any, DiceEffect] = Memo(budget, self._dice_effect, 10)
        self.dice_offers = DiceOffers(formulas, self.areas, self.offers)
        self.hands, self.change_mask = self.dice_offers.hands, self.dice_offers.change_mask
        self._lower_actions()
        self.round_gifts = [[self.gift(name) for name in gifts(given)] for given in rules.rounds.bonuses]
        self.round_gifts += [[] for _ in range(len(self.round_gifts), max(self.rounds))]
        self.openings: dict[int, State] = {}  # the first state, by the number of players

    def _lower_actions(self) -> None:
        actions, rows = self.rules.actions, self.bits.rows

        def doing(effect: str) -> list[str]:
            return [name for name, action in actions.items() if action.does == effect]

        self.extra_dice = [(name, rows[name].held) for name in doing("extra_die")]
        self.extra_mask = sum(held for _, held in self.extra_dice)
        rerolls = [Choice(action_move(name), "reroll", spends=(rows[name].held,)) for name in doing("reroll")]
        self.rerolls = [(choice.spends[0], (choice.move, choice)) for choice in rerolls]
        self.returns = [
            Choice(action_move(name, self.dice[die]), "return_die", die, spends=(rows[name].held,))
            for name in doing("return_die")
            for die in self.all_dice
        ]
        self.return_mask = sum(rows[name].held for name in doing("return_die"))
        rows_won = {name: Gift(name, row=row) for name, row in rows.items()}
        self._gifts.update(((name, None, None), gift) for name, gift in rows_won.items())
        for name, gift in rows_won.items():
            gift.last_space = tuple(self.gift(given) for given in gifts(actions[name].last_space))

    def _sweep(self, die: str, shown: int) -> list[list[bool]]:
        """By other die and its face: whether it goes to the platter when a die is taken with a face."""
        facts, run = {"source": die, "die.face": shown}, self._to_platter.run
        faces = range(1, self.faces + 1)
        return [
            [False, *(bool(run(facts | {"other": name, "other.face": face})) for face in faces)] for name in self.dice
        ]

    # Things won

    def gift(self, name: str, number: int | None = None, area: str | None = None) -> Gift:
        """An action or a bonus as won by an entry of `number`, or a die that waits to be entered in `area`."""
        bonus = self.rules.bonuses.get(name)
        key = (name, number if area or (bonus and bonus.number == "same") else None, area)
        return self._gifts.get(key) or self._gifts.setdefault(key, self._bonus(*key))

    def _bonus(self, name: str, number: int | None, area: str | None) -> Gift:
        if counter := self.bits.counters.get(name):
            return Gift(name, one=counter.one)
        bonus = self.rules.bonuses.get(name)
        gift = Gift(name, number=number, area=area, is_first=bool(bonus and bonus.first))
        if bonus is None or bonus.optional:
            gift.skip = Choice(skip_move(name), "skip", settles=gift)
        gift.channels = Memo(self.budget, partial(self._pending_channel, gift), 3)
        return gift

    def targets(self, gift: Gift) -> dict[str, list[int] | None]:
        """The areas open to a pending entry, each with the numbers that it can take there; None for any."""
        if gift.area:
            return {gift.area: [gift.number or 0]}
        targets: dict[str, list[int] | None] = {}
        for name in self.rules.bonuses[gift.name].one_of or [gift.name]:
            bonus = self.rules.bonuses[name]
            number = bonus.number if isinstance(bonus.number, int) else gift.number
            for area in areas_entered(self.rules, bonus):
                numbers = targets.get(area, [])
                targets[area] = None if numbers is None or number is None else sorted({*numbers, number})
        return targets

    def _pending_channel(self, gift: Gift, is_active: bool) -> tuple[Channel]:
        areas = [self.areas[target] for target in self.targets(gift)]
        read = [die for area in areas for die in (*area.dice_read, area.model.bonus_partner) if die]
        return (FacesMemo(self.budget, partial(self._pending_offer, gift, is_active), self.dice, read),)

    def _pending_offer(self, gift: Gift, is_active: bool, faces: dict[str, int]) -> Offer:
        bearer = Bearer(gift.name, "bonus", settles=gift)
        offer: Offer = ()
        for name, numbers in self.targets(gift).items():
            area = self.areas[name]
            offer += self.offers.offer(area, bearer, pending_entries(area, gift.name, numbers, is_active, faces))
        return offer

    # Effects on other dice

    def _for_each_die(self, sequel: Sequel, facts: Facts) -> DiceEffect:
        read = sequel.for_each_die.facts if sequel.for_each_die else ()
        return self._other_dice[
            sequel, tuple((name, facts[name]) for name in facts if name in read or name == "number")
        ]

    def _dice_effect(self, key: tuple[Sequel, Any]) -> DiceEffect:
        sequel, facts = key[0], dict(key[1])

        def gift_for(other: tuple[int, int, int, bool]) -> Gift | None:
            name, face = self.dice[other[0]], other[1]
            if not (
                face and sequel.for_each_die and sequel.for_each_die.run(facts | other_die_facts(name, *other[1:]))
            ):
                return None
            return self.gift(sequel.give, facts["number"]) if sequel.give else self.gift(name, face, sequel.may_enter)

        faces = range(1, self.faces + 1)
        lies = [(place, is_swept) for place in (POOL, PLATTER, 1) for is_swept in (False, place == PLATTER)]
        possible = [frozenset(f for f in faces if any(gift_for((die, f, *at)) for at in lies)) for die in self.all_dice]
        return DiceEffect(possible, Memo(self.budget, gift_for))
