"""Turns what a player types into a move, or into the next menu."""

from collections.abc import Sequence
from contextlib import suppress

from ...engine.moves import Move
from ...errors import CleverError, IllegalMove
from ...language.faults import clip, suggest
from ...table import Choice
from ...table.parts import Part, parts_of
from .decision import Decision
from .menu import CELL, Item, Menu


def read_answer(text: str, decision: Decision, menu: Menu, commands: Sequence[str]) -> Move | Menu:
    """Raises `CleverError`. The move may be illegal, so that the game can say which rule it breaks."""
    with suppress(IllegalMove):
        move = Move.parse(text)
        if move.area in decision.look.areas or move in decision.choice.moves:
            return move
    first, *words = text.lower().split()
    words = [first, *(word for word in words if word not in ("in", "for"))]
    while words:
        items = menu.find(words[0])
        if is_unlisted := not items or _names_a_target(words, decision):
            choice = _by_name(words, decision, menu, commands)
        else:
            choice = _shared(items, words.pop(0), decision, menu)
            if "source" not in menu.choice.chosen and words[:1] == [_face(choice, decision)]:
                del words[0]  # a die as the menu shows it, with its face
        asks_number = not is_unlisted and items[0].asks_number
        menu = decision.number_menu(choice) if asks_number else decision.next_menu(choice)
    return choice.move or menu


def _names_a_target(words: Sequence[str], decision: Decision) -> bool:
    """Whether the words are a whole move that makes no entry."""
    sources = {parts_of(move)["source"] for move in decision.choice.moves if not move.area}
    return words[0] in sources and len(words) > 1


def _face(choice: Choice, decision: Decision) -> str | None:
    die = decision.view["dice"].get(choice.moves[0].source or "")
    return str(die["face"]) if die else None


def _shared(items: Sequence[Item], word: str, decision: Decision, menu: Menu) -> Choice:
    """What the answers that fit a word have in common."""
    if len(items) == 1:
        return items[0].choice
    first, *others = [parts_of(move) for item in items for move in item.choice.moves]
    shared = {part: value for part, value in first.items() if all(other[part] == value for other in others)}
    if "source" not in shared or not any(value.startswith(word) for value in shared.values()):
        names = dict.fromkeys(name for item in items for name in item.words if name.startswith(word))
        keys = [key for key, item in menu.items.items() if item in items]
        raise CleverError(f"'{word}' could be {' or '.join(names if len(names) > 1 else keys)}; type more, or a number")
    return decision.choice.narrow(**shared)


def _by_name(words: list[str], decision: Decision, menu: Menu, commands: Sequence[str]) -> Choice:
    """Takes words that the menu does not list: they answer a question that was skipped, or else the game refuses."""
    choice, look, word = menu.choice, decision.look, words.pop(0)
    source = choice.chosen.get("source")
    if word in ("as", "using") and source and words:
        part: Part = "number" if word == "as" else "using"
        value = words.pop(0) if word == "as" else _rest(words)
        if part == "using" or value.removeprefix("-").isdecimal():
            return choice.narrow(**{part: value})
    if word in look.actions or _names_a_target([word, *words], decision):
        return decision.choice.narrow(source=word, **{"target": _rest(words)} if words else {})
    is_source = (
        word in look.dice or word in look.bonuses or word in (o.value for o in decision.choice.options("source"))
    )
    if is_source and not (source and word in look.areas):
        return decision.choice.narrow(source=word)
    if source and choice.moves[0].area:
        areas = {move.area or "" for move in choice.moves}
        if CELL.fullmatch(word) or any(word in look.cells[area] for area in areas):
            return choice.narrow(cell=word, **{"area": min(areas)} if len(areas) == 1 else {})
        for part in ("area", "option"):
            known = look.areas if part == "area" and word in look.areas else [o.value for o in choice.options(part)]
            fitting = [word] if word in known else [value for value in known if value.startswith(word)]
            if len(fitting) == 1:
                return choice.narrow(**{part: fitting[0]})
    names = [*commands, *(name for item in menu.items.values() for name in item.words)]
    advice = suggest(word, dict.fromkeys(names)) if word.isalpha() else ""
    advice = advice if advice.endswith("?") else "; type one of its numbers, or help"
    raise CleverError(f"'{clip(word)}' is not in the menu{advice}")


def _rest(words: list[str]) -> str:
    rest = " ".join(words)
    words.clear()
    return rest
