"""An example can be about a step, which has no picture of its own."""

import pytest
import yaml
from support import ROOT

from clever_rules import load_ruleset
from clever_rules.render.rulebook.publishing import site_files


@pytest.mark.parametrize("name", ["characters", pytest.param("draft", marks=pytest.mark.slow)])
def test_the_rulebook_prints_an_example_about_a_step(name):
    path = ROOT / "examples" / "variants" / f"{name}.yaml"
    (example,) = yaml.safe_load(path.read_text(encoding="utf-8"))["examples"].values()
    assert example["title"] in site_files([load_ruleset(path)], {})[f"rulebooks/{name}/index.md"]
