"""The YAML parsers. libyaml is many times faster, but not every PyYAML has it, and it cannot read all of JSON."""

from collections.abc import Callable
from typing import Any

import yaml

FAST = getattr(yaml, "CBaseLoader", None)
"""libyaml's parser, if it is there."""


class Portable(yaml.BaseLoader):
    """PyYAML's own parser, taught what libyaml also accepts: tabs between tokens, and a ? inside brackets."""

    _replacements: dict[int, str] | None = None

    def peek(self, index: int = 0) -> str:
        character: str = super().peek(index)
        return character.translate(self._replacements) if self._replacements else character

    def _scan_replacing(self, replacements: dict[str, str], scan: Callable[..., Any], *arguments: Any) -> Any:
        """Scan while some characters look like others. The text that is taken keeps them as they are."""
        before = self._replacements
        self._replacements = str.maketrans(replacements)
        try:
            return scan(*arguments)
        finally:
            self._replacements = before

    def scan_to_next_token(self) -> None:
        super().scan_to_next_token()
        while self.peek() == "\t" and not self._is_in_indentation():
            while self.peek() in " \t":
                self.forward()
            super().scan_to_next_token()

    def _is_in_indentation(self) -> bool:
        """Whether the scanner stands where spaces have a meaning: outside brackets, and before what may be a key."""
        return bool(not self.flow_level and self.allow_simple_key and not self._is_rest_blank())

    def _is_rest_blank(self) -> bool:
        """Whether only spaces, tabs or a comment are left on this line."""
        ahead = 0
        while self.peek(ahead) in " \t":
            ahead += 1
        return self.peek(ahead) in "#\n\0"

    def scan_plain(self) -> Any:
        return self._scan_replacing({"?": "x"}, super().scan_plain)

    def scan_plain_spaces(self, indent: int, start_mark: Any) -> Any:
        start = self.pointer
        spaces = self._scan_replacing({"\t": " "}, super().scan_plain_spaces, indent, start_mark)
        _, line_break, indentation = self.buffer[start : self.pointer].rpartition("\n")
        if line_break and "\t" in indentation[:indent] and not self.flow_level and not self._is_rest_blank():
            raise yaml.scanner.ScannerError(None, None, "found a tab in the indentation", self.get_mark())
        return spaces

    def scan_directive(self) -> Any:
        return self._scan_replacing({"\t": " "}, super().scan_directive)

    def scan_tag(self) -> Any:
        return self._scan_replacing({"\t": " "}, super().scan_tag)

    def scan_block_scalar_indicators(self, start_mark: Any) -> Any:
        return self._scan_replacing({"\t": " ", "#": " "}, super().scan_block_scalar_indicators, start_mark)

    def scan_block_scalar_ignored_line(self, start_mark: Any) -> Any:
        return self._scan_replacing({"\t": " "}, super().scan_block_scalar_ignored_line, start_mark)
