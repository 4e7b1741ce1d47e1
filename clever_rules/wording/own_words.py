"""The chapter on the author's own words, which it calls special terms."""

from collections.abc import Iterator
from typing import NamedTuple

from ..language import topics
from ..language.analysis.reads import topics_of
from ..language.definition import Definition
from ..language.expressions import Node
from ..language.faults import Path
from ..language.model import OwnWord, title_of
from ..language.topics import Topic
from .cases import cases_table
from .conditions import Speaker
from .english import capital, joined, sentence
from .simplifying import is_special_term, simplify, takes_cells
from .statements import Chapter, Passage, Statement, Table, remarks, with_authors_sentence, with_note


class _Occurrence(NamedTuple):
    """One of the author's words in the expression at a path."""

    name: str
    path: Path
    node: Node


def terms_chapter(definition: Definition) -> Chapter | None:
    """What the special terms mean that the rules use. None if they use none."""
    occurrences = list(_occurrences(definition))
    if not occurrences:
        return None
    first_by_name: dict[str, _Occurrence] = {}
    for occurrence in occurrences:
        first_by_name.setdefault(occurrence.name, occurrence)
    terms = [_term(definition, first_by_name[name]) for name in definition.rules.words if name in first_by_name]
    timing = []
    if any(_is_in_an_entry_rule(each.path) and _reads_the_sheet(each.node) for each in occurrences):
        timing = remarks("Go by your sheet as it is before you make your entry.")
    return Chapter("terms", "Special terms", [Passage("list", terms), Passage("prose", timing)])


def _occurrences(definition: Definition) -> Iterator[_Occurrence]:
    for path, whole in definition.expressions.items():
        for node in whole.walk():
            if node.kind == "own" and is_special_term(definition.rules, node):
                yield _Occurrence(str(node.value), path, node)


def _is_in_an_entry_rule(path: Path) -> bool:
    match path:
        case ("areas", _, "ways" | "require" | "effects", *_):
            return True
    return False


def _reads_the_sheet(node: Node) -> bool:
    return not topics_of(node).isdisjoint(topics.SHEET | topics.SCORES | {Topic.AREA})


def _term(definition: Definition, occurrence: _Occurrence) -> Statement:
    """What a word means. It is worded apart from the area in which it occurs, unless it reads one of its groups."""
    name, path, node = occurrence
    area = str(path[1]) if any(map(_names_a_group, node.walk())) else None
    speaker = Speaker(definition, area, is_entry=False)
    meaning = simplify(node.parts[0], definition.rules)
    title = speaker.own_title(name)
    opening = "for a row, a column or other cells that score together, " if Topic.PART in topics_of(node) else ""
    table = None
    own = definition.rules.words[name]
    if isinstance(own, OwnWord) and own.cases:
        text, table = _word_with_cases(speaker, node, own, opening)
    elif (items := speaker.whole_list(meaning)) != "":
        text = f"The list “{title}” holds {items}."
    elif node.is_condition():
        text = sentence(f"{opening}{speaker.clause(node)} when {speaker.clause(meaning)}")
    else:
        text = sentence(f"{opening}{speaker.amount(node)} is {speaker.amount(meaning)}")
        table = cases_table(speaker, meaning, sentence(f"{opening}this table gives {speaker.amount(node)}"), "Value")
    gone = f"The term “{title}” is gone, and so are the rules for it."
    brief = "" if table else text  # a table is too long for the summary
    statement = Statement(text, (("words", name),), brief=brief, label=capital(title), table=table, without_it=gone)
    return with_note(with_authors_sentence(definition, statement), getattr(own, "note", None))


def _word_with_cases(speaker: Speaker, node: Node, own: OwnWord, opening: str) -> tuple[str, Table]:
    """A word with named cases, in sentences and as a table."""
    rest = node.parts[0]
    rows = []
    for name, case in (own.cases or {}).items():
        condition, result, rest = rest.parts
        when = speaker.if_clause(simplify(condition, speaker.rules))
        rows.append((f"{capital(title_of(name, case))}: {when}", _result(speaker, result)))
    rows.append(("Otherwise", _result(speaker, rest)))
    what = f"says whether {speaker.clause(node)}" if node.is_condition() else f"gives {speaker.amount(node)}"
    lead_in = sentence(f"{opening}the first case that applies {what}")
    text = joined(lead_in, *(f"{case}: {result}." for case, result in rows))
    return text, Table(lead_in, ("Case", "Answer" if node.is_condition() else "Value"), tuple(rows))


def _result(speaker: Speaker, node: Node) -> str:
    result = simplify(node, speaker.rules)
    if result.kind == "truth":
        return "Yes" if result.value else "No"
    return f"Only {speaker.if_clause(result)}" if result.is_condition() else capital(speaker.amount(result))


def _names_a_group(node: Node) -> bool:
    return node.kind == "in_group" or (takes_cells(node) and node.parts[0].kind == "name")
