"""The experts that installed packages offer beside their rulesets."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from ..language.bundled import bundled_names
from ..language.definition import Definition
from ..language.faults import Fault
from ..language.installed import find_installed, installed_names
from ..language.ruleset import Ruleset, definition_of
from .base import BotError
from .botfile import BotFile, read_bot


def own_experts(ruleset: Ruleset) -> list[BotFile]:
    """Those that packages offer for a ruleset and for what it extends, the nearest first. Raises `BotError`."""
    experts = []
    definition: Definition | None = definition_of(ruleset)
    while definition is not None:
        expert = _expert_of(definition.rules.name)
        if expert is not None:
            experts.append(expert)
        definition = definition.parent
    return experts


def other_experts(ruleset: Ruleset) -> list[BotFile]:
    """All that packages offer and that can be read. A bundled ruleset has no use for any."""
    if ruleset.name in bundled_names():
        return []
    experts = []
    for name in installed_names():
        with suppress(BotError):  # it shows when that package's own ruleset is played
            expert = _expert_of(name)
            if expert is not None:
                experts.append(expert)
    return experts


def _expert_of(name: str) -> BotFile | None:
    try:
        installed = find_installed(name)
        path = installed.expert_file() if installed else None
    except Fault:  # no package's ruleset loads by that name, so the rules in hand only happen to share it
        return None
    if installed is None or path is None:
        return None
    try:
        return _read(path)
    except (BotError, OSError) as error:
        raise BotError(f"the package {installed.package} has a broken expert for {name}: {error}") from error


@cache
def _read(path: Path) -> BotFile:
    return read_bot(path)
