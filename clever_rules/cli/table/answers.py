"""Turns what a player types into a move, or into the next menu."""

from collections.abc import Sequence
from contextlib import suppress

from ...errors import CleverError, IllegalMove
from ...language.faults import clip
from ...table import Choice
from ...table.open_entries import Moves
from ...table.parsing import Parser
from ...table.typed_entries import read_entries
from .decision import CHANGE, Decision
from .menu import Menu


def read_answer(text: str, decision: Decision, menu: Menu, commands: Sequence[str]) -> Moves | Menu:
    """The move that a text means, the moves of one entry, or the next menu. Raises `CleverError`.

    `commands` are suggested for a misspelt word.
    """
    try:
        return _read_keys_and_words(text, decision, menu, commands)
    except CleverError:
        entries = read_entries(decision.game, decision.player, text)
        if not entries:
            raise
    return entries[0] if len(entries) == 1 else decision.entries_menu("Which do you mean?", entries)


def _read_keys_and_words(text: str, decision: Decision, menu: Menu, commands: Sequence[str]) -> Moves | Menu:
    """The keys of menus and the words of a move, in a row."""
    words = text.lower().split()
    while True:
        item = menu.item(words[0])
        if item and item.entry and not words[1:]:
            return item.entry
        # Nothing can follow the key of a whole move. If something does, the number is that of a cell or a die.
        is_number_of_game = item and item.choice.move and words[1:] and words[0].isdecimal()
        if item and not is_number_of_game:
            del words[0]
            choice = item.choice
        elif len(words) == 1 and words[0].isdecimal() and menu.is_numbered:
            raise CleverError(f"'{clip(words[0])}' is not in the menu; type one of its answers, or help")
        else:
            item = None
            end = words.index(CHANGE, 1) if CHANGE in words[1:] else len(words)
            choice = _narrowed(" ".join(words[:end]), decision, menu.choice, commands)
            del words[:end]
        if choice.move and not words:
            return (choice.move,)
        menu = decision.number_menu(choice) if item and item.asks_number else decision.menu_for(choice)
        if not words:
            return menu


def _narrowed(text: str, decision: Decision, choice: Choice, commands: Sequence[str]) -> Choice:
    """Words answer the open question if they can. Or else the player starts afresh."""
    afresh = Parser(decision.game, decision.player, decision.choice, commands)
    if choice.moves == decision.choice.moves:
        return afresh.parse(text)
    try:
        return Parser(decision.game, decision.player, choice, commands).parse(text)
    except IllegalMove as refusal:
        if refusal.code == "unknown_name" or afresh.makes_no_entry(text):
            return afresh.parse(text)
        with suppress(IllegalMove):
            return afresh.parse(text)
        raise
