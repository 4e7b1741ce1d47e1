"""The chapter on counters: how long each is kept, and where it matters."""

from ..language.definition import Definition
from ..language.faults import Path
from .english import capital, joined, listing
from .nouns import gift_name, no_such_gift
from .statements import Chapter, Passage, Statement, remarks

_HOW_LONG = {
    "game": "You keep it for the whole game.",
    "round": "You lose it when the round ends.",
    "turn": "You lose it when the turn ends.",
}


def counters_chapter(definition: Definition, other_chapters: list[Chapter]) -> Chapter:
    opening = remarks("These score nothing of their own. Note down which you have.")
    items = [_counter(definition, name, other_chapters) for name in definition.rules.counters]
    return Chapter("counters", "Things to keep track of", [Passage("prose", opening), Passage("list", items)])


def _counter(definition: Definition, name: str, other_chapters: list[Chapter]) -> Statement:
    counter = definition.rules.counters[name]
    text = _HOW_LONG[counter.lasts]
    read_at = [path for path, node in definition.expressions.items() if name in node.names("has") | node.names("won")]
    if titles := [f"“{chapter.title}”" for chapter in other_chapters if _says_any(chapter, read_at)]:
        text += f" For what it does, see {listing(titles)}."
    noun = gift_name(definition.rules, name)
    rule = Statement(text, (("counters", name),), label=capital(noun), without_it=no_such_gift(definition, name))
    return Statement(joined(text, counter.note or ""), label=rule.label, parts=(rule,))


def _says_any(chapter: Chapter, paths: list[Path]) -> bool:
    """Whether a chapter says a rule in which one of some paths lies. A whole top-level field does not count."""
    rules = [rule for rule in chapter.paths() if len(rule) > 1]
    return any(path[: len(rule)] == rule for path in paths for rule in rules)
