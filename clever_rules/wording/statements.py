"""The shape of a rulebook's text. All of it is plain text, with no markup."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..language.definition import Definition
from ..language.faults import Path
from ..language.model import title_of
from .english import joined
from .rule_paths import part_at
from .simplifying import is_switched_off


class Table(NamedTuple):
    """Figures or cases that read best as a table, and the sentences that stand before it."""

    lead_in: str
    head: tuple[str, str]
    rows: tuple[tuple[str, str], ...]
    is_scale: bool = False
    """Whether all that it holds is short, so that its rows can stand side by side."""


class Statement(NamedTuple):
    """Full sentences that say one rule, several rules as one, or something that follows from the rules."""

    text: str
    rule: tuple[Path, ...] = ()
    """The paths of the rules that it says. By the first, a variant's statement is matched with its parent's."""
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
    table: Table | None = None
    """What a page prints in place of `text`, which says the same in sentences."""
    follows_from: tuple[Path, ...] = ()
    """Other parts of the ruleset that bear on it. A variant that changes one of them has to say it again."""
    without_it: str = ""
    """What holds in a variant that drops its rule."""
    note: str = ""
    """The author's remark with which its text ends, if any."""
    generated_text: str = ""
    """Set only where the author's own sentence has taken its place in `text`."""

    @property
    def plain(self) -> str:
        """Its text with its label."""
        return f"{self.label}: {self.text}" if self.label else self.text

    def is_about(self, path: Path) -> bool:
        """Whether its identity is the rule at a path."""
        return bool(self.rule) and self.rule[0] == path

    def rules(self) -> Iterator["Statement"]:
        """A statement for each single rule in it."""
        if self.rule:
            yield self
        for part in self.parts:
            yield from part.rules()


class Passage(NamedTuple):
    """Statements that belong together.

    The last two styles are for those who cannot see a picture: `appendix` is a list at the end of the rulebook, and
    `pictured` is the picture's description. A table has a `head` for its columns.
    """

    style: Literal["prose", "list", "steps", "table", "appendix", "pictured"]
    statements: list[Statement]
    title: str = ""
    head: tuple[str, ...] = ()


class ChapterKey(NamedTuple):
    """What makes two rulebooks' chapters the same one."""

    kind: str
    name: str = ""


class Chapter(NamedTuple):
    """A section of the rulebook. `kind` says which, and an area, an action or a scoring bonus also has its `name`."""

    kind: str
    title: str
    passages: list[Passage]
    name: str = ""
    note: str | None = None

    @property
    def key(self) -> ChapterKey:
        return ChapterKey(self.kind, self.name)

    def statements(self) -> list[Statement]:
        return [statement for passage in self.passages for statement in passage.statements]

    def paths(self) -> set[Path]:
        """The parts of the ruleset that it says."""
        paths: set[Path] = set()
        for statement in self.statements():
            for single in statement.rules():
                paths.update(single.rule)
        return paths

    def briefs(self) -> list[str]:
        """Its rules in short."""
        return [statement.brief for statement in self.statements() if statement.brief]


def remarks(*texts: str) -> list[Statement]:
    """Those of some sentences that are not empty, as statements that say no rule of their own."""
    return [Statement(text) for text in texts if text]


def authors_sentence(definition: Definition, path: Path) -> str:
    """What the author `says` for the rule at a path. Empty if they leave it to the generated text."""
    own = getattr(part_at(definition, path), "says", None) or ""
    if not own or _uses_a_term_that_is_gone(definition, path) or _is_meant_for_another_area(definition, path, own):
        return ""
    return own


def _uses_a_term_that_is_gone(definition: Definition, path: Path) -> bool:
    """Whether a rule reads one of the author's words that is switched off. Its sentence may still speak of that."""
    trees = (tree for place, tree in definition.expressions.items() if place[: len(path)] == path)
    return any(is_switched_off(node) for tree in trees for node in tree.walk())


def _is_meant_for_another_area(definition: Definition, path: Path, sentence: str) -> bool:
    """Whether a rule's sentence stands in another area too, as after borrowing it, and names only that one."""
    if path[0] != "areas":
        return False
    areas = definition.rules.areas
    named = [name for name, area in areas.items() if title_of(name, area) in sentence]
    if path[1] in named:
        return False
    return any(getattr(part_at(definition, ("areas", name, *path[2:])), "says", None) == sentence for name in named)


def with_authors_sentence(definition: Definition, statement: Statement) -> Statement:
    """A statement with the author's sentence for its rule in place of the generated one, if there is one."""
    own = authors_sentence(definition, statement.rule[0])
    if not own:
        return statement
    return statement._replace(text=own, brief=own if statement.brief else "", table=None, generated_text=statement.text)


def replaced_by_author(definition: Definition, path: Path, statements: list[Statement]) -> list[Statement]:
    """The statements about the part at a path, or else one with the author's sentence for all of it."""
    if not statements or not authors_sentence(definition, path):
        return statements
    whole = Statement(
        " ".join(statement.text for statement in statements),
        rule=(path,),
        brief=" ".join(statement.brief for statement in statements).strip(),
        label=statements[0].label,
        parts=tuple(part for statement in statements for part in statement.parts),
        without_it=statements[0].without_it,
        gives=tuple(name for statement in statements for name in statement.gives),
    )
    return [with_authors_sentence(definition, whole)]


def with_note(statement: Statement, note: str | None) -> Statement:
    """A statement with the author's note after its text."""
    table = statement.table
    if table:
        table = table._replace(lead_in=joined(table.lead_in, note or ""))
    return statement._replace(text=joined(statement.text, note or ""), table=table, note=note or "")
