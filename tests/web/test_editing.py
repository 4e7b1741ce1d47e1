"""A designer edits the rules while a game is in progress."""

import os
import re
import shutil

import pytest
import yaml
from support import played
from web_support import HERE, LINK, Guest, Refused, serving

from clever_rules import Game, load_ruleset
from clever_rules.table import Pad
from clever_rules.web.replaying import replayed

PLAIN = "extends: pretty-clever\ntitle: First\n"
NO_ORANGE = "extends: pretty-clever\ntitle: Strict\nareas: {orange: {require: {six: number == 6}}}\n"
BLACK_DIE = "extends: pretty-clever\ntitle: Black\ndice: {black: {color: '#000000', enters: [orange]}}\n"


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "house.yaml").write_text(PLAIN)
    return path


def with_two_entries(site):
    """A host who has entered yellow 1 and then orange 2, with real dice."""
    host = site.table(game="house.yaml", dice="real")
    for face, move in ((1, "yellow in yellow r2c2"), (2, "orange in orange c1")):
        faces = [[die["name"], face] for die in host.look()["roll"]]
        host.post("roll", faces=faces, version=host.screen["version"])
        host.play(move)
    return host


@pytest.fixture
def host(file, tmp_path):
    with serving(tmp_path / "games", file) as site:
        yield with_two_entries(site)


def saving(host, file, text, title):
    file.write_text(text)
    return host.until(lambda screen: screen["title"] == title)


def marks(game):
    areas = game.view()["sheets"][0]["areas"]
    return "r2c2" in areas["yellow"], areas["orange"].get("c1")


def test_the_game_is_replayed_as_far_as_it_is_legal_and_the_old_one_is_kept(host, file):
    old = host.saved()
    screen = saving(host, file, NO_ORANGE, "Strict")
    assert "1 of 2 moves were replayed. “orange in orange c1” is refused" in screen["notice"]
    assert marks(host.saved()) == (True, None)
    kept = Game.from_json((host.site.folder / f"{host.name}.1.json").read_text())
    assert (kept.ruleset.title, kept.history) == ("First", old.history)


def test_an_edit_that_is_taken_back_brings_the_moves_back(host, file):
    saving(host, file, NO_ORANGE, "Strict")
    saving(host, file, PLAIN, "First")
    assert marks(host.saved()) == (True, 2)


def test_a_fault_shows_with_its_line_while_the_last_good_version_stays_playable(host, file):
    file.write_text(PLAIN + "areas:\n  orange: {columns: many}\n")
    screen = host.until(lambda screen: screen["faults"] and screen["faults"]["is_broken"])
    (fault,) = screen["faults"]["problems"]
    assert (fault["line"], fault["source_line"]) == (4, "  orange: {columns: many}")
    assert screen["roll"]
    assert host.site.table(game="house.yaml").play()["title"] == "First"
    assert saving(host, file, PLAIN.replace("First", "Mended"), "Mended")["faults"] is None


def test_a_fault_that_only_shows_in_play_refuses_its_move_and_no_other(tmp_path, file):
    file.write_text(PLAIN + "areas: {orange: {score: {odd: {points: 6 // (1 - marks)}}}}\n")
    with serving(tmp_path / "games", file) as site:
        host = site.table(game="house.yaml")
        assert re.search(r"house\.yaml:3:.*divides by zero", host.tap(die="orange")["refusal"])
        with pytest.raises(Refused, match="divides by zero"):
            host.play("orange in orange c1")
        assert host.play("purple in purple c1")["seats"][0]["total"] > 0


def test_a_file_that_is_extended_is_followed_too(tmp_path, file):
    (child := tmp_path / "child.yaml").write_text("extends: house.yaml\n")
    with serving(tmp_path / "games", child) as site:
        host = site.table(game="child.yaml")
        file.write_text(PLAIN + "areas: {orange: {title: tangerine}}\n")
        host.until(lambda screen: "tangerine" in screen["pieces"][0]["text"])
        assert "tangerine" in host.post("rules")["html"]


