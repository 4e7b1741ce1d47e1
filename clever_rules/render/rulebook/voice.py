"""The narrator's voice in a rulebook's examples: it speaks to the reader, in the words of the rules."""

from collections.abc import Iterable, Sequence
from copy import copy

from ...engine.game import Game
from ...language.model import as_names, face_title, is_ability, is_aimed
from ...language.ruleset import definition_of
from ...language.word_forms import third_person
from ...wording.cells import cell_in_area, cells_by_position, have_unique_names
from ...wording.dice import are_nameless, die_kind, some_dice
from ...wording.english import a, listing
from ...wording.entered_numbers import adds_partner
from ...wording.faces import face_name
from ...wording.narration.voice import Voice
from ...wording.nouns import area_name, gift_name, gift_names, is_prize, one_gift, source_name


class ExampleVoice(Voice):
    """Tells one move. `game` stands before it, and it may go in an `area`. The `reader`, if any, is called "you"."""

    def __init__(self, game: Game, reader: int | None, area: str | None = None) -> None:
        self._reader = reader
        self._is_infinitive = False
        self._area = area
        self._definition = definition_of(game.ruleset)
        self._rules = self._definition.rules
        self._dice = game.view()["dice"]

    def player(self, player: int) -> str:
        return "you" if player == self._reader else f"player {player + 1}"

    def verb(self, verb: str, player: int | None) -> str:
        is_reader = player is not None and player == self._reader
        return verb if is_reader or self._is_infinitive else third_person(verb)

    def for_infinitives(self) -> "ExampleVoice":
        other = copy(self)
        other._is_infinitive = True
        return other

    def because(self, reason: str) -> str:
        return f", because {reason}"

    def thing(self, name: str) -> str:
        if name in self._rules.dice or name in self._rules.sums:
            return source_name(self._rules, name)
        return f"the {gift_name(self._rules, name)}"

    def gifts(self, names: Iterable[str]) -> str:
        return gift_names(self._rules, list(names))

    def spent_action(self, name: str) -> str:
        return f"your {gift_name(self._rules, name)}" if self.is_ability(name) else one_gift(self._rules, name)

    def showing(self, name: str) -> str:
        if name in self._rules.dice:
            return self.die_showing(name)
        if name not in self._rules.sums:
            return self.thing(name)
        has_rules_of_its_own = is_aimed(self._rules.sums[name])
        return self._sum_showing(name) + (f" as {self.thing(name)}" if has_rules_of_its_own else "")

    def added_to(self, source: str) -> str:
        if self._area is None or not adds_partner(self._definition, self._area):
            return ""
        partner = self._rules.areas[self._area].partners.get(source)
        return self.die_showing(partner) if partner else ""

    def die_showing(self, name: str) -> str:
        """As in "the white 5"."""
        face = self._dice[name]["face"]
        if face is None:
            return "a die" if are_nameless(self._rules) else f"the {die_kind(self._rules, name)} die"
        if are_nameless(self._rules):
            return face_name(self._rules, face)
        if self._rules.named_faces:
            return f"the {die_kind(self._rules, name)} die showing {face_name(self._rules, face)}"
        return f"the {die_kind(self._rules, name)} {face}"

    def _sum_showing(self, name: str) -> str:
        """As in "the orange 5 plus the yellow 3"."""
        dice_sum = self._rules.sums[name]
        dice = self._rolled_dice_among(as_names(dice_sum.dice))
        if dice_sum.one_of_each:
            return "those dice"
        if not dice:
            return some_dice(self._definition, dice_sum.dice)
        if are_nameless(self._rules):
            return f"the dice {listing(face_title(self._rules, self._dice[die]['face'] or 0) for die in dice)}"
        terms = [self.die_showing(die) for die in dice]
        if dice_sum.plus_one_of:
            terms.append(some_dice(self._definition, dice_sum.plus_one_of, "or"))
        return " plus ".join(terms) if dice_sum.number is None else listing(terms)

    def _rolled_dice_among(self, names: Sequence[str]) -> list[str]:
        """The dice in the game that show a face, of those that a ruleset names by their own names or their places."""
        wanted = {"field" if name == "fields" else name for name in names}
        found = []
        for name, die in self._dice.items():
            is_wanted = not wanted.isdisjoint((name, die["place"], "all", "anywhere"))
            if is_wanted and die["face"] is not None and die["place"] != "out":
                found.append(name)
        return found

    def dice_showing(self, names: Sequence[str]) -> str:
        return listing(map(self.die_showing, names))

    def dice_to_roll(self, names: Sequence[str]) -> str:
        return some_dice(self._definition, names)

    def dice_to_enter(self, names: Sequence[str]) -> str:
        return self.dice_showing(names)

    def roll(self, roll: Sequence[tuple[str, int | str]]) -> str:
        if are_nameless(self._rules):
            return listing(face_name(self._rules, face) for _, face in roll)
        return listing(f"{die_kind(self._rules, die)} {face_title(self._rules, face)}" for die, face in roll)

    def number(self, number: int) -> str:
        return a(number)

    def face(self, name: str) -> str:
        return face_name(self._rules, name)

    def area(self, name: str) -> str:
        return area_name(self._rules, name)

    def cells(self, area: str, labels: Sequence[str]) -> str:
        grid = self._definition.grids[area]
        cell = grid.by_label[labels[0]]
        is_plain = len(self._rules.areas) == 1 or have_unique_names(self._definition, area, [cell])
        first = cell_in_area(grid, cell, "" if is_plain else self.area(area))
        if len(labels) > 1 and not grid.area.regions:
            where = cells_by_position(grid, [grid.by_label[label] for label in labels])
            return where if is_plain else f"{where} of {self.area(area)}"
        return first if len(labels) == 1 else f"the region of {len(labels)} cells at {first}"

    def step(self, name: str) -> str:
        return ""

    def is_die(self, name: str) -> bool:
        return name in self._rules.dice

    def is_action(self, name: str) -> bool:
        return name in self._rules.actions

    def is_ability(self, action: str) -> bool:
        return is_ability(self._rules.actions[action])

    def is_unwanted(self, gift: str) -> bool:
        return not is_prize(self._rules, gift)
