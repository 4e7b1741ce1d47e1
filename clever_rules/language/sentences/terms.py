"""The author's own words, and the counters."""

from collections.abc import Iterator

from ..checks.readings import topic_of
from ..definition import Definition
from ..expressions import Node
from ..faults import Path
from ..vocabulary import FUNCTIONS
from .clauses import Speaker
from .english import capital, joined, listing, sentence
from .names import gift_name
from .statements import Chapter, Passage, Statement, authored, remarks
from .trees import is_condition, is_term, tidy

_KEPT = {
    "game": "You keep it for the whole game.",
    "round": "You lose it when the round ends.",
    "turn": "You lose it when the turn ends.",
}


def terms_chapter(definition: Definition) -> list[Chapter]:
    """What the words mean that the rules of this game use."""
    uses = list(_uses(definition))
    first_uses = dict(reversed(uses))
    said = [_term(definition, name, *first_uses[name]) for name in definition.rules.words if name in first_uses]
    timing = "In a rule about an entry, a term goes by your sheet as it was before that entry." * any(
        _reads_the_sheet_in_an_entry(*use) for _, use in uses
    )
    passages = [Passage("list", said), Passage("prose", remarks(timing))]
    return [Chapter("terms", "Special terms", passages)] if said else []


def _reads_the_sheet_in_an_entry(path: Path, node: Node) -> bool:
    is_in_entry = path[0] == "areas" and path[2] in ("ways", "require", "effects")
    return is_in_entry and any(topic_of(part) in ("area", "sheet", "scores") for part in node.walk())


def _term(definition: Definition, name: str, path: Path, node: Node) -> Statement:
    """A word as it is used at a path. It is worded apart from that area, unless it reads one of its groups."""
    speaker = Speaker(definition, str(path[1]) if any(map(_names_a_group, node.walk())) else None, is_entry=False)
    meaning = tidy(node.parts[0], definition.rules)
    if is_condition(node):
        text = sentence(f"{speaker.clause(node)} when {speaker.clause(meaning)}")
    else:
        text = sentence(f"{speaker.amount(node)} is {speaker.amount(meaning)}")
    rule = authored(definition, Statement(text, (("words", name),), text, capital(speaker.own_title(name))))
    return rule._replace(text=joined(rule.text, getattr(definition.rules.words[name], "note", None) or ""))


def _uses(definition: Definition) -> Iterator[tuple[str, tuple[Path, Node]]]:
    for path, whole in definition.expressions.items():
        for node in whole.walk():
            if node.kind == "own" and is_term(definition.rules, node):
                yield str(node.value), (path, node)


def _names_a_group(node: Node) -> bool:
    takes_cells = node.kind == "call" and FUNCTIONS[str(node.value)].takes == "cells"
    return node.kind == "in_group" or (takes_cells and node.parts[0].kind == "name")


def counters_chapter(definition: Definition, others: list[Chapter]) -> list[Chapter]:
    """How long each counter is kept, and in which of the other chapters it matters."""
    said = []
    for name, counter in definition.rules.counters.items():
        paths = [path for path, node in definition.expressions.items() if name in node.names("has") | node.names("won")]
        places = [f"“{chapter.title}”" for chapter in others if _says_any(chapter, paths)]
        title = gift_name(definition.rules, name)
        where = f"For what it does, see {listing(places)}." * bool(places)
        rule = Statement(joined(_KEPT[counter.lasts], where), (("counters", name),), label=capital(title), thing=title)
        said.append(Statement(joined(rule.text, counter.note or ""), label=rule.label, parts=(rule,)))
    opening = Statement("These have no place on the sheet and score nothing of their own. Note down which you have.")
    return (
        [Chapter("counters", "Things to keep track of", [Passage("prose", [opening]), Passage("list", said)])]
        if said
        else []
    )


def _says_any(chapter: Chapter, paths: list[Path]) -> bool:
    stated = chapter.paths()
    return any(path[:length] in stated for path in paths for length in range(2, len(path) + 1))
