"""What a player is asked, in the words of the step that asks."""

from ..engine.view_types import View
from ..language.layout_index import index_of
from ..language.model import gifts
from ..language.ruleset import Ruleset, definition_of
from ..language.sentences.english import capital
from ..language.steps import Placed
from .parts import Part

QUESTIONS: dict[Part, str] = {
    "target": "Which?",
    "number": "As which number?",
    "using": "With which actions?",
    "area": "In which area?",
    "cell": "In which cell?",
    "option": "Which way?",
}
_WINDOWS = {
    "extra_die": ("Spend an action on an extra die?", "take no extra die"),
    "return_die": ("Return a die before the next roll?", "return no die"),
    "action": ("Use an action?", "use no action"),
}


def step_of(ruleset: Ruleset, name: str) -> Placed | None:
    return next((placed for placed in definition_of(ruleset).steps if placed.name == name), None)


def first_question(ruleset: Ruleset, view: View, player: int) -> str:
    sheet, placed = view["sheets"][player], step_of(ruleset, view["phase"])
    decision, pending = sheet["decision"], sheet["pending"]
    if decision is None:
        return ""
    if decision == "bonus" and pending[1:]:
        return f"{len(pending)} entries are waiting. Which one first?"
    if decision == "bonus":
        return f"Where does {index_of(ruleset).title(pending[0]['source'])} go?"
    if decision in _WINDOWS:
        return _WINDOWS[decision][0]
    if placed is None:
        return "What goes on the sheet?"
    step, title = placed.step, _counted_roll(placed, view)
    if step.choose or step.roll:
        question = "What do you choose?" if step.choose else "Which dice do you roll?"
    elif _takes_a_die(ruleset, placed):
        question, title = "Which die do you take?", title or "Passive pick" * (step.ask == "others")
    else:
        question = "What do you enter?"
    title = capital(step.title or title)
    return f"{title}. {question}" if title else question


def declining(ruleset: Ruleset, view: View, player: int) -> str:
    """What it means to pass now, as in "take no die". Empty where there is no more to say."""
    task, placed = view["sheets"][player]["task"] or "", step_of(ruleset, view["phase"])
    return _WINDOWS[task][1] if task in _WINDOWS else "take no die" * bool(placed and _takes_a_die(ruleset, placed))


def roll_title(ruleset: Ruleset, view: View) -> str:
    """Which roll is due."""
    placed = step_of(ruleset, view["phase"])
    if placed and placed.step.draw:
        return "Draw"
    if placed and (placed.repeat or placed.step.ask == "others"):
        return _counted_roll(placed, view) or "Passive roll"
    return "Reroll" if view["rerolls"] else "Roll"


def lots(ruleset: Ruleset, name: str) -> list[str]:
    """What the faces of a draw stand for, from 1. Empty for a real die."""
    placed = None if name in index_of(ruleset).dice else step_of(ruleset, name)
    return list(placed.step.drawn_from or ()) if placed else []


def is_dealt(ruleset: Ruleset, view: View) -> bool:
    """Whether the roll that is due is laid out by rank, so that the order of equal faces matters."""
    steps = definition_of(ruleset).steps
    phases = [[placed.name for placed in steps[at : at + 2]] for at, placed in enumerate(steps) if placed.step.deal]
    return any(view["phase"] in names for names in phases)


def _counted_roll(placed: Placed, view: View) -> str:
    return f"Roll {view['roll']} of {placed.repeat.passes + view.get('extra_rolls', 0)}" if placed.repeat else ""


def _takes_a_die(ruleset: Ruleset, placed: Placed) -> bool:
    return any(name not in index_of(ruleset).sums for name in gifts(placed.step.enter))