def test_a_file_that_has_faults_from_the_start_can_be_mended(tmp_path, file):
    file.write_text("extends: nothing\n")
    with serving(tmp_path / "games", file) as site:
        lobby = site.post("/api/games")
        assert lobby["games"][0]["faults"]["problems"][0]["line"] == 1
        with pytest.raises(Refused, match="has faults"):
            site.table(game="house.yaml")
        file.write_text(PLAIN)
        assert site.post("/api/news", {"version": lobby["version"]})["version"] != lobby["version"]
        assert site.table(game="house.yaml").look()["title"] == "First"


def test_a_game_keeps_its_rules_if_the_new_ones_seat_too_few(tmp_path, file):
    with serving(tmp_path / "games", file) as site:
        host = site.table(HERE, HERE, game="house.yaml")
        file.write_text("extends: pretty-clever\nrounds: {by_players: [6]}\n")
        assert "keeps its old rules" in host.until(lambda screen: screen["notice"])["notice"]
        assert host.play()["title"] == "First"


def test_an_edit_made_while_the_server_was_down_is_followed(tmp_path, file):
    with serving(tmp_path / "games", file) as site:
        host = site.table(game="house.yaml")
    file.write_text(NO_ORANGE)
    with serving(tmp_path / "games", file) as host.site:
        assert host.look()["title"] == "Strict"


def test_rules_that_change_only_the_scoring_keep_every_step_and_the_dice_to_come():
    old = played(Game("pretty-clever", 2, seed=4), 30)
    new, reason = replayed(old, load_ruleset({"extends": "pretty-clever", "bonuses": {"fox": {"scores": 9}}}))
    assert (new.history, reason) == (old.history, "")
    assert played(new, 10).history == played(old, 10).history


def test_a_pad_is_replayed_too():
    pad = Pad("pretty-clever")
    for move in ("mark as 6 in orange c1", "mark as 2 in orange c2"):
        pad.play(move)
    new, reason = replayed(pad, load_ruleset(yaml.safe_load(NO_ORANGE)))
    assert new.view()["sheets"][0]["areas"]["orange"] == {"c1": 6}
    assert "mark as 2 in orange c2" in reason


def test_a_new_die_joins_the_rolls_and_the_others_fall_as_they_did():
    old = Game("pretty-clever", seed=4)
    old.play("pass")
    rules = load_ruleset({"extends": "pretty-clever", "dice": {"black": {"color": "#000000", "enters": ["orange"]}}})
    new, reason = replayed(old, rules)
    faces = {die: state["face"] for die, state in new.view()["dice"].items()}
    assert faces.pop("black") in range(1, 7)
    assert (faces, reason) == ({die: state["face"] for die, state in old.view()["dice"].items()}, "")


def test_a_finished_game_stays_and_the_next_has_the_new_rules(tmp_path, file):
    with serving(tmp_path / "games", file) as site:
        host = site.table(game="house.yaml")
        finished = played(host.saved(), 1000).to_json()
        (site.folder / f"{host.name}.json").write_text(finished)
        result = host.look()["result"]
        file.write_text(NO_ORANGE)
        screen = host.until(lambda screen: "stays as it was played" in screen["notice"])
        assert (screen["result"], host.saved().to_json()) == (result, finished)
        host.post("again", version=screen["version"])
        assert host.look()["title"] == "Strict"
        assert host.post("earlier")["games"][0]["result"] == result


def choose(host, label):
    (choice,) = [choice for choice in host.look()["question"]["choices"] if choice["label"] == label]
    host.post(choice["route"], version=host.screen["version"], **choice["message"])
    return host.look()


@pytest.fixture
def stopped_host(file, tmp_path):
    """Has entered yellow 1 and then orange 2, on a server that has stopped."""
    with serving(tmp_path / "games", file) as site:
        return with_two_entries(site)


def test_an_edit_that_is_taken_back_after_a_restart_brings_the_moves_back(stopped_host, file):
    host = stopped_host
    file.write_text(NO_ORANGE)
    with serving(host.site.folder, file) as host.site:
        assert "1 of 2 moves" in host.look()["notice"]
    with serving(host.site.folder, file) as host.site:
        assert "from 2 moves to 1" in host.look()["question"]["text"]
        assert saving(host, file, PLAIN, "First")["question"] is None
    assert marks(host.saved()) == (True, 2)


