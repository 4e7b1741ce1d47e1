"""What to do with chosen parts that no listed move has.

A game accepts more moves than it lists, since it lists only one of several alike dice, and only the game knows why it
refuses a move. So the parts are completed to whole moves, and these are tried on a copy of the game.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..engine.door import reason_of, refusal
from ..engine.game import Game
from ..engine.moves import Move
from ..errors import ErrorCode, IllegalMove
from ..layout.index import Index, index_of
from ..wording.narration.refusals import Blank, InCell, Several, TheArea, TheThing, WholeSentence, clause
from .open_entries import is_entry_open
from .parts import Part, Parts, has_parts, notation_of, parts_of

# Refusals that are about one cell. They would mislead where that cell was guessed, and not chosen.
_CODES_ABOUT_A_CELL = ("wrong_number", "wrong_option", "cell_filled", "cell_closed", "out_of_order", "requirement")
_CODES_ABOUT_A_PLACE = ("wrong_area", "area_closed", "cell_filled", "cell_closed", "out_of_order", "requirement")
_MOST_CELLS_ADVISED = 2
_MOST_CELLS_TRIED = 64


class _RefusedSource(NamedTuple):
    source: str
    error: IllegalMove


def find_unlisted_move(game: Game, player: int, chosen: Parts) -> Move:
    """A move with the chosen parts that the game accepts. If there is none, it raises `IllegalMove` with the reason."""
    index = index_of(game.ruleset)
    legal = [parts_of(move) for move in game.legal_moves(player)]
    refusals: list[IllegalMove] = []
    for guess in _guesses(chosen, legal, index):
        notation = notation_of(guess)
        try:
            game.copy().play(notation, player)
        except IllegalMove as error:
            refusals.append(error)
            continue
        move = Move.parse(notation)
        if has_parts(parts_of(move), chosen, index):
            return move
    is_begun = is_entry_open(game, player)
    if not is_begun and (likeliest := _likeliest_refusal(game, player, chosen, legal, index)):
        raise _with_advice(likeliest.error, {**chosen, "source": likeliest.source}, legal, index, is_begun)
    best = _best_refusal(refusals, chosen, index)
    if chosen.keys() == {"source"} and best.code in _CODES_ABOUT_A_CELL:
        raise _with_likeliest_reason(best, game, player, chosen["source"], legal)
    raise _with_advice(best, chosen, legal, index, is_begun)


def _guesses(chosen: Parts, legal: Sequence[Parts], index: Index) -> Iterator[Parts]:
    """Whole moves that have the chosen parts, one for each source that could be meant."""
    entries = [parts for parts in legal if parts["area"]]
    sources_without_entry = {"pass", "skip", *index.actions}
    sources_without_entry.update(parts["source"] for parts in legal if not parts["area"])
    if "area" in chosen:
        sources_without_entry.difference_update(index.sums)  # these take their dice first, and the game says so
    for source in _possible_sources(chosen, legal, index):
        with_source: Parts = {**chosen, "source": source}
        if chosen.get("target") or source in sources_without_entry:
            yield with_source
        else:
            yield _completed_entry(with_source, entries, index)


def _possible_sources(chosen: Parts, legal: Sequence[Parts], index: Index) -> list[str]:
    if "source" in chosen:
        return [chosen["source"]]
    on_offer = [parts["source"] for parts in legal if parts["area"] or parts["source"] in index.sums]
    if not on_offer:
        return [*index.sums, *index.dice]  # so that the game says what has to come first
    return list(dict.fromkeys(on_offer))


def _completed_entry(chosen: Parts, entries: Sequence[Parts], index: Index) -> Parts:
    """An entry of the chosen source, whose missing parts are taken from the legal entry that is most like it."""
    source = chosen["source"]
    area = chosen.get("area") or _first_area(source, index)
    first_cell = next(iter(index.cells.get(area, {})), "c1")
    guess: dict[Part, str] = {"area": area, "cell": first_cell}

    # The order of the keys ranks the parts: an equal source counts for most.
    wanted: Parts = {"source": source, "area": area, "number": "", **chosen}
    closest = max(entries, key=lambda entry: [entry[part] == wanted[part] for part in wanted], default=None)
    if closest is not None:
        if closest["source"] == source or not closest["number"]:
            guess["using"] = closest["using"]
            guess["number"] = closest["number"]
        else:
            extra_dice = [name for name in closest["using"].split() if index.actions[name]["does"] == "extra_die"]
            guess["using"] = " ".join(extra_dice)
        if closest["area"] == area:
            guess["cell"] = closest["cell"]
            guess["option"] = closest["option"]
    entry: dict[Part, str] = {**guess, **chosen}
    if entry["cell"] in index.cells.get(area, ()):
        entry["cell"] = index.region(area, entry["cell"])[0]  # a move names a region by that one
    return entry


def _first_area(source: str, index: Index) -> str:
    """The first area that a source enters, or else the first of the sheet."""
    return next(iter(index.areas_entered(source) or index.areas))


def _likeliest_refusal(
    game: Game, player: int, chosen: Parts, legal: Sequence[Parts], index: Index
) -> _RefusedSource | None:
    """Where a cell is chosen with nothing to enter there, why the source that was most likely meant does not fit.

    One that the player can take comes first. Then comes a die that shows the cell's number, and then whichever enters
    the fewest other areas.
    """
    cell = index.cells.get(chosen.get("area", ""), {}).get(chosen.get("cell", ""))
    if "source" in chosen or cell is None:
        return None
    view = game.view()

    def unlikeliness(refused: _RefusedSource) -> tuple[bool, bool, int]:
        die = view["dice"].get(refused.source)
        shows_its_number = die is not None and cell["printed"] is not None and die["face"] == cell["printed"]
        is_unavailable = refused.error.code == "die_unavailable"
        return is_unavailable, not shows_its_number, len(index.areas_entered(refused.source))

    telling_codes = (*_CODES_ABOUT_A_CELL, "area_closed", "die_unavailable")
    sheet = view["sheets"][player]
    waiting = [entry["source"] for entry in sheet["pending"]]
    sources = dict.fromkeys(waiting if sheet["decision"] == "bonus" else [*index.dice, *index.sums])
    refused = _refused_sources(game, player, chosen, legal, sources)
    return min((each for each in refused if each.error.code in telling_codes), key=unlikeliness, default=None)


def _refused_sources(
    game: Game, player: int, in_cell: Parts, legal: Sequence[Parts], sources: Iterable[str]
) -> Iterator[_RefusedSource]:
    """Tries a cell with each of some sources that enters its area. A die is tried with the number that it shows."""
    index = index_of(game.ruleset)
    entries = [parts for parts in legal if parts["area"] and not (parts["number"] and parts["source"] in index.dice)]
    for source in sources:
        if in_cell["area"] in index.areas_entered(source):
            entry = _completed_entry({**in_cell, "source": source}, entries, index)
            try:
                game.copy().play(notation_of(entry), player)
            except IllegalMove as error:
                yield _RefusedSource(source, error)


def _best_refusal(refusals: Sequence[IllegalMove], chosen: Parts, index: Index) -> IllegalMove:
    """The game's own refusal if it is true of all that was chosen, and otherwise a general one."""
    if not refusals:
        return _nothing_fits("not_now", chosen, index)
    first = refusals[0]
    all_agree = all(str(other) == str(first) for other in refusals)
    is_about_a_guessed_cell = first.code in _CODES_ABOUT_A_CELL and "cell" not in chosen
    if all_agree and not is_about_a_guessed_cell:
        return first
    return _nothing_fits(first.code, chosen, index)


