"""What the language's models are made of."""

import ast
import inspect
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, GetJsonSchemaHandler
from pydantic_core import CoreSchema

from .. import limits

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=limits.NAME_LENGTH)]
Color = Annotated[str, Field(pattern=r"^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6})$")]
Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Written = Annotated[int, Field(ge=-limits.WRITTEN, le=limits.WRITTEN)]
Face = Annotated[int, Field(ge=1, le=limits.FACES)]
ShownFace = Annotated[int, Field(ge=0, le=limits.FACES)] | Name
Expression = str | Number
Cells = Annotated[str, Field(json_schema_extra={"$comment": "cells"})]
Table = list[Number | None] | list[list[Number | None]]
PrintedTable = list[Number | Literal["gap"] | None] | list[list[Number | Literal["gap"] | None]]
Names = Name | Annotated[list[Name], Field(min_length=1, max_length=limits.GIFTS)]
Gifts = Names
Counted = Literal["marks", "crosses"]


class Part(BaseModel):
    """Any part of a ruleset. The docstrings of its subclasses and their fields are published in the schema."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def __get_pydantic_json_schema__(cls, core: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        """Describe each field by its docstring. Pydantic's own option for this reads the source on every import."""
        schema = handler(core)
        properties = handler.resolve_ref_schema(schema)["properties"]
        own_classes = cls.__mro__[: cls.__mro__.index(Part)]
        for owner in own_classes:
            for name, text in _field_docstrings(owner).items():
                key = cls.model_fields[name].alias or name
                properties[key].setdefault("description", text)
        return schema


class Said(Part):
    """A rule whose author can word it."""

    says: str | None = None
    """Your own sentence for this rule, in place of the generated one. A variant that changes the rule drops it."""


class Titled(Part):
    """A named thing that players see."""

    title: str | None = None
    """What players call it. By default, its name with spaces for underscores."""
    note: str | None = None
    """Your own remark. The rulebook prints it after the generated text."""


def as_names(field: Names | None) -> tuple[str, ...]:
    """The names in a field that takes one, a list of them, or none."""
    return (field,) if isinstance(field, str) else tuple(field or ())


def _field_docstrings(model: type) -> dict[str, str]:
    """The text that follows each field in the source of a class."""
    (definition,) = ast.parse(inspect.getsource(model)).body
    found = {}
    for pair in pairwise(ast.iter_child_nodes(definition)):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                found[name] = inspect.cleandoc(text)
    return found
