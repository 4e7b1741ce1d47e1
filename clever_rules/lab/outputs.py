"""Opens the files of a study."""

import errno
import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from ..errors import SetupError
from ..files import replacing

Output = str | os.PathLike[str] | None


@contextmanager
def opened(outputs: Sequence[Output], inputs: Sequence[object]) -> Iterator[list[IO[str] | None]]:
    """The files to write, opened before any work is done. They appear only if the block ends without an error."""
    given = [each for item in inputs for each in (item if isinstance(item, list | tuple) else [item])]
    taken = [os.path.realpath(item) for item in given if isinstance(item, str | os.PathLike) and os.path.isfile(item)]
    for path in (Path(output) for output in outputs if output is not None):
        if os.path.realpath(path) in taken:
            raise SetupError(f"{path} is in use as another file of this study; choose another name")
        taken.append(os.path.realpath(path))
        if path.is_dir() or (path.exists() and not os.access(path, os.W_OK)):
            code = errno.EISDIR if path.is_dir() else errno.EACCES
            raise OSError(code, os.strerror(code), str(path))
    with ExitStack() as stack:
        yield [
            None if output is None else stack.enter_context(replacing(output, diverted=partial(_warn, output)))
            for output in outputs
        ]


class Diverted(UserWarning):
    """A finished file could not take the place of `wanted`, and is `kept` under another name."""

    def __init__(self, wanted: Path, kept: Path) -> None:
        super().__init__(f"{wanted} could not be replaced, and may be open in another program; wrote {kept} instead")
        self.wanted, self.kept = wanted, kept


def _warn(wanted: str | os.PathLike[str], kept: Path) -> None:
    warnings.warn(Diverted(Path(wanted), kept), stacklevel=1)
