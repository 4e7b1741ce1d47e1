"""A score pad: one player's sheet at a real table."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any, TypeVar, cast

from ..engine.door import checked_player, pads, program_of, quoted, whole
from ..engine.events import Event, Step
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.pad import (
    FINISH,
    MARK,
    MOST_LISTED,
    POSTPONE,
    RESUME,
    Page,
    Wanted,
    corrected,
    counts_rounds,
    names_the_die,
    pad_rules,
)
from ..engine.view_types import View
from ..errors import IllegalMove, SaveError, SetupError
from ..language.loading import Source, load_ruleset
from ..language.ruleset import Ruleset
from ..layout.index import index_of
from .pad_corrections import Correction, correction_of, page_title
from .phrases import Phrases
from .sentence import Sentence, said

AnyGame = TypeVar("AnyGame", bound=Game)


class _Uncorrected:
    """A pad as it was before a correction. One from a file is played again only when it is first needed."""

    def __init__(self, stored: pads.Uncorrected, page: Page | None = None) -> None:
        self.stored = stored
        self._page = page

    def page(self, blank: Page) -> Page:
        if self._page is None:
            try:
                self._page = blank.after_all(self.stored.before)
            except IllegalMove as error:
                raise IllegalMove("cannot_undo", f"the pad from before its correction is damaged: {error}") from None
        return self._page


class Pad(Game):
    """One sheet with no dice and no other players. It is played like a solo `Game`, with moves of its own.

    `mark [as N] in AREA CELL [for OPTION]` makes any entry that the rules allow with some dice, where N is the number
    that stands on the sheet. Bonuses are entered as in a game. The rest are `spend ACTION [as N]`, `take NAME`,
    `lose NAME`, `next round` and `finish`.

    `enter` is written like `mark`, but its N is the number that was rolled, where the sheet halves or multiplies that.
    Set `by_die` to have `legal_moves`, and so a `Choice`, list those in place of the marks.
    """

    __slots__ = ("_page", "_uncorrected", "by_die")
    by_die: bool
    _page: Page
    _uncorrected: tuple[_Uncorrected, ...]

    def __init__(self, ruleset: Source) -> None:
        self._ruleset = load_ruleset(ruleset)
        self._luck = None
        self._uncorrected = ()
        self.by_die = False
        self._turn_to(_blank_page(self._ruleset))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Pad":
        """Open a pad's file, checking each of its moves. Raises `SaveError`."""
        file = pads.read(text)
        pad = cls(file.ruleset)
        try:
            page = _blank_page(file.ruleset, is_set_up=file.is_set_up).after_all(file.moves)
        except IllegalMove as fault:
            try:
                page = _blank_page(file.ruleset, as_solo_game=True).after_all(file.moves)  # as release 1.1 kept pads
            except IllegalMove:
                raise SaveError(f"this pad cannot be opened: {fault}") from None
        pad._turn_to(page)
        pad._uncorrected = tuple(map(_Uncorrected, file.corrections))
        return pad

    @classmethod
    def from_position(cls, ruleset: Source, position: Mapping[str, Any], *_: Any, **__: Any) -> "Pad":
        """Raises `SetupError`: a pad starts blank."""
        raise SetupError("a pad starts from a blank sheet")

    @property
    def manual_dice(self) -> bool:
        """False: it waits for no roll."""
        return False

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """Its one player, until `finish`."""
        return () if self.is_over else (0,)

    @property
    def history(self) -> tuple[Step, ...]:
        """Every move so far."""
        return tuple(Step(player=0, move=move) for move in self._page.moves_so_far())

    def legal_moves(self, player: int | None = None) -> tuple[Move, ...]:
        """All that can go on the sheet now, in a stable order. Of very many numbers, it has those nearest to 0."""
        checked_player(self._state, player or 0)
        return self._page.legal_moves(by_die=self.by_die)

    def play(self, move: Move | str, player: int | None = None, *, expect: int | str | None = None) -> Sequence[Event]:
        """Make a move, and return the events that it caused. Raises `IllegalMove`, and then changes nothing."""
        checked_player(self._state, player or 0)
        if expect is not None and str(expect) != str(self.decision_id(0)):
            raise IllegalMove("stale", "the sheet has changed since this move was chosen", move=str(move))
        if not isinstance(move, Move):
            move = Move.parse(move)
        self._turn_to(self._page.after(move))
        return self._page.events

    def step_at(self, area: str, cell: str) -> int | None:
        """The index in `history` of the move that last marked a cell. None if no move did."""
        for step, page in reversed(list(enumerate(self._page.so_far()[1:]))):
            entry = page.entry
            if entry and entry.area == area and cell in (entry.cells or ()):
                return step
        return None

    def before(self, step: int) -> "Pad":
        """A copy as it was before the move with some index in `history`. Its moves can take that one's place."""
        pad = without_corrections(self)
        pad._turn_to(self._page_of(step).before or self._page)
        return pad

    def correct(self, step: int, move: Move | str | None = None) -> Correction:
        """Remove the move with some index in `history`, or put another in its place, and keep all that still can stand.

        To see first what that would undo, correct a `copy`. Raises `IllegalMove`, and then changes nothing.
        """
        last, wrong = self._page, self._page_of(step)
        if wrong.move in (POSTPONE, RESUME):
            raise IllegalMove("cannot_undo", f"'{wrong.move}' puts nothing on the sheet", move=str(wrong.move))
        result = corrected(last, wrong, move if move is None or isinstance(move, Move) else Move.parse(move))
        correction = correction_of(self._ruleset, last, result)
        stored = pads.Uncorrected(len(result.page.moves_so_far()), list(map(str, last.moves_so_far())))
        self._uncorrected = (*self._uncorrected, _Uncorrected(stored, last))[-pads.MOST_CORRECTIONS :]
        self._turn_to(result.page)
        return correction

    def _page_of(self, step: object) -> Page:
        pages, index = self._page.so_far()[1:], whole(step)
        if index is None or not 0 <= index < len(pages):
            raise IllegalMove("cannot_undo", f"the pad's history has no step {quoted(step)}")
        return pages[index]

    def roll(self, faces: object) -> Sequence[Event]:
        """Raises `IllegalMove`: a pad has no dice."""
        raise IllegalMove("no_roll_due", "a pad has no dice")

    def decision_id(self, player: int) -> int:
        """A number that stands for the moves so far."""
        checked_player(self._state, player)
        moves = "\n".join(str(step.move) for step in self.history)
        return int.from_bytes(blake2b(moves.encode(), digest_size=6).digest())

    def view(self) -> View:
        """The sheet as JSON-ready data, in the phase `pad` or `over`. `rounds` is None where they do not matter.

        `ended_by` names an end of the game that the sheet meets. `unseen` lists the words in the scoring that a pad
        cannot tell. Each is left out where there is none.
        """
        view, program = super().view(), self._state.program
        sheet = view["sheets"][0]
        view["rounds"] = max(program.rounds) if program.has_fixed_rounds and counts_rounds(program) else None
        if not self.is_over:
            view["phase"] = "pad"
            view["waiting_for"] = [0]
            sheet["decision"] = "bonus" if sheet["pending"] else "pick"
        for name, action in index_of(self._ruleset).actions.items():
            if action["per"]:  # an ability has no row to show
                sheet["actions"][name]["won"] = 0
        if end := self._page.rules.ended_by(self._state):
            view["ended_by"] = end
        if self._page.rules.unseen_words:
            view["unseen"] = list(self._page.rules.unseen_words)
        return view

    def undo(self, player: int | None = None) -> None:
        """Take back the last move or correction."""
        checked_player(self._state, player or 0)
        if ends_with_correction(self):
            self._turn_to(self._uncorrected[-1].page(self._page.so_far()[0]))
            self._uncorrected = self._uncorrected[:-1]
        elif self._page.before is None:
            raise IllegalMove("cannot_undo", "there is nothing to take back")
        else:
            self._turn_to(self._page.before)

    def copy(self, *, seed: int | None = None, manual_dice: bool = False) -> "Pad":
        """An independent pad."""
        pad = Pad.__new__(type(self))
        pad._ruleset = self._ruleset
        pad._luck = None
        pad._uncorrected = self._uncorrected
        pad.by_die = self.by_die
        pad._turn_to(self._page)
        return pad

    def to_json(self, include_seed: bool = True) -> str:
        """A file that holds the ruleset, every move, and what it takes to undo the last corrections."""
        moves = list(map(str, self._page.moves_so_far()))
        corrections = [each.stored for each in self._uncorrected]
        return pads.write(pads.PadFile(self._ruleset, moves, corrections, self._page.rules.is_set_up))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),), (None, {"by_die": self.by_die})

    def __repr__(self) -> str:
        return f"<Pad of {self._ruleset.name}>"

    def _turn_to(self, page: Page) -> None:
        self._page = page
        self._state = page.state


