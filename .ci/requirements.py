"""Prints a list for pip from pyproject.toml.

`build` is what a build needs, `tools` what the `dev` extra adds, and `lowest` pins everything to its lower bound.
"""

import re
import sys
import tomllib
from pathlib import Path

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
project, build = settings["project"], settings["build-system"]["requires"]
extras = project["optional-dependencies"]
everything = " ".join([*build, *project["dependencies"], *(line for extra in extras.values() for line in extra)])
bounds = sorted(set(re.findall(r"([\w-]+)(?:\[\w+\])?>=([\d.]+)", everything)))
lists = {
    "build": build,
    "tools": [line for line in extras["dev"] if not line.startswith(project["name"])],
    "lowest": [f"{name}=={version}" for name, version in bounds],
}
print(*lists[sys.argv[1]], sep="\n")
