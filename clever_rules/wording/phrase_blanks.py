"""Fills the blanks of the vocabulary's phrases. This is all that a new word needs in order to be worded."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Self

from ..language.definition import Definition
from ..language.expressions import Node
from ..language.vocabulary import FUNCTIONS, WORDS
from ..language.word_forms import Claim, Phrase
from .cells import have_unique_names, is_one_thing, named_cells
from .english import a, listing, plural
from .nouns import ANY_MARKING, MarkWords, area_name, die_name, during, gift_name, group_name, mark_words
from .simplifying import vocabulary_phrase, word

_CELL_FIGURES = {f"cell.{name}": f"the cell's {name}" for name in ("row", "column", "multiplier", "minimum", "maximum")}


class PhraseFiller(ABC):
    """The base of `Speaker`. It knows where in a ruleset an expression stands, and whose sheet it reads.

    `nouns` gives that place's own phrases for some words and blanks, and `is_entry` says that an entry is being made
    in the `area`.
    """

    def __init__(
        self,
        definition: Definition,
        area: str | None = None,
        nouns: Mapping[str, str] | None = None,
        *,
        is_entry: bool = True,
    ) -> None:
        self.definition = definition
        self.rules = definition.rules
        self.area = area
        self.nouns = _CELL_FIGURES | dict(nouns or {})
        self.is_entry = is_entry and area is not None
        self.you = "you"
        self.your = "your"
        self.you_have = "you have"
        # Each level of an expression asks about those below it more than once, so the answers are kept.
        self._amounts: dict[Node, str] = {}
        self._claims: dict[Node, Claim | None] = {}
        self._for_others: dict[tuple[str, str], Self] = {}

    @abstractmethod
    def operand(self, node: Node) -> str:
        """An amount inside another."""

    @abstractmethod
    def whole_list(self, node: Node) -> str:
        """A list as a noun phrase. Empty for anything else."""

    @abstractmethod
    def clause(self, node: Node, must: bool = False) -> str:
        """A condition as a clause."""

    @abstractmethod
    def claim(self, node: Node) -> Claim | None:
        """A condition as one simple clause, if it is one."""

    def for_others(self, your: str = "their", you_have: str = "they have") -> Self:
        """A speaker like this one, for expressions that read another player's sheet."""
        if (your, you_have) not in self._for_others:
            other = type(self)(self.definition, self.area, self.nouns, is_entry=False)
            other.you = "they"
            other.your = your
            other.you_have = you_have
            self._for_others[your, you_have] = other
        return self._for_others[your, you_have]

    def with_nouns(self, nouns: Mapping[str, str]) -> Self:
        """A speaker like this one, with further phrases of its own."""
        other = type(self)(self.definition, self.area, self.nouns | dict(nouns), is_entry=self.is_entry)
        other.you, other.your, other.you_have = self.you, self.your, self.you_have
        return other

    @property
    def is_scoring_one_cell(self) -> bool:
        """Whether this is a score term with `each: cell`, which has its own noun for the cell."""
        return "cell" in self.nouns

    def phrase(self, node: Node) -> Phrase | None:
        """The vocabulary's phrase for a word or a function, with its blanks still in it."""
        if node == word("crosses") and self._mark_words(node) is not ANY_MARKING:
            return WORDS["marks"].phrase  # the area's own noun leaves out the circles already
        return vocabulary_phrase(node)

    def fill_in(self, text: str, node: Node, some: str = "") -> str:
        """A part of the phrase of a word or a function, with its blanks filled. `word_forms` lists the blanks."""
        marks = self._mark_words(node)
        arguments = self._arguments(node)
        reads_the_entrys_area = self.is_entry and self._area_read_by(node) == self.area
        bonuses_make_entries = any(bonus.enters for bonus in self.rules.bonuses.values())
        return text.format(
            *arguments,
            one=a(arguments[0]) if arguments else "",
            you=self.you,
            your=self.your,
            you_have=self.you_have,
            mark=marks.noun,
            marks=plural(marks.noun),
            done=marks.done,
            cell=self.nouns.get("cell", "the cell"),
            first=self.nouns.get("first", f"the first {marks.done} cell"),
            last=self.nouns.get("last", f"the last {marks.done} cell"),
            before=self.nouns.get("before", " before this entry") if reads_the_entrys_area else "",
            its=self.nouns.get("its", "its"),
            with_dice=" with dice" if bonuses_make_entries else "",
            some=some,
        )

    def fill_in_claim(self, claim: Claim, node: Node, some: str = "") -> Claim:
        return claim._replace(subject=self.fill_in(claim.subject, node), rest=self.fill_in(claim.rest, node, some))

    def _mark_words(self, node: Node) -> MarkWords:
        area = self._area_read_by(node)
        if area is None or f"area {area}" in self.nouns:  # it then stands for any area
            return ANY_MARKING
        return mark_words(self.rules.areas[area], without_circles=node.value == "crosses")

    def _area_read_by(self, node: Node) -> str | None:
        """The area that a word or a function looks at."""
        takes = FUNCTIONS[str(node.value)].takes if node.kind == "call" else None
        if takes == "cells":
            area, _ = self.definition.cells_of(node.parts[0], self.area)
            return area
        return str(node.parts[0].value) if takes == "area" else self.area

    def _arguments(self, node: Node) -> list[str]:
        """What a function is given, for the blanks `{0}` and `{1}`. Any number of like arguments fill one blank."""
        if node.kind != "call":
            return []
        first = node.parts[0]
        name = str(first.value)
        match FUNCTIONS[str(node.value)].takes:
            case "area":
                return [self.area_phrase(name)]
            case "die":
                return [die_name(self.rules, name)]
            case "action" | "counted":
                return [gift_name(self.rules, name)]
            case "step":
                return [during(self.definition, name)]
            case "cells":
                return [self.cells(first, says_all=node.value == "is_full")]
            case "numbers" if len(node.parts) > 1:
                return [listing(map(self.operand, node.parts))]
            case "anything" if not self.whole_list(first):
                return ["; ".join(map(self.clause, node.parts))]
        return [self.whole_list(part) or self.operand(part) for part in node.parts]

    def area_phrase(self, area: str) -> str:
        return self.nouns.get(f"area {area}") or ("this area" if area == self.area else area_name(self.rules, area))

    def kind_of_cell(self, node: Node) -> str:
        """As in "star cell", if the cells that a function is given are a group that needs no area's name."""
        area, _ = self.definition.cells_of(node, self.area)
        group = str(node.value).removeprefix(f"{area}.")
        is_plain = area == self.area or len(self.rules.areas) == 1
        if not is_plain or group not in self.rules.areas[area].groups:
            return ""
        return f"{group_name(self.rules.areas[area], group)} cell"

    def is_one_cell(self, node: Node) -> bool:
        """Whether the cells that a function is given are just one."""
        _, cells = self.definition.cells_of(node, self.area)
        return len(cells) == 1

    def cells(self, node: Node, *, says_all: bool = False) -> str:
        """The cells that a function is given. With `says_all`, as in "all of row 1"."""
        if own_phrase := self.nouns.get(f"cells {node.value}"):
            return f"all of {own_phrase}" if says_all else own_phrase
        area, cells = self.definition.cells_of(node, self.area)
        grid = self.definition.grids[area]
        selection = str(node.value)
        if node.kind == "cells":  # `AREA` or `AREA.CELLS`
            _, _, selection = selection.partition(".")
        if not selection or (len(cells) == len(grid.cells) > 1 and selection not in grid.groups):
            return f"all of {self.area_phrase(area)}" if says_all else self.area_phrase(area)

        text = named_cells(grid, selection)
        if says_all and len(cells) > 1:
            text = f"all of {text}" if is_one_thing(grid, selection) else f"all {text}"
        is_own_area = area == self.area and not set(cells) <= set(grid.names)
        area_is_plain = is_own_area or len(self.rules.areas) == 1 or have_unique_names(self.definition, area, cells)
        return text if area_is_plain else f"{text} of {self.area_phrase(area)}"
