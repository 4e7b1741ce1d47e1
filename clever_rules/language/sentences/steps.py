"""One step of a turn, a round or the set-up."""

from copy import copy

from ..definition import Definition
from ..expressions import Node
from ..model import Gifts, gifts, is_ability, spaces_of, title_of
from ..steps import Placed, die_fields
from .actions import action_deed, allowance
from .clauses import Speaker
from .dice import going, some_dice, sum_entries, taken_from
from .english import a, capital, joined, listing, plural, sentence, spelled
from .names import gift_name, gift_names, is_cited, one_gift, winning
from .players import is_personal
from .statements import Statement, authored_as_one, remarks
from .trees import FALSE, TRUE, among_players, constant, tree

YOU = "you"
_TIMING: dict[str | None, str] = {
    "return_die": ", if a roll is still to come",
    "extra_roll": ", if that was the last roll",
}


class StepWords:
    """Words one step. `reader` is the role of the player who is called "you", and `is_solo` says whether the text is
    for a solo game, for one with several players, or for both (None)."""

    def __init__(self, definition: Definition, placed: Placed, reader: str, is_solo: bool | None = None) -> None:
        self.definition, self.rules, self.placed, self.step = definition, definition.rules, placed, placed.step
        self.is_solo, self.speaker = is_solo, Speaker(definition)
        self.subject = YOU
        is_for_each = not reader and placed.who == "everyone" and self.step.condition is not None
        if (self.step.ask or self.step.give or self.step.lose) and placed.who != reader and not is_for_each:
            first = "the active player" if placed.part == "turn" else "the starting player"
            everyone = "every player, you included," if reader == "active" else "every player"
            self.subject = {"active": first, "others": "every other player", "everyone": everyone}[placed.who]
            self.speaker = self.speaker.of_others()
        self.you = self.speaker.you
        condition = self.tree("if")
        self.condition = None if condition == TRUE else condition

    def tree(self, key: str) -> Node | None:
        node = tree(self.definition, self.placed.at(key))
        return node and among_players(node, self.is_solo)

    def statement(self, aspect: str, text: str, brief: str = "") -> Statement:
        return Statement(text, ((*self.placed.path, aspect), self.placed.path), brief)

    def opened(self, deed: str) -> str:
        """The step's first sentence, with its condition."""
        if self.condition is None:
            return sentence(deed)
        clause = self.speaker.clause(self.condition)
        return sentence(f"if {clause}, {deed}" if self.subject == YOU else f"{deed}, but only if {clause}")

    def statements(self) -> list[Statement]:
        """Everything about it, with the author's title, sentence and note."""
        said = authored_as_one(self.definition, self.placed.path, self._generated())
        if said and (self.step.title or is_cited(self.definition, self.placed.name)):
            said[0] = said[0]._replace(label=capital(title_of(self.placed.name, self.step)))
        return said + remarks(self.step.note or "")

    def _generated(self) -> list[Statement]:
        step = self.step
        if self.placed.passes:
            return self._repeat()
        if step.enter:
            return self._pick() if self.is_pick_for_field else self._entry()
        if step.ask and not self.placed.has_pick:
            return self._window()
        text = self.opened(self._deed())
        is_shared = any(other.step.ask in ("others", "everyone") for other in self.definition.steps)
        is_own_loss = step.give and winning(self.rules, step.give) == "take" and self.placed.who == "active"
        spared = "This never happens to a passive player." * bool(
            is_shared and is_own_loss and self.placed.part == "turn"
        )
        said = self.statement("deed", joined(text, self._order() if step.ask else spared), text)
        return [said, *self._deal()]

    @property
    def is_pick_for_field(self) -> bool:
        """Whether it is the pick of one die for a die field, which takes three moves of the hand."""
        step = self.step
        is_one_die = step.picks == 1 and self.rules.sums.keys().isdisjoint(gifts(step.enter))
        return step.to == "field" and self.subject == YOU and step.ask == "active" and is_one_die

    def _only(self, dice: str) -> str:
        only = self.tree("only")
        return f"{dice}, but only {self.speaker.dice(only, 'a die', 'the die')}" if only else dice

    def _deed(self) -> str:
        step, rules, s = self.step, self.rules, "s" * (self.subject != YOU)
        if step.ask and step.roll:
            return "choose which dice to roll, at least one, and roll them. The others are out of play for this turn"
        if step.roll:
            return f"roll {self._only(some_dice(self.definition, step.roll))}"
        if step.move:
            dice = "any dice left in the pool" if step.move == "pool" else some_dice(self.definition, step.move)
            return self._only(f"move {dice} {going(step.to or 'pool')}")
        if step.draw:
            things = listing(f"the {gift_name(rules, name)}" for name in step.drawn_from or ())
            return f"draw {spelled(step.draw)} of these by lot, and every player gets what is drawn: {things}"
        if step.choose:
            how_many = "one" if step.picks == 1 else f"{spelled(step.picks)} different ones"
            things = listing((one_gift(rules, name) for name in step.choose), "or" if step.picks == 1 else "and")
            return f"{self.subject} choose{s} {how_many} of these: {things}"
        if step.lose:
            return f"{self.subject} lose{s} {self._so_often(step.lose)}, as far as {self.you} have any"
        return f"{self.subject} {winning(rules, step.give)}{s} {self._so_often(step.give)}"

    def _so_often(self, given: Gifts | None) -> str:
        """What is given or lost, with the step's `times`."""
        times, names = self.tree("times"), gift_names(self.rules, given)
        if times is None or (count := constant(times)) == 1:
            return names
        if count is not None:
            return f"{names} {'twice' if count == 2 else spelled(count, 'time')}"
        match times:
            case Node("*", _, (Node("number", int(rate)), each) | (each, Node("number", int(rate)))) if 0 < rate < 13:
                pass
            case _:
                rate, each = 1, times
        if thing := self.speaker.thing(each, is_plural=False):
            return joined(gift_names(self.rules, [*gifts(given)] * rate), "for each", *thing)
        return f"{names} as many times as {self.speaker.amount(times)}"

    def _deal(self) -> list[Statement]:
        if not (deal := self.step.deal):
            return []
        rest = len(self.rules.dice) - deal.platter
        fields, ties = "on the die fields in rising order", "Among equal dice, let chance decide."
        if deal.order == "fallen":
            fields = "on the die fields as they have fallen: the one nearest to the platter on field 1, and so on"
            ties = "Of two equal dice, the one nearer to the platter counts as lower."
        if rest > die_fields(self.rules, self.definition.steps):
            fields += ", with any that are left over beside the last field"
        low = "the lowest" if deal.platter == 1 else f"the {spelled(deal.platter)} lowest"
        lay = f"Put {low} on the platter, and the {'other' if rest == 1 else 'others'} {fields}. {ties}"
        if rest <= 0 or not deal.platter:
            lay = f"Put them all {'on the platter' if rest <= 0 else fields}."
        return [self.statement("deal", lay)]

    def _repeat(self) -> list[Statement]:
        inner = [each.step for each in self.definition.steps if each.repeat and each.repeat.name == self.placed.name]
        noun, passes, until = (
            "roll" if any(step.roll for step in inner) else "go",
            self.placed.passes,
            self.tree("until"),
        )
        count = spelled(passes, noun) if passes == 1 or until is None else f"up to {spelled(passes, noun)}"
        text = self.opened(f"you have {count}")
        said = [self.statement("repeat", text, text)]
        if until and passes > 1:
            text = f"Your {plural(noun)} end early if {self.speaker.clause(until)} when the next is due."
            if "roll" in until.words() or not self.speaker.claim(until):
                text = f"At the end of each {noun}, stop early {self.speaker.ifs(until)}."
            said.append(self.statement("until", text))
        return said + remarks(f"For each {noun}:")

    def _sources(self) -> str:
        step = self.step
        sums = [name for name in gifts(step.enter) if name in self.rules.sums]
        dice = [name for name in gifts(step.enter) if name not in sums]
        each = sum_entries(self.definition, sums)
        if dice:
            count = (
                "one die"
                if step.picks == 1 or sums
                else f"{'up to ' * (not step.must)}{spelled(step.picks)} different dice"
            )
            is_named = len(dice) == 1 and dice[0] in self.rules.dice
            each.insert(
                0, some_dice(self.definition, dice) if is_named else f"{count} from {taken_from(self.definition, dice)}"
            )
        several = f"{'up to ' * (not step.must)}{spelled(step.picks)} different ones of these: " * (
            step.picks > 1 and bool(sums)
        )
        return self._only(several + ("; or ".join(each) if each[2:] else ", or ".join(each)))

    def _entry(self) -> list[Statement]:
        step = self.step
        brief = self.opened(f"{self.subject} {'must' if step.must else 'may'} enter {self._sources()}")
        moved = f"What is entered goes {going(step.to)}." if step.to else ""
        must = f"{capital(self.you)} may pass only if nothing fits." * step.must
        said = [self.statement("deed", joined(brief, must, moved), brief), *self._sweep()]
        if order := self._order():
            said.append(self.statement("order", order))
        return [*said, *self._otherwise()]

    def _pick(self) -> list[Statement]:
        step = self.step
        source = "" if step.enter == "pool" else f" from {taken_from(self.definition, step.enter)}"
        is_repeated = die_fields(self.rules, self.definition.steps) > 1 and self.placed.repeat
        field = "the die field of this roll: field 1 for the first roll, and so on" if is_repeated else "the die field"
        pick = self.opened(f"pick {self._only(f'one die{source} that you can enter')}, and put it on {field}")
        why = (
            "If no die fits, and only then, pass." if step.must else "If you cannot or do not want to pick a die, pass."
        )
        passing = joined(why, "The roll is used up, and no dice move." * bool(self.placed.repeat))
        return [
            self.statement("deed", joined(pick, passing), "From each roll, pick and enter one die."),
            *self._sweep(),
            *remarks(
                "Enter your pick on your sheet" + ", and then any bonuses that it wins" * bool(self.rules.bonuses) + "."
            ),
            *self._otherwise(),
        ]

    def _sweep(self) -> list[Statement]:
        if self.step.to_platter is None or not (leaving := self.tree("to_platter")):
            return []
        text = f"Move to the platter {self.speaker.dice(leaving, 'every die in the pool')}."
        text = "The other dice stay in the pool." if leaving == FALSE else text
        return [self.statement("to_platter", text, text)]

    def _order(self) -> str:
        """How several players take the step."""
        step = self.step
        if step.ask == "active" or self.is_solo:
            return ""
        players = "The passive players" if step.ask == "others" else "The players"
        what = "die" if step.enter and self.rules.sums.keys().isdisjoint(gifts(step.enter)) else "one"
        shared = f"Several players may take the same {what}." * bool(step.choose or (what == "die" and not step.to))
        if not step.in_order:
            return joined(f"{players} choose at the same time.", shared)
        start = "from the active player on" if self.placed.part == "turn" else "from the starting player on"
        taken = f"{capital(a(what)) if what == 'die' else 'Anything'} that one of them has taken is closed to the next."
        return joined(
            f"{players} choose one after the other, in seat order {start}.", taken if step.exclusive else shared
        )

    def _otherwise(self) -> list[Statement]:
        step = self.step
        fallback = (step.solo_otherwise if self.is_solo else None) or step.otherwise
        if fallback is None:
            return []
        is_dice = self.rules.sums.keys().isdisjoint(gifts(step.enter))
        usual = f"any die from {taken_from(self.definition, step.enter)}" if is_dice else "that"
        cannot = f"If {self.you} cannot enter {usual}"
        unaided = " without spending an action" * any(
            each.does == "change_number" for each in self.rules.actions.values()
        )
        instead = taken_from(self.definition, fallback)
        text = (
            f"{cannot}{unaided}, {self.you} may use a die from {instead} instead. "
            f"{capital(self.you)} may not do this merely because {self.you} like that die better."
        )
        rule = tuple((*self.placed.path, key) for key in ("otherwise", "solo_otherwise"))
        return [Statement(f"{cannot}, {self.you} get none." if fallback == "nothing" else text, rule)]

    def _actions(self, *, late: bool) -> list[str]:
        """The actions that go with the step: those that come after its pick, or else the others."""
        return [
            name
            for name, action in self.rules.actions.items()
            if self.placed.name in self.definition.usage(name).when
            and action.does != "change_number"
            and (not self.placed.has_pick or late == (action.does == "extra_die"))
        ]

    def _using(self, names: list[str]) -> str:
        rules = self.rules
        rows = [
            plural(gift_name(rules, name)) if spaces_of(rules.actions[name])[1:] else one_gift(rules, name)
            for name in names
            if not is_ability(rules.actions[name])
        ]
        free = [f"“{gift_name(rules, name)}”" for name in names if is_ability(rules.actions[name])]
        return listing(
            [f"spend {listing(rows)}"] * bool(rows) + [f"use the ability {listing(free, 'or')}"] * bool(free), "or"
        )

    def _window(self) -> list[Statement]:
        if not (names := self._actions(late=False)):
            return []
        kinds = {self.rules.actions[name].does for name in names}
        timing = _TIMING.get(kinds.pop(), "") if len(kinds) == 1 and self.placed.repeat else ""
        deed = f"{self.subject} may now {self._using(names)}{timing}"
        return [self.statement("deed", self.opened(deed))]

    def before(self) -> list[Statement]:
        """What the players may do before their pick."""
        names = self._actions(late=False) if self.placed.has_pick else []
        actions = {name: self.rules.actions[name] for name in names}
        plain = [
            name
            for name, action in actions.items()
            if is_ability(action) and action.condition is None and not action.says
        ]
        texts = [
            f"{self.subject} may {action_deed(self.definition, name)}, {allowance(actions[name])}" for name in plain
        ]
        said = [Statement(sentence(text), brief=sentence(text)) for text in texts]
        if rest := [name for name in names if name not in plain]:
            said += remarks(sentence(f"before picking, {self.subject} may {self._using(rest)}"))
        return said

    def after(self) -> list[Statement]:
        """What they may do after it."""
        names = self._actions(late=True) if self.placed.has_pick else []
        return remarks(
            f"Afterwards, even if {self.you} took no die, {self.you} may {self._using(names)}." * bool(names)
        )

    def items(self) -> list[Statement]:
        """The step as the items of a numbered list."""
        said = self.statements()
        if self.condition and [*self.before(), *self._generated(), *self.after()][1:]:
            return [self._governed(self.condition, said)]
        if said[1:] and not (self.is_pick_for_field or self.step.deal):
            text, brief = joined(*(each.text for each in said)), joined(*(each.brief for each in said))
            said = [
                Statement(text, brief=brief, label=said[0].label, parts=tuple(each._replace(label="") for each in said))
            ]
        return [*self.before(), *said, *self.after()]

    def _governed(self, condition: Node, said: list[Statement]) -> Statement:
        """The step as one item that opens with its condition, so that no sentence of it seems to hold without."""
        free = copy(self)
        free.condition = None
        is_for_each = self.subject != YOU and is_personal(self.definition, condition)
        opening = "This step is for a player only" if is_for_each else "Take this step only"
        texts = (each.text for each in (*free.before(), *free.statements(), *free.after()))
        return Statement(
            joined(sentence(f"{opening} {self.speaker.ifs(condition)}"), *texts),
            brief=joined(*(each.brief for each in said)),
            label=said[0].label if said else "",
            parts=tuple(each._replace(label="") for each in said),
        )
