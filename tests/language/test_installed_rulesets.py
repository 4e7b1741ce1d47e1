"""Rulesets and experts that pip packages offer by name."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from support import BUNDLED, ROOT, played
from typer.testing import CliRunner

from clever_rules import Game, RulesetError, load_ruleset
from clever_rules.bots import BotError, load_bot
from clever_rules.bots.botfile import read_bot
from clever_rules.cli import build_app
from clever_rules.envs import CleverEnv, CleverVectorEnv, aec_env
from clever_rules.lab import check_ruleset, new_variant, simulate
from clever_rules.language import loading
from clever_rules.web.catalog import Catalog
from clever_rules.web.lobby_api import games_on_offer

HOUSE = "extends: qwixx\ntitle: House Qwixx\n"
FAULTY = "extends: qwixx\ntitel: House\n"
OTHER_BOT = ROOT / "benchmarks" / "starts" / "qwixx.bot"  # it fits Qwixx, and is not the bundled expert


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a package out as pip would. Each has a folder of its own on `sys.path`."""

    def lay_out(package, entry_points, files):
        site = tmp_path / f"site-{len(sys.path)}"
        records = {
            f"{package.replace('-', '_')}-1.0.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {package}\n",
            f"{package.replace('-', '_')}-1.0.dist-info/entry_points.txt": f"[clever_rules.rulesets]\n{entry_points}\n",
        }
        for name, content in (records | files).items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_bytes(content.encode() if isinstance(content, str) else content)
        monkeypatch.syspath_prepend(site)
        monkeypatch.setenv("PYTHONPATH", f"{site}{os.pathsep}{os.environ.get('PYTHONPATH', '')}")

    yield lay_out
    loading._installed.cache_clear()


@pytest.fixture
def house(install):
    files = {"house_rules/house.yaml": HOUSE, "house_rules/house.bot": OTHER_BOT.read_bytes()}
    install("house-rules", "house = house_rules", files | {"house_rules/__init__.py": "raise SystemExit('it ran')"})


def error_of(source):
    with pytest.raises(RulesetError) as caught:
        load_ruleset(source)
    return str(caught.value)


def run_list(*options):
    return CliRunner().invoke(build_app(), ["list", *options])


def is_other_bot(bot):
    return bot._file == read_bot(OTHER_BOT)


def test_the_name_works_in_games_checks_studies_and_environments(house):
    assert Game("house", 2).ruleset.title == "House Qwixx"
    assert load_ruleset("house") is load_ruleset("house")
    assert [problem for problem in check_ruleset("house") if problem.severity == "error"] == []
    assert simulate("house", "greedy", games=3).mean == simulate("qwixx", "greedy", games=3).mean
    for env in (CleverEnv("house"), CleverVectorEnv("house", 2), aec_env("house")):
        assert env.action_names == CleverEnv("qwixx").action_names
    assert "house_rules" not in sys.modules


def test_files_mappings_and_new_variants_build_on_the_name(house, tmp_path):
    (tmp_path / "mine.yaml").write_text("extends: house\nareas:\n  copy: {from: house, from_area: red}\n")
    assert "copy" in Game(tmp_path / "mine.yaml").score(0).areas
    assert load_ruleset({"extends": "house"}).name == "house-variant"
    new_variant(tmp_path / "new.yaml", "house")
    assert "\nextends: house\n" in (tmp_path / "new.yaml").read_text()
    assert "did you mean 'house'" in error_of("hous").lower()


def test_a_package_can_extend_its_own_files_and_another_package(house, install):
    files = {"games/more/outer.yaml": "extends: ../inner.yaml", "games/inner.yaml": "extends: house\nnote: Inner"}
    install("more", "outer = games.more", files)
    assert "Inner" in load_ruleset("outer").to_yaml()


def test_the_bot_beside_it_is_its_expert_and_that_of_its_variants_alone(house):
    assert is_other_bot(load_bot("expert", "house"))
    assert is_other_bot(load_bot("expert", {"extends": "house", "title": "Mine"}))
    assert is_other_bot(load_bot("expert", Game.from_json(Game("house").to_json()).ruleset))
    assert not is_other_bot(load_bot("expert", "qwixx"))
    assert not is_other_bot(load_bot("expert", {"extends": "qwixx", "title": "Mine"}))


def test_without_a_bot_a_bundled_expert_is_carried_over(install):
    install("bare", "bare = bare_rules", {"bare_rules/bare.yaml": HOUSE})
    assert load_bot("expert", "bare")._file == load_bot("expert", "qwixx")._file


def test_a_save_opens_without_the_package(house, monkeypatch):
    game = played(Game("house", seed=1))
    monkeypatch.undo()
    assert "neither" in error_of("house")
    assert Game.from_json(game.to_json()).score(0) == game.score(0)


def test_list_shows_it_with_its_package(house):
    last_line = run_list().stdout.splitlines()[-1]
    assert re.fullmatch(r"house +House Qwixx +1 to 5 +extends qwixx, from the package house-rules", last_line)
    rows = json.loads(run_list("--json").stdout)["rulesets"]
    assert {row["name"]: row["package"] for row in rows if "package" in row} == {"house": "house-rules"}


def test_a_bundled_name_cannot_be_taken_over(install):
    install("grabby", "qwixx = grabby", {"grabby/qwixx.yaml": "extends: yahtzee", "grabby/qwixx.bot": "damaged"})
    assert load_ruleset({"extends": "qwixx"}).layout()["dice"] == load_ruleset("qwixx").layout()["dice"]
    assert load_bot("expert", "qwixx")
    assert "the package grabby offers 'qwixx', which is left aside" in run_list().stderr


