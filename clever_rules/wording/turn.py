"""The chapters on the turn: the active player's part, the passive players' part, and the solo game."""

from collections import Counter
from typing import NamedTuple

from ..language.analysis.reads import area_of
from ..language.definition import Definition
from ..language.expressions import Node
from ..language.faults import Path
from ..language.model import as_names, has_fixed_rounds, rounds_of
from ..language.steps import Placed
from ..language.vocabulary import ON_NEIGHBORS, ON_PLAYERS
from .amounts import as_of
from .conditions import Speaker
from .dice import dice_left_out_alone, die_kind, has_places
from .dice_rules import leaving_rules
from .ending import ends_of_solo_game
from .english import counted, joined, listing, sentence, spelled
from .nouns import die_name, when_step_comes
from .races import is_race
from .simplifying import FALSE, TRUE, expression_at, for_player_count, is_call, literal, without_other_players
from .statements import Chapter, Passage, Statement, remarks
from .step_context import StepContext
from .steps import numbered_steps, step_statements, steps_within, with_actions
from .sums import sum_remarks

_PASSIVE_TITLE = "On another player's turn"
_MOST_TOLD_ONE_BY_ONE = 2
_WITHOUT_OTHERS = {
    TRUE: ("you always meet the condition that {}", "a condition on all other players, or on none, is always met"),
    FALSE: ("you never meet the condition that {}", "a condition on another player is never met"),
    literal(0): ("{} counts as 0", "any number that is read off the other players' sheets counts as 0"),
}
"""By its value in a solo game, what is said of one part of a rule that looks at other players, and of many."""


class _TurnParts(NamedTuple):
    """The outer steps of a turn: the active player's, the passive ones that follow their entries, and the rest."""

    active: list[Placed]
    passive: list[Placed]
    closing: list[Placed]


def turn_chapters(definition: Definition) -> dict[str, Chapter]:
    """By "active", "passive" and "solo", as far as the game has them."""
    parts = _split_turn(definition)
    with_others = [placed for placed in parts.passive if _happens(definition, placed, is_solo=False)]
    solo_turn = [placed for placed in definition.steps if placed.is_in_solo_turn and not placed.repeat]
    for_passive_player = [placed for placed in solo_turn if not _is_for_the_active_player(placed)]
    alone = [placed for placed in for_passive_player or parts.passive if _happens(definition, placed, is_solo=True)]
    has_passive_part = bool(with_others) and _allows_several_players(definition)
    chapters = {"active": _active_chapter(definition, parts, has_passive_part)}
    if has_passive_part:
        chapters["passive"] = _passive_chapter(definition, with_others)
    chapters["solo"] = _solo_chapter(definition, alone, has_closing_steps=bool(parts.closing))
    return chapters


def _is_for_the_active_player(placed: Placed) -> bool:
    return placed.who == "active" and bool(placed.step.ask or placed.step.give or placed.step.lose)


def _allows_several_players(definition: Definition) -> bool:
    return len(rounds_of(definition.rules)) > 1


def _split_turn(definition: Definition) -> _TurnParts:
    """The passive part is the run of passive steps around the last passive pick, if the active player enters first."""
    steps = [placed for placed in definition.steps if placed.part == "turn" and not placed.repeat]

    def is_passive(placed: Placed) -> bool:
        return placed.who == "others" or not _happens(definition, placed, is_solo=False)

    start = len(steps)
    passive_picks = [index for index, placed in enumerate(steps) if placed.step.ask == "others" and placed.has_pick]
    if passive_picks:
        active_before = [placed for placed in steps[: passive_picks[-1]] if not is_passive(placed)]
        enters_later = any(placed.step.enter and not is_passive(placed) for placed in steps[passive_picks[-1] :])
        if any(placed.step.enter or placed.passes for placed in active_before) and not enters_later:
            start = passive_picks[-1]
    end = start
    while end < len(steps) and is_passive(steps[end]):
        end += 1
    while start > 1 and is_passive(steps[start - 1]):
        start -= 1

    def is_told_with_the_turn(placed: Placed) -> bool:
        return placed.step.ask != "others" or _happens(definition, placed, is_solo=False)

    active, closing = (list(filter(is_told_with_the_turn, some)) for some in (steps[:start], steps[end:]))
    return _TurnParts(active, steps[start:end], closing)


def _happens(definition: Definition, placed: Placed, *, is_solo: bool) -> bool:
    """Whether a step can come up in a solo game, or else in one with several players."""
    if is_solo and not placed.is_for_solo_player:
        return False
    condition = expression_at(definition, placed.at("if"))
    return condition is None or for_player_count(condition, is_solo) != FALSE


