"""The author's own words, and the counters."""

from collections.abc import Iterator

from ..definition import Definition
from ..expressions import Node
from ..faults import Path
from ..model import OwnWord
from .clauses import Speaker
from .english import capital, joined, sentence
from .names import gift_name
from .statements import Chapter, Passage, Statement, authored
from .trees import is_condition, is_term, tidy

_KEPT = {
    "game": "You keep it for the whole game.",
    "round": "You lose it when the round ends.",
    "turn": "You lose it when the turn ends.",
}


def terms_chapter(definition: Definition) -> list[Chapter]:
    """What the words mean that the rules of this game use."""
    rules, uses = definition.rules, dict(reversed(list(_uses(definition))))
    said = []
    for name, own in rules.words.items():
        if name in uses and isinstance(own, OwnWord):
            path, node = uses[name]
            speaker = Speaker(
                definition, str(path[1]) if path[0] == "areas" and _needs_area(node) else None, is_entry=False
            )
            meaning = tidy(node.parts[0], rules)
            if is_condition(node):
                text = f"{speaker.clause(node)} when {speaker.clause(meaning)}"
            else:
                text = f"{speaker.amount(node)} is {speaker.amount(meaning)}"
            rule = authored(
                definition,
                Statement(sentence(text), (("words", name),), sentence(text), capital(speaker.own_title(name))),
            )
            said.append(rule._replace(text=joined(rule.text, own.note or "")))
    return [Chapter("terms", "Special terms", [Passage("list", said)])] if said else []


def _uses(definition: Definition) -> Iterator[tuple[str, tuple[Path, Node]]]:
    for path, whole in definition.expressions.items():
        for node in whole.walk():
            if node.kind == "own" and is_term(definition.rules, str(node.value)):
                yield str(node.value), (path, node)


def _needs_area(node: Node) -> bool:
    return any(
        part.kind == "in_group"
        or (
            part.kind == "call"
            and part.value in ("marks_in", "is_full", "numbers_in", "empty")
            and part.parts[0].kind == "name"
        )
        for part in node.walk()
    )


def counters_chapter(definition: Definition, others: list[Chapter]) -> list[Chapter]:
    """How long each counter is kept, and in which of the other chapters it matters."""
    said = []
    for name, counter in definition.rules.counters.items():
        paths = [path for path, node in definition.expressions.items() if name in node.names("has") | node.names("won")]
        places = [f"“{chapter.title}”" for chapter in others if _says_any(chapter, paths)]
        title = gift_name(definition.rules, name)
        where = f"For what it does, see {', '.join(places)}." * bool(places)
        rule = Statement(_KEPT[counter.lasts], (("counters", name),), label=capital(title), thing=title)
        said.append(Statement(joined(rule.text, where, counter.note or ""), label=rule.label, parts=(rule,)))
    opening = Statement("These have no place on the sheet and score nothing of their own. Note down which you have.")
    return (
        [Chapter("counters", "Things to keep track of", [Passage("prose", [opening]), Passage("list", said)])]
        if said
        else []
    )


def _says_any(chapter: Chapter, paths: list[Path]) -> bool:
    stated = chapter.paths()
    return any(path[:length] in stated for path in paths for length in range(2, len(path) + 1))
