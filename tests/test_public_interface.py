"""What users may rely on. A line of samples/public-interface.txt can be added, but never changed or removed.

To record additions: python tests/test_public_interface.py
"""

import dataclasses
import inspect
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import typer

from clever_rules.cli import build_app

PACKAGES = ["clever_rules", *(f"clever_rules.{part}" for part in ("render", "bots", "lab", "envs"))]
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
            if inspect.isfunction(value) or short in ("Game", "CleverEnv"):
                yield name + signature(value)
            if inspect.isclass(value):
                yield from members(name, value)
    for name, command in typer.main.get_command(build_app()).commands.items():
        for parameter in command.params:
            yield f"clever-rules {name} {' '.join(parameter.opts + parameter.secondary_opts)}"


def test_the_public_names_and_signatures_are_the_pinned_ones():
    assert list(interface()) == PINNED.read_text().splitlines()


def test_playing_a_game_imports_no_optional_dependency():
    code = "import sys, clever_rules; clever_rules.Game('clever-cubed').to_json(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "yaml" in loaded
    assert not loaded & {"numpy", "typer", "rich", "click", "gymnasium", "pettingzoo", "dask", "mkdocs"}


def test_a_missing_extra_says_what_to_install():
    code = "import sys; sys.modules['gymnasium'] = None; import clever_rules.envs"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install ".[envs]"' in done.stderr


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in interface()))
