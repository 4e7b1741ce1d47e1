"""What users may rely on. A line of samples/public-interface.txt can be added, but never changed or removed.

To record additions: python tests/test_public_interface.py
"""

import dataclasses
import inspect
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
import typer

from clever_rules.cli import build_app
from clever_rules.envs import aec_env

PACKAGES = ["clever_rules", *(f"clever_rules.{part}" for part in ("table", "types", "render", "bots", "lab", "envs"))]
CONSTRUCTED = ("Game", "Choice", "Keeper", "Narrator", "Pad", "Story", "CleverEnv", "CleverVectorEnv")
PINNED = Path(__file__).parent / "samples" / "public-interface.txt"


def signature(function):
    bare = [part.replace(annotation=part.empty) for part in inspect.signature(function).parameters.values()]
    return str(inspect.Signature(bare))


def members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("clever_rules")]
    yield f"{name} is a {kind.__base__.__name__ if issubclass(kind, Exception) else 'class'}"
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    for member in sorted({*fields, *(member for base in ours for member in vars(base))}):
        value = getattr(kind, member, None)
        if not member.startswith("_"):
            yield f"{name}.{member}{signature(value) if inspect.isroutine(value) else ''}"


def interface():
    for package in map(import_module, PACKAGES):
        for short in sorted(package.__all__):
            name, value = f"{package.__name__}.{short}", getattr(package, short)
            if inspect.isfunction(value) or short in CONSTRUCTED:
                yield name + signature(value)
            if inspect.isclass(value):
                yield from members(name, value)
    yield from members("clever_rules.envs.aec_env()", type(aec_env("clever-cubed")))
    app = typer.main.get_command(build_app())
    for name, command in {"": app, **app.commands}.items():
        for parameter in command.params:
            yield " ".join(["clever-rules", *name.split(), *parameter.opts, *parameter.secondary_opts])


def keeps(line, pinned):
    """Whether a line is the pinned one, or the same function with further optional parameters."""
    if line == pinned or "(" not in pinned or line.rpartition("(")[0] != pinned.rpartition("(")[0]:
        return line == pinned
    (new_placed, new_named), (old_placed, old_named) = parameters(line), parameters(pinned)
    added = [*new_placed[len(old_placed) :], *(new_named - old_named)]
    return new_placed[: len(old_placed)] == old_placed and old_named <= new_named and all("=" in part for part in added)


def parameters(line):
    """The positional ones in their order, and those that must be named."""
    placed, _, named = line.rpartition("(")[2].removesuffix(")").partition("*, ")
    return [part for part in placed.split(", ") if part], {part for part in named.split(", ") if part}


def recorded(pinned, current):
    """The sample with what is new. It only ever grows."""
    return [*pinned, *(line for line in current if line not in pinned)]


def test_every_pinned_name_and_signature_still_holds():
    current = list(interface())
    assert [old for old in PINNED.read_text().splitlines() if not any(keeps(new, old) for new in current)] == []


def test_every_public_name_is_pinned():
    assert set(interface()) - set(PINNED.read_text().splitlines()) == set()


def test_recording_never_loses_a_line():
    assert recorded(["gone", "kept"], ["new", "kept"]) == ["gone", "kept", "new"]


@pytest.mark.parametrize("line", ["f(a, b=1, *, c=2)", "f(a, b=1, d=3, *, c=2)", "f(a, b=1, *, d=3, c=2)"])
def test_a_function_may_gain_optional_parameters(line):
    assert keeps(line, "f(a, b=1, *, c=2)")


@pytest.mark.parametrize("line", ["f(a, b=1)", "f(a, b=2, *, c=2)", "f(a, d=3, b=1, *, c=2)", "f(a, b=1, *, c=2, d)"])
def test_any_other_change_of_a_signature_is_a_break(line):
    assert not keeps(line, "f(a, b=1, *, c=2)")


def test_playing_a_game_imports_no_optional_dependency():
    code = "import sys, clever_rules; clever_rules.Game('clever-cubed').to_json(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "yaml" in loaded
    assert not loaded & {"numpy", "typer", "rich", "click", "gymnasium", "pettingzoo", "dask", "mkdocs"}


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in recorded(PINNED.read_text().splitlines(), interface())))