def _blank_page(ruleset: Ruleset, *, as_solo_game: bool = False, is_set_up: bool = True) -> Page:
    rules = pad_rules(program_of(ruleset), as_solo_game=as_solo_game, is_set_up=is_set_up)
    return Page(rules, rules.first_sheet())


def ends_with_correction(game: Game) -> bool:
    """Whether `undo` would take back a pad's correction."""
    if not isinstance(game, Pad) or not game._uncorrected:
        return False
    return game._uncorrected[-1].stored.moves == len(game.history)


def without_corrections(game: AnyGame) -> AnyGame:
    """A copy with manual dice, in which each `undo` takes back one step of the history."""
    copy = game.copy(manual_dice=True)
    if isinstance(copy, Pad):
        copy._uncorrected = ()
    return cast(AnyGame, copy)


def keep_corrections(old: Game, new: Game) -> None:
    """Let a pad with the same history as another undo that one's corrections."""
    if isinstance(old, Pad) and isinstance(new, Pad):
        new._uncorrected = tuple(_Uncorrected(each.stored) for each in old._uncorrected)


def marked_cells(pad: Pad) -> dict[str, list[str]]:
    """The cells that moves have marked, by area."""
    cells: dict[str, list[str]] = {}
    for entry in filter(None, (page.entry for page in pad._page.so_far())):
        cells.setdefault(entry.area or "", []).extend(entry.cells or ())
    return cells


