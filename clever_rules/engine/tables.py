"""A whole ruleset in lowered form. Tables fill as games reach them, and serve all games on all threads."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import itemgetter
from threading import Lock
from typing import Any

from ..language.definition import Definition
from ..language.model import areas_entered, gifts
from ..language.ruleset import Ruleset, definition_of
from .areas import AreaTable, Sequel
from .bits import SheetBits
from .changes import Change, Changer
from .choices import Choice, Gift, Lookups, Options
from .facts import Use, die_entry, die_facts, other_die_facts, pending_entries
from .formulas import Facts, Formulas
from .memo import Budget, Memo
from .moves import PASS, action_move, skip_move
from .offers import Bearer, Offer, Reading
from .scoring import Scoring
from .state import PLATTER, State

DiceLookups = list[tuple[Callable[[Sequence[int]], Any], Memo[Any, Lookups]]]
"""For each die: a function that picks out the faces on which its entries depend, and its lookups by those."""

Hand = Memo[tuple[bool, int, str | None], DiceLookups]
"""The lookups of a player who holds certain number-changing actions, by the fields of a `Use`."""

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
        self.faces, self.rolls, self.picks = rules.faces, rules.turn.rolls, rules.turn.passive.picks
        self.rounds = tuple(rules.rounds.by_players)
        self.picks_from, self.otherwise = str(rules.turn.passive.source), str(rules.turn.passive.otherwise)
        self.solo_otherwise = str(rules.turn.solo.otherwise or self.otherwise)
        on_platter = rules.turn.solo.platter
        self.solo_places = [PLATTER if n < on_platter else min(n - on_platter + 1, self.rolls) for n in self.all_dice]
        self._to_platter = formulas.at("turn", "to_platter")
        self.sweeps: Memo[tuple[int, int], list[list[bool]]] = Memo(budget, self._sweep, 5)

        self._gifts: dict[tuple[str, int | None, str | None], Gift] = {}
        self._offers: Memo[tuple[str, Bearer, tuple[Reading, ...]], Lookups] = Memo(budget, self._offer, 20)
        self._other_dice: Memo[Any, Memo[tuple[int, int, int, bool], Gift | None]] = Memo(budget, self._dice_memo)
        self._lower_actions()
        self.round_gifts = [[self.gift(name) for name in gifts(given)] for given in rules.rounds.bonuses]
        self.passing = Choice(PASS, "pass")
        self.openings: dict[int, State] = {}  # the first state, by the number of players

    def _lower_actions(self) -> None:
        actions, rows = self.rules.actions, self.bits.rows

        def doing(effect: str) -> list[str]:
            return [name for name, action in actions.items() if action.does == effect]

        self.conditions = {name: self.formulas.optional("actions", name, "if") for name in actions}
        self.changers = [Changer(self.formulas, name) for name in doing("change_number")]
        self.change_mask = sum(changer.row.held for changer in self.changers)
        self._hands: Memo[Any, Hand] = Memo(self.budget, lambda reach: Memo(self.budget, partial(self._use, reach), 5))
        self.hands: Memo[int, Hand] = Memo(
            self.budget, lambda sheet: self._hands[tuple(changer.reach(sheet) for changer in self.changers)]
        )
        self.extra_dice = [(name, rows[name].held) for name in doing("extra_die")]
        self.extra_mask = sum(held for _, held in self.extra_dice)
        self.rerolls = [Choice(action_move(name), "reroll", spends=(rows[name].held,)) for name in doing("reroll")]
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

    def allows(self, action: str, die: int, face: int, use: Use) -> bool:
        """Whether an action's `if` lets it be used on a die."""
        condition = self.conditions[action]
        return condition is None or bool(condition.run(die_facts(self.dice[die], face, use)))

    def _sweep(self, taken: tuple[int, int]) -> list[list[bool]]:
        """By other die and its face: whether it goes to the platter when a die is taken with a face."""
        facts, run = {"source": self.dice[taken[0]], "die.face": taken[1]}, self._to_platter.run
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
        tables = [self.areas[target] for target in self.targets(gift)]
        dice = [die for table in tables for die in (*table.dice_read, table.model.bonus_partner) if die]
        gift.read, named = self._reader(dice)
        gift.lookups = Memo(self.budget, lambda key: self._pending_lookups(gift, key[0], named(key[1])))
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

    def _pending_lookups(self, gift: Gift, is_active: bool, faces: dict[str, int]) -> Lookups:
        bearer = Bearer(gift.name, "bonus", settles=gift)
        lookups: Lookups = ()
        for name, numbers in self.targets(gift).items():
            lookups += self._lookups(
                name, bearer, pending_entries(self.areas[name], gift.name, numbers, is_active, faces)
            )
        return tuple(lookups)

    # Dice

    def _use(self, reach: Any, key: tuple[bool, int, str | None]) -> DiceLookups:
        lookups: DiceLookups = []
        for die, name in enumerate(self.dice):
            tables = [self.areas[area] for area in areas_entered(self.rules, self.rules.dice[name])]
            others = [
                other for table in tables for other in (*table.dice_read, table.model.partners.get(name)) if other
            ]
            read, named = self._reader([name, *others])
            lookups.append((read, Memo(self.budget, partial(self._die_lookups, die, Use(*key), reach, named))))
        return lookups

    def _die_lookups(self, die: int, use: Use, reach: Any, named: Callable[[Any], dict[str, int]], key: Any) -> Lookups:
        name, faces = self.dice[die], named(key)
        if use.extra and not self.allows(use.extra, die, faces[name], use):
            return ()
        facts = die_facts(name, faces[name], use)
        changes = [Change(faces[name])]
        for changer, (steps, allowed) in zip(self.changers, reach, strict=True):
            changes += changer.changes(facts, steps, allowed)
        lookups: list[tuple[int, Memo[int, Options]]] = []
        for number, using, spends in changes:
            if use.extra:
                bearer = Bearer(
                    name, "extra_die", die, None, (use.extra, *using), (self.bits.rows[use.extra].held, *spends)
                )
            else:
                bearer = Bearer(name, "pick", die, None, using, spends)
            for area in areas_entered(self.rules, self.rules.dice[name]):
                entry = die_entry(self.areas[area], facts, number, faces)
                lookups += self._lookups(area, bearer, [(number if using else None, entry)])
        return tuple(lookups)

    def _reader(self, names: Iterable[str]) -> tuple[Callable[[Sequence[int]], Any], Callable[[Any], dict[str, int]]]:
        """A function that picks these dice's faces out of all, as a key, and one that turns a key back into them."""
        dice = list(dict.fromkeys(names))
        if not dice:
            return len, lambda key: {}  # any constant will do as the key
        read = itemgetter(*map(self.dice.index, dice))
        return read, lambda key: dict(zip(dice, key if len(dice) > 1 else (key,), strict=True))

    # Offers

    def _lookups(self, area: str, bearer: Bearer, entries: list[tuple[int | None, Facts]]) -> Lookups:
        read = self.areas[area].facts
        readings = tuple(Reading(chosen, tuple([facts[name] for name in read])) for chosen, facts in entries)
        return self._offers[area, bearer, readings]

    def _offer(self, key: tuple[str, Bearer, tuple[Reading, ...]]) -> Lookups:
        offer = Offer(self.areas[key[0]], key[1], key[2], self.gift, self._for_each_die)
        return ((offer.mask, Memo(self.budget, offer.options, 1 + len(offer.spots) // 12)),) if offer.spots else ()

    def _for_each_die(self, sequel: Sequel, facts: Facts) -> Memo[tuple[int, int, int, bool], Gift | None]:
        read = sequel.for_each_die.facts if sequel.for_each_die else ()
        return self._other_dice[
            sequel, tuple((name, facts[name]) for name in facts if name in read or name == "number")
        ]

    def _dice_memo(self, key: tuple[Sequel, Any]) -> Memo[tuple[int, int, int, bool], Gift | None]:
        sequel, facts = key[0], dict(key[1])

        def gift_for(other: tuple[int, int, int, bool]) -> Gift | None:
            name, face = self.dice[other[0]], other[1]
            if not (
                face and sequel.for_each_die and sequel.for_each_die.run(facts | other_die_facts(name, *other[1:]))
            ):
                return None
            return self.gift(sequel.give, facts["number"]) if sequel.give else self.gift(name, face, sequel.may_enter)

        return Memo(self.budget, gift_for)
