"""What a player is asked."""

from ..engine.view_types import View
from ..language.layout_index import Index
from .parts import Part

QUESTIONS: dict[Part | None, str] = {
    "target": "Which?",
    "number": "As which number?",
    "using": "With which actions?",
    "area": "In which area?",
    "cell": "In which cell?",
    "option": "Which way?",
}


def first_question(index: Index, view: View, player: int) -> str:
    sheet = view["sheets"][player]
    match sheet["decision"]:
        case None:
            return ""
        case "bonus" if len(sheet["pending"]) > 1:
            return f"{len(sheet['pending'])} entries are waiting. Which one first?"
        case "bonus":
            return f"Where does {index.title(sheet['pending'][0]['source'])} go?"
        case "extra_die":
            return "Spend an action on an extra die?"
        case "return_die":
            return "Return a die before the next roll?"
    return f"{'Passive pick' if view['phase'] == 'passive' else roll_title(index, view)}. Which die do you take?"


def roll_title(index: Index, view: View) -> str:
    """Which roll is due, or lies on the table."""
    return "Passive roll" if view["phase"] == "passive" else f"Roll {view['roll']} of {index.layout['die_fields']}"