def _uses_function(definition: Definition, *functions: str) -> bool:
    return any(is_call(node, *functions) for whole in definition.expressions.values() for node in whole.walk())


# The active player


def _active_chapter(definition: Definition, parts: _TurnParts, has_passive_part: bool) -> Chapter:
    start = "As the active player, you start with all the dice in the pool." if has_places(definition) else ""
    if any(placed.passes for placed in parts.active):
        passages = _passages_around_repeats(definition, parts.active, start)
    else:
        lead_in = "Your turn goes like this:" if start else "As the active player, go through these steps:"
        passages = [
            Passage("prose", remarks(start, lead_in)),
            Passage("steps", numbered_steps(definition, parts.active, "active")),
        ]
    if parts.closing:
        pause = f"Now the other players take their part (see “{_PASSIVE_TITLE}”)." if has_passive_part else ""
        passages.append(Passage("prose", remarks(pause, "After that, your turn ends like this:")))
        passages.append(Passage("steps", numbered_steps(definition, parts.closing, "active")))
    passages.append(Passage("prose", _rules_for_all_steps(definition)))
    return Chapter("turn", "Your turn", passages)


def _passages_around_repeats(definition: Definition, steps: list[Placed], start: str) -> list[Passage]:
    """The steps of each repeat as a numbered list, with the other steps as prose before it or as a list at the end."""
    passages = []
    lead_in = remarks(start)
    single_steps: list[Statement] = []
    for placed in steps:
        if not placed.passes:
            single_steps += numbered_steps(definition, [placed], "active")
            continue
        how_often = step_statements(StepContext(definition, placed, "active"))
        passages.append(Passage("prose", [*lead_in, *single_steps, *how_often]))
        passages.append(Passage("steps", numbered_steps(definition, steps_within(definition, placed), "active")))
        lead_in = remarks("When those are over:")
        single_steps = []
    if single_steps:
        passages += [Passage("prose", lead_in), Passage("list", single_steps)]
    return passages


def _rules_for_all_steps(definition: Definition) -> list[Statement]:
    statements = sum_remarks(definition)
    if _enters_sums_twice(definition):
        statements += remarks("A sum uses up no dice, so you may use the same die again later in the turn.")
    statements += leaving_rules(definition)
    on_sheets_as_they_are = [name for name in ON_PLAYERS if not as_of(name)]
    if _uses_function(definition, *on_sheets_as_they_are) and _allows_several_players(definition):
        statements += remarks(
            "Players who make their entries at the same time never get in each other's way: "
            "go by the other sheets as they were before those entries."
        )
        if any(placed.step.in_order for placed in definition.steps):
            statements += remarks("That also holds for players who choose one after the other from the same dice.")
    if _uses_function(definition, *ON_NEIGHBORS):
        statements += remarks(
            "A player's next player is the one whose turn follows theirs, and their previous player the one whose turn "
            "comes before. After the last player comes the first."
        )
    return statements


def _enters_sums_twice(definition: Definition) -> bool:
    """Whether some player is offered a sum in more than one step."""
    sums = definition.rules.sums
    asked = []
    for placed in definition.steps:
        if any(name in sums and not sums[name].one_of_each for name in as_names(placed.step.enter)):
            asked.append(placed.who)
    return any(asked.count(role) + asked.count("everyone") > 1 for role in ("active", "others"))


# The passive players


def _passive_chapter(definition: Definition, steps: list[Placed]) -> Chapter:
    opening = remarks("When the active player has finished, you take part as a passive player.")
    first = StepContext(definition, steps[0], "others", is_solo=False)
    if len(steps) == 1 and first.condition is None:
        passages = [Passage("prose", opening + with_actions(first, step_statements(first)))]
    else:
        items = numbered_steps(definition, steps, "others", is_solo=False)
        passages = [Passage("prose", opening), Passage("steps", items)]
    return Chapter("passive", _PASSIVE_TITLE, passages)


# The solo game


SOLO_ROUND = "In each round, take your turn as the active player, and then a passive turn"


