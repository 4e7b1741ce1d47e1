"""What is wrong with a game, in a few sentences. Each has its figure, and the place of its rule."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..language.analysis.gifts import givers, names_in
from ..language.faults import Path
from ..language.limits import OPEN_ROUNDS
from ..language.model import has_fixed_rounds, is_ability
from ..language.ruleset import Ruleset, definition_of
from ..wording.english import capital, counted, listing
from .figures import (
    ACTIONS,
    BONUSES,
    ENDS,
    POINTS,
    SEAT_WINS,
    STRATEGIES,
    UNREACHED,
    FoundStrategy,
    Gains,
    SimulationFigures,
    Symptom,
)
from .measures import end_titles, rules_of, titles_of
from .places import place_of
from .report.number_formats import format_interval, format_number, format_percent
from .statistics import Estimate

_FEWEST_GAMES = 30  # for any finding but a strategy
_LEAST_GAIN = 0.02  # of the mean total; a smaller one shows only that no bot is perfect
_LEAST_DOMINANT_SHARE = 0.4
_HARDLY_EVER = 0.01  # times a game
_HARDLY_USED = 0.05  # of those that are won
_LARGE_PRIZE = 0.25  # of the mean total


def diagnosis_of(result: SimulationFigures, seat_wins: Sequence[Estimate]) -> list[Symptom]:
    """The gravest comes first. The intervals of `seat_wins` must hold together."""
    symptoms = list(_better_strategy(result))
    if result.games >= _FEWEST_GAMES:
        symptoms += _large_prizes(result)
        symptoms += _dominant_area(result)
        symptoms += _neglected_areas(result)
        symptoms += _missing_ends(result)
        symptoms += _favored_seat(result, seat_wins)
        symptoms += _unused_gifts(result)
    return symptoms or [_nothing_found(result)]


def diagnosis_of_variant(
    base: SimulationFigures, variant: SimulationFigures, untested: Sequence[tuple[str, Path]]
) -> list[Symptom]:
    """The variant's own diagnosis, with the changes that the games did not test, and a word on what is not new."""
    of_the_base = {(symptom.kind, symptom.place.rule) for symptom in base.diagnosis if symptom.place}
    symptoms = []
    for symptom in variant.diagnosis:
        if symptom.place and (symptom.kind, symptom.place.rule) in of_the_base:
            symptom = replace(symptom, text=f"{symptom.text} The base has this too.")
        symptoms.append(symptom)
    if not untested:
        return symptoms
    clause, path = untested[0]
    more = f", nor {counted(len(untested) - 1, 'other change')}" if len(untested) > 1 else ""
    text = f"These games did not test a change{more}: {clause}."
    untested_change = Symptom("unreached", text, UNREACHED, place_of(variant.ruleset, path))
    return [*(symptom for symptom in symptoms if symptom.kind != "none"), untested_change]


def beats_the_bot(strategy: FoundStrategy) -> bool:
    return strategy.gain.low is not None and strategy.gain.low > 0


def _nothing_found(result: SimulationFigures) -> Symptom:
    if result.games < _FEWEST_GAMES:
        return Symptom("none", f"A diagnosis takes at least {_FEWEST_GAMES} games.", None, None)
    seats = "the seats, " if result.players > 1 else ""
    text = (
        f"Nothing was found wrong in {result.games:,} games, "
        f"looking at the areas, the bonuses and actions, {seats}and the ends. "
    )
    if result.probe is None:
        text += "No other strategy was tried; --probe does that."
    else:
        text += f"A probe tried {result.probe.strategies:,} other strategies in {result.probe.games:,} more games"
        highs = [strategy.gain.high for strategy in result.strategies if strategy.gain.high is not None]
        if not result.probe.is_complete:
            text += " before it was stopped."
        elif highs:
            text += f", and the best of them gain at most {format_number(max(*highs, 0))} points."
        else:
            text += "."
    return Symptom("none", text, None, None)


def _better_strategy(result: SimulationFigures) -> Iterator[Symptom]:
    for strategy in result.strategies:
        if not beats_the_bot(strategy) or strategy.gain.mean < _LEAST_GAIN * abs(result.mean):
            continue
        text = (
            f"A strategy beats the bot by {format_number(strategy.gain.mean)} points a game "
            f"(very likely {format_interval(strategy.gain)}): {strategy.description}."
        )
        yield Symptom("strategy", text + _source_of_gain(result.ruleset, strategy), STRATEGIES, strategy.place)
        return


def _source_of_gain(ruleset: Ruleset, strategy: FoundStrategy) -> str:
    """A further sentence on where a strategy wins most points, and what it does to all the others."""
    source = max(strategy.points, key=lambda name: strategy.points[name])
    gained = strategy.points[source]
    if gained <= 0:
        return ""
    titles = titles_of(ruleset)
    text = f" That brings {format_number(gained)} more points from '{(titles.areas | titles.extras)[source]}'"
    elsewhere = sum(strategy.points.values()) - gained
    if abs(elsewhere) < 1:
        return f"{text}."
    return f"{text}, and {format_number(abs(elsewhere))} {'more' if elsewhere > 0 else 'fewer'} elsewhere."


def _large_prizes(result: SimulationFigures) -> Iterator[Symptom]:
    for rule in result.unreached:
        if rule.points is not None and rule.points > _LARGE_PRIZE * abs(result.mean):
            text = f"The bot never went for a large prize. {rule.description} {rule.worth}"
            yield Symptom("unreached", text, UNREACHED, rule.place)


