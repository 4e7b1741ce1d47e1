"""The bot file: JSON text, with the network's numbers as base64 of little-endian 16-bit floats."""

import base64
import json
import os
import zlib
from itertools import pairwise
from typing import Annotated, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from ..files import write_whole
from .base import BotError

KIND = "clever-rules bot"
FORMAT = 2  # it has inputs that format 1 did not know, and each run's `error`
_LARGEST = 200_000_000  # bytes
_FLOAT_BYTES = 2
_EXPONENT = 0x7C  # in the high byte; all set for infinity and NaN

Count = Annotated[int, Field(ge=0)]


class CurvePoint(NamedTuple):
    """A point on a learning curve: the games played so far, and the mean total of those since the last point."""

    games: Count
    mean: float


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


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
    def _is_whole(self) -> Self:
        try:
            numbers = self.numbers()
        except ValueError:
            raise ValueError("its weights are not base64") from None
        if checksum(self.inputs, numbers) != self.checksum:
            raise ValueError("its inputs and weights do not match their checksum")
        if len(numbers) != _FLOAT_BYTES * weight_count(self.sizes):
            raise ValueError("its weights do not match its layers")
        if any(byte & _EXPONENT == _EXPONENT for byte in set(numbers[1::_FLOAT_BYTES])):
            raise ValueError("some of its weights are not numbers")
        return self

    @property
    def sizes(self) -> tuple[int, ...]:
        """How many values go in, through each hidden layer, and out."""
        return len(self.inputs), *self.layers, 1

    def numbers(self) -> bytes:
        return base64.b64decode(self.weights, validate=True)


def weight_count(sizes: tuple[int, ...]) -> int:
    return sum((before + 1) * after for before, after in pairwise(sizes))


def checksum(inputs: tuple[str, ...], numbers: bytes) -> int:
    return zlib.crc32(numbers, zlib.crc32("\n".join(inputs).encode(errors="replace")))


def write_bot(path: str | os.PathLike[str], file: BotFile) -> None:
    fields = {"kind": KIND, "format": file.format} | file.model_dump(mode="json", exclude_defaults=True)
    lines = [f" {json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items()]
    write_whole(path, "{\n" + ",\n".join(lines) + "\n}\n")


def read_bot(path: str | os.PathLike[str]) -> BotFile:
    """Raises `BotError`."""
    name = os.fspath(path)
    try:
        with open(path, "rb") as source:
            content = source.read(_LARGEST)
    except OSError as error:
        raise BotError(f"cannot read the bot file {name}: {error.strerror}") from None
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        if KIND.encode() in content[:200]:
            raise BotError(f"the bot file {name} is damaged: it is cut off, or no longer JSON") from None
        data = None
    if not isinstance(data, dict) or data.pop("kind", None) != KIND:
        raise BotError(f"{name} is not a bot file; `clever-rules train` makes those")
    version = data.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise BotError(
            f"{name} is a bot file of format {version}, and this release reads up to {FORMAT}; upgrade clever-rules"
        )
    if version not in range(1, FORMAT + 1):
        raise BotError(f"the bot file {name} is damaged: its format must be 1 to {FORMAT}")
    try:
        return BotFile.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place, message = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
        raise BotError(f"the bot file {name} is damaged: {f'{place:.80}: ' if place else ''}{message}") from None