def _solo_chapter(definition: Definition, passive_steps: list[Placed], *, has_closing_steps: bool) -> Chapter:
    rules = definition.rules
    length = f"Play {counted(rounds_of(rules)[0], 'round')}." if has_fixed_rounds(rules) else ""
    length = joined(length, *ends_of_solo_game(definition))
    for_others = [placed for placed in definition.steps if placed.who == "others" and placed not in passive_steps]
    taken_alone = [
        _taken_alone(definition, placed) for placed in for_others if _happens(definition, placed, is_solo=True)
    ]
    without_others = _dice_left_out(definition)
    if any(not placed.is_for_solo_player for placed in for_others):
        without_others += remarks("Leave out what the other players would do.")
    without_others += remarks(*_rules_about_others(definition))

    if not passive_steps:
        opening = remarks(length, "You are the active player in every turn.")
        statements = opening + without_others + taken_alone + remarks("All other rules stay the same.")
        return Chapter("solo", "Playing solo", [Passage("prose", statements)])

    opening = remarks(length, f"{SOLO_ROUND}:")
    items = [_as_solo_rule(item) for item in numbered_steps(definition, passive_steps, "others", is_solo=True)]
    closing = [_one_turn_or_two(definition, passive_steps[0], has_closing_steps)]
    passages = [
        Passage("prose", opening),
        Passage("steps", items),
        Passage("prose", closing + taken_alone + without_others),
    ]
    return Chapter("solo", "Playing solo", passages)


def _one_turn_or_two(definition: Definition, first: Placed, has_closing_steps: bool) -> Statement:
    """Whether the passive part of a solo round is a turn of its own."""
    starts = [placed for placed in definition.steps if getattr(placed.step, "separate_turn", False)]
    if starts:
        text = "The passive turn counts as a turn of its own: what you may do once in a turn, you may do again in it."
        order = "It begins only when all of your own turn is over."
    else:
        text = "For all that goes by turns, the passive turn and the active one before it count as one."
        order = "The steps that end your turn come only after it."
    paths = (("solo_turn",), *((*placed.path, "separate_turn") for placed in starts or [first]))
    gone = "A solo game has no passive turn."
    return Statement(joined(text, order if has_closing_steps else ""), paths, without_it=gone)


def _dice_left_out(definition: Definition) -> list[Statement]:
    rules = definition.rules
    left_out = dice_left_out_alone(definition)
    if not left_out:
        return []
    statements = []
    for name in left_out:
        die = die_name(rules, name)
        gone = sentence(f"{die} is used in a solo game too")
        statements.append(
            Statement(f"In a solo game, play without {die}.", (("dice", name, "leaves"),), without_it=gone)
        )
    kinds_in_play = {die_kind(rules, name) for name in rules.dice if name not in left_out}
    dice = []
    for kind, count in Counter(die_kind(rules, name) for name in left_out).items():
        is_only_one = count == 1 and kind not in kinds_in_play
        dice.append(f"the {kind} die" if is_only_one else spelled(count, f"{kind} die"))
    return [Statement(f"Leave {listing(dice)} in the box.", parts=tuple(statements))]


def _rules_about_others(definition: Definition) -> list[str]:
    """What becomes of the rules that look at other players."""
    speakers_by_part: dict[Node, dict[Node, Speaker]] = {TRUE: {}, FALSE: {}, literal(0): {}}
    races = [
        path
        for path in definition.expressions
        if path[2:3] == ("rewards",) and is_race(definition, str(path[1]), str(path[3]))
    ]
    for path in (path for path in definition.expressions if path not in races):
        speaker = Speaker(definition, area_of(path), is_entry=False)
        for part in (expression_at(definition, path) or TRUE).walk():
            if value := without_other_players(part):
                speakers_by_part[value].setdefault(part, speaker)

    sentences = ["Since you play alone, you always count as the first to complete any cells."] if races else []
    for value, speakers in speakers_by_part.items():
        one_by_one, in_general = _WITHOUT_OTHERS[value]
        phrases = [
            speaker.clause(part) if part.is_condition() else speaker.amount(part) for part, speaker in speakers.items()
        ]
        phrases = list(dict.fromkeys(phrases))
        clauses = [in_general] if len(phrases) > _MOST_TOLD_ONE_BY_ONE else map(one_by_one.format, phrases)
        sentences += [f"Since you play alone, {clause}." for clause in clauses]
    return sentences


def _taken_alone(definition: Definition, placed: Placed) -> Statement:
    """A step for the other players, in the midst of the turn, that a solo player takes too."""
    items = numbered_steps(definition, [placed], "others", is_solo=True)
    opening = f"You also take a passive player's part {when_step_comes(definition, placed)}."
    text = joined(opening, *(item.text for item in items))
    return Statement(text, ((*placed.path, "solo"), placed.path))


def _as_solo_rule(item: Statement) -> Statement:
    """A step's item with an identity apart from that which it has with several players, and not for the summary."""
    parts = tuple(part._replace(rule=_solo_paths(part)) for part in item.parts)
    return item._replace(brief="", rule=_solo_paths(item), parts=parts)


def _solo_paths(statement: Statement) -> tuple[Path, ...]:
    if not statement.rule:
        return ()
    identity = (*statement.rule[0], "solo")
    return (identity, *statement.rule)
