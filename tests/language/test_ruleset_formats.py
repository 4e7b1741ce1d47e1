"""The schema, the saved text and the printed YAML of a ruleset."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema.validators import validator_for
from loading_support import CUBED, problems_of, rules_of, write
from typer.testing import CliRunner

from clever_rules import load_ruleset
from clever_rules.cli import build_app
from clever_rules.engine.examples import applicable_examples
from clever_rules.language.bundled import bundled_names, bundled_path, schema_path
from clever_rules.language.loading import ruleset_from_text
from clever_rules.language.ruleset import text_of
from clever_rules.language.schema import ruleset_schema

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests" / "samples" / "ruleset-1.yaml"
FILES = [*map(bundled_path, bundled_names()), *sorted((ROOT / "examples" / "variants").glob("*.yaml")), SAMPLE]
SCHEMA = json.loads(schema_path().read_bytes())
VALIDATOR = validator_for(SCHEMA)(SCHEMA)
every_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


def test_the_schema_follows_the_models():
    assert ruleset_schema() == SCHEMA, "run: python -m clever_rules.language.schema"
    VALIDATOR.check_schema(SCHEMA)


def test_every_field_has_a_description():
    parts = [SCHEMA, *SCHEMA["definitions"].values()]
    assert all(field["description"] for part in parts for field in part["properties"].values())


@every_file
def test_a_stock_validator_accepts_every_ruleset(path):
    VALIDATOR.validate(yaml.safe_load(path.read_bytes()))


@pytest.mark.parametrize(
    ("text", "is_valid"),
    [
        (CUBED + "areas: {yellow: {require: {gray_only: null, own_row: {if: true}}}}", True),
        (CUBED + "bonuses: {on: {enters: any}}\nratings: {500: Wow}", True),
        (CUBED + "areas: {yellow: {colour: '#000'}}", False),
        (CUBED + "turn: {rolls: 99}", False),
        (CUBED + "dice: {White: {enters: any}}", False),
        (CUBED + "name: 2024\ntitle: 2024\nnote: 1.5\ncredits: true\nratings: {500: 1}", True),
        (CUBED + "rulings: {r: {question: 42, answer: No}}\nactions: {reroll: {symbol: +1}}", True),
        (CUBED + "format: '1'\nrounds: {by_players: ['3']}\nbonuses: {blue_bonus: {optional: 'yes'}}", True),
        (CUBED + "$schema: ruleset.schema.json", True),
        (CUBED + "title: [2024]", False),
        (CUBED + "faces: many", False),
        (CUBED + "dice: {white: {color: 123}}", False),
        ("name: alone\nturn: {rolls: 3}", False),
    ],
)
def test_the_schema_and_the_loader_agree_on_partial_files(tmp_path, text, is_valid):
    assert VALIDATOR.is_valid(yaml.safe_load(text)) == is_valid
    assert (load_ruleset if is_valid else problems_of)(write(tmp_path, text))


def test_the_schema_offers_the_bundled_names():
    for field in (SCHEMA["properties"]["extends"], SCHEMA["definitions"]["Area"]["properties"]["from"]):
        assert bundled_names() in [form.get("enum") for form in field["anyOf"]]


def test_a_whole_game_may_borrow_an_area():
    data = yaml.safe_load(SAMPLE.read_bytes())
    data["areas"]["purple"] = {"from": "pretty-clever", "rewards": None}
    VALIDATOR.validate(data)
    assert rules_of(data).areas["purple"].columns == 11


@every_file
def test_saved_text_and_printed_yaml_give_an_equal_ruleset(tmp_path, path):
    ruleset = load_ruleset(path)
    assert text_of(ruleset_from_text(text_of(ruleset))) == text_of(ruleset)
    assert load_ruleset(write(tmp_path, ruleset.to_yaml())) == ruleset
    assert pickle.loads(pickle.dumps(ruleset)) == ruleset


TRICKY = ["no", "null", "010", "1e3", "- a", "a: b", "a #b", "“x”", "(a,", "<<", "x\n\nturn: 1", "a " * 70, ""]


@settings(max_examples=40)
@given(text=st.sampled_from(TRICKY) | st.text(max_size=8))
def test_any_text_survives_printing(tmp_path_factory, text):
    example = {"about": "a", "title": text, "position": {text: [f"x{text}", 1]}}
    data = yaml.safe_load(
        "{name: '1', dice: {a: {color: '#000', enters: any}}, rounds: {by_players: [1]},"
        " turn: {rolls: 1, to_platter: true}, areas: {a: {color: '#000', columns: 1}}}"
    )
    ruleset = load_ruleset(data | {"title": text, "ratings": {1: text}, "examples": {"no": example}})
    assert load_ruleset(write(tmp_path_factory.getbasetemp(), ruleset.to_yaml())) == ruleset


def test_the_order_of_rules_is_part_of_a_ruleset():
    data = yaml.safe_load(SAMPLE.read_bytes())
    assert load_ruleset(data) != load_ruleset(data | {"dice": dict(reversed(data["dice"].items()))})


def test_format_1_keeps_its_meaning():
    """The frozen model spells out every default, which the saved text leaves to the format."""
    frozen = json.loads(SAMPLE.with_suffix(".json").read_bytes())
    for ruleset in (load_ruleset(SAMPLE), ruleset_from_text(frozen["text"])):
        assert ruleset == load_ruleset(frozen["model"])
        assert text_of(ruleset) == frozen["text"]


def test_a_bundled_ruleset_loads_once():
    ruleset = load_ruleset("clever-cubed")
    assert load_ruleset("clever-cubed") is ruleset is load_ruleset(ruleset)


def test_a_bundled_ruleset_loads_from_any_folder_without_importing_jsonschema(tmp_path):
    code = "import sys, clever_rules as c; print(c.load_ruleset('clever-cubed').title, 'jsonschema' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout == "Clever Cubed False\n"


def test_show_prints_an_equal_ruleset_or_prunes_overturned_examples(tmp_path):
    write(tmp_path, SAMPLE.read_bytes(), "sample.yaml")
    path = write(tmp_path, "extends: sample.yaml\nareas: {track: {maximum: null}}")
    assert not list(applicable_examples(load_ruleset(path)))
    whole, pruned = (CliRunner().invoke(build_app(), ["show", str(path), *more]) for more in ([], ["--prune"]))
    assert whole.stdout.splitlines()[0].endswith(": first_number")
    assert load_ruleset(write(tmp_path, whole.stdout_bytes, "whole.yaml")) == load_ruleset(path)
    assert not rules_of(write(tmp_path, pruned.stdout_bytes, "pruned.yaml")).examples
