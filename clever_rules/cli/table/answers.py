"""Turns what a player types into a move, or into the next menu."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from ...engine.moves import Move
from ...errors import CleverError, IllegalMove
from ...language.faults import clip, suggest
from ...language.sentences.english import listing
from ...table import Choice
from ...table.parts import Part, parts_of
from .decision import Decision
from .menu import CELL, Item, Menu
from .rolls import read_dice


def read_answer(text: str, decision: Decision, menu: Menu, commands: Sequence[str]) -> Move | Menu:
    """Raises `CleverError`. The move may be illegal, so that the game can say which rule it breaks."""
    with suppress(IllegalMove):
        move = Move.parse(text)
        if move.area in decision.look.areas or move in decision.choice.moves:
            return move
    first, *words = _titles_joined(text.lower().split(), decision)
    words = [first, *(word for word in words if word not in ("in", "for"))]
    while words:
        if not menu.items:  # it asks for dice, unless the player has thought better of it
            is_dice = words[0].isdecimal() or not (first_menu := decision.first_menu()).find(words[0])
            words, menu = ([menu.choice.chosen["source"], *words], menu) if is_dice else (words, first_menu)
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


def _titles_joined(words: list[str], decision: Decision) -> list[str]:
    """A name of several words may be typed with spaces, as the menu shows it."""
    look, text = decision.look, f" {' '.join(words)} "
    names = [*look.dice, *look.sums, *look.gifts, *look.areas, *chain(*look.cells.values())]
    spellings = {spelt: name for name in names for spelt in (look.title(name).lower(), name.replace("_", " "))}
    for spelt in sorted((spelt for spelt in spellings if " " in spelt), key=len, reverse=True):
        text = text.replace(f" {spelt} ", f" {spellings[spelt]} ")
    return text.split()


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
        return _targeted(decision, word, _rest(words))
    sources = [name for name, die in look.dice.items() if die["enters"]] + [*look.sums, *look.bonuses]
    is_source = word in sources or word in (option.value for option in decision.choice.options("source"))
    if is_source and not (source and word in look.areas):
        return decision.choice.narrow(source=word)
    if choice.moves[0].area and (source or word in look.areas):
        areas = {move.area for move in choice.moves if move.area}
        if CELL.fullmatch(word) or any(word in look.cells[area] for area in areas):
            return choice.narrow(cell=word, **{"area": min(areas)} if len(areas) == 1 else {})
        if word.removeprefix("-").isdecimal() and "number" in choice.open_parts:
            return choice.narrow(number=word)
        printed = {
            move.cell: look.cells[move.area][move.cell]["printed"] for move in choice.moves if move.area and move.cell
        }
        if len(areas) == 1 and (cells := [cell for cell in printed if str(printed[cell]) == word]):
            if cells[1:]:
                raise CleverError(f"the {word} could be {listing(cells, 'or')}; type the cell")
            return choice.narrow(cell=cells[0])
        for part in ("area", "option"):
            known = look.areas if part == "area" and word in look.areas else [o.value for o in choice.options(part)]
            fitting = [word] if word in known else [value for value in known if value.startswith(word)]
            if len(fitting) == 1:
                return choice.narrow(**{part: fitting[0]})
    names = [*commands, *(name for item in menu.items.values() for name in item.words)]
    advice = suggest(word, dict.fromkeys(names)) if word.isalpha() else ""
    advice = advice if advice.endswith("?") else "; type one of its answers, or help"
    raise CleverError(f"'{clip(word)}' is not in the menu{advice}")


def _targeted(decision: Decision, source: str, rest: str) -> Choice:
    """A move that makes no entry. Its dice can be given by their faces, and any name by its start."""
    choice = decision.choice.narrow(source=source)
    target, _, number = rest.partition(" as ")
    targets = [option.value for option in choice.options("target")]
    if target and set(targets[0].split()) & set(decision.look.dice):
        shown = {name: die["face"] for name, die in decision.view["dice"].items()}
        target = " ".join(read_dice(target, shown, {name: die["color"] for name, die in decision.look.dice.items()}))
    elif target not in targets and len(fitting := [value for value in targets if value.startswith(target)]) == 1:
        target = fitting[0]
    return choice.narrow(**{part: value for part, value in {"target": target, "number": number}.items() if value})


def _rest(words: list[str]) -> str:
    rest = " ".join(words)
    words.clear()
    return rest
