"""The parts of a report that say what is wrong: the diagnosis, the strategies, and the rules that no game met."""

from collections.abc import Sequence
from html import escape

from ..figures import Place, SimulationFigures, Symptom
from .captions import place_text, probe_note, strategy_line
from .html_parts import anchor, section


def diagnosis_box(symptoms: Sequence[Symptom], title: str, sections: str) -> str:
    """Each symptom links to its figure, if the HTML of the page's `sections` has it."""
    items = []
    for symptom in symptoms:
        pointers = []
        if symptom.figure and f'id="{anchor(symptom.figure)}"' in sections:
            pointers.append(f'See <a href="#{anchor(symptom.figure)}">{escape(symptom.figure)}</a>.')
        if symptom.place:
            pointers.append(_place(symptom.place))
        items.append(_item(symptom.text, " ".join(pointers)))
    if not items:
        return ""
    is_sound = symptoms[0].kind == "none"
    css_class = "diagnosis sound" if is_sound else "diagnosis"
    return f'<div class="{css_class}"><h2>{escape(title)}</h2><ul>{"".join(items)}</ul></div>'


def strategies_section(result: SimulationFigures, title: str) -> str:
    if result.probe is None:
        return ""
    items = [_item(f"{strategy_line(strategy)}.", _place(strategy.place)) for strategy in result.strategies]
    return section(title, probe_note(result), f"<ul>{''.join(items)}</ul>")


def unreached_section(result: SimulationFigures, title: str, note: str) -> str:
    items = [_item(f"{rule.description} {rule.worth}", _place(rule.place)) for rule in result.unreached]
    return section(title, note, f"<ul>{''.join(items)}</ul>") if items else ""


def _place(place: Place) -> str:
    return f"The rule: <code>{escape(place_text(place))}</code>"


def _item(text: str, note: str) -> str:
    """`note` is HTML."""
    return f'<li>{escape(text)}<span class="note">{note}</span></li>' if note else f"<li>{escape(text)}</li>"
