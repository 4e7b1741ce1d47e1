"""Finds a user's bot by its `module:function`."""

import os
import re
from collections.abc import Callable
from pkgutil import resolve_name

from ..bots import BotError
from ..engine.door import Game, Move


def is_reference(text: str) -> bool:
    """Whether a text has the form `module:function`, and is no file's name."""
    return bool(re.fullmatch(r"[\w.]+:[\w.]+", text)) and not os.path.exists(text)


def imported_bot(reference: str) -> Callable[[Game, int], Move]:
    """The callable that `module:function` names. The module may be written with its `.py`. Raises `BotError`."""
    try:
        bot: Callable[[Game, int], Move] = resolve_name(reference.replace(".py:", ":"))
    except Exception as error:
        raise BotError(f"the bot {reference} cannot be imported: {type(error).__name__}: {error}") from error
    if not callable(bot):
        raise BotError(f"{reference} is no bot: it cannot be called as bot(game, player)")
    return bot
