"""The turn: the active player's part, the passive players' part, and the solo game."""

from collections.abc import Sequence

from ..definition import Definition
from ..faults import Path
from ..model import gifts, has_fixed_rounds, rounds_of
from ..steps import Placed
from ..vocabulary import ON_NEIGHBORS, ON_PLAYERS
from .dice import has_places, leaving_rules, sum_remarks
from .english import counted, joined
from .statements import Chapter, Passage, Statement, remarks
from .steps import StepWords
from .trees import FALSE, among_players, tree

_PASSIVE = "On another player's turn"


def turn_chapters(definition: Definition) -> dict[str, Chapter]:
    """By "active", "passive" and "solo", as far as the game has them."""
    steps = [placed for placed in definition.steps if placed.part == "turn" and not placed.repeat]
    own, tail, closing = _parts(definition, steps)
    passive = [placed for placed in tail if _happens(definition, placed, is_solo=False)]
    has_passive = bool(passive and rounds_of(definition.rules)[1:])
    found = {"active": _active(definition, own, closing, has_passive)}
    if has_passive:
        found["passive"] = _passive(definition, passive)
    alone = [placed for placed in tail if _happens(definition, placed, is_solo=True)]
    return found | {"solo": _solo(definition, alone, is_last=not closing)}


def _parts(definition: Definition, steps: list[Placed]) -> tuple[list[Placed], list[Placed], list[Placed]]:
    """The active player's steps, the passive steps that follow their entries, and those that close the turn."""

    def is_passive(placed: Placed) -> bool:
        return placed.step.ask == "others" or not _happens(definition, placed, is_solo=False)

    asking = [index for index, placed in enumerate(steps) if placed.step.ask == "others" and placed.has_pick]
    start = end = len(steps)
    if asking and any(placed.step.enter or placed.passes for placed in steps[: asking[-1]] if not is_passive(placed)):
        start = end = asking[-1]
    while end < len(steps) and is_passive(steps[end]):
        end += 1
    while start > 1 and is_passive(steps[start - 1]):
        start -= 1
    return steps[:start], steps[start:end], steps[end:]


def _happens(definition: Definition, placed: Placed, *, is_solo: bool) -> bool:
    condition = tree(definition, placed.at("if"))
    if is_solo and placed.step.ask == "others" and not placed.step.solo:
        return False
    return condition is None or among_players(condition, is_solo) != FALSE


def items(definition: Definition, steps: Sequence[Placed], reader: str, is_solo: bool | None = None) -> list[Statement]:
    """Some steps as the items of a numbered list."""
    return [said for placed in steps for said in StepWords(definition, placed, reader, is_solo).items()]


def _active(definition: Definition, steps: list[Placed], closing: list[Placed], has_passive: bool) -> Chapter:
    start = "As the active player, you start with all the dice in the pool." if has_places(definition) else ""
    if not any(placed.passes for placed in steps):
        opening = remarks(
            start, "Your turn goes like this:" if start else "As the active player, go through these steps:"
        )
        passages = [Passage("prose", opening), Passage("steps", items(definition, steps, "active"))]
    else:
        passages, prose = [], remarks(start)
        for placed in steps:
            if not placed.passes:
                prose += items(definition, [placed], "active")
                continue
            inner = [each for each in definition.steps if each.repeat and each.repeat.name == placed.name]
            opening = [*prose, *StepWords(definition, placed, "active").statements()]
            passages += [Passage("prose", opening), Passage("steps", items(definition, inner, "active"))]
            prose = remarks("When those are over:") if placed is not steps[-1] else []
        passages += [Passage("prose", prose[:1]), Passage("list", prose[1:])] if prose[1:] else []
    if closing:
        pause = f"Now the other players take their part (see “{_PASSIVE}”)." * has_passive
        passages += [
            Passage("prose", remarks(pause, "After that, your turn ends like this:")),
            Passage("steps", items(definition, closing, "active")),
        ]
    return Chapter("turn", "Your turn", [*passages, Passage("prose", _provisos(definition))])


