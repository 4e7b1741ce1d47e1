"""How a variant's rules differ from those of another ruleset.

The models are compared, so a sentence that changes only because of another rule makes no entry.
"""

import re
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from ..definition import Definition
from ..faults import Path
from ..model import Part
from .english import joined
from .outline import chapters
from .statements import Chapter, Statement
from .trees import tree

_NO_MEANING = ("title", "note", "says", "color", "symbol")
_RULES_OF_THEIR_OWN = ("require", "steps")
_PIECE = re.compile(r"[\w'-]+|\W")
_ALIKE = 0.5  # the share of their words that two sentences need in common for marks to help

Marked = list[tuple[str, bool]]
"""A text in pieces, each with whether it has changed."""


class Difference(NamedTuple):
    """A rule as a variant has it and as its parent does. One of the two is empty for a new or a dropped rule."""

    now: str
    before: str = ""
    is_new: bool = False
    """Whether `now` is a rule that the parent lacks, and not the news that something is gone."""

    def marked(self) -> tuple[Marked, Marked]:
        """Both texts, with the words that only one of them has. Texts that have little in common get no marks."""
        now, before = ([piece for piece in _PIECE.finditer(text) if piece[0] != " "] for text in self[:2])
        matcher = SequenceMatcher(None, [piece[0] for piece in now], [piece[0] for piece in before], autojunk=False)
        changes = [change for change in matcher.get_opcodes() if change[0] != "equal" and matcher.ratio() >= _ALIKE]
        return (
            _pieces(self.now, [now[start:end] for _, start, end, _, _ in changes]),
            _pieces(self.before, [before[start:end] for _, _, _, start, end in changes]),
        )


def _pieces(text: str, changes: list[list[re.Match[str]]]) -> Marked:
    pieces, done = [], 0
    for change in changes:
        if words := [piece for piece in change if piece[0][-1].isalnum()]:
            start, end = words[0].start(), words[-1].end()
            pieces += [(text[done:start], False), (text[start:end], True)]
            done = end
    return [piece for piece in [*pieces, (text[done:], False)] if piece[0]]


class _Rule(NamedTuple):
    chapter: Chapter
    said: Statement
    meaning: list[object]


def differences(definition: Definition, parent: Definition) -> list[tuple[str, list[Difference]]]:
    """By the title of each chapter that differs: its changed, new and dropped rules."""
    new, old = ({(each.kind, each.name): each for each in chapters(side)} for side in (definition, parent))
    found: dict[tuple[str, str], list[Difference]] = {place: [] for place in new | old}
    whole = {place for place in new.keys() ^ old.keys() if place[1]}
    for place, chapter in (old | new).items():
        if place in whole and place in new:
            found[place].append(
                Difference(joined(f"The game has this {chapter.kind}.", *chapter.briefs()), is_new=True)
            )
        elif place in whole:
            found[place].append(Difference(f"The game does not have this {chapter.kind}."))
        elif place[1] and chapter.title != old[place].title:
            found[place].append(Difference(f"It is called {chapter.title}.", f"It is called {old[place].title}."))
    now, before = (
        _rules(side, [chapter for place, chapter in parts.items() if place not in whole])
        for side, parts in ((definition, new), (parent, old))
    )
    for chapter, difference in _changes(definition, now, before):
        found[chapter.kind, chapter.name].append(difference)
    return [((old | new)[place].title, changes) for place, changes in found.items() if changes]


def _rules(definition: Definition, parts: list[Chapter]) -> dict[Path, _Rule]:
    found: dict[Path, _Rule] = {}
    for chapter in parts:
        for said in (rule for statement in chapter.statements() for rule in statement.rules()):
            found.setdefault(said.rule[0], _Rule(chapter, said, [meaning(definition, path) for path in said.rule]))
    return found


def _changes(
    definition: Definition, now: dict[Path, _Rule], before: dict[Path, _Rule]
) -> list[tuple[Chapter, Difference]]:
    added = {path: rule for path, rule in now.items() if path not in before}
    dropped = {path: rule for path, rule in before.items() if path not in now}
    renamed = {_identity(rule) for rule in added.values()} & {_identity(rule) for rule in dropped.values()}
    changes = []
    for path, rule in now.items():
        old = before.get(path)
        if old is None and _identity(rule) not in renamed:
            changes.append((rule.chapter, Difference(rule.said.plain, is_new=True)))
        elif old and old.meaning != rule.meaning and old.said.plain != rule.said.plain:
            changes.append((rule.chapter, Difference(rule.said.plain, old.said.plain)))
    gifts = {*definition.rules.bonuses, *definition.rules.actions}
    for rule in dropped.values():
        went_with_its_gift = rule.said.gives and gifts.isdisjoint(rule.said.gives)
        if _identity(rule) not in renamed and not went_with_its_gift:
            gone = Difference(f"The game has no {rule.said.thing}.")
            changes.append((rule.chapter, gone if rule.said.thing else Difference("", rule.said.plain)))
    return changes


def _identity(rule: _Rule) -> tuple[str, str, str]:
    return rule.chapter.kind, rule.chapter.name, rule.said.plain


def meaning(definition: Definition, path: Path) -> object:
    """The part of a ruleset at a path, as data that is equal wherever only the wording or the spelling differs."""
    value: Any = definition.rules
    for key in path:
        if isinstance(value, Part):
            value = _fields(value).get(str(key))
        elif isinstance(value, dict):
            value = value.get(key)
        elif isinstance(value, list) and isinstance(key, int):
            value = value[key] if key < len(value) else None
    return _plain(definition, path, value)


def _plain(definition: Definition, path: Path, value: object) -> object:
    if path in definition.expressions:
        return tree(definition, path)
    if isinstance(value, Part):
        value = {key: held for key, held in _fields(value).items() if key not in _NO_MEANING + _RULES_OF_THEIR_OWN}
    if isinstance(value, dict):
        return {key: _plain(definition, (*path, key), held) for key, held in value.items()}
    if isinstance(value, list):
        return [_plain(definition, (*path, index), held) for index, held in enumerate(value)]
    return value


def _fields(part: Part) -> dict[str, object]:
    return {field.alias or name: getattr(part, name) for name, field in type(part).model_fields.items()}
