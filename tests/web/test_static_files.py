"""The scripts and style sheets use nothing that is known to fail in the oldest browsers that the manual names."""

import re
from pathlib import Path

import pytest

from clever_rules import web

STATIC = Path(web.__file__).parent / "static"

TOO_NEW = {
    ".js": [
        r"AbortSignal\.(timeout|any)",
        r"\.(toSorted|toReversed|toSpliced|groupBy|withResolvers|fromAsync|checkVisibility|requestSubmit)\(",
        r"\(\?<[=!]",  # a regular expression that looks behind
        r"\bstatic \{",
        r"crypto\.randomUUID|navigator\.locks",  # a phone on plain HTTP has neither
    ],
    ".css": [
        r"text-decoration: [^;]*[ (]",  # more than the kind of line
        r"color-mix\(|light-dark\(|@container|@starting-style|subgrid",
        r"@media[^{]*[<>]",
        r"&",  # nested rules
    ],
}


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_nothing_is_too_new_for_the_oldest_browsers(suffix):
    texts = {file.name: file.read_text(encoding="utf-8") for file in STATIC.glob(f"*{suffix}")}
    too_new = re.compile("|".join(TOO_NEW[suffix]))
    assert texts
    assert [(name, found[0]) for name, text in texts.items() for found in too_new.finditer(text)] == []


def test_the_script_that_warns_old_browsers_needs_no_new_syntax():
    code = re.sub("//.*", "", (STATIC / "old_browsers.js").read_text(encoding="utf-8"))
    assert not re.search(r"=>|`|\?[.?]|\b(const|let|class|import)\b", code)
