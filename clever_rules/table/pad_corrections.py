"""Says what a correction of a pad does to the rest of its sheet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ..engine.door import game_at
from ..engine.moves import Move
from ..engine.pad import FINISH, Corrected, Page, gifts_won
from ..language.ruleset import Ruleset
from .phrases import Phrases
from .sentence import Sentence, said


@dataclass(frozen=True, slots=True)
class Correction:
    """What else a correction does. `sentences` tell all of it, and `points` is what the total gains.

    Later moves that cannot stand are `removed`. Those that are made differently are `changed`, as pairs of old and new.
    """

    removed: tuple[Move, ...]
    changed: tuple[tuple[Move, Move], ...]
    points: int
    sentences: tuple[Sentence, ...]


def correction_of(ruleset: Ruleset, last: Page, result: Corrected) -> Correction:
    """What became of the pad that ended with the `last` page."""
    phrases = Phrases(ruleset)
    removed: list[Move] = []
    changed: list[tuple[Move, Move]] = []
    sentences: list[Sentence] = []
    for old, new in result.new_pages.items():
        if old.move and new is None:
            removed.append(old.move)
            sentences += _removal(phrases, old)
        elif old.move and new and new.move and new.move is not old.move:
            changed.append((old.move, new.move))
            sentences += _change(phrases, old, new)
    sentences += _prizes(phrases, last, result.page)
    before, after = (game_at(ruleset, page.state, None).score(0).total for page in (last, result.page))
    total = f"stays {before}" if before == after else f"goes from {before} to {after}"
    sentences.append(said(f"Your total {total}."))
    return Correction(tuple(removed), tuple(changed), after - before, tuple(sentences))


def page_title(phrases: Phrases, page: Page) -> Sentence:
    """What the move to a page did, as in "the cross on the red 9" or "the use of a reroll action"."""
    assert page.move is not None
    if entry := page.entry:
        return phrases.mark(entry)
    name = page.move.source or ""
    match page.move.action or page.move.kind:
        case "spend":
            return said("the use of ", phrases.gifts([name]))
        case "lose":
            return said("the loss of ", phrases.gifts([name]))
        case "skip":
            return said("the skipping of ", phrases.definite(name))
        case "take":
            return phrases.gifts([name])
        case "next":
            return said("the start of a round")
    return said("the end of the game")


def _removal(phrases: Phrases, old: Page) -> Iterator[Sentence]:
    """It is no loss that a bonus is no longer skipped."""
    if old.move is FINISH:
        yield said("The sheet is no longer finished.")
    elif old.move and old.move.kind != "skip":
        yield said("This also removes ", page_title(phrases, old), ".")


def _change(phrases: Phrases, old: Page, new: Page) -> Iterator[Sentence]:
    """A change in what an entry wins is told with the other prizes."""
    was, now = old.entry, new.entry
    if was and now and (was.cells, was.mark) != (now.cells, now.mark):
        yield said("This turns ", phrases.mark(was), " into ", phrases.mark(now), ".")


def _prizes(phrases: Phrases, old: Page, new: Page) -> Iterator[Sentence]:
    won_before, won_now = _all_won(old), _all_won(new)
    if lost := won_before - won_now:
        yield said("You no longer get ", phrases.gifts(lost.elements()), ".")
    if gained := won_now - won_before:
        yield said("You now get ", phrases.gifts(gained.elements()), ".")
    if waiting := _waiting(new) - _waiting(old):
        yield said("You then enter ", phrases.gifts(waiting.elements()), ".")


def _all_won(last: Page) -> Counter[str]:
    return gifts_won(event for page in last.so_far() for event in page.events)


def _waiting(page: Page) -> Counter[str]:
    sources = page.rules.program.sources
    return Counter(sources[item.source].name for item in page.state.pending)
