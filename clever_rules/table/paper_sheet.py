"""Checks and scores a finished paper sheet that somebody has typed in.

`paper_sheet_reading` finds out what the data says, and `paper_sheet_marks` whether the rules allow those marks. The
engine's `Tally` then works out what they have won and scored.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from ..engine.door import program_of
from ..engine.pad import Miscount, Span, Tally
from ..engine.scoring import Score
from ..language.ruleset import Ruleset
from ..layout.index import Index, index_of
from ..wording.english import listing
from .paper_sheet_marks import Ambiguity, SheetMarks
from .paper_sheet_races import Race
from .paper_sheet_reading import TypedSheet
from .paper_sheet_values import Flaw


@dataclass(frozen=True)
class Doubt:
    """Something that the sheet leaves open. A count lies from `least` to `most`, where None is no limit."""

    name: str
    message: str
    least: int | None = None
    most: int | None = None


@dataclass
class Verdict:
    """Either `flaws`, or a `score` that counts the least of what is in doubt, with the count of each bonus."""

    flaws: list[Flaw]
    score: Score | None = None
    bonuses: dict[str, int] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)


def judge_sheet(ruleset: Ruleset, data: object) -> Verdict:
    """`data` has the marks as `areas`, and may say what they cannot show, such as `bonuses` and `players`."""
    program = program_of(ruleset)
    index = index_of(ruleset)
    sheet = TypedSheet(ruleset, data)
    marks = SheetMarks(program, sheet.pieces, sheet.players)
    if sheet.flaws or marks.flaws:
        return Verdict(sheet.flaws + marks.flaws)

    if flaws := sheet.races.flaws_among(marks.checked.rewards):
        return Verdict(flaws)

    def tally_with(firsts: Collection[Race] | None) -> Tally:
        prizes = sheet.races.prizes_if(marks.checked.rewards, firsts) + marks.checked.other_prizes
        return Tally(program, marks.written, prizes, sheet.stated, sheet.left, sheet.players)

    open_races = sheet.races.worth_asking_about(marks.checked.rewards, sheet.stated)
    tally = tally_with([] if open_races else sheet.races.firsts)
    if tally.miscounts:
        return Verdict([_flaw_of(miscount, sheet, tally) for miscount in tally.miscounts])

    doubts = [_doubt_about_reading(ambiguity) for ambiguity in marks.ambiguities]
    if open_races:
        doubts.append(_doubt_about_races(open_races, tally_with(open_races).score.total))
    doubts += _doubts_about_score(index, tally)
    if not marks.checked.is_order_checked:
        doubts.append(Doubt("order", "There are too many marks to check that some order of entries allows them all."))
    bonuses = {name: count for name, count in tally.counts.items() if name not in index.actions}
    return Verdict([], tally.score, bonuses, doubts)


def _flaw_of(miscount: Miscount, sheet: TypedSheet, tally: Tally) -> Flaw:
    name, stated = miscount.name, miscount.stated
    if miscount.is_unspent:
        message = f"{name} is given as {stated} unspent, but at most {miscount.possible.most} can have been won"
        return Flaw(message, sheet.left_paths[name])
    message = _about_miscount(miscount)
    if stated < miscount.possible.least and f"unspent({name})" in tally.unseen():
        message += f"; for those that are left, write 'unspent: {{{name}: {stated}}}'"
    return Flaw(message, sheet.count_paths[name])


def _about_miscount(miscount: Miscount) -> str:
    if miscount.limit is not None:
        reason = f"a game allows at most {miscount.limit}"
    elif miscount.is_due_to_other_counts:
        reason = f"the marks and the other counts make it {_in_words(miscount.possible)}"
    else:
        reason = f"the marks make it {_in_words(miscount.possible)}"
    return f"{miscount.name} is given as {miscount.stated}, but {reason}"


def _doubt_about_reading(ambiguity: Ambiguity) -> Doubt:
    area, taken, other = ambiguity
    return Doubt(area, f"A list in {area} is read as {taken}. It could also be {other}. To settle it, name the cells.")


def _doubt_about_races(races: list[Race], total_if_first: int) -> Doubt:
    problem = "The marks do not show where you were the first. The total counts none"
    names = ", ".join(race.title for race in races)
    advice = f"To settle it, add 'first: [{names}]' with those where you were."
    return Doubt("first", f"{problem}; all would make it {total_if_first}. {advice}")


def _doubts_about_score(index: Index, tally: Tally) -> Iterator[Doubt]:
    for name, span in tally.open_counts().items():
        key = "actions" if name in index.actions else "bonuses"
        advice = f"To settle it, add '{key}: {{{name}: N}}'."
        yield Doubt(name, f"{_about_open_count(index, tally, name, span)} {advice}", span.least, span.most)
    if words := tally.unseen():
        assumed = "The total is as if nothing happened but what the file says."
        message = f"The scoring reads {listing(words)}, which the marks do not show. {assumed}"
        rows = [name for name, action in index.actions.items() if f"unspent({name})" in words and not action["per"]]
        if rows:
            counts = ", ".join(f"{name}: N" for name in rows)
            message += f" For what you have left, add 'unspent: {{{counts}}}'."
        yield Doubt("scoring", message)


def _about_open_count(index: Index, tally: Tally, name: str, span: Span) -> str:
    title = index.title(name)
    counted = tally.counts[name]
    if span.most is None:
        return f"The marks do not show how often {title} was taken. The total counts {counted}."
    message = f"By the marks, {title} was won {_in_words(span)} times. The total counts {counted}"
    other_count = span.least if counted == span.most else span.most
    other_total = tally.total_with(name, other_count)
    if other_total == tally.score.total:
        return f"{message}."
    return f"{message}; {other_count} would make it {other_total}."


def _in_words(span: Span) -> str:
    if span.most is None:
        return f"at least {span.least}"
    if span.least == span.most:
        return str(span.least)
    joint = "or" if span.most == span.least + 1 else "to"
    return f"{span.least} {joint} {span.most}"
