"""Expressions that give a number or a list, as noun phrases."""

from itertools import pairwise
from typing import NamedTuple

from ..language.analysis.reads import topics_of
from ..language.expressions import Node
from ..language.model import OwnWord, title_of
from ..language.topics import Topic
from ..language.vocabulary import FUNCTIONS, ON_NEIGHBORS, ON_PLAYERS
from ..language.word_forms import Count, Items
from .cells import kind_of_sets
from .english import a, joined, listing, ordinal, plural, spelled, times
from .faces import face_name
from .phrase_blanks import PhraseFiller
from .simplifying import call, cases_of, conjuncts, constant, is_call, is_worded_by_author, vocabulary_phrase, word

HOW_MANY = {"==": "exactly", "<": "fewer than", "<=": "at most", ">": "more than", ">=": "at least"}
_MULTIPLIED = {2: "doubled", 3: "tripled"}


class CountedThing(NamedTuple):
    """What an amount counts: the noun for one of them, and the words that follow that noun."""

    noun: str
    rest: str

    @property
    def one(self) -> str:
        """As in "die in the pool"."""
        return joined(self.noun, self.rest)

    @property
    def several(self) -> str:
        """As in "dice in the pool"."""
        return joined(plural(self.noun), self.rest)


class PerPlayer(NamedTuple):
    """A list with a number for each of some players, as in "other player" and "total score"."""

    player: str
    measure: str


