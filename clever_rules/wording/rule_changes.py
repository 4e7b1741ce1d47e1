"""The sentences of a variant's rulebook that differ from its parent's, each with what is true now.

The models are compared too, so a sentence that only reads otherwise, as after a new title, does not count.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..language.definition import Definition
from ..language.faults import Path
from .areas import without_repeats
from .changed_words import Marked, with_changes_marked
from .english import joined
from .entry_rules import entries_set_free
from .looks import new_looks
from .nouns import ROLE_PHRASES, area_name, no_such_gift, step_name, when_step_comes
from .rule_paths import meaning, step_around
from .score_terms import score_rules
from .simplifying import FALSE, TRUE, conjuncts, expression_at, for_player_count, simplify
from .statements import Chapter, ChapterKey, Passage, Statement, Table

_SECTIONS = {"area": "areas", "action": "actions", "bonus": "bonuses"}
_REPLACEABLE = ("require", "score", "ends", "ways", "effects")
"""Where a new rule that comes as another goes is told as taking its place."""

Chapters = Mapping[ChapterKey, Chapter]


class Difference(NamedTuple):
    """What is true in a variant, and what its parent has in that place, if anything."""

    now: str
    before: str = ""
    table: Table | None = None
    """What a page prints in place of `now`."""
    old_table: Table | None = None
    also: tuple["Difference", ...] = ()
    """What else is different for the same reason."""
    place: str = ""
    """For one of `also`: the title of its chapter, if that is another one."""

    def marked(self) -> tuple[Marked, Marked]:
        """Both texts, with the words that only one of them has."""
        return with_changes_marked(self.now, self.before)


class Change(NamedTuple):
    """A difference, with the parts of the ruleset that it says, and those from which it only follows."""

    chapter: ChapterKey
    difference: Difference
    paths: tuple[Path, ...]
    follows_from: tuple[Path, ...] = ()

    def closeness(self, part: Path) -> int | None:
        """How closely it says a part: the longer a path of its own that holds it, the closer. None if not at all."""
        lengths = [len(path) for path in self.paths if part[: len(path)] == path]
        if lengths:
            return max(lengths)
        return 0 if self.follows(part) else None

    def follows(self, part: Path) -> bool:
        return any(part[: len(path)] == path for path in self.follows_from)


class _Rule(NamedTuple):
    """A single rule: the chapter that first says it, its statement, and the meaning of each of its paths.

    `quote` is what that chapter prints for it, which may be a sentence that says it together with others.
    `whole` is the chapter's statement in which it stands.
    """

    chapter: ChapterKey
    statement: Statement
    meaning: list[object]
    quote: str
    whole: Statement


def rule_changes(definition: Definition, parent: Definition, new: Chapters, old: Chapters) -> list[Change]:
    """All that the chapters of a variant and of its parent say differently."""
    told_as_a_whole = [key for key in {**new, **old} if key.name and _has(definition, key) != _has(parent, key)]
    printed = {key: without_repeats(definition, new[key], new.values()) for key in told_as_a_whole if key in new}
    changes = [_whole_chapter(parent, key, printed.get(key)) for key in told_as_a_whole]
    changes += [Change(look.chapter, Difference(look.text), (look.path,)) for look in new_looks(definition, parent)]

    new_rules = _rules(definition, (chapter for key, chapter in new.items() if key not in told_as_a_whole))
    old_rules = _rules(parent, (chapter for key, chapter in old.items() if key not in told_as_a_whole))
    new_rules = _with_unshared_steps_joined(definition, parent, new_rules, is_new=True)
    old_rules = _with_unshared_steps_joined(parent, definition, old_rules, is_new=False)
    changes += _single_changes(definition, parent, new_rules, old_rules)
    return changes + _reordering(definition, parent)


def _has(definition: Definition, key: ChapterKey) -> bool:
    return key.name in getattr(definition.rules, _SECTIONS[key.kind])


def _whole_chapter(parent: Definition, key: ChapterKey, new: Chapter | None) -> Change:
    """That an area, an action or a scoring bonus is new or gone."""
    if new:
        printed = [passage for passage in new.passages if passage.style not in ("pictured", "appendix")]
        paragraphs = [paragraph for passage in printed for paragraph in _paragraphs(passage)]
        if key.kind == "area":
            difference = Difference("This area is new.", also=tuple(paragraphs))
        else:
            difference = Difference(joined(f"This {key.kind} is new.", *(each.now for each in paragraphs)))
    elif key.kind == "area":
        difference = Difference(f"The game is played without {area_name(parent.rules, key.name)}.")
    else:
        difference = Difference(no_such_gift(parent, key.name))
    return Change(key, difference, ((_SECTIONS[key.kind], key.name),))


def _paragraphs(passage: Passage) -> list[Difference]:
    if passage.style == "prose" and passage.statements:
        return [Difference(joined(*(statement.plain for statement in passage.statements)))]
    if len(passage.head) == 2 and passage.statements:
        rows = tuple((row[0], row[1]) for statement in passage.statements if (row := statement.row))
        text = joined(*(statement.plain for statement in passage.statements))
        return [Difference(text, table=Table(f"{passage.head[1]}:", (passage.head[0], passage.head[1]), rows))]
    # What has a label and says no rule is a reminder of one in another chapter, which gets its entry there.
    own = [statement for statement in passage.statements if statement.rule or not statement.label]
    return [Difference(statement.plain, table=statement.table) for statement in own]


# Single rules


def _rules(definition: Definition, some_chapters: Iterable[Chapter]) -> dict[Path, _Rule]:
    """The single rules that some chapters say, by the path that is their identity."""
    rules: dict[Path, _Rule] = {}
    for chapter in some_chapters:
        for statement in chapter.statements():
            for single in statement.rules():
                quote = single.text if single.text in statement.text else statement.text
                rule = _Rule(chapter.key, single, _meanings(definition, single), quote, statement)
                rules.setdefault(single.rule[0], rule)
    return rules


def _meanings(definition: Definition, statement: Statement) -> list[object]:
    return [meaning(definition, path) for path in statement.rule]


def _single_changes(
    definition: Definition, parent: Definition, new_rules: dict[Path, _Rule], old_rules: dict[Path, _Rule]
) -> Iterator[Change]:
    added = _missing_from(parent, old_rules, definition, new_rules)
    dropped = _missing_from(definition, new_rules, parent, old_rules)
    only_renamed = set(map(_chapter_and_text, added.values())) & set(map(_chapter_and_text, dropped.values()))
    added = {path: rule for path, rule in added.items() if _chapter_and_text(rule) not in only_renamed}
    dropped = {path: rule for path, rule in dropped.items() if _chapter_and_text(rule) not in only_renamed}
    added, dropped = _with_races_joined(_with_ways_joined(added)), _with_ways_joined(dropped)
    replaced = _replacements(added, dropped)

    for path, rule in new_rules.items():
        if path in replaced:
            yield _change(added[path], dropped.pop(replaced[path]))
        elif path in added:
            statement = added[path].statement
            yield Change(
                rule.chapter, Difference(statement.plain, table=statement.table), statement.rule, statement.follows_from
            )
        elif path in old_rules and _has_changed(rule, old_rules[path]):
            yield _change(rule, old_rules[path])
        elif path in old_rules and {rule.chapter.kind, old_rules[path].chapter.kind} == {"turn", "passive"}:
            yield from _change_of_role(rule, old_rules[path])

    for path, rule in dropped.items():
        statement = rule.statement
        if rule.meaning != _meanings(definition, statement) and not _went_with_something(definition, parent, rule):
            is_a_whole_thing = path[0] in ("dice", "bonuses", "counters") and len(path) == 2
            before = "" if is_a_whole_thing else _labelled(statement, rule.quote)
            now = _what_is_left(definition, parent, path) or statement.without_it or "This rule does not apply."
            yield Change(rule.chapter, Difference(now, before), statement.rule)


def _missing_from(
    other: Definition, others_rules: dict[Path, _Rule], definition: Definition, rules: dict[Path, _Rule]
) -> dict[Path, _Rule]:
    """The rules that another ruleset lacks. It may have one that its rulebook has no need to say."""
    missing = {}
    for path, rule in rules.items():
        if path not in others_rules:
            bearing_on_it = (*rule.statement.rule, *rule.statement.follows_from)
            if any(meaning(other, part) != meaning(definition, part) for part in bearing_on_it):
                missing[path] = rule
    return missing


def _with_ways_joined(rules: dict[Path, _Rule]) -> dict[Path, _Rule]:
    """Makes one rule of a way and its own requirements, where all of them have come or gone."""
    result: dict[Path, _Rule] = {}
    for path, rule in rules.items():
        match path:
            case ("areas", area, "ways", key, "require", _) if way := result.get(("areas", area, "ways", key)):
                text = rule.quote if way.quote in rule.quote else joined(way.statement.text, rule.statement.text)
                result["areas", area, "ways", key] = way._replace(statement=way.statement._replace(text=text))
            case _:
                result[path] = rule
    return result


def _with_races_joined(added: dict[Path, _Rule]) -> dict[Path, _Rule]:
    """Makes one rule of the rewards that share a line of a table, where all of them are new."""
    result: dict[Path, _Rule] = {}
    for path, rule in added.items():
        on_its_line = tuple(part.rule[0] for part in rule.whole.parts) if rule.whole.row else ()
        if len(on_its_line) < 2 or not all(other in added for other in on_its_line):
            result[path] = rule
        elif path == on_its_line[0]:
            result[path] = rule._replace(statement=rule.whole._replace(rule=on_its_line))
    return result


def _replacements(added: Iterable[Path], dropped: Iterable[Path]) -> dict[Path, Path]:
    """Each new rule with the old one whose place it takes, where just one of a kind has come and one has gone."""
    pairs = {}
    for path in added:
        come, gone = ([other for other in paths if other[:-1] == path[:-1]] for paths in (added, dropped))
        if len(path) > 1 and path[-2] in _REPLACEABLE and len(come) == len(gone) == 1:
            pairs[path] = gone[0]
    return pairs


def _has_changed(new: _Rule, old: _Rule) -> bool:
    """Whether a rule both means and reads otherwise."""
    may_mean_otherwise = new.meaning != old.meaning or new.statement.follows_from or old.statement.follows_from
    return bool(may_mean_otherwise) and _generated_text(new.statement) != _generated_text(old.statement)


def _change(new: _Rule, old: _Rule) -> Change:
    now, then = new.statement, old.statement
    text, before = now.plain, _labelled(then, old.quote)
    if now.text == then.text:  # the author's sentence has stayed, though the rule has not
        text, before = _generated_text(now), ""
    elif new.quote != now.text and old.quote == new.quote:  # the rulebook has no need to print this rule
        before = ""
    difference = Difference(text, before, now.table, then.table)
    return Change(new.chapter, difference, now.rule + then.rule, now.follows_from + then.follows_from)


def _change_of_role(new: _Rule, old: _Rule) -> Iterator[Change]:
    """A step that reads the same in another chapter, where "you" are other players."""
    if new.meaning != old.meaning:
        role = ROLE_PHRASES["active" if new.chapter.kind == "turn" else "others"]
        text = f"You take this step only {role}. {new.statement.text}"
        yield Change(new.chapter, Difference(text), new.statement.rule)


def _what_is_left(definition: Definition, parent: Definition, path: Path) -> str:
    """For a dropped rule: what holds now, where the variant's other rules tell more than that it is gone."""
    match path:
        case ("areas", str(area), "score", _):
            scoring = joined(*(statement.brief for statement in score_rules(definition, area)))
            return (
                f"{scoring} Nothing else scores here."
                if definition.rules.areas[area].score
                else "This area scores no points."
            )
        case ("areas", str(area), "require", str(name)):
            return entries_set_free(definition, parent, area, name)
    if (placed := step_around(definition, path)) and "main" in path[len(placed.path) :]:
        is_solo = path[-1] == "solo"
        if for_player_count(expression_at(definition, placed.at("if")) or TRUE, is_solo) == FALSE:
            return f"{'A solo game' if is_solo else 'A game of several players'} leaves out this step."
    return ""