def _provisos(definition: Definition) -> list[Statement]:
    """What holds for all the steps."""
    rules, steps = definition.rules, definition.steps
    summing = [placed.who for placed in steps if not rules.sums.keys().isdisjoint(gifts(placed.step.enter))]
    is_twice = any(summing.count(who) + summing.count("everyone") > 1 for who in ("active", "others"))
    reused = "A sum uses up no dice: a later step may use the same ones." * is_twice
    seen = (
        "Where a rule looks at the other players' sheets, it goes by how they stood when the step began. So players "
        "who choose at the same time never get in each other's way."
    ) * (_looks_at_players(definition, *ON_PLAYERS) and len(rounds_of(rules)) > 1)
    seats = (
        "A player's next player is the one whose turn follows theirs, and their previous player the one whose turn "
        "comes before. After the last player comes the first."
    ) * _looks_at_players(definition, *ON_NEIGHBORS)
    return [*sum_remarks(definition), *remarks(reused), *leaving_rules(definition), *remarks(seen, seats)]


def _looks_at_players(definition: Definition, *functions: str) -> bool:
    nodes = (node for whole in definition.expressions.values() for node in whole.walk())
    return any(node.kind == "call" and node.value in functions for node in nodes)


def _passive(definition: Definition, steps: list[Placed]) -> Chapter:
    said = remarks("When the active player has finished, you take part as a passive player.")
    words = StepWords(definition, steps[0], "others", is_solo=False)
    if steps[1:] or words.condition:
        passages = [Passage("prose", said), Passage("steps", items(definition, steps, "others", is_solo=False))]
    else:
        passages = [Passage("prose", [*said, *words.before(), *words.statements(), *words.after()])]
    return Chapter("passive", _PASSIVE, passages)


def _solo(definition: Definition, tail: list[Placed], *, is_last: bool) -> Chapter:
    rules = definition.rules
    length = f"Play {counted(rounds_of(rules)[0], 'round')}." * has_fixed_rounds(rules)
    asked = [placed for placed in definition.steps if placed.step.ask == "others" and placed not in tail]
    inline = [_taken_alone(definition, placed) for placed in asked if placed.step.solo]
    left_out = "Leave out what the other players would do." * any(not placed.step.solo for placed in asked)
    nobody = "There is no other player to compare with, so any number of theirs counts as 0." * _looks_at_players(
        definition, "others", *ON_NEIGHBORS
    )
    if not tail:
        opening = remarks(length, "You are the active player in every turn.", left_out, nobody)
        return Chapter(
            "solo", "Playing solo", [Passage("prose", [*opening, *inline, *remarks("All other rules stay the same.")])]
        )
    opening = remarks(length, "In each round, take your turn as the active player, and then a passive turn:")
    steps = [
        said._replace(
            brief="", rule=_for_solo(said), parts=tuple(part._replace(rule=_for_solo(part)) for part in said.parts)
        )
        for said in items(definition, tail, "others", is_solo=True)
    ]
    closing = "The steps that end your turn come only after these." * (not is_last)
    passages = [
        Passage("prose", opening),
        Passage("steps", steps),
        Passage("prose", [*remarks(closing), *inline, *remarks(left_out, nobody)]),
    ]
    return Chapter("solo", "Playing solo", passages)


def _taken_alone(definition: Definition, placed: Placed) -> Statement:
    said = (each.text for each in StepWords(definition, placed, "others", is_solo=True).items())
    text = joined("You also take the other players' step yourself.", *said)
    return Statement(text, ((*placed.path, "solo"), placed.path))


def _for_solo(said: Statement) -> tuple[Path, ...]:
    """Gives a step's rule an identity apart from that which it has with several players."""
    return said.rule and ((*said.rule[0], "solo"), *said.rule)
