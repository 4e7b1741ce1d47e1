"""What does the scoring read that a sheet of marks does not show?"""

from collections.abc import Collection

from .. import topics
from ..definition import Definition
from ..ranges import Range
from ..topics import Topic
from .possible import Readers, sizes_of
from .reads import area_of, as_written, scoring_rules, topic_of

# No roll is under way and nobody is active when a game has ended, and a score is made of the other topics.
_SHOWN_BY_MARKS = topics.CONSTANTS | topics.PRINTED | topics.MARKED | topics.SCORES | {Topic.ROLL, Topic.ROLE}


def unseen_in_scoring(
    definition: Definition, players: int | None, shown: Collection[Topic], answered: Collection[str]
) -> list[str]:
    """The words in the scoring that can have several values, though the marks of a sheet are known.

    The topics that are `shown` and the words that are `answered`, written as in a ruleset, are known too.
    """
    sizes = sizes_of(definition, players)
    found = set()
    for path, tree in scoring_rules(definition).items():
        readers = Readers[None](definition, sizes, area_of(path))
        for node in tree.walk():
            topic = topic_of(node)
            if topic in _SHOWN_BY_MARKS or topic in shown or as_written(node) in answered:
                continue
            if topic == Topic.OTHER_PLAYERS:
                is_open = sizes.players.highest > 1
            else:
                possible = readers.without_knowledge(node)
                is_open = not (isinstance(possible, Range) and possible.is_exact)
            if is_open:
                found.add(as_written(node))
    return sorted(found)
