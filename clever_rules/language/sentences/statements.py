"""The shape of a rulebook's text. All of it is plain text, with no markup."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..definition import Definition
from ..faults import Path
from .paths import part_at


class Statement(NamedTuple):
    """Full sentences that say one rule, several rules as one, or something that follows from the rules."""

    text: str
    rule: tuple[Path, ...] = ()
    """The parts of the ruleset that it says. The first is its identity: a variant's rule replaces the one there."""
    brief: str = ""
    """Its short form for the summary, if it belongs there."""
    label: str = ""
    """A word or two to set before it."""
    row: tuple[str, ...] | None = None
    """What stands for it in a table of rules like it."""
    parts: tuple["Statement", ...] = ()
    """The rules that it says together, each in words that stand on their own."""
    gives: tuple[str, ...] = ()
    """What is won under this rule, if that is all that the rule is for."""
    thing: str = ""
    """What it introduces, such as a die, if the game has no such thing without it."""
    exact: str = ""
    """The generated text, where the author's own sentence stands in its place."""

    @property
    def plain(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text

    def rules(self) -> Iterator["Statement"]:
        """A statement for each single rule in it."""
        if self.rule:
            yield self
        for part in self.parts:
            yield from part.rules()


class Passage(NamedTuple):
    """Statements that belong together.

    Two styles say in words what a picture shows: `appendix` for a list at the end of the rulebook, and `pictured`
    for the picture's description.
    """

    style: Literal["prose", "list", "steps", "table", "appendix", "pictured"]
    statements: list[Statement]
    title: str = ""
    head: tuple[str, ...] = ()


class Chapter(NamedTuple):
    """A section of the rulebook. `kind` says which, and an area, an action or a scoring bonus also has its `name`."""

    kind: str
    title: str
    passages: list[Passage]
    name: str = ""
    note: str | None = None

    def statements(self) -> list[Statement]:
        return [statement for passage in self.passages for statement in passage.statements]

    def paths(self) -> set[Path]:
        """The parts of the ruleset that it says."""
        return {path for said in self.statements() for rule in said.rules() for path in rule.rule}

    def briefs(self) -> list[str]:
        """Its rules in short."""
        return [said.brief for said in self.statements() if said.brief]


def says(definition: Definition, path: Path) -> str:
    """The author's own sentence for the rule at a path, if there is one."""
    return getattr(part_at(definition, path), "says", None) or ""


def authored(definition: Definition, said: Statement) -> Statement:
    """A statement with the author's sentence for its rule, if there is one."""
    if not (own := says(definition, said.rule[0])):
        return said
    return said._replace(text=own, brief=said.brief and own, exact=said.text)


def authored_as_one(definition: Definition, path: Path, said: list[Statement]) -> list[Statement]:
    """The statements about the part at a path, or else the author's sentence for all of it."""
    if not (said and says(definition, path)):
        return said
    gives = tuple(name for each in said for name in each.gives)
    whole = Statement(
        " ".join(each.text for each in said),
        (path,),
        " ".join(each.brief for each in said).strip(),
        said[0].label,
        gives=gives,
    )
    return [authored(definition, whole)]


def remarks(*texts: str) -> list[Statement]:
    """Those of some sentences that are not empty, as statements that say no rule of their own."""
    return [Statement(text) for text in texts if text]