def step_title(pad: Pad, step: int) -> Sentence:
    """What the move with some index in the history did, as a noun."""
    return page_title(Phrases(pad.ruleset), pad._page_of(step))


def correctable_steps(pad: Pad) -> list[int]:
    """The indexes in the history of the moves that a player may want to correct."""
    return [step for step, move in enumerate(pad._page.moves_so_far()) if move not in (POSTPONE, RESUME, FINISH)]


def correction_question(pad: Pad, step: int, replacement: Move | None) -> Sentence:
    """Asks whether a step is to be removed or replaced. Raises `IllegalMove`."""
    if replacement is None:
        return said("Remove ", step_title(pad, step), "?")
    replaced = pad.before(step)
    replaced.play(replacement)
    return said("Put ", step_title(replaced, step), " in place of ", step_title(pad, step), "?")


def asks_for_rolled_number(pad: Pad, entry: Move) -> bool:
    """Whether the number of an entry is the one that was rolled, where the sheet gets another."""
    entries = pad._page.rules.entries
    area = next(area for area in entries.analysis.program.areas if area.name == entry.area)
    return entry.source != MARK and names_the_die(entries, area)


def moves_in_cell(pad: Pad, area: str, cell: str) -> list[Move]:
    """The entries in one cell. On a very large sheet, these are more than `legal_moves` has room for."""
    rules, wanted = pad._page.rules, Wanted(area, cell)
    moves = rules.moves_by_die(pad._state, wanted) if pad.by_die else rules.moves(pad._state, wanted)
    return [move for move in moves if (move.area, move.cell) == (area, cell)]


def lists_only_some(pad: Pad) -> bool:
    """Whether `moves_in_cell` can add to a pad's `legal_moves`."""
    return pad._page.rules.entries.lists_few_numbers or len(pad.legal_moves()) >= MOST_LISTED