class AmountSpeaker(PhraseFiller):
    """The part of `Speaker` that words numbers and lists. It expects expressions in their simple form."""

    # Numbers

    def amount(self, node: Node) -> str:
        """A number as a noun phrase. Brackets keep its order of working plain."""
        run = [node]  # a long product is a deep tree, so it is worded from its first factor on, without recursion
        while run[-1] not in self._amounts and run[-1].kind in ("*", "//", "%"):
            run.append(run[-1].parts[0])
        for part in reversed(run):
            if part not in self._amounts:
                self._amounts[part] = self._amount(part)
        return self._amounts[node]

    def operand(self, node: Node) -> str:
        """An amount inside another: in brackets, if it is worked out from further amounts."""
        has_no_inner_amount = all(part.kind in ("name", "cells") or self.whole_list(part) for part in node.parts)
        is_ranked = is_call(node, "lowest", "highest") and node.parts[-1].kind == "number"
        if node.kind in ("own", "item") or has_no_inner_amount or is_ranked or self.counted_thing(node):
            return self.amount(node)
        return f"({self.amount(node)})"

    def _amount(self, node: Node) -> str:
        if node.kind == "word" and node.value in self.nouns:
            return self.nouns[str(node.value)]
        if thing := self.counted_thing(node):
            return f"the number of {thing.several}"
        match node:
            case Node("number", number):
                return str(number)
            case Node("word", "seat"):
                return f"{self.your} seat number"
            case Node("face", str(name)):
                return face_name(self.rules, name)
            case Node("item", name):
                return self.nouns.get(f"item {name}", "that number")
            case Node("own", str(name)):
                title = self.own_title(name)
                owner = self.nouns.get("its", "its") if Topic.PART in topics_of(node) else "the"
                return f"{owner} {title}" if self.is_own_noun(name) else f"{owner} value “{title}”"
            case Node("word" | "call"):
                return self._idiom_for_call(node) or self.fill_in(str(self.phrase(node)), node)
            case Node("negative", _, (inner,)):
                return f"minus {self.operand(inner)}"
            case Node("if") if cases_of(node):
                return self._first_that_applies(node)
            case Node("if", _, (condition, then, otherwise)):
                return f"{self._result(then)} {self.if_clause(condition)}, and otherwise {self.operand(otherwise)}"
        left, right = node.parts
        return self._arithmetic(left, node.kind, right)

    def _result(self, node: Node) -> str:
        """An amount before its condition. It needs brackets only if it has a condition or a comma of its own."""
        amount = self.amount(node)
        has_a_condition = any(part.kind == "if" for part in node.walk())
        return self.operand(node) if has_a_condition or "," in amount else amount

    def _first_that_applies(self, node: Node) -> str:
        items = []
        for condition, result in cases_of(node):
            amount = self._result(result)
            items.append(f"{amount} {self.if_clause(condition)}" if condition else f"and otherwise {amount}")
        return f"the first of these that applies: {'; '.join(items)}"

    def _arithmetic(self, left: Node, sign: str, right: Node) -> str:
        if sign == "*":
            return self._product(left, right)
        if sign == "//":
            return f"{self.operand(left)} divided by {self.operand(right)}, rounded down"
        if sign == "%":
            return f"the remainder when {self.operand(left)} is divided by {self.operand(right)}"
        start = self.amount(left) if left.kind in ("+", "-") else self.operand(left)
        return f"{start} {'plus' if sign == '+' else 'minus'} {self.operand(right)}"

    def _product(self, left: Node, right: Node) -> str:
        match left, right:
            case _, Node("if", _, (condition, Node("number", 2 | 3 as factor), Node("number", 1))):
                return f"{self.amount(left)}, {_MULTIPLIED[factor]} if {self.clause(condition)}"
            case (Node("number", 2), other) | (other, Node("number", 2)):
                return f"twice {self.operand(other)}"
        return self._sum_of_matching_dice(left, right) or f"{self.operand(left)} times {self.operand(right)}"

    def _sum_of_matching_dice(self, left: Node, right: Node) -> str | None:
        """A number times how many dice show it, if that is what two factors are."""
        for number, count in ((left, right), (right, left)):
            if is_call(count, "count") and count.parts[1:] == (number,):
                thing = self.counted_thing(count)
                if thing and thing.noun == "die":
                    return f"the sum of the dice {thing.rest} (0 if there are none)"
                return None
        return None

    def _idiom_for_call(self, node: Node) -> str | None:
        """A function, where something is more natural than its phrase around its arguments."""
        function = node.value
        match function, node.parts:
            case "min" | "max" | "sum", (numbers,) if numbers.value in ON_NEIGHBORS:
                return self.whole_list(numbers)  # a list of one
            case "min" | "max", (numbers,):
                meaning = numbers.without_own_words()
                may_be_empty = meaning.kind == "for" and len(meaning.parts) > 2
                extreme = self._ranked(_as_numbers_shown(numbers), from_the_top=function == "max")
                return f"{extreme} (0 if there is none)" if may_be_empty else extreme
            case "min" | "max", counts if self.are_marks_of_all_areas(counts):
                which = "emptiest" if function == "min" else "fullest"
                return f"the number of marks in {self.your} {which} area"
            case "min" | "max", scores if self.areas_of(scores, "score") == set(self.rules.areas):
                return self.amount(node._replace(parts=(word("areas"),)))
            case "lowest" | "highest", (numbers, Node("number", int(rank))) if rank > 0:
                return self._ranked(numbers, rank, from_the_top=function == "highest")
            case "sum", (numbers,) if players := self.per_player(numbers):
                count = self._count_on_sheets(numbers, f"all {plural(players.player)} together have")
                return f"the {count}" if count else None
            case "abs", (Node("-", _, (left, right)),):
                return f"the difference between {self.operand(left)} and {self.operand(right)}"
            case "min" | "max", (Node("number", bound), other) | (other, Node("number", bound)):
                return f"{self.operand(other)}, but {'at most' if function == 'min' else 'at least'} {bound}"
            case "min" | "max", (left, right):
                which = "lower" if function == "min" else "higher"
                return f"the {which} of {self.operand(left)} and {self.operand(right)}"
            case "count", (numbers,) if players := self.per_player(numbers):
                return f"the number of {plural(players.player)}"
            case "count", (numbers, wanted) if players := self.per_player(numbers):
                return f"the number of {plural(players.player)} whose {players.measure} is {self.operand(wanted)}"
        return None

    def areas_of(self, amounts: tuple[Node, ...], function: str) -> set[str]:
        """The areas of several amounts, if each of them is the same function of one. Otherwise empty."""
        are_alike = len(amounts) > 1 and all(is_call(amount, function) for amount in amounts)
        return {str(amount.parts[0].value) for amount in amounts} if are_alike else set()

    def are_marks_of_all_areas(self, amounts: tuple[Node, ...]) -> bool:
        return self.areas_of(amounts, "filled") == set(self.rules.areas)

    def if_clause(self, node: Node) -> str:
        """A condition that follows what depends on it, as in "if it is full or if this is round 3"."""
        if node.kind == "or":
            options = [f"if {self.clause(part)}" for part in node.parts]
            if all(self.claim(part) for part in node.parts):
                return " or ".join(options)
            if all(self.claim(part) or part.kind == "and" for part in node.parts):
                return ", or ".join(options)
        return f"if {self.clause(node)}"

    # The author's own words

    def own_title(self, name: str) -> str:
        own = self.rules.words[name]
        return title_of(name, own) if isinstance(own, OwnWord) else name.replace("_", " ")

    def is_own_noun(self, name: str) -> bool:
        """Whether one of the author's own words can stand in a sentence as it is, without quotation marks."""
        starts_with_a_verb = self.own_title(name).startswith(("is ", "has ", "can "))
        is_a_table_of_values = bool(getattr(self.rules.words[name], "cases", None)) and self._is_an_amount(name)
        return (is_worded_by_author(self.rules, name) or is_a_table_of_values) and not starts_with_a_verb

    def _is_an_amount(self, word_name: str) -> bool:
        uses = (node for tree in self.definition.expressions.values() for node in tree.walk() if node.kind == "own")
        return not any(node.value == word_name and node.is_condition() for node in uses)

    # Counts

    def counted_thing(self, node: Node, *, is_plural: bool = True) -> CountedThing | None:
        """What an amount counts, if it is a count. `is_plural` is for a verb in the words after the noun."""
        if node == word("empty_cells") and (kind := self.nouns.get("kind of cell")):
            return CountedThing(kind, f"that {self.you_have} not {self.fill_in('{done}', node)}")
        phrase = self.phrase(node)
        if isinstance(phrase, Count):
            return CountedThing(self.fill_in(phrase.noun, node), self.fill_in(phrase.rest, node))
        match node:
            case Node("-", _, (Node("call", "count", (numbers,)), Node("call", "different", (same,)))):
                if numbers == same and (items := self.list_items(numbers)):
                    repeats = f"that {'repeat' if is_plural else 'repeats'} an earlier one"
                    where = "in it" if items.owner == "its" else items.rest
                    return CountedThing(items.noun, joined(where, repeats))
            case Node("call", "count", (Node("call", str(players), (inner,)),)) if players in ON_PLAYERS:
                return self.players_who(players, inner, is_plural) if inner.is_condition() else None
            case Node("call", "count", (Node("call", "empty", (cells,)),)):
                if kind := self.kind_of_cell(cells):
                    return CountedThing(kind, f"that {self.you_have} not {self.fill_in('{done}', node.parts[0])}")
                return CountedThing("empty cell", f"in {self.cells(cells)}")
            case Node("call", "count", tests) if full_sets := self.sets_completed(tests):
                return CountedThing(full_sets.noun, joined(full_sets.rest, f"that {self.you_have} completed"))
            case Node("call", "count", (numbers,)) if items := self.list_items(numbers):
                return CountedThing(items.noun, items.rest)
            case Node("call", "count", (numbers, wanted)) if items := self.list_items(numbers):
                return CountedThing(items.noun, joined(items.rest, self._equal_to(items, wanted)))
        return None

    def sets_completed(self, tests: tuple[Node, ...]) -> CountedThing | None:
        """As in "row" and "of yellow", if some conditions ask of each row whether it is full."""
        if not all(is_call(test, "is_full") for test in tests):
            return None
        grids = self.definition.grids
        located = [self.definition.cells_of(test.parts[0], self.area) for test in tests]
        if len(grids) > 1 and sorted(located) == sorted((name, grid.cells) for name, grid in grids.items()):
            return CountedThing("area", "")
        area, *others = {area for area, _ in located}
        kind = "" if others else kind_of_sets(grids[area], [cells for _, cells in located])
        return CountedThing(kind, f"of {self.area_phrase(area)}" if len(grids) > 1 else "") if kind else None

    def players_who(self, players: str, condition: Node, is_plural: bool) -> CountedThing:
        """As in "other player" and "who has received a fox"."""
        noun = str(FUNCTIONS[players].phrase)
        other = self.for_others()
        claim = other.claim(condition)
        if claim and claim.subject == other.you:
            verb = claim._replace(subject="who", is_plural=is_plural).inflected()
            return CountedThing(noun, joined(f"who {verb} {claim.rest}", as_of(players)))
        if claim and claim.subject.startswith(f"{other.your} "):
            possessive = self.for_others(your="whose").clause(condition)
            if possessive.count("whose") == 1:
                return CountedThing(noun, joined(possessive, as_of(players)))
        return CountedThing(noun, joined(f"for whom {other.clause(condition)}", as_of(players)))

    def _equal_to(self, items: Items, wanted: Node) -> str:
        """What follows the noun for the items of a list that have a certain value."""
        if items.noun == "die":
            return f"showing {self.face(wanted)}"
        if items.measure:
            return f"with a {items.measure} of {self.operand(wanted)}"
        return f"equal to {self.operand(wanted)}"

    def face(self, node: Node) -> str:
        """An amount as what a die shows, as in "a 6"."""
        return a(node.value) if node.kind == "number" else self.operand(node)

    # Lists

    def list_items(self, node: Node) -> Items | None:
        """What a list holds, if it is one of things on this player's sheet or on the table."""
        if node.kind == "own":
            return Items("number", f"in the list “{self.own_title(str(node.value))}”") if _is_list(node) else None
        if node.kind == "list":
            return Items("number", self._numbers_listed(node.parts))
        if node.kind == "for":
            return self._items_of_loop(node)
        items = self.phrase(node)
        if not isinstance(items, Items):
            return None
        return items._replace(rest=self.fill_in(items.rest, node), owner=self.fill_in(items.owner, node))

    def _numbers_listed(self, items: tuple[Node, ...]) -> str:
        """As in "from 1 to 6", to follow the noun "number"."""
        numbers = [constant(item) for item in items]
        is_a_run = all(before is not None and after == before + 1 for before, after in pairwise(numbers))
        if is_a_run and len(numbers) > 2:
            return f"from {numbers[0]} to {numbers[-1]}"
        phrases = []
        for item in items:
            if item.kind == "only":
                condition, value = item.parts
                phrases.append(f"{self.operand(value)} (only {self.if_clause(condition)})")
            else:
                phrases.append(self.operand(item))
        return f"among {listing(phrases)}" if phrases else ""

    def _items_of_loop(self, loop: Node) -> Items:
        """What a `for` gives. The words after the noun suit both one item and several."""
        listed, value, *filters = loop.parts
        player = self.per_player(listed)
        items = self.list_items(listed) or Items("number", f"among {self.whole_list(listed)}" if player else "")
        is_nested = bool(loop.open_items()) or any(
            part.kind == "for" for each in loop.parts[1:] for part in each.walk()
        )
        measure = items.measure or ("number" if items.noun == "die" else "value")
        called = f"“{loop.value}”" if is_nested else f"that {measure}"
        inner = self.with_nouns({f"item {loop.value}": called})
        if is_nested:
            items = items._replace(rest=joined(items.rest, f"(call its {measure} {called})"))
        for condition in filters:
            items = items._replace(rest=joined(items.rest, inner._meeting(items, measure, loop, condition)))
        if value == Node("item", loop.value):
            return items
        each = joined("each", "of", items.owner, plural(items.noun)) if items.owner != "the" else f"each {items.noun}"
        return Items("result", joined(f"of working out {inner.operand(value)} for {each}", items.rest))

    def _meeting(self, items: Items, measure: str, loop: Node, condition: Node) -> str:
        """The words for those items of a `for` that meet its condition, as in "whose number is even"."""
        item = Node("item", loop.value)
        match condition:
            case Node(sign, _, (Node("call", "count", (dice, counted)), Node("number", int(size)))) if counted == item:
                shown_by = self.list_items(dice)
                if sign in HOW_MANY and dice == loop.parts[0] and items.noun != "die":
                    return f"whose {measure} appears {HOW_MANY[sign]} {times(size)}"
                if sign in HOW_MANY and shown_by and shown_by.noun == "die":
                    some_dice = joined(HOW_MANY[sign], spelled(size, "die"), shown_by.rest)
                    if items.noun == "die":
                        return f"whose number is on {some_dice}"
                    return f"that {some_dice} {'shows' if size == 1 else 'show'}"
        claims = [self.claim(part) for part in conjuncts(condition)]
        if all(claim and claim.subject == self.amount(item) for claim in claims):
            return f"whose {measure} {listing(claim.predicate() for claim in claims if claim)}"
        return f"for which {self.clause(condition)}"

    def per_player(self, node: Node) -> PerPlayer | None:
        """What a list holds, if it has a number for each of some players."""
        if not is_call(node, *ON_PLAYERS):
            return None
        return PerPlayer(
            str(self.phrase(node)), joined(self.for_others().measure(node.parts[0]), as_of(str(node.value)))
        )

    def measure(self, node: Node) -> str:
        """An amount as what follows "the highest"."""
        match node:
            case Node("word", "score"):
                return "total score"
            case Node("call", "score", (area,)):
                return f"score in {self.area_phrase(str(area.value))}"
        if node.is_condition():
            return f"answer to whether {self.clause(node)}"
        if thing := self.counted_thing(node):
            return f"number of {thing.several}"
        return f"value of ({self.amount(node)})"

    def whole_list(self, node: Node) -> str:
        """A list as a noun phrase. Empty for anything else."""
        if items := self.list_items(node):
            measures = f"the {plural(items.measure)} of" if items.measure else ""
            return joined(measures, items.owner, plural(items.noun), items.rest)
        players = self.per_player(node)
        if players is None:
            return ""
        if node.value not in ON_NEIGHBORS:
            return f"every {players.player}'s {players.measure}"
        if count := self._count_on_sheets(node, f"the {players.player} has"):
            return f"the {count}"
        return f"the {players.player}'s {players.measure}"

    def _ranked(self, node: Node, rank: int = 1, *, from_the_top: bool) -> str:
        """One number of a list, as in "the second-highest die in the pool"."""
        prefix = f"{ordinal(rank)}-" if rank > 1 else ""
        if items := self.list_items(node):
            lowest, highest = items.ends
            superlative = prefix + (highest if from_the_top else lowest)
            return joined(measure_of(items), items.owner, superlative, items.noun, items.rest)
        player, measure = self.per_player(node) or PerPlayer("", "")
        superlative = prefix + ("highest" if from_the_top else "lowest")
        if count := self._count_on_sheets(node, f"any {player} has"):
            return f"the {superlative} {count}"
        return f"the {superlative} {measure} of any {player}"

    def _count_on_sheets(self, per_player: Node, who_has: str) -> str:
        """As in "number of foxes that any player has received". Empty if a list holds no counts."""
        inner = per_player.parts[0]
        phrase = self.phrase(inner)
        if not isinstance(phrase, Count):
            return ""
        measure = self.for_others(you_have=who_has).measure(inner)
        names_its_owner = "{you_have}" in phrase.rest
        return joined(measure if names_its_owner else f"{measure} that {who_has}", as_of(str(per_player.value)))


