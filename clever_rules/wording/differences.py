"""How a variant differs from another ruleset: one entry for each part that changes play or the sheet.

`rule_changes` finds the sentences that differ. Here each changed part of the ruleset goes to the sentence that says it
most closely, and the other sentences that it has changed stand below that one.
"""

from collections.abc import Iterator
from itertools import pairwise

from ..language.definition import Definition
from ..language.faults import Path
from .english import capital, listing
from .outline import chapters
from .rule_changes import Change, Difference, rule_changes
from .rule_paths import changed_parts
from .statements import Chapter, ChapterKey

__all__ = ["Difference", "differences"]


def differences(definition: Definition, parent: Definition) -> list[tuple[str, list[Difference]]]:
    """The entries under the title of their chapter. One that several share stands once, under all their titles."""
    new_chapters = {chapter.key: chapter for chapter in chapters(definition)}
    old_chapters = {chapter.key: chapter for chapter in chapters(parent)}
    all_chapters = {key: new_chapters.get(key) or old_chapters[key] for key in new_chapters | old_chapters}
    order = _merged(list(new_chapters), list(old_chapters))
    changes = rule_changes(definition, parent, new_chapters, old_chapters)
    changes.sort(key=lambda change: order.index(change.chapter))
    entries = list(_entries(changes, changed_parts(definition, parent), all_chapters))

    by_title: dict[str, list[Difference]] = {}
    for key, entry in entries:
        alike = [(other, same) for other, same in entries if other.kind == key.kind and _say_the_same(entry, same)]
        if key == alike[0][0]:
            title = _title_of_all([all_chapters[other] for other in dict.fromkeys(other for other, _ in alike)])
            also = dict.fromkeys(told for _, same in alike for told in same.also)
            by_title.setdefault(title, []).append(entry._replace(also=tuple(also)))
    return list(by_title.items())


def _say_the_same(first: Difference, second: Difference) -> bool:
    """Whether two entries are equal, but for what follows in other chapters: only one of them has that."""

    def within_its_chapter(entry: Difference) -> Difference:
        return entry._replace(also=tuple(told for told in entry.also if not told.place))

    return within_its_chapter(first) == within_its_chapter(second)


def _merged(new: list[ChapterKey], old: list[ChapterKey]) -> list[ChapterKey]:
    """The new chapters, and each that is gone after the one that it followed."""
    merged = list(new)
    for before, key in pairwise(old):
        if key not in merged:
            merged.insert(merged.index(before) + 1, key)
    return merged


def _title_of_all(some_chapters: list[Chapter]) -> str:
    return capital(listing(chapter.title for chapter in some_chapters))


def _entries(
    changes: list[Change], parts: dict[Path, Path], all_chapters: dict[ChapterKey, Chapter]
) -> Iterator[tuple[ChapterKey, Difference]]:
    leaders = _leaders(changes, parts)
    followers: dict[int, list[Change]] = {}
    for index, change in enumerate(changes):
        leader = index
        if index not in leaders.values():
            causes = [cause for part, cause in parts.items() if change.closeness(part) is not None]
            causes.sort(key=lambda cause: not change.follows(cause))
            leader = leaders[causes[0]] if causes else index
        followers.setdefault(leader, [])
        if leader != index:
            followers[leader].append(change)

    for index in sorted(followers):
        change = changes[index]
        also = list(change.difference.also)
        for follower in followers[index]:
            if follower.difference.now not in (told.now for told in (change.difference, *also)):
                place = "" if follower.chapter == change.chapter else all_chapters[follower.chapter].title
                also.append(follower.difference._replace(place=place))
        yield change.chapter, change.difference._replace(also=tuple(also))


def _leaders(changes: list[Change], parts: dict[Path, Path]) -> dict[Path, int]:
    """For each cause of a change, the index of the first sentence among those that say it most closely."""
    candidates: dict[Path, list[tuple[int, int]]] = {}
    for part, cause in parts.items():
        for index, change in enumerate(changes):
            if (closeness := change.closeness(part)) is not None:
                is_its_own_rule = change.closeness(cause) is not None
                candidates.setdefault(cause, []).append((-closeness if is_its_own_rule else 0, index))
    return {cause: min(found)[1] for cause, found in candidates.items()}
