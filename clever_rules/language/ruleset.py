"""The public face of a checked ruleset."""

import json
from typing import Any, cast

from ..layout.data_types import Layout
from .definition import Definition
from .model import Rules


class Ruleset:
    """The rules of one game: immutable, picklable and safe to share between threads. Made by `load_ruleset`."""

    __slots__ = ("_definition", "_text")
    _definition: Definition
    _text: str

    def __init__(self, definition: Definition) -> None:
        object.__setattr__(self, "_definition", definition)
        object.__setattr__(self, "_text", json.dumps(data_of(definition.rules), separators=(",", ":")))

    @property
    def name(self) -> str:
        """The short name, such as `clever-cubed`."""
        return self._definition.rules.name

    @property
    def title(self) -> str:
        """The name for players."""
        return self._definition.title

    def layout(self) -> Layout:
        """The printed sheet and the dice, as JSON-ready data."""
        from ..layout.whole_sheet import layout_of

        return cast(Layout, layout_of(self._definition))

    def to_yaml(self) -> str:
        """The whole ruleset, with all that it extends and borrows, as YAML that loads to an equal one."""
        from .writing import write_yaml

        return write_yaml(data_of(self._definition.rules))

    def _repr_svg_(self) -> str:
        from ..render.notebook import ruleset_picture

        return ruleset_picture(self)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Ruleset cannot be changed; write a variant that extends it")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ruleset) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"


def definition_of(ruleset: Ruleset) -> Definition:
    """What lies behind a ruleset, for the other parts of the library."""
    return ruleset._definition


def data_of(rules: Rules) -> dict[str, Any]:
    """A model as plain data, without its defaults. The `format` fixes those, so the data keeps its meaning."""
    return {"format": rules.format} | rules.model_dump(by_alias=True, exclude_defaults=True)


def text_of(ruleset: Ruleset) -> str:
    """A resolved ruleset as JSON text, whose key order matters. `ruleset_from_text` reads it."""
    return ruleset._text
