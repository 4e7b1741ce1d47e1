"""What the tests of loading share."""

import pytest

from clever_rules import RulesetError, load_ruleset
from clever_rules.language.ruleset import definition_of

CUBED = "extends: clever-cubed\n"


def write(folder, text, name="variant.yaml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def problems_of(source):
    with pytest.raises(RulesetError) as caught:
        load_ruleset(source)
    return caught.value.problems


def rules_of(source):
    return definition_of(load_ruleset(source)).rules


def assert_one_fault(folder, marked, words):
    """A file has one fault, at the ▶ in its text, and the message holds some words."""
    before = marked[: marked.index("▶")].split("\n")
    path = write(folder, marked.replace("▶", ""))
    (problem,) = problems_of(path)
    assert words in problem.message
    assert (problem.file, problem.line, problem.column) == (str(path), len(before), len(before[-1]) + 1)
    assert problem.source_line == marked.replace("▶", "").split("\n")[len(before) - 1]
