"""Writes generated files into a folder that may also hold the user's own.

Each file ends in a seal: a comment with a digest of its path and its text. A file is replaced or removed only while
its seal fits, so one that the user wrote, edited, copied or renamed is always safe.
"""

import hashlib
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path, PurePosixPath

from ...errors import CleverError
from ...files import clear_drafts, write_whole

_SEAL = re.compile(r"(?:<!--|#|/\*) Written by clever-rules docs, format 1, seal [0-9a-f]{16}(?: -->| \*/)?\n\Z")
_LONGEST_SEAL = 100
_HTML_COMMENT = "<!-- {} -->\n"  # for Markdown, SVG and HTML
_OTHER_COMMENTS = {".yml": "# {}\n", ".css": "/* {} */\n", ".js": "/* {} */\n"}


class RulebookError(CleverError):
    """Rulebooks cannot be written as asked, because of a file that is in the way or a name that is used twice."""


def sealed(name: str, text: str) -> str:
    """The text of the file at a path inside the folder, with its seal."""
    body = text.rstrip("\n") + "\n\n"
    digest = hashlib.sha256(f"{name}\n{body}".encode()).hexdigest()[:16]
    seal = f"Written by clever-rules docs, format 1, seal {digest}"
    comment = _OTHER_COMMENTS.get(PurePosixPath(name).suffix, _HTML_COMMENT)
    return body + comment.format(seal)


class Folder:
    """The folder to write in. Its files go by their paths inside it, with forward slashes."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def own_text(self, name: str) -> str | None:
        """The text of a file that was generated here and not changed since; None for any other."""
        path = self.root / name
        if self._obstacle(name) or path.is_symlink() or not path.is_file():
            return None
        try:
            text = path.read_text(encoding="utf-8")  # reads any line ends, which version control may have changed
        except (UnicodeDecodeError, PermissionError):
            return None
        seal = _SEAL.search(text[-_LONGEST_SEAL:])
        if seal is None:
            return None
        body = text.removesuffix(seal.group())
        return text if sealed(name, body) == text else None

    def children(self, name: str) -> Iterator[str]:
        """The paths of what lies in a folder, unless a link leads to it."""
        any_child = f"{name}/child"
        if not self._obstacle(any_child) and (self.root / name).is_dir():
            yield from sorted(f"{name}/{path.name}" for path in (self.root / name).iterdir())

    def write(self, files: Mapping[str, str], *, optional: Collection[str], tidy: Collection[str]) -> None:
        """Write all the files, or none if the user's own are in the way.

        The user's version of an `optional` file just stays. The folders to `tidy` lose the files that were
        generated earlier and are no longer wanted.
        """
        foreign = {name for name in files if self._is_foreign(name)}
        self._check_nothing_in_the_way(files, foreign.difference(optional))
        for name, text in files.items():
            if name not in foreign:
                self._write_unless_unchanged(name, sealed(name, text))
        for parent in {(self.root / name).parent for name in files}:
            clear_drafts(parent)
        for folder in tidy:
            for name in self.children(folder):
                if name not in files and self.own_text(name) is not None:
                    (self.root / name).unlink()

    def _check_nothing_in_the_way(self, names: Collection[str], foreign: Collection[str]) -> None:
        """Raises `RulebookError` for `foreign` files, and for what keeps the folder of any file from being made."""
        obstacles = set(filter(None, map(self._obstacle, names)))
        faults = [f"{path} is a link or a file, where a folder is needed" for path in sorted(obstacles)]
        for name in sorted(foreign):
            faults.append(f"{self.root / name} was not written by this command, or was edited since")
        if faults:
            advice = "Nothing was written. Move that out of the way, or choose another folder."
            raise RulebookError("\n".join([*faults, advice]))

    def _write_unless_unchanged(self, name: str, content: str) -> None:
        if self.own_text(name) != content:
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)

    def _is_foreign(self, name: str) -> bool:
        """Whether something of the user's has the name of a file."""
        if self._obstacle(name):
            return False
        path = self.root / name
        return (path.is_symlink() or path.exists()) and self.own_text(name) is None

    def _obstacle(self, name: str) -> Path | None:
        """What stands in the place of a folder on the way to a file. Only the root itself may be a link."""
        for parent in reversed(PurePosixPath(name).parents):
            path = self.root / parent
            is_root = not parent.parts
            if path.is_symlink() and not (is_root and path.exists()):
                return path
            if path.exists() and not path.is_dir():
                return path
        return None
