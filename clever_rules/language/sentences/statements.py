"""The shape of a rulebook's text. All of it is plain text, with no markup."""

from typing import Literal, NamedTuple


class Scale(NamedTuple):
    """A short table of figures, such as the points for each count of crosses, and the words that lead up to it."""

    opening: str
    head: tuple[str, str]
    pairs: tuple[tuple[str, int], ...]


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
    scale: Scale | None = None
    """What stands for it where there is room for a table."""

    @property
    def plain(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


class Passage(NamedTuple):
    """Statements that belong together. Those that are `pictured` say in words what the picture shows."""

    style: Literal["prose", "list", "steps", "table", "pictured"]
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
        return [statement.brief for statement in self.statements() if statement.brief]
