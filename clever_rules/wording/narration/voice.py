"""How the narrator speaks: of whom, in which tense, and by which names."""

from collections import Counter
from collections.abc import Iterable, Sequence

from .lines import Fragment, Line, line, series

_IRREGULAR_PAST = {
    "get": "got",
    "lose": "lost",
    "pay": "paid",
    "skip": "skipped",
    "spend": "spent",
    "take": "took",
    "win": "won",
    "write": "wrote",
}


class Voice:
    """The voice of `str(event)`, which has no ruleset at hand: past tense, no subject, and names as moves spell them.

    Other voices override what they know better. None of them words an event.
    """

    roller: int | None = None
    """The player who is said to roll the dice. The events of a roll name none."""

    # Grammar

    def player(self, player: int) -> Fragment:
        """A player as the subject of a sentence. Empty if sentences have no subject."""
        return ""

    def player_as_object(self, player: int) -> Fragment:
        return f"player {player}"

    def verb(self, verb: str, player: int | None) -> str:
        """A verb in the form that goes with a player, or else with "it"."""
        return _IRREGULAR_PAST.get(verb) or verb.removesuffix("e") + "ed"

    def for_infinitives(self) -> "Voice":
        """The voice for a verb that follows "to"."""
        return self

    def because(self, reason: str) -> str:
        """A reason, set off from the clause that it follows."""
        return f": {reason}"

    # What things are called

    def thing(self, name: str) -> Fragment:
        """A die, a sum, a bonus, an action or a counter."""
        return name

    def definite(self, name: str) -> Fragment:
        """A thing that is in play now, as the subject or the object of a sentence."""
        return self.thing(name)

    def gifts(self, names: Iterable[str]) -> Fragment:
        """Things that are won or spent together. A name comes as often as it counts."""
        return series(name if count == 1 else f"{count} {name}" for name, count in Counter(names).items())

    def gift_noun(self, name: str) -> Fragment:
        """A bonus or an action without an article."""
        return self.thing(name)

    def spent_action(self, name: str) -> Fragment:
        """An action as the object of "spend" or "use"."""
        return self.thing(name)

    def showing(self, name: str) -> Fragment:
        """Something that a move names, with the faces that it showed before the move."""
        return self.thing(name)

    def die_with_face(self, die: str, face: int | str) -> Fragment:
        """A die in a sentence that is about what it shows."""
        return self.thing(die)

    def means(self, source: str) -> Fragment:
        """What an entry is made with, as it follows "with"."""
        return self.showing(source)

    def added_to(self, source: str) -> Fragment:
        """The partner die that the move's area adds to a source, if the voice tells that."""
        return ""

    def dice_showing(self, names: Sequence[str]) -> Fragment:
        return series(map(self.showing, names), " ")

    def dice_to_roll(self, names: Sequence[str]) -> Fragment:
        return self.dice_showing(names)

    def dice_to_enter(self, names: Sequence[str]) -> Fragment:
        """The dice that an effect lets a player enter."""
        return self.gifts(names)

    def roll(self, roll: Sequence[tuple[str, int | str]]) -> Fragment:
        """Dice with the faces that they have just rolled."""
        return series(f"{die} {face}" for die, face in roll)

    def number(self, number: int) -> str:
        """A number that is written, or that a die counts as."""
        return str(number)

    def face(self, name: str) -> str:
        """A face that is no number."""
        return name

    def area(self, name: str) -> Fragment:
        return name

    def definite_area(self, name: str) -> Fragment:
        """An area as the subject or the object of a sentence."""
        return self.area(name)

    def cell(self, area: str, label: str) -> str:
        """A cell without its area."""
        return label

    def cells(self, area: str, labels: Sequence[str]) -> Fragment:
        """The cell or the region of an entry, with its area."""
        return series([self.area(area), *(self.cell(area, label) for label in labels)], " ")

    def preposition(self, area: str, label: str) -> str:
        """The word between a die and the cell that it marks."""
        return "in"

    def option(self, area: str, option: str, *, stands_alone: bool = False) -> Fragment:
        """The way in which a cell is marked, as it follows the cell."""
        return f"for {option.replace('_', ' ')}"

    def reward(self, area: str, cells: str) -> Line:
        """The cells that win a reward, which are given as the ruleset selects them."""
        return line(self.area(area), f" {cells}")

    def step(self, name: str) -> str:
        """Empty if steps go unnamed."""
        return name

    def end(self, name: str) -> str:
        """One of the ruleset's `ends`. Empty if they go unnamed."""
        return ""

    # What the ruleset says

    def is_die(self, name: str) -> bool:
        return False

    def is_action(self, name: str) -> bool:
        return False

    def is_sum(self, name: str) -> bool:
        return False

    def is_ability(self, action: str) -> bool:
        return False

    def is_reroll(self, action: str) -> bool:
        """Whether its use is told as rolling again, and not by its name."""
        return False

    def is_source(self, name: str) -> bool:
        """Whether an entry's first word is a die, a sum or a bonus. On a pad it is none."""
        return True

    def is_unwanted(self, gift: str) -> bool:
        """Whether it would be odd to say that somebody wins it, as with a penalty."""
        return False

    def is_worth_naming(self, source: str) -> bool:
        """Whether an entry is told with what it was made."""
        return False

    def round_bonuses(self, round_number: int) -> Sequence[str]:
        return ()
