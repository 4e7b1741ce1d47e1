"""The shape of a rulebook's text. All of it is plain text, with no markup."""

from typing import Literal, NamedTuple


class Statement(NamedTuple):
    """One rule in full sentences. A variant's rule has the same `key` as the one that it replaces."""

    key: str
    text: str
    brief: str = ""
    """Its short form for the summary, if it belongs there."""
    label: str = ""
    """A word or two to set before it."""
    row: tuple[str, str] | None = None
    """What stands for it in a table of rules like it."""

    @property
    def plain(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


class Passage(NamedTuple):
    """Statements that belong together.

    Two styles say in words what a picture shows: `appendix` for a table at the end of the rulebook, and `pictured`
    for the picture's description.
    """

    style: Literal["prose", "list", "steps", "table", "appendix", "pictured"]
    statements: list[Statement]
    title: str = ""
    head: tuple[str, str] = ("", "")


class Chapter(NamedTuple):
    """A section of the rulebook. `kind` says which, and an area or an action also has its `name`."""

    kind: str
    title: str
    passages: list[Passage]
    name: str = ""
    note: str | None = None

    def statements(self) -> list[Statement]:
        return [statement for passage in self.passages for statement in passage.statements]

    def briefs(self) -> list[str]:
        """Its rules in short."""
        return [said.brief for said in self.statements() if said.brief]
