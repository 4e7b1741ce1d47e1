"""Reads a move, or a part of one, from the words that a player types.

A word may have several meanings: "blue" is a die and an area, and "8" is printed in a cell or written there. They are
tried in a fixed order, and the first that leave a legal move count. Where none do, the game says what is wrong with the
likeliest.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from ..engine.door import refusal
from ..engine.game import Game
from ..engine.moves import Move
from ..errors import IllegalMove
from ..language.faults import clip, closest
from ..language.model import as_names
from ..language.ruleset import definition_of
from ..layout.data_types import SumLayout
from ..layout.index import index_of
from ..layout.sheet_names import names_of
from ..wording.narration.moves import DONE
from .choice import Choice, among
from .parts import Part, parts_of
from .previews import player_or_default
from .questions import step_of
from .spellings import Aspect, Meaning, Spellings, Words, cell_key, spellings_of, words_of
from .typed_actions import DiceMoveParser

Interpretation = tuple[Meaning, ...]
"""One way to understand a text: a meaning for each run of its words."""

_LONGEST_TEXT = 2000  # characters
MOST_WORDS = 24
_NUMBER = re.compile(r"-?[0-9]{1,4}")
_VERBS_OF_A_PAD = ("spend", "take", "lose")
_OF_THE_SOURCE: tuple[Aspect, ...] = ("source", "face")
_OF_THE_CELL: tuple[Aspect, ...] = ("cell", "row", "column", "printed")


def parse(game: Game, text: str, player: int | None = None) -> Choice:
    """The `Choice` that typed words leave, as in the terminal: `full house`, `keep 3 3` or `blue 8`.

    Its `move` is set if they name one move. Otherwise it has the question that is still open. The game is unchanged.
    Raises `IllegalMove` for words that are unknown, or against the rules.
    """
    if not isinstance(game, Game):
        raise TypeError(f"parse takes a Game, not {type(game).__name__}")
    if not isinstance(text, str):
        raise IllegalMove("bad_notation", f"the words of a move are text, not {type(text).__name__}")
    player = player_or_default(game, player)
    return Parser(game, player, Choice(game, player)).parse(text)


class Parser:
    """Narrows a player's `choice` by typed words. A misspelt word may also be meant as one of some `commands`."""

    def __init__(self, game: Game, player: int, choice: Choice, commands: Collection[str] = ()) -> None:
        self._game = game
        self._player = player
        self._choice = choice
        self._commands = commands
        self._index = index_of(game.ruleset)
        self._view = game.view()
        self._parts = {move: parts_of(move) for move in choice.moves}
        self._dice_moves = DiceMoveParser(game, choice)
        self._known = spellings_of(game.ruleset)
        self._offered = self._spellings_on_offer()

    def parse(self, text: str) -> Choice:
        """Raises `IllegalMove`."""
        with suppress(IllegalMove):
            if (move := Move.parse(text)) in self._parts:
                return self._only(move)
        words = words_of(text[:_LONGEST_TEXT])
        if not words or len(words) > MOST_WORDS:
            raise IllegalMove("bad_notation", f"'{clip(text)}' is not a move; name a die, a cell or an action")
        if with_dice := self._taking(words) or self._action_with_dice(words):
            return with_dice
        for interpretation, moves in self._interpretations(words, (), self._choice.moves):
            if moves := self._without_unasked_changes(interpretation, moves):
                return self._choice_of(interpretation, moves)
        return self._unlisted(text, words)

    def makes_no_entry(self, text: str) -> bool:
        """Whether a text starts like a move that marks nothing, such as an action."""
        words = words_of(text[:_LONGEST_TEXT])[:MOST_WORDS]
        if not words:
            return False
        if words[0] == "keep":
            return True
        for meaning, _ in self._meanings(words, ()):
            if meaning.aspect == "source" and not any(map(self._index.is_source, meaning.values)):
                return True
        return False

    def _only(self, move: Move) -> Choice:
        return self._choice.narrow(**parts_of(move))

    # What words can mean

    def _spellings_on_offer(self) -> Spellings:
        """The parts of the legal moves, as menus show them. Only these can be typed by their start."""
        spellings = Spellings()
        aspects: dict[Part, Aspect] = {"source": "source", "target": "target", "area": "area", "option": "option"}
        for part, aspect in aspects.items():
            for option in self._choice.options(part):
                if option.value and not (part == "target" and self._names_dice(option.moves[0])):
                    title = self._index.title(option.value)
                    spellings.add(aspect, option.value, [option.value, title])
                    if part != "source":
                        spellings.add(aspect, option.value, [str(option.label)])
        sources = {move.source or "" for move in self._parts}
        for name in sources.intersection(self._index.sums):
            spellings.add("source", name, self._texts_by_dice(self._index.sums[name]))
        names = names_of(self._game.ruleset).dice
        for die in sources.intersection(self._index.dice):
            face = self._view["dice"][die]["face"]
            if face is not None and names.goes_by(face):
                spellings.add("source", die, [names.face(die, face)])
        if "open_entry" in self._view["sheets"][self._player]:
            spellings.add("source", "pass", [DONE])
        if self._view["phase"] == "pad":
            for verb in _VERBS_OF_A_PAD:
                spellings.add("source", verb, [verb])
        for option in self._choice.options("using"):
            if option.value:
                last_action = option.value.split()[-1]
                spellings.add("using", last_action, [last_action, str(option.label)])
        for area, cells in self._choice.cells.items():
            for label in cells:
                spellings.add("cell", cell_key(area, label), [self._index.cells[area][label]["title"] or ""])
        return spellings

    def _texts_by_dice(self, dice_sum: SumLayout) -> Iterator[str]:
        """A sum to which one of several dice is added can go by these, as in "white" or "white and red"."""
        kinds = names_of(self._game.ruleset).dice.kinds
        own = " ".join(kinds[die] for die in dice_sum["dice"] if die in kinds)
        for added in {kinds[die] for die in dice_sum["plus_one_of"] if die in kinds}:
            yield from (added, f"{added} {own}", f"{own} {added}")

    def _meanings(self, words: Words, before: Interpretation) -> Iterator[tuple[Meaning, int]]:
        """The meanings of the first words, the likeliest first, each with the number of words that it takes."""
        first = words[0]
        if first == "as" and len(words) > 1 and _NUMBER.fullmatch(words[1]):
            yield Meaning("number", frozenset([str(int(words[1]))])), 2
        if before and before[-1].aspect == "source" and (dice := self._dice_showing(before[-1].values, first)):
            yield Meaning("face", dice), 1
        if not before and len(words) > 1:  # a die with its face goes before a cell, which "brown 5" could be too
            for meaning in self._known.meanings(words[:1]):
                if meaning.aspect == "source" and self._dice_showing(meaning.values, words[1]):
                    yield meaning, 1
        lengths = range(len(words), 0, -1)
        is_known = False
        for length in lengths:
            start = words[:length]
            for meaning in dict.fromkeys([*self._known.meanings(start), *self._offered.meanings(start)]):
                is_known = True
                yield meaning, length
        if _NUMBER.fullmatch(first):
            yield from ((meaning, 1) for meaning in self._meanings_of_number(int(first), before))
        elif not is_known:
            for length in lengths:
                yield from ((meaning, length) for meaning in self._offered.completions(words[:length]))

    def _dice_showing(self, sources: Collection[str], word: str) -> frozenset[str]:
        names = names_of(self._game.ruleset).dice
        dice = []
        for name, die in self._view["dice"].items():
            if name in sources and die["face"] is not None and word == names.face(name, die["face"]).lower():
                dice.append(name)
        return frozenset(dice)

    def _meanings_of_number(self, number: int, before: Interpretation) -> Iterator[Meaning]:
        """A bare number never spends an action on a die. That takes "as"."""
        text = frozenset([str(number)])
        moves = self._moves_with(before)
        if any(move.number == number and not self._changes_a_die(move) for move in moves):
            yield Meaning("number", text)
        printed = []
        for area, cells in self._index.cells.items():
            for label, cell in cells.items():
                if cell["printed"] == number and not cell["title"]:
                    printed.append(cell_key(area, label))
        if printed:
            yield Meaning("printed", frozenset(printed))
        yield Meaning("written", text)

    # Interpretations that leave a legal move

    def _interpretations(
        self, words: Words, before: Interpretation, moves: Sequence[Move]
    ) -> Iterator[tuple[Interpretation, Sequence[Move]]]:
        """Each way to read some further words, with the moves that it leaves."""
        if not words:
            yield before, moves
            return
        for meaning, length in dict.fromkeys(self._meanings(words, before)):
            if _can_follow(meaning, before) and (left := [move for move in moves if self._has(move, meaning)]):
                yield from self._interpretations(words[length:], (*before, meaning), left)

    def _moves_with(self, interpretation: Interpretation) -> list[Move]:
        return [move for move in self._parts if all(self._has(move, meaning) for meaning in interpretation)]

    def _has(self, move: Move, meaning: Meaning) -> bool:
        aspect, values = meaning
        match aspect:
            case "source" | "target" | "area" | "option" | "number":
                return self._parts[move][aspect] in values
            case "face":
                return move.source in values
            case "using":
                return not values.isdisjoint(move.using)
            case "written":
                return self._written_by(move) in values
        cells = self._index.region(move.area, move.cell) if move.area and move.cell else []
        return any(cell_key(move.area, cell) in values for cell in cells)

    def _written_by(self, move: Move) -> str:
        if not move.area:
            return ""
        events = self._game.copy(manual_dice=True).play(move, self._player)
        return next((str(event.mark) for event in events if event.kind == "marked"), "")

    def _changes_a_die(self, move: Move) -> bool:
        return any(self._index.actions[name]["does"] == "change_number" for name in move.using)

    def _without_unasked_changes(self, interpretation: Interpretation, moves: Sequence[Move]) -> Sequence[Move]:
        """Words that say where a die goes mean the die as it lies, unless they ask for a change."""
        aspects = {meaning.aspect for meaning in interpretation}
        changers = {name for name, action in self._index.actions.items() if action["does"] == "change_number"}
        names_a_changer = any(meaning.aspect == "using" and meaning.values & changers for meaning in interpretation)
        asks_for_change = "number" in aspects or names_a_changer or self._choice.chosen.get("number")
        if asks_for_change or aspects <= {*_OF_THE_SOURCE, "using"}:
            return moves
        return [move for move in moves if not self._changes_a_die(move)]

    def _choice_of(self, interpretation: Interpretation, moves: Sequence[Move]) -> Choice:
        """The choice that has just these moves. What the words name counts as chosen."""
        if len(moves) == 1:
            return self._only(moves[0])
        named = {meaning.aspect for meaning in interpretation}
        if not named.isdisjoint(_OF_THE_CELL):
            named |= {"area", "cell"}
        first, *others = [self._parts[move] for move in moves]
        shared = {part: value for part, value in first.items() if all(other[part] == value for other in others)}
        choice = self._choice.narrow(**{part: value for part, value in shared.items() if part in named})
        return choice if len(choice.moves) == len(moves) else among(choice, set(moves))

    # Moves that name dice

    def _taking(self, words: Words) -> Choice | None:
        """Such as "yellow 5" or "take yellow and 5", where a sum's dice are taken first. The sum may be named."""
        sums = self._sums_to_take_dice_for()
        if not sums:
            return None
        dice_words = words[1:] if words[0] == "take" else words
        meanings = list(self._meanings(dice_words, ())) if dice_words else []
        for meaning, length in meanings:
            if meaning.aspect == "source" and meaning.values <= set(sums):
                sums, dice_words = sorted(meaning.values), dice_words[length:]
                break
        if listed := self._dice_moves.listed_takings(sums, () if dice_words == ("dice",) else dice_words):
            return listed
        is_said = dice_words != words
        has_other_meaning = any(meaning.aspect not in ("written", "number") for meaning, _ in self._meanings(words, ()))
        if dice_words and (is_said or not has_other_meaning) and self._dice_moves.starts_with_a_die(dice_words):
            return self._dice_moves.unlisted_taking(sums[0], dice_words)
        return None

    def _sums_to_take_dice_for(self) -> list[str]:
        """Those of the step, whether any dice fit or not. There are none once the player has begun an entry."""
        step = step_of(self._game.ruleset, self._view["phase"])
        if step is None or "open_entry" in self._view["sheets"][self._player]:
            return []
        sums = definition_of(self._game.ruleset).rules.sums
        return [name for name in as_names(step.step.enter) if name in sums and sums[name].one_of_each]

    def _action_with_dice(self, words: Words) -> Choice | None:
        """Such as "reroll 3 5" or "keep 3 3". The action can be left out where there is no other."""
        naming = {self._parts[move]["source"] for move in self._parts if self._names_dice(move)}
        meanings = list(self._meanings(words, ()))
        if words[0] == "keep" and not any(self._known.meanings(words[:1])):
            return self._dice_moves.keeping(words[1:])
        for meaning, length in meanings:
            if meaning.aspect == "source" and len(meaning.values) == 1 and meaning.values <= naming:
                (source,) = meaning.values
                return self._dice_moves.action(source, words[length:]) if words[length:] else None
        is_a_cell = any(meaning.aspect == "cell" and length == len(words) > 1 for meaning, length in meanings)
        if len(naming) == 1 and all(map(self._names_dice, self._parts)) and words[0] != "pass" and not is_a_cell:
            return self._dice_moves.action(naming.pop(), words)
        return None

    def _names_dice(self, move: Move) -> bool:
        return any(name in self._index.dice for name in move.dice)

    # Words that leave no listed move

    def _unlisted(self, text: str, words: Words) -> Choice:
        """The game may accept a move that it does not list. Otherwise it gives its reason."""
        parts: dict[str, str] = {}
        interpretation: Interpretation = ()
        while words:
            meaning, length = self._likeliest(words, interpretation)
            interpretation += (meaning,)
            words = words[length:]
            source = min(meaning.values)
            if meaning.aspect == "source" and source in self._index.actions:
                self._choice.narrow(source=source)  # raises the reason if the action cannot be used at all
        for aspect, values in interpretation:
            if aspect == "using":
                parts[aspect] = f"{parts.get(aspect, '')} {min(values)}".strip()
            elif aspect in ("source", "face"):
                parts["source"] = min(values)
            elif aspect in ("target", "area", "option", "number"):
                parts[aspect] = min(values)
        chosen_before = {str(part): value for part, value in self._choice.chosen.items()}
        parts |= self._likeliest_cell(interpretation, chosen_before | parts)
        written = [min(meaning.values) for meaning in interpretation if meaning.aspect == "written"]
        choice = self._choice.narrow(**parts)
        if written and any(move.number is not None and not move.using for move in choice.moves):
            return choice.narrow(number=written[0])
        if choice.moves and not written and not set(choice.moves) <= set(self._parts):
            return choice
        if choice.moves and all(map(self._changes_a_die, choice.moves)):
            choice.narrow(number="")  # raises the reason against the die as it lies
        raise refusal("not_now", "no move fits '{text}' now", text=clip(text.strip()))

    def _likeliest(self, words: Words, before: Interpretation) -> tuple[Meaning, int]:
        """The first meaning of some words that goes with those before them, legal or not."""
        has_source = "source" in self._choice.chosen or any(meaning.aspect == "source" for meaning in before)
        meanings = [
            (meaning, length) for meaning, length in self._meanings(words, before) if _can_follow(meaning, before)
        ]
        if not meanings:
            raise self._unknown(words[0])
        areas = self._areas_of(before)
        for meaning, length in meanings:
            if meaning.aspect == "source" and (has_source or not self._could_be_entered(meaning.values)):
                continue
            if meaning.aspect == "target" and not (has_source or before):
                continue
            if meaning.aspect in _OF_THE_CELL and not any(value.split()[0] in areas for value in meaning.values):
                continue
            return meaning, length
        return meanings[0]

    def _could_be_entered(self, sources: Collection[str]) -> bool:
        """A die that enters no area is rather meant as the area of its name. On a pad, each is."""
        is_pad = self._view["phase"] == "pad"
        dice = self._index.dice
        return any(name not in dice or (dice[name]["enters"] and not is_pad) for name in sources)

    def _areas_of(self, interpretation: Interpretation) -> Collection[str]:
        """The areas that the words so far can be about."""
        said = {aspect: min(values) for aspect, values in interpretation}
        chosen = self._choice.chosen
        if area := said.get("area") or chosen.get("area"):
            return [area]
        source = said.get("source") or chosen.get("source", "")
        return self._index.areas_entered(source) or self._index.areas

    def _likeliest_cell(self, interpretation: Interpretation, parts: dict[str, str]) -> dict[str, str]:
        """The area and the cell that some words name. Of several it is the first that is empty."""
        wanted = [values for aspect, values in interpretation if aspect in _OF_THE_CELL]
        if not wanted:
            return {}
        marks = self._view["sheets"][self._player]["areas"]
        cells = [(area, label) for area, labels in self._index.cells.items() for label in labels]
        named = [cell for cell in cells if all(cell_key(*cell) in values for values in wanted)]
        in_reach = [cell for cell in named if cell[0] in self._areas_of(interpretation)]
        if not in_reach and ("area" in parts or not named):
            raise IllegalMove("no_such_cell", "there is no such cell")
        empty = [(area, label) for area, label in in_reach if label not in marks[area]]
        area, label = (empty or in_reach or named)[0]
        return {"area": area, "cell": self._index.region(area, label)[0]}

    def _unknown(self, word: str) -> IllegalMove:
        known = [*self._offered.texts(), *self._commands]
        meant = closest(word, known) if word.isalpha() else None
        advice = f"; did you mean '{meant}'?" if meant and meant != word else ""
        return refusal("unknown_name", "'{word}' is no part of a move here{advice}", word=clip(word), advice=advice)


def _can_follow(meaning: Meaning, before: Interpretation) -> bool:
    """Each thing is said once, but a move may spend several actions."""
    return meaning.aspect == "using" or all(earlier.aspect != meaning.aspect for earlier in before)
