"""A type checker catches a misspelling, and the types say what the data holds."""

import subprocess
import sys
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest
from support import BUNDLED, ROOT, VARIANTS, played

from clever_rules import Game
from clever_rules.types import Layout, View

PROGRAM = """
from clever_rules import Game, IllegalMove
game = Game("qwixx")
print(game.view()["sheets"][0]["areas"], game.ruleset.layout()["areas"][0]["cells"])
print(game.view()["rond"])
print(game.ruleset.layout()["areas"][0]["colour"])
print([event.kind == "markd" for event in game.play("pass")])
print(IllegalMove("stale", "").code == "stail")
"""


def differences(value, kind):
    """Where data is not of a type. It understands as much of `typing` as views and layouts use."""
    origin, arguments = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        hints = get_type_hints(kind)
        wrong = [*(value.keys() - hints.keys()), *(kind.__required_keys__ - value.keys())]
        return wrong or [f"{key}.{found}" for key in value for found in differences(value[key], hints[key])]
    if origin in (Union, UnionType):
        options = [option for option in arguments if (value is None) == (option is NoneType)]
        return min((differences(value, option) for option in options), key=len, default=["None"])
    if origin in (list, dict) and isinstance(value, origin):
        items = value.values() if origin is dict else value
        return [found for item in items for found in differences(item, arguments[-1])]
    return [] if (value in arguments if origin is Literal else type(value) is kind) else [repr(value)]


@pytest.mark.parametrize("source", [*BUNDLED, *VARIANTS], ids=lambda source: getattr(source, "stem", source))
def test_views_and_layouts_are_of_their_types(source):
    game = played(Game(source, 2, seed=1), 30)
    assert differences(game.view(), View) == differences(game.ruleset.layout(), Layout) == []


@pytest.mark.slow
def test_mypy_catches_a_misspelled_field_kind_and_code():
    pytest.importorskip("mypy")
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "--config-file=", "-c", PROGRAM]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert [line.split(":")[1] for line in printed.splitlines() if ": error:" in line] == ["5", "6", "7", "8"], printed
