"""Turns taps on dice, cells and buttons into a move.

The browser holds only what was `chosen`, and sends it back with each tap.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ..engine.game import Game
from ..engine.moves import Move
from ..errors import IllegalMove, RulesetError
from ..language.layout_index import index_of
from ..table import Choice, Narrator, Option, Preview, Sentence, preview
from ..table.parts import Part, parts_of

Chosen = dict[Part, str]

_DETAILS: tuple[Part, ...] = ("source", "target", "using", "number", "option")
_PLACE: tuple[Part, ...] = ("area", "cell")


@dataclass(frozen=True)
class Row:
    """The values that one part can take, and the one that it has."""

    part: Part
    options: tuple[Option, ...]
    value: str | None


@dataclass
class Pick:
    """How far a move is made. `lit` holds the entries to point out, and `held` the dice that are part of it."""

    question: str
    lit: Choice
    source: str | None = None
    held: tuple[str, ...] = ()
    rows: list[Row] = field(default_factory=list)
    move: Move | None = None
    names_dice: bool = False


class Picking:
    """One player's decision. Each tap gives what is chosen after it, or raises the game's reason against it."""

    def __init__(self, game: Game, player: int) -> None:
        self.index, self.view, self._player = index_of(game.ruleset), game.view(), player
        self.sheet, self.decision = self.view["sheets"][player], str(game.decision_id(player))
        self._game = game
        self._previews: dict[Move, Preview] = {}
        self._faults: dict[Move, str] = {}
        self._all, self.narrator = Choice(game, player), Narrator(game.ruleset)
        self.sources = {option.value: option for option in self._all.options("source")}
        self._entering = [name for name, option in self.sources.items() if option.moves[0].area]
        self._targets = {
            name: {die for move in o.moves for die in _named_dice(move)} for name, o in self.sources.items()
        }
        self._targets = {name: dice & set(self.index.dice) for name, dice in self._targets.items()}

    def preview(self, move: Move) -> Preview:
        """An empty one for a move that meets a fault of the rules."""
        if move not in self._previews:
            try:
                self._previews[move] = preview(self._game, move, self._player)
            except RulesetError as error:
                self._faults[move] = str(error)
                self._previews[move] = Preview(move, self._player, (), 0, self.sheet, False, Sentence())
        return self._previews[move]

    def fault_of(self, move: Move) -> str | None:
        self.preview(move)
        return self._faults.get(move)

    def tap_die(self, chosen: Chosen, die: str) -> Chosen:
        source = chosen.get("source", "")
        if not self._targets.get(source):
            source = self.source_of(die) or die
        if not self._targets.get(source):
            return self.tap_option(chosen, "source", source)
        held = chosen.get("target", "").split() if source == chosen.get("source") else []
        if die in held:
            held.remove(die)
        else:
            held = [*held, die][-self._most_dice(source) :]
        if not held:
            return {}
        return self._checked({"source": source, "target": " ".join(sorted(held, key=list(self.index.dice).index))})

    def tap_cell(self, chosen: Chosen, area: str, cell: str) -> Chosen:
        """A source that the player has chosen stays, unless it was a move that makes no entry."""
        source = chosen.get("source", "")
        is_kept = source in self._entering or source in self.index.dice
        place: Chosen = {"area": area, "cell": cell}
        return self._checked({**place, "source": source} if is_kept else place)

    def tap_option(self, chosen: Chosen, part: Part, value: str) -> Chosen:
        if part != "source":
            later = _DETAILS[_DETAILS.index(part) :] if part in _DETAILS else ()
            return self._checked({name: had for name, had in chosen.items() if name not in later} | {part: value})
        if value == chosen.get("source"):
            return {}
        if "source" not in chosen:  # the cell came first
            with suppress(IllegalMove):
                return self._checked({name: chosen[name] for name in _PLACE if name in chosen} | {"source": value})
        return self._checked({"source": value})

    def tap_move(self, notation: str) -> Chosen:
        parts = parts_of(Move.parse(notation))
        return self._checked({part: value for part, value in parts.items() if value or part in ("using", "option")})

    def buttons(self) -> Iterator[Option]:
        """The sources that are not dice. One that is a bare word, and that the player need not choose, is left out."""
        for name, option in self.sources.items():
            is_implied = self._entering == [name] or (len(self.sources) == 1 and len(option.moves) > 1)
            if name in self.index.dice or (is_implied and not (option.dice or name in self.index.gifts)):
                continue
            is_whole = len(option.moves) == 1 and name not in self._entering and not self._targets[name]
            yield replace(option, label=self.narrator.move(option.moves[0])) if is_whole else option

    def source_of(self, die: str) -> str | None:
        """What a tap on a die stands for: its own entry, or else the one action or sum that it is part of."""
        alike = self._alike(die)
        if die in self._entering or (alike.intersection(self._entering) and self._fits(source=die)):
            return die
        actions = [name for name, dice in self._targets.items() if alike & dice]
        sums = [name for name in self._entering if die in self.sources[name].dice]
        return next((names[0] for names in (actions, sums) if len(names) == 1), None)

    def takes(self, source: str, die: str) -> bool:
        """Whether a move that names dice can name this one."""
        return bool(self._alike(die) & self._targets.get(source, set()))

    def pick(self, chosen: Chosen) -> Pick:
        """Raises `IllegalMove` if what was chosen leaves no move."""
        source = chosen.get("source") or self._obvious_source(chosen)
        if source is None:
            pick = Pick(self._all.question, self._all)
        elif self._targets.get(source):
            return self._pick_dice(source, chosen)
        else:
            choice = self._all.narrow(source=source)
            has_cells = any(move.area for move in choice.moves)
            pick = Pick(self._all.question, choice if chosen else self._all, source)
            if not has_cells:
                if list(self.sources) == ["pass"]:
                    pick.question = "Nothing fits, so you pass."
                return self._detail(pick, choice, chosen)
        if "cell" in chosen:
            return self._detail(pick, pick.lit.narrow(area=chosen.get("area", ""), cell=chosen["cell"]), chosen)
        if source:
            pick.held = self.sources[source].dice if source in self.sources else (source,)
            pick.question = "Tap a lit cell." if chosen else pick.question
            places = {(move.area, move.cell) for move in pick.lit.moves if not move.using}
            if chosen and len(places) == 1 and all(place := places.pop()):
                return self._detail(pick, pick.lit.narrow(area=place[0] or "", cell=place[1] or ""), chosen)
        return pick

    def _obvious_source(self, chosen: Chosen) -> str | None:
        """The only source, or else passing up an offer to spend actions."""
        if len(self.sources) == 1 and (self._entering or "cell" not in chosen):
            return next(iter(self.sources))
        is_offer = self.sheet["decision"] not in ("pick", "bonus")
        return "pass" if is_offer and "pass" in self.sources and not chosen else None

    def _pick_dice(self, source: str, chosen: Chosen) -> Pick:
        choice, held = self._all.narrow(source=source), tuple(chosen.get("target", "").split())
        most = self._most_dice(source)
        question = "Tap a die." if most == 1 else "Tap the dice."
        pick = Pick(question if chosen else self._all.question, choice, source, held, names_dice=True)
        try:
            return self._detail(pick, choice.narrow(target=chosen["target"]), chosen) if held else pick
        except IllegalMove:
            if len(held) >= most or not all(self.takes(source, die) for die in held):
                raise
            return pick

    def _detail(self, pick: Pick, choice: Choice, chosen: Chosen) -> Pick:
        """Ask for the parts that are still open, one after the other. No action is used unless the player says so."""
        for part in _DETAILS:
            if len(options := choice.options(part)) > 1:
                values = [option.value for option in options]
                value = chosen.get(part, _unforced(part, options))
                pick.rows.append(Row(part, options, value if value in values else None))
                if value not in values:
                    pick.question = _ASKED[part] if chosen else pick.question
                    return pick
                choice = choice.narrow(**{part: value or ""})
        pick.move = choice.moves[0]
        if not pick.names_dice:
            (option,) = choice.options("source")
            pick.source, pick.held = option.value, option.dice
        return pick

    def _checked(self, chosen: Chosen) -> Chosen:
        self.pick(chosen)
        return chosen

    def _fits(self, **parts: str) -> bool:
        with suppress(IllegalMove):
            return bool(self._all.narrow(**parts))
        return False

    def _most_dice(self, source: str) -> int:
        return max(len(_named_dice(move)) for move in self.sources[source].moves)

    def _alike(self, die: str) -> set[str]:
        """The dice that look the same, of which the game may list only one."""

        def look(name: str) -> object:
            return self.index.dice[name]["color"], self.view["dice"][name]

        return {name for name in self.index.dice if die in self.index.dice and look(name) == look(die)}


_ASKED = {
    "source": "With which?",
    "target": "Which one?",
    "using": "With which actions?",
    "number": "As which number?",
    "option": "Which way?",
}


def _named_dice(move: Move) -> list[str]:
    return parts_of(move)["target"].split()


def _unforced(part: Part, options: tuple[Option, ...]) -> str | None:
    """The only value that spends no action, if all the others do."""
    free = [option.value for option in options if any(not move.using for move in option.moves)]
    return free[0] if len(free) == 1 and part in ("source", "using") else None