def test_two_packages_with_one_name_are_both_named(house, install):
    install("rival", "house = rival", {"rival/house.yaml": HOUSE})
    for source in ("house", {"extends": "house"}):
        assert "the packages house-rules and rival each offer a ruleset 'house'" in error_of(source)


def test_one_package_in_two_places_is_no_clash(house, install):
    install("House_Rules", "house = newer", {"newer/house.yaml": "extends: qwixx\ntitle: Newer"})
    assert load_ruleset("house").title == "Newer"


BROKEN = {
    "no module": ("bad = missing", {}, "'missing', which is no installed folder"),
    "a single module": ("bad = bad_rules", {"bad_rules.py": ""}, "which is no installed folder"),
    "an object": ("bad = bad_rules:RULES", {"bad_rules/bad.yaml": HOUSE}, "which is no installed folder"),
    "no file": ("bad = bad_rules", {"bad_rules/other.yaml": HOUSE}, "holds no bad.yaml"),
    "a fault": ("bad = bad_rules", {"bad_rules/bad.yaml": FAULTY}, "bad.yaml:2:1"),
    "no text": ("bad = bad_rules", {"bad_rules/bad.yaml": b"\xff\0\xfe"}, "bad.yaml"),
    "a circle": ("bad = bad_rules", {"bad_rules/bad.yaml": "extends: bad"}, "cycle"),
}


@pytest.mark.parametrize(("entry_point", "files", "cause"), BROKEN.values(), ids=BROKEN)
def test_a_broken_package_is_named_and_harms_no_other(house, install, entry_point, files, cause):
    install("bad-package", entry_point, files)
    for source in ("bad", {"extends": "bad"}):
        assert "package bad-package" in error_of(source)
        assert cause in error_of(source)
    assert is_other_bot(load_bot("expert", "house"))
    listed = run_list()
    assert listed.exit_code == 0
    assert [line.split()[0] for line in listed.stdout.splitlines()[1:]] == [*BUNDLED, "house"]
    assert "package bad-package" in listed.stderr


@pytest.mark.parametrize("entry_point", ["no equals sign", "Bad Name = bad_rules", "../up = bad_rules"])
def test_an_entry_point_that_offers_nothing_is_a_warning_of_list(house, install, entry_point):
    install("bad-package", entry_point, {})
    assert load_ruleset("house")
    assert "package bad-package" in run_list().stderr


def test_a_damaged_expert_is_named_and_harms_no_other(house, install):
    install("bad-package", "bad = bad_rules", {"bad_rules/bad.yaml": HOUSE, "bad_rules/bad.bot": "{"})
    with pytest.raises(BotError, match="the package bad-package has a broken expert for bad"):
        load_bot("expert", "bad")
    assert load_bot("greedy", "bad")
    assert is_other_bot(load_bot("expert", "house"))
    assert load_bot("expert", {"extends": "qwixx"})


@pytest.mark.slow
def test_the_lobby_offers_it_and_shows_the_faults_of_a_broken_one(house, install):
    install("bad-package", "bad = bad_rules", {"bad_rules/bad.yaml": FAULTY})

    async def cards():
        catalog = Catalog(["house"])
        try:
            return await games_on_offer(catalog)
        finally:
            await catalog.workers.close()

    first, *others, last = asyncio.run(cards())
    assert (first["key"], first["title"], first["is_file"], first["most_players"]) == ("house", "House Qwixx", False, 5)
    assert sorted(card["key"] for card in others if card["most_players"]) == BUNDLED
    assert last["most_players"] == 0
    assert "package bad-package" in last["faults"]["problems"][0]["message"]


def test_a_bundled_game_or_a_file_starts_no_search_for_packages(monkeypatch, tmp_path):
    monkeypatch.setattr("clever_rules.language.installed._found", lambda: pytest.fail("it searched"))
    (tmp_path / "mine.yaml").write_text(HOUSE)
    for source in ("clever-cubed-strict", str(tmp_path / "mine.yaml"), {"extends": "qwixx"}):
        assert Game(source).legal_moves()
    assert load_bot("expert", "clever-cubed-strict")


@pytest.mark.slow
def test_the_package_in_the_manual_builds_installs_and_plays(tmp_path):
    page = (ROOT / "docs" / "publishing.md").read_text(encoding="utf-8")
    files = dict(re.findall(r'```\w+ title="([^"]+)"\n(.*?)```', page, re.DOTALL))
    project = tmp_path / "house-rules"
    (project / "house_rules").mkdir(parents=True)
    (project / "pyproject.toml").write_text(files["pyproject.toml"])
    (project / "house_rules" / "generous.yaml").write_text(files["generous.yaml"])
    shutil.copy(ROOT / "benchmarks" / "starts" / "clever-cubed.bot", project / "house_rules" / "generous.bot")

    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, "--target", tmp_path / "site", project], check=True
    )
    program = (
        "from clever_rules.bots import load_bot; from clever_rules.lab import simulate\n"
        "own = simulate('generous', games=2)\n"
        "by_file = simulate('generous', 'house-rules/house_rules/generous.bot', games=2)\n"
        "print(own.ruleset.title, own.mean == by_file.mean)"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), str(ROOT)])}
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=environment, text=True)
    assert printed == "Generous Cubed True\n"
