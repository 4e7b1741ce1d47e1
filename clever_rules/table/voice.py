"""The narrator's voice at a table: the players' names, the present tense, and the titles on the sheet."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..engine.view_types import View
from ..language.model import Shown, face_title, is_ability, ways_of
from ..language.ruleset import Ruleset, definition_of
from ..language.word_forms import third_person
from ..layout.cell_names import CellName
from ..layout.index import index_of
from ..layout.sheet_names import names_of
from ..wording.english import counted, spelled
from ..wording.narration.lines import Fragment, Line, Mention, line, listed, series
from ..wording.narration.voice import Voice
from ..wording.nouns import die_title, gift_count_and_noun, gift_name
from .pad_options import read_option
from .questions import lots

_MOST_DICE_NAMED = 2  # more dice to enter are only counted


class TableVoice(Voice):
    """`names` are the players'; one who is called "You" is spoken to. With a `view`, dice show their faces."""

    def __init__(self, ruleset: Ruleset, names: Sequence[str] = (), view: View | None = None) -> None:
        self._ruleset = ruleset
        self._index = index_of(ruleset)
        self._definition = definition_of(ruleset)
        self._rules = self._definition.rules
        self._sheet_names = names_of(ruleset)
        self._names = names
        self._view = view

    def _name(self, player: int) -> str:
        return self._names[player] if player < len(self._names) else f"Player {player + 1}"

    def player(self, player: int) -> Mention:
        return Mention(self._name(player), "player", str(player))

    def player_as_object(self, player: int) -> Mention:
        name = self._name(player)
        return Mention("you" if name == "You" else name, "player", str(player))

    def verb(self, verb: str, player: int | None) -> str:
        is_spoken_to = player is not None and self._name(player) == "You"
        return verb if is_spoken_to else third_person(verb)

    def because(self, reason: str) -> str:
        return f" ({reason})"

    def thing(self, name: str) -> str | Mention:
        if self.is_die(name):
            return Mention(self._sheet_names.dice.title(name), "die", name)
        return self._painted(name, self._index.title(name))

    def _painted(self, name: str, text: str) -> str | Mention:
        return Mention(text, "gift", name) if name in self._index.gifts else text

    def _is_gift(self, name: str) -> bool:
        return name in self._index.gifts or name in self._rules.counters

    def definite(self, name: str) -> Line:
        if self.is_die(name):
            has_title = bool(self._sheet_names.dice.kinds[name])
            title = die_title(self._rules, name) if has_title else self._sheet_names.dice.title(name)
            return line("the ", Mention(title, "die", name))
        title = gift_name(self._rules, name) if self._is_gift(name) else self._index.title(name)
        return line("" if title.lower().startswith("the ") else "the ", self._painted(name, title))

    def gifts(self, names: Iterable[str]) -> Line:
        return listed([self._some(name, count) for name, count in Counter(names).items()])

    def _some(self, name: str, count: int) -> Line:
        """As in "a fox" or "two foxes"."""
        if not self._is_gift(name):
            return line(self.definite(name), f" {spelled(count, 'time')}" if count > 1 else "")
        how_many, noun = gift_count_and_noun(self._rules, name, count)
        return line(f"{how_many} ", self._painted(name, noun))

    def gift_noun(self, name: str) -> Fragment:
        return self._painted(name, gift_name(self._rules, name))

    def spent_action(self, name: str) -> Line:
        return self.definite(name) if self.is_ability(name) else self.gifts([name])

    def showing(self, name: str) -> Fragment:
        view = self._view
        if view and self.is_die(name) and name not in view["dice_to_roll"]:
            return self.die_with_face(name, view["dice"][name]["face"])
        return self.thing(name)

    def die_with_face(self, die: str, face: Shown | None) -> Mention:
        return Mention(self._sheet_names.dice.showing(die, face), "die", die)

    def means(self, source: str) -> Fragment:
        return self.showing(source) if self.is_die(source) else self.definite(source)

    def dice_showing(self, names: Sequence[str]) -> Line:
        return listed([self.showing(name) for name in names])

    def dice_to_roll(self, names: Sequence[str]) -> Fragment:
        """The faces that they show are about to change."""
        if not self._sheet_names.dice.kinds[names[0]]:
            return spelled(len(names), "die")
        return listed([self.thing(name) for name in names])

    def dice_to_enter(self, names: Sequence[str]) -> Fragment:
        return counted(len(names), "die") if len(names) > _MOST_DICE_NAMED else self.gifts(names)

    def roll(self, roll: Sequence[tuple[str, Shown]]) -> Line:
        """A draw is told by what was drawn."""
        results = []
        for die, face in roll:
            drawn_from = lots(self._ruleset, die)
            results.append(self.thing(drawn_from[int(face) - 1]) if drawn_from else self.die_with_face(die, face))
        return series(results)

    def face(self, name: str) -> str:
        return face_title(self._rules, name)

    def area(self, name: str) -> Mention:
        return Mention(self._index.areas[name]["title"], "area", name)

    def definite_area(self, name: str) -> Line:
        area = self.area(name)
        if len(self._index.areas) == 1:
            return line("the sheet")
        needs_article = " " in area.text and not area.text.lower().startswith("the ")
        return line("the " if needs_article else "", area)

    def cell(self, area: str, label: str) -> str:
        return self._sheet_names.cells[area].of(label).short

    def cells(self, area: str, labels: Sequence[str]) -> Line:
        return _painted_cells(area, self._sheet_names.cells[area].of_several(labels))

    def each_cell(self, area: str, labels: Sequence[str]) -> Line:
        cells = self._sheet_names.cells[area].exactly(labels)
        return line(cells) if len(self._index.areas) == 1 else line(self.area(area), ": ", cells)

    def preposition(self, area: str, label: str) -> str:
        return "on" if self._sheet_names.cells[area].goes_by_its_number(label) else "in"

    def option(self, area: str, option: str, *, stands_alone: bool = False) -> Fragment:
        """On a pad, an option may also say what the entry writes and wins."""
        ways = ways_of(self._rules.areas[area])
        if option in ways:
            return super().option(area, option)
        read = read_option(option, ways, {*self._index.gifts, *self._rules.counters})
        phrases: list[Fragment] = []
        if read.way:
            phrases.append(super().option(area, read.way))
        if read.written is not None:
            phrases.append(f"writing {read.written}")
        if read.won:
            phrases.append(line("winning ", self.gifts(read.won)))
        if read.counts_as is not None:
            phrases.append(f"with a die that counts as {read.counts_as}")
        return series(phrases) or ("winning nothing" if stands_alone else "")

    def reward(self, area: str, cells: str) -> Line:
        grid = self._definition.grids[area]
        return self.cells(area, [grid.label(cell) for cell in grid.select(cells)])

    def step(self, name: str) -> str:
        return ""

    def end(self, name: str) -> str:
        return self._index.title(name)

    def is_die(self, name: str) -> bool:
        return name in self._index.dice

    def is_action(self, name: str) -> bool:
        return name in self._index.actions

    def is_sum(self, name: str) -> bool:
        return name in self._index.sums

    def is_ability(self, action: str) -> bool:
        return is_ability(self._rules.actions[action])

    def is_reroll(self, action: str) -> bool:
        """One that is won and spent goes by its name, as does one whose author gave it a title."""
        model = self._rules.actions[action]
        return model.does == "reroll" and self.is_ability(action) and not model.title

    def is_source(self, name: str) -> bool:
        return self._index.is_source(name)

    def is_unwanted(self, gift: str) -> bool:
        bonus = self._index.bonuses.get(gift)
        return bonus is not None and (bonus["points"] or 0) < 0

    def is_worth_naming(self, source: str) -> bool:
        """A game's only sum goes without saying, and on a pad there is no source."""
        if source in self._index.sums:
            return len(self._index.sums) > 1
        return self.is_source(source)

    def round_bonuses(self, round_number: int) -> Sequence[str]:
        rounds = self._index.layout["rounds"]
        return rounds[round_number - 1]["gives"] if 0 < round_number <= len(rounds) else ()


class BriefVoice(TableVoice):
    """For the small print of a button or a menu, where gifts go by their bare titles."""

    def definite(self, name: str) -> Line:
        return line(self.thing(name))

    def gifts(self, names: Iterable[str]) -> Line:
        counted_gifts = []
        for name, count in Counter(names).items():
            times = f" ×{count}" if count > 1 else ""
            counted_gifts.append(line(self.thing(name), times))
        return series(counted_gifts, " and ")


def _painted_cells(area: str, name: CellName) -> Line:
    return line(name.before, Mention(name.area, "area", area) if name.area else "", name.after)