def _nothing_fits(code: ErrorCode, chosen: Parts, index: Index) -> IllegalMove:
    area, cell, source = chosen.get("area", ""), chosen.get("cell", ""), chosen.get("source")
    where: Blank = "on your sheet"
    if cell in index.cells.get(area, ()):
        where = InCell(area, cell)
    elif area in index.areas and len(index.areas) > 1:
        where = clause("in {area}", area=TheArea(area))
    if not source or not index.is_source(source):
        return refusal(code, "nothing that you can take now fits {where}", where=where)
    sentence = "{it} does not fit {where} now" if area else "{it} fits nowhere {where} now"
    return refusal(code, sentence, it=TheThing(source), where=where)


def _with_likeliest_reason(
    error: IllegalMove, game: Game, player: int, source: str, legal: Sequence[Parts]
) -> IllegalMove:
    """The refusal of a source that fits nowhere, with the reason for the cell that was most likely meant.

    That is a cell which prints the die's number, or else one that is free to be marked next. A source for several areas
    has no likeliest cell.
    """
    index = index_of(game.ruleset)
    areas = index.areas_entered(source)
    if len(areas) != 1 or len(index.cells[areas[0]]) > _MOST_CELLS_TRIED:
        return error
    dice = game.view()["dice"]
    face = dice[source]["face"] if source in dice else None
    likely_cells = [label for label, cell in index.cells[areas[0]].items() if cell["printed"] in (None, face)]
    refusals = (
        refused.error
        for label in likely_cells
        for refused in _refused_sources(game, player, {"area": areas[0], "cell": label}, legal, [source])
    )
    reason = next((each for each in refusals if each.code == "requirement"), None)
    if reason is None:
        return error
    return refusal(
        error.code,
        "{general} {reason}",
        for_programs=str(error),
        general=WholeSentence(reason_of(error)),
        reason=WholeSentence(reason_of(reason)),
    )


def _with_advice(
    error: IllegalMove, chosen: Parts, legal: Sequence[Parts], index: Index, is_begun: bool
) -> IllegalMove:
    """A refusal of a place that also tells a player where the entry can go, if those cells are few."""
    sources = {parts["source"] for parts in legal if parts["area"]}
    if "source" in chosen:
        sources &= {chosen["source"]}
    free_entries = [parts for parts in legal if parts["source"] in sources and parts["area"] and not parts["using"]]
    places = list(dict.fromkeys(InCell(parts["area"], parts["cell"]) for parts in free_entries))
    is_about_the_place = error.code in _CODES_ABOUT_A_PLACE and "area" in chosen
    if not is_about_the_place or len(sources) != 1 or not 1 <= len(places) <= _MOST_CELLS_ADVISED:
        return error
    (source,) = sources
    may_decline = any(parts["source"] in ("pass", "skip") for parts in legal)
    advised = refusal(
        error.code,
        "{reason} The next mark can go {places}." if is_begun else "{reason} You {verb} enter {it} {places}.",
        for_programs=str(error),
        rule=error.rule,
        reason=WholeSentence(reason_of(error)),
        verb="can" if may_decline else "must",
        it="the dice" if source in index.sums else TheThing(source),
        places=Several(places),
    )
    advised.move = error.move
    return advised
