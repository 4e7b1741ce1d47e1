"""Where a rule stands in a ruleset's files."""

import pathlib

from ..language.bundled import bundled_names, bundled_path
from ..language.faults import Path
from ..language.ruleset import Ruleset, definition_of
from .figures import Place


def place_of(ruleset: Ruleset, path: Path) -> Place:
    """A bundled game's file goes by its name alone, so that a result is the same wherever the package lies."""
    rule = ".".join(map(str, path))
    problem = definition_of(ruleset).locate(path, "", 0)
    if not problem.source_line:
        return Place(rule, None, None)
    file = pathlib.Path(problem.file)
    is_bundled = file.stem in bundled_names() and file == bundled_path(file.stem)
    return Place(rule, file.name if is_bundled else problem.file, problem.line)
