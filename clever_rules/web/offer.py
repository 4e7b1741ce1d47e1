"""A player's legal moves, arranged by what the page lets them tap."""

from collections.abc import Collection
from contextlib import suppress
from functools import cached_property

from ..engine.door import state_of
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.view_types import OpenEntryView
from ..errors import IllegalMove, RulesetError
from ..language.model import as_names
from ..language.steps import ROLES
from ..layout.index import index_of
from ..table import Choice, Narrator, Option, Pad, Preview, Sentence
from ..table.parts import parts_of
from ..table.previews import preview_of_all
from ..table.questions import rerolls_chosen_dice, step_of
from .hands import Hand, hands_of

_MOST_LATER_OFFERS = 128  # that one offer keeps


class Offer:
    """All that one player can do in one decision. A worker keeps it until the game changes, so previews are made once.

    `sources` holds an option for each first word of a legal move: a die, a sum, a bonus, an action, `pass` and so on.
    Those in `entry_sources` mark the sheet. Some others name dice, as in `reroll d1 d3`. `has_links` says that people
    sit at other screens, so that Undo takes back only one's own last move.

    Within an entry of several moves, the offer is that after the `earlier` ones, which were only pencilled in since
    the `first` offer.
    """

    def __init__(self, game: Game, player: int, has_links: bool = False) -> None:
        self.game = game
        self.player = player
        self.has_links = has_links
        self.first = self
        self.earlier: tuple[Move, ...] = ()
        self.points_so_far = 0  # what the earlier moves bring, which each preview includes
        self.is_pad = isinstance(game, Pad)
        self.index = index_of(game.ruleset)
        self.narrator = Narrator(game.ruleset)
        self.view = game.view()
        self.sheet = self.view["sheets"][player]
        self.placed_step = step_of(game.ruleset, self.view["phase"])
        self.decision_id = str(game.decision_id(player))
        self.choice = Choice(game, player)
        self.entries = [move for move in self.choice.moves if move.area]
        self.takings = [move for move in game.legal_moves(player) if move.action in self.index.sums]  # see takings.py
        self.sources = {option.value: option for option in self.choice.options("source")}
        self.entry_sources = [name for name, option in self.sources.items() if option.moves[0].area]
        self._nameable_dice = {name: self._dice_named_in(option) for name, option in self.sources.items()}
        self._previews: dict[Move, Preview] = {}
        self._faults: dict[Move, str] = {}
        self._outcomes: dict[Move, str] = {}
        self._hands: dict[Move, list[Hand]] = {}
        self._later: dict[Move, Offer] = {}

    @property
    def only_offers_actions(self) -> bool:
        """Whether the player is merely asked if they want to spend something, such as an extra die."""
        return self.sheet["decision"] in ROLES

    # What a move does

    def preview(self, move: Move) -> Preview:
        """What a move would do, with the earlier ones. It is empty for a move that runs into a fault of the rules."""
        if move not in self._previews:
            try:
                self._previews[move] = preview_of_all(self.first.game, [*self.earlier, move], self.player)
            except RulesetError as error:
                self._faults[move] = str(error)
                self._previews[move] = Preview(
                    move, self.player, events=(), points=0, sheet=self.sheet, is_final=False, summary=Sentence()
                )
        return self._previews[move]

    def fault_of(self, move: Move) -> str | None:
        """The fault of the rules that a move would run into, such as a division by zero."""
        self.preview(move)
        return self._faults.get(move)

    def game_after(self, move: Move) -> Game:
        """A copy that stops at the next roll. The move must run into no fault."""
        after = self.game.copy(manual_dice=True)
        after.play(move, self.player)
        return after

    def outcome(self, move: Move) -> str:
        """A text that is the same for moves which lead to the same position."""
        if move not in self._outcomes:
            self._outcomes[move] = str(move if self.fault_of(move) else self.game_after(move).view())
        return self._outcomes[move]

    def mark_of(self, entry: Move) -> int | str | None:
        """What an entry writes in its cell, or else "cross" or "circle"."""
        return next((event.mark for event in self.preview(entry).events if event.kind == "marked"), None)

    # Entries of several moves

    @property
    def open_entry(self) -> OpenEntryView | None:
        return self.sheet.get("open_entry")

    @property
    def open_cells(self) -> list[str]:
        """The cells of the open entry so far."""
        return self.open_entry["cells"] if self.open_entry else []

    def leaves_open(self, move: Move) -> bool:
        """Whether the entry needs or allows a further move after this one. Raises `IllegalMove`."""
        return not self.fault_of(move) and "open_entry" in self.preview(move).sheet

    def after(self, move: Move) -> "Offer":
        """The offer after a move that leaves its entry open."""
        if move not in self._later:
            if len(self._later) >= _MOST_LATER_OFFERS:
                self._later.clear()
            later = self._later[move] = Offer(self.game_after(move), self.player, self.has_links)
            later.first = self.first
            later.earlier = (*self.earlier, move)
            later.points_so_far = self.preview(move).points
        return self._later[move]

    # Entries

    @cached_property
    def implied_actions(self) -> set[str]:
        """The actions that the question is about, since every entry spends them."""
        if not self.only_offers_actions or not self.entries:
            return set()
        return set.intersection(*(set(entry.using) for entry in self.entries))

    @cached_property
    def actions_for_entries(self) -> set[str]:
        """The actions that can be spent with an entry."""
        return {action for entry in self.entries for action in entry.using}

    def hands(self, entry: Move) -> list[Hand]:
        """Each set of dice that makes an entry."""
        if self.open_entry and self.open_entry["dice"]:
            return [frozenset(self.open_entry["dice"])]
        if entry not in self._hands:
            self._hands[entry] = hands_of(self.game, self.player, entry)
        return self._hands[entry]

    def takes_dice(self, entry: Move, dice: Collection[str]) -> bool:
        """Whether an entry can be made with some dice, and perhaps more."""
        return not dice or any(hand.issuperset(dice) for hand in self.hands(entry))

    @cached_property
    def dice_of_sums(self) -> set[str]:
        """The dice that are part of a sum which can be entered."""
        of_sums = [entry for entry in self.entries if entry.source in self.index.sums]
        return {die for entry in of_sums for hand in self.hands(entry) for die in hand}

    def can_be_entered(self, die: str) -> bool:
        """Whether a die can be entered by itself."""
        if die in self.entry_sources:
            return True
        if self._alike_dice(die).isdisjoint(self.entry_sources):
            return False
        with suppress(IllegalMove):
            self.choice.narrow(source=die)  # the game may accept it in place of the alike die that it lists
            return True
        return False

    @cached_property
    def sums_of_step(self) -> list[str]:
        """The sums that the step offers, whether or not they fit anywhere."""
        offered = as_names(self.placed_step.step.enter) if self.placed_step and self.sheet["decision"] == "pick" else ()
        return [name for name in offered if name in self.index.sums]

    def source_to_refuse(self, die: str) -> str:
        """What a tap on a die that fits nowhere was meant for: the step's only sum with that die, or the die."""
        sums = [name for name in self.sums_of_step if die in self.index.sums[name]["dice"]]
        return sums[0] if len(sums) == 1 else die

    # Moves that name dice

    def names_dice(self, source: str) -> bool:
        """Whether the moves of a source name dice, which the player then taps."""
        return bool(self._nameable_dice.get(source))

    def can_name(self, source: str, die: str) -> bool:
        """Whether a move of a source can name this die."""
        nameable = self._nameable_dice.get(source, ())
        if source in self.index.sums:  # a choice has only one of the takings that look alike
            return self.appearance(die) in map(self.appearance, nameable)
        return not self._alike_dice(die).isdisjoint(nameable)

    def most_dice(self, source: str) -> int:
        """The most dice that one move of a source names."""
        return max(len(_targets(move)) for move in self.sources[source].moves)

    def only_source_naming(self, die: str) -> str | None:
        """The source that can name a die, if there is just one."""
        sources = [source for source in self.sources if self.can_name(source, die)]
        return sources[0] if len(sources) == 1 else None

    def holds_dice(self, source: str) -> bool:
        """Whether a source rolls any dice again. The player then taps those that are to stay."""
        return self.names_dice(source) and rerolls_chosen_dice(self.game.ruleset, source)

    @cached_property
    def usual_reroll(self) -> str | None:
        """The source for which a tap holds a die without more ado, since the dice can be tapped for nothing else."""
        naming = [source for source in self.sources if self.names_dice(source)]
        enters_dice = any(source in self.index.dice for source in self.entry_sources)
        if len(naming) == 1 and self.holds_dice(naming[0]) and not enters_dice:
            return naming[0]
        return None

    @cached_property
    def dice_still_held(self) -> list[str]:
        """The dice that the player held for the reroll that was just made."""
        history = self.game.history
        last_move = history[-2].move if len(history) > 1 and history[-1].roll else None
        if last_move is None or not self.view["rerolls"] or not self.holds_dice(last_move.action or ""):
            return []
        return [die for die in self.index.dice if die not in last_move.dice]

    def _dice_named_in(self, option: Option) -> set[str]:
        """The dice that a skip names are waiting entries, which are chosen like any other."""
        names = {name for move in option.moves if move.kind == "action" for name in _targets(move)}
        return names.intersection(self.index.dice)

    def _alike_dice(self, die: str) -> set[str]:
        """The dice with this one's face and place that no rule tells from it, of which the game may list only one."""
        if die not in self.index.dice:
            return set()
        return {other for other, likeness in self.likenesses.items() if likeness == self.likenesses[die]}

    @cached_property
    def likenesses(self) -> dict[str, object]:
        """For each die, a value that alike dice share."""
        sources = state_of(self.game).program.sources
        dice = self.view["dice"]
        return {die: (sources[number].first_alike, dice[die]) for number, die in enumerate(self.index.dice)}

    def appearance(self, die: str) -> str:
        """A text that is the same for dice with the same color, face and place."""
        return f"{self.index.dice[die]['color']} {self.view['dice'][die]}"


def _targets(move: Move) -> list[str]:
    """What a move names after its first word, unless it is an entry."""
    return parts_of(move)["target"].split()