def _as_numbers_shown(numbers: Node) -> Node:
    """A `for` that keeps the dice whose number is on several, as one over any numbers. Both have the same ends."""
    match numbers:
        case Node(
            "for", name, (dice, Node("item", same), Node(">=" | "==", _, (count, Node("number", int(size)))) as test)
        ):
            if name == same and size > 0 and count == call("count", dice, Node("item", name)):
                return numbers._replace(parts=(Node("list"), Node("item", name), test))
    return numbers


def as_of(players: str) -> str:
    """The moment at which a function such as `others` looks at the sheets, where that needs saying."""
    return "before this turn" if players == "others_at_turn_start" else ""


def _is_list(node: Node) -> bool:
    """Whether one of the author's own words stands for a list of numbers."""
    meaning = node.without_own_words()
    return (
        meaning.kind in ("list", "for")
        or isinstance(vocabulary_phrase(meaning), Items)
        or is_call(meaning, *ON_PLAYERS)
    )


def measure_of(items: Items) -> str:
    """As in "the length of", to stand before an item of a list. Empty if the item is a number itself."""
    return f"the {items.measure} of" if items.measure else ""


def fixed_step(node: Node, start: str) -> str | None:
    """As in "one lower", for an amount that lies a fixed step from the word `start`."""
    match node:
        case Node("+" | "-" as sign, _, (Node("word", name), Node("number", int(size)))) if name == start and size > 0:
            return f"{spelled(size)} {'higher' if sign == '+' else 'lower'}"
    return None
