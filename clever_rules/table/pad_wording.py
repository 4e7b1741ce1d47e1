"""What a score pad says and asks about the things that it cannot see."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..engine.game import Game
from ..engine.moves import Move
from ..engine.pad import ENTER, MARK
from ..engine.view_types import View
from ..language import topics
from ..language.analysis.reads import topics_of
from ..language.definition import Definition
from ..language.expressions import Node
from ..language.model import as_names, rewards_of, ways_of
from ..language.ruleset import definition_of
from ..language.topics import Topic
from ..language.vocabulary import FUNCTIONS, WORDS
from ..wording.conditions import Speaker
from ..wording.english import listing
from ..wording.nouns import gift_names
from ..wording.simplifying import expression_at
from .pad import Pad, asks_for_rolled_number
from .pad_races import race_question
from .parts import Part
from .questions import QUESTIONS

_SEEN_BY_A_PAD = topics.PRINTED | topics.MARKED
_MOST_PRIZES_EXPLAINED = 2

_UNSEEN_THINGS = {
    Topic.OTHER_PLAYERS: "the other players",
    Topic.PLAYER_COUNT: "the number of players",
    Topic.SEAT: "your seat",
    Topic.ROUND: "the round in which the game ended",
    Topic.TALLIES: "how often you entered or passed",
    Topic.HOLDINGS: "what you hold or have spent",
    Topic.CLOSED: "which areas are closed",
}


def _unseen_things(words: Sequence[str]) -> str:
    """Some words of a ruleset, such as `others` and `unspent(reroll)`, as what they stand for at a table."""
    things = []
    for word in words:
        name = word.partition("(")[0]
        topic = WORDS[name].reads if name in WORDS else FUNCTIONS[name].reads
        things.append(_UNSEEN_THINGS.get(topic, "how the game went"))
    return listing(dict.fromkeys(things))


def open_total_note(view: View) -> str:
    """What the total of a pad leaves open. Empty if nothing, and for a game."""
    if "unseen" not in view:
        return ""
    return f"Your true total may differ: it also hangs on {_unseen_things(view['unseen'])}, which a pad cannot see."


class _Prize(NamedTuple):
    """What a reward or an effect gives if a condition holds."""

    gifts: list[str]
    condition: Node


def detail_question(pad: Pad, moves: Sequence[Move], part: Part) -> str:
    """What to ask about some entries that differ in their number or in their option."""
    if part == "option":
        return _option_question(pad, moves)
    if part != "number" or not moves[0].area or moves[0].source == MARK:
        return QUESTIONS[part]
    is_rolled = all(asks_for_rolled_number(pad, move) for move in moves if move.area)
    if moves[0].source != ENTER:
        return "Which rolled number does the bonus stand for?" if is_rolled else QUESTIONS[part]
    return "Which number did you roll?" if is_rolled else "Which number do you write?"


def _option_question(pad: Game, moves: Sequence[Move]) -> str:
    """What to ask about some entries that differ in their `for`: in their way, or in what they wrote or won."""
    definition = definition_of(pad.ruleset)
    entries = [move for move in moves if move.area and move.option]
    if all(move.option in ways_of(definition.rules.areas[move.area or ""]) for move in entries):
        return QUESTIONS["option"]
    area, cell = moves[0].area or "", moves[0].cell or ""
    if any((move.area, move.cell) != (area, cell) for move in moves):
        return "What did it bring?"

    if about_races := race_question(pad, moves):
        return about_races.text
    in_doubt = _gifts_in_doubt(pad, moves)
    if not in_doubt:
        return "What did it write?"
    prizes = [
        prize
        for prize in _prizes_at(definition, area, cell)
        if in_doubt.intersection(prize.gifts) and not topics_of(prize.condition) <= _SEEN_BY_A_PAD
    ]
    if len(prizes) > _MOST_PRIZES_EXPLAINED:
        return "What did it win?"
    speaker = Speaker(definition, area)
    explanations = [
        f"It is for {gift_names(definition.rules, prize.gifts)} if {speaker.clause(prize.condition)}."
        for prize in prizes
    ]
    return " ".join(["What did it win?", *explanations])


def _gifts_in_doubt(pad: Game, moves: Sequence[Move]) -> set[str]:
    """What some of the moves win more often than others."""
    won_by_each = []
    for move in moves:
        events = pad.copy().play(move)
        won_by_each.append([str(event.name) for event in events if event.kind == "won"])
    names = {name for won in won_by_each for name in won}
    return {name for name in names if len({won.count(name) for won in won_by_each}) > 1}


def _prizes_at(definition: Definition, area: str, cell: str) -> Iterator[_Prize]:
    """The prizes with a condition that an entry in a cell can bring."""
    grid = definition.grids[area]
    for key, reward in rewards_of(grid.area).items():
        condition = expression_at(definition, ("areas", area, "rewards", key, "if"))
        if condition and grid.by_label[cell] in grid.select(key):
            yield _Prize(list(as_names(reward.give)), condition)
    for name, effect in grid.area.effects.items():
        if condition := expression_at(definition, ("areas", area, "effects", name, "if")):
            yield _Prize(list(as_names(effect.give)), condition)
