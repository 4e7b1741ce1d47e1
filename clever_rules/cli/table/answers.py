"""Turns what a player types into a move, or into the next menu."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ...engine.moves import Move
from ...errors import CleverError, IllegalMove
from ...language.faults import clip, suggest
from .menu import CELL, Decision, Menu


def read_answer(text: str, decision: Decision, menu: Menu, commands: Sequence[str]) -> Move | Menu:
    """Raises `CleverError`. The move may be illegal, so that the game can say which rule it breaks."""
    words = text.lower().split()
    with suppress(IllegalMove):
        move = Move.parse(text)
        if move.kind != "action" or move in decision.game.legal_moves(decision.player):
            return move
    if {"as", "using"} & set(words[1:]):
        return Move.parse(text)
    words = words[:1] + [word for word in words[1:] if word not in ("in", "for")]
    if len(words) > 1 and words[1] == str(decision.view["dice"].get(words[0], {}).get("face")):
        del words[1]  # a die as the menu shows it, with its face
    for count, word in enumerate(words, 1):
        items = menu.find(word)
        moves = [move for item in items for move in item.moves]
        if not moves:
            return _not_offered(words[count - 1 :], decision, menu, commands)
        if len(items) > 1 and len({(move.kind, move.source) for move in moves}) > 1:
            keys = [key for key, item in menu.items.items() if item in items]
            raise CleverError(f"'{word}' could be {' or '.join(keys)}; type more of it, or its number")
        if moves[0].kind != "entry" and count < len(words):
            return Move.parse(text)
        if len(moves) == 1 and count == len(words):
            return moves[0]
        menu = decision.next_menu(moves)
    return menu


def _not_offered(words: Sequence[str], decision: Decision, menu: Menu, commands: Sequence[str]) -> Move:
    word, look = words[0], decision.look
    entries = [move for move in menu.moves if move.kind == "entry"]
    if CELL.fullmatch(word) and len({(move.source, move.area) for move in entries}) == 1:
        return Move.parse(re.sub(r"(?<= in )(\S+) \S+", rf"\1 {word}", str(entries[0]), count=1))
    if word in look.actions:
        return Move.parse(" ".join(words[:2]))
    if word in look.areas and menu.source:
        raise CleverError(f"{word} is not on offer for {menu.source}")
    if word in look.dice and not menu.source:
        raise CleverError(_against(word, decision))
    known = [*commands, *(name for item in menu.items.values() for name in item.words)]
    advice = suggest(word, dict.fromkeys(known)) if word.isalpha() else ""
    advice = advice if advice.endswith("?") else "; type one of its numbers, or help"
    raise CleverError(f"'{clip(word)}' is not in the menu{advice}")


def _against(die: str, decision: Decision) -> str:
    """Why a die is not in the menu, as the game says when it is tried anywhere."""
    look = decision.look
    area = next(iter(look.dice[die]["enters"] or look.areas))
    held = [name for name, row in decision.sheet["actions"].items() if row["won"] > len(row["spent"])]
    extra = [name for name in held if look.actions[name]["does"] == decision.sheet["decision"] == "extra_die"]
    using = f" using {extra[0]}" if extra else ""
    try:
        decision.game.copy().play(f"{die} in {area} {look.areas[area]['cells'][0]['label']}{using}", decision.player)
    except IllegalMove as error:
        if error.code in ("die_unavailable", "action_unavailable", "not_now", "pending_first"):
            return str(error)
        return f"the {die} die fits nowhere on your sheet now; type {die} in AREA CELL to hear why"
    return f"{die} is not in this menu; Enter goes back"
