"""The bot file: JSON text, with the network's numbers as base64 of little-endian 16-bit floats."""

import base64
import json
import os
import zlib
from itertools import pairwise
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from ..files import write_whole
from .base import BotError

KIND = "clever-rules bot"
FORMAT = 2  # it has inputs that format 1 did not know, and each run's `error`
_MOST_BYTES = 200_000_000
_HEAD_BYTES = 200  # a bot file names its kind within these
_LONGEST_PLACE = 80  # characters, in an error message
_FLOAT_BYTES = 2
_EXPONENT_BITS = 0x7C  # in a float's high byte; all are set for infinity and NaN

Count = Annotated[int, Field(ge=0)]


class CurvePoint(NamedTuple):
    """A point on a learning curve: the games played so far, and the mean total of those since the last point."""

    games: Count
    mean: float


class _Record(BaseModel):
    """A part of the file. It never changes, and has no unknown fields and no infinite numbers."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def __setstate__(self, state: dict[Any, Any]) -> None:
        """A field that is newer than the pickle gets its default."""
        fields = type(self).model_fields
        defaults = {name: field.default for name, field in fields.items() if not field.is_required()}
        super().__setstate__(state | {"__dict__": defaults | state["__dict__"]})


class Plan(_Record):
    """What a run of `train` was asked to do. `start` is the checksum of the bot that it went on from."""

    minutes: float | None
    games: int | None
    players: int
    seed: int
    start: int | None


class Run(_Record):
    """A run of `train`, and how far it got."""

    plan: Plan
    games: Count
    seconds: Annotated[float, Field(ge=0)] | None  # only with minutes, so that runs of games give equal files
    curve: tuple[CurvePoint, ...]
    error: Annotated[float, Field(ge=0)] | None = None  # the standard error of a point in the curve's second half


class BotFile(_Record):
    """A trained network, and what it was trained on."""

    format: int = FORMAT
    ruleset: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=60)]
    rules: str  # the ruleset's fingerprint
    runs: Annotated[tuple[Run, ...], Field(min_length=1)]
    unit: Annotated[float, Field(ge=1e-3, le=1e30)]  # the points that count as 1 in the network's inputs and output
    inputs: tuple[str, ...]
    layers: tuple[Annotated[int, Field(ge=1)], ...]  # the hidden layers' sizes
    checksum: int  # CRC-32 of the inputs' names and the weights
    weights: str  # for each layer, its matrix with a row for each input, and then its biases

    @model_validator(mode="after")
    def _check_weights(self) -> Self:
        try:
            weights = self.weight_bytes()
        except ValueError:
            raise ValueError("its weights are not base64") from None
        if checksum(self.inputs, weights) != self.checksum:
            raise ValueError("its inputs and weights do not match their checksum")
        if len(weights) != _FLOAT_BYTES * weight_count(self.sizes):
            raise ValueError("its weights do not match its layers")
        if not _are_finite(weights):
            raise ValueError("some of its weights are not numbers")
        return self

    @property
    def sizes(self) -> tuple[int, ...]:
        """How many values go in, through each hidden layer, and out."""
        return len(self.inputs), *self.layers, 1

    def weight_bytes(self) -> bytes:
        return base64.b64decode(self.weights, validate=True)


def _are_finite(floats: bytes) -> bool:
    """Whether no 16-bit float is infinite or NaN. It needs no NumPy, which is optional."""
    high_bytes = set(floats[1::_FLOAT_BYTES])
    return all((byte & _EXPONENT_BITS) != _EXPONENT_BITS for byte in high_bytes)


def weight_count(sizes: tuple[int, ...]) -> int:
    """How many weights and biases a network with layers of these sizes has."""
    return sum((inputs + 1) * outputs for inputs, outputs in pairwise(sizes))


def checksum(input_names: tuple[str, ...], weights: bytes) -> int:
    """The CRC-32 of the inputs' names, one to a line, followed by the weights."""
    names = "\n".join(input_names).encode(errors="replace")
    return zlib.crc32(weights, zlib.crc32(names))


def write_bot(path: str | os.PathLike[str], file: BotFile) -> None:
    """Write a bot file, with one line for each field."""
    fields = {"kind": KIND, "format": file.format} | file.model_dump(mode="json", exclude_defaults=True)
    lines = [f" {json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items()]
    write_whole(path, "{\n" + ",\n".join(lines) + "\n}\n")


def read_bot(path: str | os.PathLike[str]) -> BotFile:
    """Read and check a bot file. Raises `BotError`."""
    name = os.fspath(path)
    fields = _read_fields(name)
    _check_format(name, fields.get("format"))
    try:
        return BotFile.model_validate(fields)
    except ValidationError as error:
        raise _damaged(name, _first_problem(error)) from None


def _read_fields(name: str) -> dict[str, object]:
    """The fields of a JSON file that says it is a bot file, without its `kind`."""
    try:
        with open(name, "rb") as source:
            content = source.read(_MOST_BYTES)
    except OSError as error:
        raise BotError(f"cannot read the bot file {name}: {error.strerror}") from None
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        if KIND.encode() in content[:_HEAD_BYTES]:
            raise _damaged(name, "it is cut off, or no longer JSON") from None
        fields = None
    if not isinstance(fields, dict) or fields.get("kind") != KIND:
        raise BotError(f"{name} is not a bot file; `clever-rules train` makes those")
    del fields["kind"]
    return fields


def _check_format(name: str, version: object) -> None:
    if isinstance(version, int) and version > FORMAT:
        raise BotError(
            f"{name} is a bot file of format {version}, and this release reads up to {FORMAT}; upgrade clever-rules"
        )
    if version not in range(1, FORMAT + 1):
        raise _damaged(name, f"its format must be 1 to {FORMAT}")


def _first_problem(error: ValidationError) -> str:
    problem = error.errors()[0]
    place = ".".join(map(str, problem["loc"]))
    message = problem["msg"].removeprefix("Value error, ")
    if not place:
        return message
    return f"{place[:_LONGEST_PLACE]}: {message}"


def _damaged(name: str, problem: str) -> BotError:
    return BotError(f"the bot file {name} is damaged: {problem}")