def _went_with_something(definition: Definition, parent: Definition, rule: _Rule) -> bool:
    """Whether a dropped rule only gave things that the game no longer has, or only held for a term that is gone."""
    rules = definition.rules
    existing = {*rules.bonuses, *rules.actions, *rules.counters}
    if rule.statement.gives and existing.isdisjoint(rule.statement.gives):
        return True
    condition = expression_at(parent, (*rule.statement.rule[0], "if")) or TRUE
    terms = {
        node.value
        for tree in definition.expressions.values()
        for node in simplify(tree, rules).walk()
        if node.kind == "own"
    }
    unused = [
        ("words", str(part.value)) for part in conjuncts(condition) if part.kind == "own" and part.value not in terms
    ]
    return any(meaning(definition, path) != meaning(parent, path) for path in unused)


def _generated_text(statement: Statement) -> str:
    """A statement as it would read without the author's own sentence and note."""
    return statement.generated_text or statement.text.removesuffix(statement.note).rstrip()


def _labelled(statement: Statement, text: str) -> str:
    return statement._replace(text=text).plain


def _chapter_and_text(rule: _Rule) -> tuple[ChapterKey, str]:
    return rule.chapter, _generated_text(rule.statement)


# Steps


def _with_unshared_steps_joined(
    definition: Definition, other: Definition, rules: dict[Path, _Rule], *, is_new: bool
) -> dict[Path, _Rule]:
    """Makes one rule of all that is said about a step which the other ruleset lacks, and says where it comes."""
    others_steps = {placed.path for placed in other.steps}
    result: dict[Path, _Rule] = {}
    for path, rule in rules.items():
        placed = step_around(definition, path)
        if placed is None or placed.path in others_steps:
            result[path] = rule
            continue
        so_far = result.get(placed.path)
        if so_far is None:
            where = when_step_comes(definition, placed)
            called = f", called “{placed.step.title}”" if placed.step.title else ""
            opening = f"There is one more step {where}{called}." if is_new else ""
            whole = rule.statement._replace(
                text=joined(opening, rule.statement.text),
                rule=(placed.path,),
                label="",
                generated_text=joined(opening, _generated_text(rule.statement)),
                without_it=f"A step is left out {where}.",
            )
            result[placed.path] = rule._replace(statement=whole, meaning=_meanings(definition, whole))
        elif so_far.chapter == rule.chapter:
            longer = so_far.statement._replace(
                text=joined(so_far.statement.text, rule.statement.text),
                generated_text=joined(so_far.statement.generated_text, _generated_text(rule.statement)),
            )
            result[placed.path] = so_far._replace(
                statement=longer, quote=joined(*dict.fromkeys([so_far.quote, rule.quote]))
            )
    return result


def _reordering(definition: Definition, parent: Definition) -> list[Change]:
    """The new order of the steps that both rulesets have, if some have changed places."""
    shared = {placed.name for placed in definition.steps} & {placed.name for placed in parent.steps}
    new_order = [placed.name for placed in definition.steps if placed.name in shared]
    old_order = [placed.name for placed in parent.steps if placed.name in shared]
    moved = {new for new, old in zip(new_order, old_order, strict=True) if new != old}
    if not moved:
        return []
    return [Change(ChapterKey("turn"), Difference(_order_of(definition, moved), _order_of(parent, moved)), ())]


def _order_of(definition: Definition, names: set[str]) -> str:
    steps = [step_name(definition, placed.name) for placed in definition.steps if placed.name in names]
    return f"The steps come in this order: {', then '.join(steps)}."
