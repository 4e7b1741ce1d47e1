"""Expressions that give a number, as noun phrases."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Self

from ..definition import Definition
from ..expressions import Node
from ..model import OwnWord, title_of
from ..phrases import Claim, Count, Items, Phrase
from ..vocabulary import FUNCTIONS, ON_NEIGHBORS, ON_PLAYERS, WORDS
from .cells import is_one_thing, named_cells
from .english import a, joined, listing, ordinal, plural, spelled
from .names import MARKING, Marking, area_name, die_name, during, gift_name, marking
from .trees import constant, is_condition, is_for_players

_OWN_FIGURES = {f"cell.{name}": f"the cell's {name}" for name in ("row", "column", "multiplier", "minimum", "maximum")}
_TIMES = {2: "doubled", 3: "tripled"}


class Amounts(ABC):
    """Words the numbers of one place in a ruleset.

    `nouns` gives that place's own phrases for some words, and `is_entry` says that an entry is being made there.
    """

    def __init__(
        self,
        definition: Definition,
        area: str | None = None,
        nouns: Mapping[str, str] | None = None,
        *,
        is_entry: bool = True,
    ) -> None:
        self.definition, self.rules, self.area = definition, definition.rules, area
        self.nouns, self.is_entry = _OWN_FIGURES | dict(nouns or {}), is_entry and area is not None
        self.you, self.your, self.you_have = "you", "your", "you have"
        # Each level of an expression asks about those below it more than once, so the answers are kept.
        self._amounts: dict[Node, str] = {}
        self._claims: dict[Node, Claim | None] = {}
        self._others: dict[tuple[str, str], Self] = {}

    @abstractmethod
    def clause(self, node: Node, must: bool = False) -> str:
        """A condition as a clause."""

    @abstractmethod
    def claim(self, node: Node) -> Claim | None:
        """A condition as one simple clause, if it is one."""

    def of_others(self, your: str = "their", you_have: str = "they have") -> Self:
        """The same for another player's sheet."""
        if (your, you_have) not in self._others:
            other = self._others[your, you_have] = type(self)(self.definition, self.area, self.nouns, is_entry=False)
            other.you, other.your, other.you_have = "they", your, you_have
        return self._others[your, you_have]

    def marking(self, counts: str = "marks") -> Marking:
        return marking(self.rules.areas[self.area], counts) if self.area else MARKING

    def phrase(self, node: Node) -> Phrase | None:
        """The vocabulary's phrase for a word or a function, with its blanks still in it."""
        if node == Node("word", "crosses") and self.marking("crosses") is not MARKING:
            return WORDS["marks"].phrase
        return (
            (WORDS if node.kind == "word" else FUNCTIONS)[str(node.value)].phrase
            if node.kind in ("word", "call")
            else None
        )

    def filled_in(self, text: str, node: Node, some: str = "") -> str:
        """Part of the phrase of a word or a function, with its blanks filled."""
        words = self.marking(str(node.value))
        if node.kind == "call" and FUNCTIONS[str(node.value)].takes in ("area", "cells"):
            words = marking(self.rules.areas[self._area_of(node)])
        given = [self._argument(node, part) for part in node.parts]
        return text.format(
            *given,
            one=a(given[0]) if given else "",
            you=self.you,
            your=self.your,
            you_have=self.you_have,
            mark=words.noun,
            marks=plural(words.noun),
            done=words.done,
            cell=self.nouns.get("cell", "the cell"),
            first=self.nouns.get("first", f"the first {words.done} cell"),
            last=self.nouns.get("last", f"the last {words.done} cell"),
            before=" before this entry" * (self.is_entry and self._area_of(node) == self.area),
            its=self.nouns.get("its", "its"),
            with_dice=" with dice" * any(bonus.enters for bonus in self.rules.bonuses.values()),
            some=some,
        )

    def _area_of(self, node: Node) -> str:
        """The area that a word or a function looks at."""
        takes = FUNCTIONS[str(node.value)].takes if node.kind == "call" else None
        if takes == "cells":
            return self.definition.cells_of(node.parts[0], self.area)[0]
        return str(node.parts[0].value) if takes == "area" else self.area or ""

    def _argument(self, node: Node, part: Node) -> str:
        name = str(part.value)
        match FUNCTIONS[str(node.value)].takes:
            case "area":
                return "this area" if name == self.area else area_name(self.rules, name)
            case "die":
                return die_name(self.rules, name)
            case "action" | "counted":
                return gift_name(self.rules, name)
            case "step":
                return during(self.definition, name)
            case "cells":
                return self.cells(part, is_all=node.value == "is_full")
        return self.whole(part) or self.operand(part)

    def cells(self, node: Node, *, is_all: bool = False) -> str:
        """The cells that a function is given."""
        area, cells = self.definition.cells_of(node, self.area)
        grid, text = self.definition.grids[area], str(node.value).partition(".")[2 if node.kind == "cells" else 0]
        owner = "this area" if area == self.area else area_name(self.rules, area)
        if not text:
            return "all of " * is_all + owner
        is_plain = area == self.area or len(self.rules.areas) == 1 or set(cells) <= set(grid.names)
        opening = ("all of " if is_one_thing(grid, text) else "all ") * (is_all and len(cells) > 1)
        return opening + named_cells(grid, text) + f" of {owner}" * (not is_plain)

    def amount(self, node: Node) -> str:
        """A tidy expression as a noun phrase. Brackets keep its order of working plain."""
        if node not in self._amounts:
            self._amounts[node] = self._amount(node)
        return self._amounts[node]

    def _amount(self, node: Node) -> str:
        if node.kind == "word" and node.value in self.nouns:
            return self.nouns[str(node.value)]
        if thing := self.thing(node):
            return joined(f"the number of {plural(thing[0])}", thing[1])
        match node:
            case Node("number", number):
                return str(number)
            case Node("own", name):
                title = self.own_title(str(name))
                return f"the {title}" if self.is_noun(str(name)) else f"the value “{title}”"
            case Node("word" | "call"):
                return self._call(node) or self.filled_in(str(self.phrase(node)), node)
            case Node("negative", _, (inner,)):
                return f"minus {self.operand(inner)}"
            case Node("if", _, (condition, first, second)):
                otherwise = self.amount(second) if second.kind == "if" else self.operand(second)
                return f"{self.operand(first)} {self.ifs(condition)}, and otherwise {otherwise}"
            case Node("*", _, (other, Node("if", _, (condition, Node("number", 2 | 3 as times), Node("number", 1))))):
                return f"{self.amount(other)}, {_TIMES[times]} if {self.clause(condition)}"
            case Node("*", _, (Node("number", 2), other) | (other, Node("number", 2))):
                return f"twice {self.operand(other)}"
            case Node("*", _, (left, right)):
                return self._matching_dice(left, right) or f"{self.operand(left)} times {self.operand(right)}"
            case Node("//", _, (left, right)):
                return f"{self.operand(left)} divided by {self.operand(right)}, rounded down"
            case Node("%", _, (left, right)):
                return f"the remainder when {self.operand(left)} is divided by {self.operand(right)}"
        left, right = node.parts
        start = self.amount(left) if left.kind in ("+", "-") else self.operand(left)
        return f"{start} {'plus' if node.kind == '+' else 'minus'} {self.operand(right)}"

    def operand(self, node: Node) -> str:
        """An amount inside another."""
        is_simple = node.kind == "own" or all(part.kind in ("name", "cells") or self.whole(part) for part in node.parts)
        return self.amount(node) if is_simple or self.thing(node) else f"({self.amount(node)})"

    def ifs(self, node: Node) -> str:
        """A condition that follows what depends on it."""
        if node.kind == "or" and all(map(self.claim, node.parts)):
            return " or ".join(f"if {self.clause(part)}" for part in node.parts)
        if node.kind == "or" and all(self.claim(part) or part.kind == "and" for part in node.parts):
            return ", or ".join(f"if {self.clause(part)}" for part in node.parts)
        return f"if {self.clause(node)}"

    def own_title(self, name: str) -> str:
        word = self.rules.words[name]
        return title_of(name, word) if isinstance(word, OwnWord) else name.replace("_", " ")

    def is_noun(self, name: str) -> bool:
        """Whether one of the author's own words can stand in a sentence as it is, without quotation marks."""
        return is_for_players(self.rules, name) and not self.own_title(name).startswith(("is ", "has ", "can "))

    def thing(self, node: Node, *, is_plural: bool = True) -> tuple[str, str] | None:
        """For an amount that counts things: what one is called, and the words that follow that noun."""
        if isinstance(count := self.phrase(node), Count):
            return self.filled_in(count.noun, node), self.filled_in(count.rest, node)
        match node:
            case Node("call", "count", (Node("call", str(whom), (inner,)),)) if whom in ON_PLAYERS and is_condition(
                inner
            ):
                other, noun = self.of_others(), str(FUNCTIONS[whom].phrase)
                if (claim := other.claim(inner)) and claim.subject == other.you:
                    return noun, f"who {claim._replace(subject='who', is_plural=is_plural).inflected()} {claim.rest}"
                return noun, f"for whom {other.clause(inner)}"
            case Node("call", "count", (listed, *number)) if items := self.items(listed):
                equal = (
                    "showing" if items.noun == "die" else f"with a {items.measure} of" if items.measure else "equal to"
                )
                wanted = [
                    a(each.value) if each.kind == "number" and items.noun == "die" else self.operand(each)
                    for each in number
                ]
                return items.noun, joined(items.rest, *(f"{equal} {each}" for each in wanted))
        return None

    def items(self, node: Node) -> Items | None:
        """What a list holds, if it is one of things on this player's sheet or on the table."""
        if not isinstance(items := self.phrase(node), Items):
            return None
        return items._replace(rest=self.filled_in(items.rest, node), owner=self.filled_in(items.owner, node))

    def across(self, node: Node) -> tuple[str, str] | None:
        """For a list with a number for each of some players: what one such player is called, and what the number is."""
        match node:
            case Node("call", str(whom), (inner,)) if whom in ON_PLAYERS:
                return str(FUNCTIONS[whom].phrase), self.of_others().measure(inner)
        return None

    def measure(self, node: Node) -> str:
        """An amount as what follows "the highest"."""
        match node:
            case Node("word", "score"):
                return "total score"
            case Node("call", "score", (area,)):
                return f"score in {self._argument(node, area)}"
        if is_condition(node):
            return f"answer to whether {self.clause(node)}"
        thing = self.thing(node)
        return joined(f"number of {plural(thing[0])}", thing[1]) if thing else f"value of ({self.amount(node)})"

    def whole(self, node: Node) -> str:
        """A list as a noun phrase; empty for anything else."""
        if items := self.items(node):
            return joined(
                f"the {plural(items.measure)} of" * bool(items.measure), items.owner, plural(items.noun), items.rest
            )
        if not (across := self.across(node)):
            return ""
        if node.value not in ON_NEIGHBORS:
            return f"every {across[0]}'s {across[1]}"
        return "the " + (self._had(node, f"the {across[0]} has") or f"{across[0]}'s {across[1]}")

    def ranked(self, node: Node, is_high: bool, rank: int = 1) -> str:
        """As in "the second-highest die in the pool"."""
        place = f"{ordinal(rank)}-" * (rank > 1)
        if items := self.items(node):
            measure = f"the {items.measure} of" * bool(items.measure)
            return joined(measure, items.owner, place + items.ends[is_high], items.noun, items.rest)
        whom, what = self.across(node) or ("", "")
        end = f"the {place}{'highest' if is_high else 'lowest'}"
        return f"{end} {self._had(node, f'any {whom} has') or f'{what} of any {whom}'}"

    def _had(self, node: Node, who_has: str) -> str:
        """For a count on some players' sheets, as in "number of foxes that any player has received"."""
        inner = node.parts[0]
        if isinstance(count := self.phrase(inner), Count):
            other = self.of_others(you_have=who_has)
            return other.measure(inner) + f" that {who_has}" * ("{you_have}" not in count.rest)
        return ""

    def _matching_dice(self, left: Node, right: Node) -> str | None:
        """A number times how many dice show it."""
        for number, count in ((left, right), (right, left)):
            if (count.kind, count.value, count.parts[1:]) == ("call", "count", (number,)):
                noun, rest = self.thing(count) or ("", "")
                return f"the sum of the dice {rest} (0 if there are none)" if noun == "die" else None
        return None

    def _call(self, node: Node) -> str | None:
        """A function, where something is more natural than its phrase around its arguments."""
        function, parts = node.value, node.parts
        match function, parts:
            case "min" | "max" | "sum", (listed,) if listed.value in ON_NEIGHBORS:
                return self.whole(listed)
            case "min" | "max", (listed,):
                return self.ranked(listed, function == "max")
            case "lowest" | "highest", (listed, Node("number", int(rank))) if rank > 0:
                return self.ranked(listed, function == "highest", rank)
            case "sum", (listed,) if (across := self.across(listed)) and self._had(listed, ""):
                return f"the {self._had(listed, f'all {plural(across[0])} together have')}"
            case "abs", (Node("-", _, (left, right)),):
                return f"the difference between {self.operand(left)} and {self.operand(right)}"
            case "min" | "max", (Node("number", bound), other) | (other, Node("number", bound)):
                return f"{self.operand(other)}, but at {'most' if function == 'min' else 'least'} {bound}"
            case "min" | "max", (left, right):
                end = "lower" if function == "min" else "higher"
                return f"the {end} of {self.operand(left)} and {self.operand(right)}"
            case "min" | "max" | "sum", (_, _, *_):
                return str(self.phrase(node)).format(listing(map(self.operand, parts)))
            case "count", (listed,) if across := self.across(listed):
                return f"the number of {plural(across[0])}"
            case "count", (listed, number) if across := self.across(listed):
                return f"the number of {plural(across[0])} whose {across[1]} is {self.operand(number)}"
            case "count", _:
                return str(self.phrase(node)).format("; ".join(map(self.clause, parts)))
        return None

    def step(self, node: Node, start: str) -> str | None:
        """As in "one lower", for an amount that lies a fixed step from the word `start`."""
        match node:
            case Node("+" | "-" as sign, _, (Node("word", name), size)) if name == start and (constant(size) or 0) > 0:
                return f"{spelled(constant(size) or 0)} {'higher' if sign == '+' else 'lower'}"
        return None
