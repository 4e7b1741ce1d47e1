"""The questions that are left once the dice and the cell of a move are chosen, such as which number or which way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..engine.moves import Move
from ..table import Choice, Option, Sentence
from ..table.parts import Part, parts_of
from ..table.phrases import Phrases
from ..table.questions import QUESTIONS
from ..table.sentence import listed, said
from .messages import AskedPart, Chosen
from .offer import Offer

_DETAILS: tuple[Part, ...] = ("source", "target", "number", "option", "using")
_MOST_MOVES_COMPARED = 24
_MOST_WHOLE_MOVES = 9  # with more outcomes than this, their parts are asked for one by one


@dataclass(frozen=True)
class Detail:
    """A question: the values that one part can take, and the one that it has. The part "move" stands for the rest."""

    part: AskedPart
    question: str
    options: tuple[Option, ...]
    value: str | None
    groups: tuple[Sentence, ...] = ()  # for each option, the heading under which it stands with its like


def details_of(offer: Offer, choice: Choice, moves: Sequence[Move], chosen: Chosen) -> tuple[list[Detail], Move | None]:
    """The questions among some moves of a choice, up to the first that is open. If none is, also the move."""
    details = []
    for part in _DETAILS:
        options = _options_among(choice, part, moves)
        if len(options) < 2:
            continue
        value = chosen.get(part)
        if any(option.value == value for option in options):
            details.append(Detail(part, _question(offer, choice, part, options), options, value))
            choice = choice.narrow(**{part: value or ""})
            moves = [move for move in moves if parts_of(move)[part] == value]
            continue
        outcomes = _different_outcomes(offer, moves)
        if len(outcomes) == 1:
            break
        if len(options) < len(outcomes) <= _MOST_WHOLE_MOVES and moves[0].area and not offer.is_pad:
            move = next((move for move in outcomes if str(move) == chosen.get("move")), None)
            return [*details, _whole_moves(offer, outcomes, move)], move
        return [*details, Detail(part, _question(offer, choice, part, options), options, None)], None
    return details, moves[0]


def _options_among(choice: Choice, part: Part, moves: Sequence[Move]) -> tuple[Option, ...]:
    wanted = set(moves)
    options = [
        replace(option, moves=tuple(move for move in option.moves if move in wanted)) for option in choice.options(part)
    ]
    return tuple(option for option in options if option.moves)


def _question(offer: Offer, choice: Choice, part: Part, options: Sequence[Option]) -> str:
    if part == "source":
        return "With which die?" if all(option.value in offer.index.dice for option in options) else "With which?"
    return choice.question if choice.part == part else QUESTIONS[part]


def _different_outcomes(offer: Offer, moves: Sequence[Move]) -> Sequence[Move]:
    """The first of the moves that lead to each position. A pad asks what was rolled in any case."""
    if offer.is_pad or len(moves) > _MOST_MOVES_COMPARED:
        return moves
    first_moves: dict[str, Move] = {}
    for move in moves:
        first_moves.setdefault(offer.outcome(move), move)
    return list(first_moves.values())


def _whole_moves(offer: Offer, moves: Sequence[Move], chosen_move: Move | None) -> Detail:
    """One question in place of several in a row."""
    open_parts = [part for part in _DETAILS if len({parts_of(move)[part] for move in moves}) > 1]
    in_order = sorted(moves, key=lambda move: (move.source or "", move.option or "", move.number or 0))
    value = str(chosen_move) if chosen_move else None
    phrases = Phrases(offer.game.ruleset)
    writes_numbers = all(isinstance(offer.mark_of(move), int) for move in moves)
    if writes_numbers and moves[0].source in offer.index.bonuses and "source" not in open_parts:
        # The number that a bonus stands for matters only by what it writes.
        options = tuple(Option(str(move), said(str(offer.mark_of(move))), (), (move,)) for move in in_order)
        groups = tuple(_group_of(offer, phrases, move) for move in in_order)
        return Detail("move", "What do you write?", options, value, groups)
    options = tuple(Option(str(move), phrases.parts(move, open_parts, offer.view), (), (move,)) for move in in_order)
    return Detail("move", "With which, and how?" if "source" in open_parts else "How?", options, value)


def _group_of(offer: Offer, phrases: Phrases, move: Move) -> Sentence:
    """The way of an entry and what it wins, which many numbers have in common."""
    events = [event for event in offer.preview(move).events if event.player == offer.player]
    return listed([phrases.parts(move, ["option", "using"], offer.view), listed(phrases.prizes(events, None))], ": ")
