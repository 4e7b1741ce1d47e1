"""Prints pip constraints that pin each dependency in pyproject.toml to its lower bound."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
wanted = " ".join(
    project["dependencies"] + [line for extra in project["optional-dependencies"].values() for line in extra]
)
for name, version in sorted(set(re.findall(r"([\w-]+)(?:\[\w+\])?>=([\d.]+)", wanted))):
    print(f"{name}=={version}")
