"""The base of the language's models."""

import ast
import inspect
from itertools import pairwise
from typing import Any

from pydantic import BaseModel, ConfigDict, GetJsonSchemaHandler
from pydantic_core import CoreSchema


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def __get_pydantic_json_schema__(cls, core: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        """Describe each field by its docstring. Pydantic's own option for this reads the source on every import."""
        schema = handler(core)
        properties = handler.resolve_ref_schema(schema)["properties"]
        for owner in cls.__mro__[: cls.__mro__.index(Part)]:
            for name, text in _docstrings(owner).items():
                properties[cls.model_fields[name].alias or name].setdefault("description", text)
        return schema


def _docstrings(model: type) -> dict[str, str]:
    (definition,) = ast.parse(inspect.getsource(model)).body
    found = {}
    for pair in pairwise(ast.iter_child_nodes(definition)):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                found[name] = inspect.cleandoc(text)
    return found