def test_the_offer_of_the_old_rules_outlasts_rolls_and_moves_and_loses_neither_game(host, file):
    old = host.saved()
    assert "0 of 2 moves" in saving(host, file, BLACK_DIE, "Black")["notice"]
    host.post("roll", faces=[[die["name"], 1] for die in host.screen["roll"]], version=host.screen["version"])
    host.play("black in orange c1")
    screen = choose(host, "Go on under the old rules")
    assert (screen["title"], host.saved().history) == ("First", old.history)
    assert "under its old rules" in screen["question"]["text"]
    newer, _ = host.post("earlier")["games"]
    assert (newer["title"], newer["moves"]) == ("Black", 1)
    host.post("reopen", game=newer["id"], version=screen["version"])
    assert (host.look()["title"], host.screen["question"]) == ("Black", None)


def test_the_host_can_keep_the_new_rules_and_is_then_asked_no_more(host, file):
    saving(host, file, NO_ORANGE, "Strict")
    screen = choose(host, "Keep the new rules")
    assert (screen["title"], screen["question"]) == ("Strict", None)


@pytest.mark.parametrize("new_path", ["renamed.yaml", "moved/house.yaml"])
def test_a_game_follows_its_file_to_another_name(stopped_host, file, new_path):
    host, moved = stopped_host, file.parent / new_path
    moved.parent.mkdir(exist_ok=True)
    with serving(host.site.folder, file.rename(moved)) as host.site:
        assert host.look()["question"] is None
        saving(host, moved, PLAIN.replace("First", "Second"), "Second")
    assert marks(host.saved()) == (True, 2)


def test_a_game_whose_file_was_renamed_and_edited_says_so_and_offers_the_served_one(stopped_host, file):
    host, renamed = stopped_host, file.rename(file.with_name("renamed.yaml"))
    renamed.write_text(PLAIN.replace("First", "Second"))
    with serving(host.site.folder, renamed) as host.site:
        assert "house.yaml that it began with is not being served" in host.look()["question"]["text"]
        assert choose(host, "Follow renamed.yaml")["title"] == "Second"
    assert marks(host.saved()) == (True, 2)


def test_a_resumed_game_follows_the_file_that_has_its_rules_and_is_offered_any_other(tmp_path, file):
    game = Game.from_position(file, {"sheets": [{"areas": {"orange": {"c1": 4}}}]}, seed=1)
    with serving(tmp_path / "games", file, resume=game) as site:
        host = Guest(site, site.opened)
        assert host.look()["question"] is None
        saving(host, file, PLAIN.replace("First", "Second"), "Second")
        assert marks(host.saved()) == (False, 4)
    with serving(tmp_path / "games", file, resume=game) as site:
        host = Guest(site, site.opened)
        assert "resumed from a save" in host.look()["question"]["text"]
        assert choose(host, "Follow house.yaml")["title"] == "Second"


def test_only_the_host_opens_an_earlier_game_or_chooses_the_rules(tmp_path, file):
    with serving(tmp_path / "games", file) as site:
        (guest,) = site.table(HERE, LINK, game="house.yaml").invited()
        for route in ("reopen", "follow"):
            with pytest.raises(Refused, match="403"):
                guest.post(route, game="house.yaml", version=guest.look()["version"])


def is_broken(screen):
    return bool(screen["faults"] and screen["faults"]["is_broken"])


@pytest.mark.parametrize("delete", [os.unlink, lambda base: shutil.rmtree(base.parent)], ids=["file", "folder"])
def test_a_base_in_another_folder_is_seen_to_go_and_to_come_back(tmp_path, delete):
    base, child = tmp_path / "common" / "base.yaml", tmp_path / "mine" / "child.yaml"
    for path, text in ((base, PLAIN), (child, "extends: ../common/base.yaml\n")):
        path.parent.mkdir()
        path.write_text(text)
    with serving(tmp_path / "games", child) as site:
        host = site.table(game="child.yaml")
        delete(base)
        host.until(is_broken)
        base.parent.mkdir(exist_ok=True)
        base.write_text(PLAIN)
        host.until(lambda screen: not is_broken(screen))


def test_an_edit_that_leaves_size_and_time_as_they_were_is_seen(host, file):
    before = file.stat()
    file.write_text(PLAIN.replace("First", "Other"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    host.until(lambda screen: screen["title"] == "Other")
