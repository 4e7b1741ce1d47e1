"""A warning about steps that settle up for an entry, but never come after the entry that ends the game."""

from collections.abc import Iterator

from ..language.analysis.gifts import givers
from ..language.analysis.reads import names_read, topics_of
from ..language.definition import Definition
from ..language.model import as_names, ends_of
from ..language.steps import Placed
from ..language.topics import Topic
from .findings import Finding

_BY_AN_ENTRY = ("reward", "effect", "other_dice", "way")


def steps_cut_off_by_an_end(definition: Definition) -> Iterator[Finding]:
    end = _end_that_an_entry_brings_at_once(definition)
    if end is None:
        return
    won_by_entries = {name for giver in givers(definition) if giver.cause in _BY_AN_ENTRY for name in giver.names}
    for placed in definition.steps:
        if placed.part == "setup" or not _changes_the_score(definition, placed):
            continue
        trees = [definition.expressions.get(placed.at(key)) for key in ("if", "times")]
        counters = names_read({Topic.HOLDINGS}, *filter(None, trees)) & set(definition.rules.counters) & won_by_entries
        if counters:
            problem = (
                f"the end '{end}' is tested after each step, so an entry that wins '{min(counters)}' "
                f"can end the game before the step '{placed.name}' counts it"
            )
            advice = "give the points where the counter is won, as a scoring bonus, or give the end 'after: turn'"
            yield Finding(f"{problem}; {advice}", [placed.path, definition.end(end)])


def _end_that_an_entry_brings_at_once(definition: Definition) -> str | None:
    """The first end that is tested after each step, and that reads nothing but marks and closed areas."""
    for name, end in ends_of(definition.rules).items():
        topics = topics_of(definition.expressions[definition.end(name)])
        if end.after == "step" and topics and topics <= {Topic.MARKS, Topic.CLOSED}:
            return name
    return None


def _changes_the_score(definition: Definition, placed: Placed) -> bool:
    bonuses = definition.rules.bonuses
    changed = (*as_names(placed.step.give), *as_names(placed.step.lose))
    return any(name in bonuses and bonuses[name].scores is not None for name in changed)