def _dominant_area(result: SimulationFigures) -> Iterator[Symptom]:
    """One that brings more than twice as much as the others do on average, and a large share of the total."""
    if len(result.areas) < 2 or result.mean <= 0:
        return
    name, points = max(result.areas.items(), key=lambda item: item[1].mean)
    limit = max(2 / (len(result.areas) + 1), _LEAST_DOMINANT_SHARE)
    if points.low is None or points.low / result.mean <= limit:
        return
    titles = titles_of(result.ruleset).areas
    others = [f"{titles[other]} {format_number(area.mean)}" for other, area in result.areas.items() if other != name]
    text = (
        f"{capital(titles[name])} dominates: it brings {format_number(points.mean)} points, "
        f"which is {format_percent(points.share)} of the total, against {listing(others)}."
    )
    yield Symptom("dominant", text, POINTS, place_of(result.ruleset, ("areas", name, "score")))


def _neglected_areas(result: SimulationFigures) -> Iterator[Symptom]:
    """Those that bring few points and get few marks. An area that is entered for its bonuses is not among them."""
    marks = {name: _marks_made(result, name) for name in result.areas}
    even_points = sum(max(area.mean, 0) for area in result.areas.values()) / len(result.areas)
    even_marks = sum(marks.values()) / len(marks)
    for name, points in result.areas.items():
        if points.high is not None and points.high < even_points / 3 and marks[name] < even_marks / 2:
            text = (
                f"{capital(titles_of(result.ruleset).areas[name])} is hardly worth entering: a player makes "
                f"{format_number(marks[name])} marks there, for {format_number(points.mean)} points."
            )
            yield Symptom("neglected", text, POINTS, place_of(result.ruleset, ("areas", name, "score")))


def _marks_made(result: SimulationFigures, area: str) -> float:
    printed = len(definition_of(result.ruleset).grids[area].start)
    return max(sum(result.cells[area].values()) - printed, 0)


def _missing_ends(result: SimulationFigures) -> Iterator[Symptom]:
    ruleset = result.ruleset
    stopped = result.length.by_rounds.get(OPEN_ROUNDS, 0)
    if stopped and not has_fixed_rounds(rules_of(ruleset)):
        text = f"No end came in {format_percent(stopped)} of the games, which were stopped after {OPEN_ROUNDS} rounds."
        yield Symptom("end", text, ENDS, place_of(ruleset, ("ends",)))
        return
    for name, share in result.length.ends.items():
        if not share:
            text = f"The end '{end_titles(ruleset)[name]}' never came in {result.games:,} games."
            yield Symptom("end", text, ENDS, place_of(ruleset, ("ends", name)))


def _favored_seat(result: SimulationFigures, seat_wins: Sequence[Estimate]) -> Iterator[Symptom]:
    fair_share = 1 / result.players
    seat = max(range(result.players), key=lambda seat: seat_wins[seat].mean)
    wins = seat_wins[seat]
    if result.players > 1 and wins.low is not None and wins.low > fair_share:
        shares = f"{format_percent(wins.mean)} of the games, where {format_percent(fair_share)} would be fair"
        text = f"Seat {seat + 1} is favored: it wins {shares}."
        yield Symptom("seat", text, SEAT_WINS, place_of(result.ruleset, ("turn",)))


def _unused_gifts(result: SimulationFigures) -> Iterator[Symptom]:
    rules, titles = rules_of(result.ruleset), titles_of(result.ruleset)
    for name, gains in result.actions.items():
        text = _what_ails_an_action(titles.actions[name], gains, is_ability(rules.actions[name]))
        if text:
            yield Symptom("unused", text, ACTIONS, place_of(result.ruleset, ("actions", name)))
    for name in _bonuses_won_by_play(result.ruleset):
        won = result.bonuses[name].won.mean
        if won < _HARDLY_EVER:
            text = f"{_nobody(won)} wins the bonus {titles.bonuses[name]}{_times_a_game(won)}."
            yield Symptom("unused", text, BONUSES, place_of(result.ruleset, ("bonuses", name)))


def _bonuses_won_by_play(ruleset: Ruleset) -> list[str]:
    """The bonuses that a reward, an effect or a row gives. One that a step or an action gives may be a penalty."""
    on_the_sheet = [
        giver for giver in givers(definition_of(ruleset)) if giver.cause in ("reward", "effect", "last_space")
    ]
    return [name for name in names_in(on_the_sheet) if name in rules_of(ruleset).bonuses]


def _what_ails_an_action(title: str, gains: Gains, needs_no_winning: bool) -> str | None:
    won = gains.won.mean
    spent = gains.spent.mean if gains.spent else 0.0
    if needs_no_winning:
        return f"{_nobody(spent)} uses the action {title}{_times_a_game(spent)}." if spent < _HARDLY_EVER else None
    if won < _HARDLY_EVER:
        return f"{_nobody(won)} wins the action {title}{_times_a_game(won)}."
    if spent < _HARDLY_USED * won:
        counts = f"a player wins {format_number(won, 2)} and spends {format_number(spent, 2)}"
        return f"{_nobody(spent)} uses the action {title}: {counts}."
    return None


def _nobody(times_a_game: float) -> str:
    return "Hardly anybody" if times_a_game else "Nobody"


def _times_a_game(times: float) -> str:
    return f": about once in {round(1 / times):,} sheets" if times else ""
