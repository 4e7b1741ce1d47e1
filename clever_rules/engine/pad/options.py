"""Names the ways in which one entry on a pad can turn out: the words after `for` in its moves."""

from typing import NamedTuple

from ..event_log import EventLog
from ..machine.state import Machine, copy_position
from .outcomes import MARK, Outcome, carry_out


class Options:
    """Finds the options of entries on one sheet, which must not change meanwhile."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._known: dict[object, dict[str | None, int]] = {}  # each option with the index of its outcome

    def of(self, outcomes: dict[Outcome, int], mark: int, *, needs_way: bool) -> dict[str | None, Outcome]:
        """The outcomes of a mark in one cell, each with what a die counts as, by their options."""
        listed = list(outcomes)
        if len(listed) == 1 and not needs_way:
            return {None: listed[0]}
        # Finding them takes a trial of each. But with a single way, they are alike in all cells that win alike.
        cell = listed[0].spot.cell if len({outcome.way for outcome in listed}) > 1 else None
        key = cell, needs_way, *((_what_it_gives(outcome), counts_as) for outcome, counts_as in outcomes.items())
        if key not in self._known:
            options = _options(self._machine, outcomes, mark, needs_way=needs_way)
            self._known[key] = {option: listed.index(outcome) for option, outcome in options.items()}
        return {option: listed[index] for option, index in self._known[key].items()}

    def are_alike(self, one: Outcome, other: Outcome, mark: int) -> bool:
        """Whether two outcomes of a mark leave the same sheet."""
        return one == other or len(self.of({one: 0, other: 0}, mark, needs_way=False)) == 1


def _what_it_gives(outcome: Outcome) -> object:
    prizes = tuple(prize.gifts_of(reward) for reward, prize in outcome.prizes)
    return outcome.way, prizes, outcome.other_gifts, outcome.number


class _Result(NamedTuple):
    outcome: Outcome
    counts_as: int
    won: list[str]


def _options(
    machine: Machine, outcomes: dict[Outcome, int], mark: int, *, needs_way: bool
) -> dict[str | None, Outcome]:
    """The outcomes of one mark that leave different sheets, each by its way's name, or else by what it wins."""
    if len(outcomes) == 1 and not needs_way:
        return {None: next(iter(outcomes))}
    results = _different_results(machine, outcomes, mark)
    if len(results) == 1 and not needs_way:
        return {None: results[0].outcome}
    if len({result.outcome.way for result in results}) == len(results):
        return {result.outcome.way.name: result.outcome for result in results}
    options: dict[str | None, Outcome] = {}
    for outcome, counts_as, won in results:
        name = "_and_".join(won) or "nothing"
        if needs_way:
            name = f"{outcome.way.name}_and_{name}"
        while name in options:
            name += f"_{abs(counts_as)}"
        options[name] = outcome
    return options


def _different_results(machine: Machine, outcomes: dict[Outcome, int], mark: int) -> list[_Result]:
    trial = Machine(machine.program, 1)
    results: dict[object, _Result] = {}
    for outcome, counts_as in outcomes.items():
        copy_position(trial, machine)
        trial.log = log = EventLog(machine.program)
        carry_out(trial, outcome, mark, MARK)
        sheet = bytes(trial.data), *((item.source, item.number) for item in trial.pending)
        won = [str(event.name) for event in log.events if event.kind == "won"]
        results.setdefault(sheet, _Result(outcome, counts_as, won))
    return list(results.values())
