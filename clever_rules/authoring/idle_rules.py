"""Warnings about rules that had the chance to act in the trial games, and never made a difference.

A rule that waits for a well-filled sheet had no real chance, since the trial games are not played well. So those are
left to a study.
"""

from collections.abc import Iterator

from ..engine.coverage import Coverage, NamedRule, named_rules
from ..engine.door import Program, program_of
from ..language import topics
from ..language.analysis.reads import topics_of
from ..language.definition import Definition
from ..language.expressions import Node
from ..language.ruleset import Ruleset
from ..language.topics import Topic
from ..wording.english import listing
from .findings import Finding, as_written_once
from .trial_games import TrialGames

_ENOUGH_CHANCES = {"requirement": 200, "effect": 200, "offer": 20, "step": 20, "term": 20}
"""The kinds of rule that are warned of, and after how many chances."""

_FURTHER_BATCHES = 4  # of trial games, to see whether an idle rule is only a rare one
_UP_TO_THE_PLAYERS = topics.MARKED | topics.SHEET | topics.SCORES | {Topic.TALLIES, Topic.OTHER_PLAYERS}
_ABOUT_THE_TABLE_SIZE = {Topic.PLAYER_COUNT, Topic.SEAT, Topic.ROLE, Topic.ROUND}

_ADVICE = {
    "requirement": "it may always hold, so see that it reads what you mean",
    "effect": "its condition may never hold",
    "offer": "the dice that it takes may never be there, so see its 'from' and its 'if'",
    "step": "see its 'if', and whom it is for",
    "term": "it may read what the area never holds, such as numbers among crosses",
}


def idle_rules(ruleset: Ruleset, trial_games: TrialGames) -> list[Finding]:
    """Plays further trial games for as long as a rule seems idle. Games that faults cut short are no sample."""
    if trial_games.faults:
        return []
    program = program_of(ruleset)
    findings = list(_findings(program, trial_games.coverage))
    for _ in range(_FURTHER_BATCHES):
        if findings:
            trial_games.play()
            findings = list(_findings(program, trial_games.coverage))
    return findings


def _findings(program: Program, coverage: dict[int, Coverage]) -> Iterator[Finding]:
    definition = program.definition
    in_use = _rules_of_areas_in_use(program, coverage)
    for index, rule in enumerate(named_rules(program)):
        if rule.kind not in _ENOUGH_CHANCES or not _is_meant_to_act(definition, rule):
            continue
        if rule.area and as_written_once(definition, rule.path) in in_use:
            continue
        idle = [players for players in sorted(coverage) if not coverage[players].acts[index]]
        idle = [players for players in idle if coverage[players].chances[index]]
        acts_elsewhere = any(counts.acts[index] for counts in coverage.values())
        if acts_elsewhere or rule.kind == "step":
            idle = [players for players in idle if _is_meant_for(definition, rule, players, acts_elsewhere)]
        if sum(coverage[players].chances[index] for players in idle) < _ENOUGH_CHANCES[rule.kind]:
            continue
        if rule.kind == "offer" and not _names_the_step(definition, rule) and _is_ever_offered(program, coverage, rule):
            continue
        games = sum(coverage[players].games for players in idle)
        sample = f"a sample of {games} trial games{_for_players(idle) if acts_elsewhere else ''}"
        yield Finding(f"{rule.never} in {sample}; {_ADVICE[rule.kind]}", [rule.path])


def _rules_of_areas_in_use(program: Program, coverage: dict[int, Coverage]) -> set[object]:
    """A rule that is written once for several areas is in use if it acts in any of them."""
    return {
        as_written_once(program.definition, rule.path)
        for index, rule in enumerate(named_rules(program))
        if rule.area and rule.kind in _ENOUGH_CHANCES and any(counts.acts[index] for counts in coverage.values())
    }


def _expressions_of(definition: Definition, rule: NamedRule) -> list[Node]:
    """The expressions that decide whether a rule acts."""
    if rule.kind == "step":
        paths = [(*rule.path, key) for key in ("if", "times")]
        return [definition.expressions[path] for path in paths if path in definition.expressions]
    owner = rule.path[:2] if rule.kind == "offer" else rule.path
    return [tree for path, tree in definition.expressions.items() if path[: len(owner)] == owner]


def _is_meant_to_act(definition: Definition, rule: NamedRule) -> bool:
    """Whether any game should soon show a rule at work."""
    trees = _expressions_of(definition, rule)
    if rule.kind == "requirement":
        return bool(topics_of(*trees))  # `true` is how a variant switches one off
    if rule.kind == "term":
        has_condition = any(node.is_condition() for tree in trees for node in tree.walk())
        return bool(topics_of(*trees)) and not has_condition and not _has_table(definition, rule)
    return topics_of(*trees).isdisjoint(_UP_TO_THE_PLAYERS)


def _has_table(definition: Definition, rule: NamedRule) -> bool:
    term = definition.rules.areas[str(rule.area)].score[str(rule.path[-1])]
    return bool(term.by_count or term.by_number)


def _is_meant_for(definition: Definition, rule: NamedRule, players: int, acts_elsewhere: bool) -> bool:
    """Whether a rule should act with some number of players, though it does so with another."""
    read = topics_of(*_expressions_of(definition, rule))
    if acts_elsewhere and not read.isdisjoint(_ABOUT_THE_TABLE_SIZE):
        return False
    if acts_elsewhere and rule.kind == "step" and not read.isdisjoint(topics.ROLLED):
        return False  # it waits for certain faces, which one table's few games may never show
    if rule.kind != "step":
        return rule.kind == "offer"  # the other kinds can be rare enough to miss one table by chance
    placed = next(placed for placed in definition.steps if placed.path == rule.path)
    has_nothing_but_actions = placed.step.ask and not placed.has_pick
    if has_nothing_but_actions or placed.is_implied:
        return False
    if players == 1 and placed.who == "others":  # that is idle by design, unless the solo player stands in elsewhere
        return placed.step.ask is None and any(other.step.solo for other in definition.steps)
    return True


def _names_the_step(definition: Definition, rule: NamedRule) -> bool:
    """Whether an action has a `when` of its own, so that its author expects it in each of those steps."""
    return definition.rules.actions[str(rule.path[1])].when is not None


def _is_ever_offered(program: Program, coverage: dict[int, Coverage], offer: NamedRule) -> bool:
    """Whether the action of an offer was on offer in any step."""
    indexes = [index for index, rule in enumerate(named_rules(program)) if rule.path == offer.path]
    return any(counts.acts[index] for counts in coverage.values() for index in indexes)


def _for_players(counts: list[int]) -> str:
    if counts == [1]:
        return " for one player"
    return f" for {listing([str(count) for count in counts], 'or')} players"
