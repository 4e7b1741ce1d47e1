"""How a variant's rules differ from those of another ruleset.

The models are compared, so a sentence that changes only because of another rule makes no entry.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from ..definition import Definition
from ..faults import Path
from .english import capital, joined
from .names import PARTS, step_name
from .outline import chapters
from .paths import meaning
from .statements import Chapter, Statement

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
            found[place].append(Difference(_introduction(chapter)))
        elif place in whole:
            found[place].append(Difference(f"The game does not have this {chapter.kind}."))
        elif place[1] and chapter.title != old[place].title:
            found[place].append(Difference(f"It is called {chapter.title}.", f"It is called {old[place].title}."))
    now, before = (
        _whole_steps(side, other, _rules(side, [chapter for place, chapter in parts.items() if place not in whole]))
        for side, other, parts in ((definition, parent, new), (parent, definition, old))
    )
    changes = list(_changes(definition, parent, now, before))
    with_others = {difference for chapter, difference in changes if chapter.kind != "solo"}
    for chapter, difference in changes:
        if chapter.kind != "solo" or difference not in with_others:
            found[chapter.kind, chapter.name].append(difference)
    found["turn", ""] += _reordering(definition, parent)
    return [((old | new)[place].title, entries) for place, entries in found.items() if entries]


def _introduction(chapter: Chapter) -> str:
    if chapter.kind == "area":
        return joined("This area is new.", *chapter.briefs(), "The sheet shows the rest.")
    return joined(f"This {chapter.kind} is new.", *(said.text for said in chapter.statements()))


def _rules(definition: Definition, parts: list[Chapter]) -> dict[Path, _Rule]:
    found: dict[Path, _Rule] = {}
    for chapter in parts:
        for said in (rule for statement in chapter.statements() for rule in statement.rules()):
            found.setdefault(said.rule[0], _Rule(chapter, said, [meaning(definition, path) for path in said.rule]))
    return found


def _changes(
    definition: Definition, parent: Definition, now: dict[Path, _Rule], before: dict[Path, _Rule]
) -> Iterator[tuple[Chapter, Difference]]:
    added = {path: rule for path, rule in now.items() if path not in before and not _is_so_in(parent, rule)}
    dropped = {path: rule for path, rule in before.items() if path not in now and not _is_so_in(definition, rule)}
    renamed = {_identity(rule) for rule in added.values()} & {_identity(rule) for rule in dropped.values()}
    for path, rule in now.items():
        said, old = rule.said, before.get(path)
        if path in added and _identity(rule) not in renamed:
            yield rule.chapter, Difference(said.plain, is_new=True)
        elif old and old.meaning != rule.meaning and _generated(old.said) != _generated(said):
            yield rule.chapter, Difference(said.plain, old.said.plain if said.exact else _generated(old.said))
    gifts = {*definition.rules.bonuses, *definition.rules.actions, *definition.rules.counters}
    for rule in dropped.values():
        went_with_its_gift = rule.said.gives and gifts.isdisjoint(rule.said.gives)
        if _identity(rule) not in renamed and not went_with_its_gift:
            gone = Difference(f"The game has no {rule.said.thing}.")
            yield rule.chapter, gone if rule.said.thing else Difference("", rule.said.plain)


def _is_so_in(other: Definition, rule: _Rule) -> bool:
    """Whether another ruleset has the same rule, though its rulebook has no need to say so."""
    return [meaning(other, path) for path in rule.said.rule] == rule.meaning


def _generated(said: Statement) -> str:
    return said._replace(text=said.exact or said.text).plain


def _whole_steps(definition: Definition, other: Definition, rules: dict[Path, _Rule]) -> dict[Path, _Rule]:
    """Makes one rule of all that is said about a step which the other ruleset lacks, and says where it comes."""
    shared = {placed.path for placed in other.steps}
    found: dict[Path, _Rule] = {}
    for path, rule in rules.items():
        step = next((each.path for each in reversed(definition.steps) if path[: len(each.path)] == each.path), None)
        if step is None or step in shared:
            found[path] = rule
        elif step not in found:
            found[step] = rule._replace(said=rule.said._replace(label=_position(definition, step)))
        elif (first := found[step]).chapter == rule.chapter:
            found[step] = first._replace(said=first.said._replace(text=joined(first.said.text, rule.said.text)))
    return found


def _position(definition: Definition, path: Path) -> str:
    steps = [placed for placed in definition.steps if placed.path[:-1] == path[:-1]]
    index = [placed.path for placed in steps].index(path)
    if steps[index].part != "turn":
        return capital(PARTS[steps[index].part])
    if 0 < index < len(steps) - 1:
        return f"After {step_name(definition, steps[index - 1].name)}"
    return f"At the {'end' if index else 'start'} of each {'roll' if steps[index].repeat else 'turn'}"


def _reordering(definition: Definition, parent: Definition) -> list[Difference]:
    shared = {placed.name for placed in definition.steps} & {placed.name for placed in parent.steps}
    now, before = ([placed.name for placed in side.steps if placed.name in shared] for side in (definition, parent))
    moved = {name for pair in zip(now, before, strict=True) if pair[0] != pair[1] for name in pair}
    texts = [
        f"The steps come in this order: {', then '.join(step_name(side, name) for name in names if name in moved)}."
        for side, names in ((definition, now), (parent, before))
    ]
    return [Difference(texts[0], texts[1])] if moved else []


def _identity(rule: _Rule) -> tuple[str, str, str]:
    return rule.chapter.kind, rule.chapter.name, _generated(rule.said)
