"""What players call the dice and the cells of a ruleset."""

from functools import lru_cache
from typing import NamedTuple

from ..language.ruleset import Ruleset, definition_of
from ..wording.narration.die_names import DieNames
from .cell_names import CellNames, cell_names_of
from .index import index_of


class SheetNames(NamedTuple):
    """`cells` goes by area."""

    dice: DieNames
    cells: dict[str, CellNames]


@lru_cache(maxsize=32)
def names_of(ruleset: Ruleset) -> SheetNames:
    return SheetNames(DieNames(definition_of(ruleset).rules), cell_names_of(index_of(ruleset).layout["areas"]))
