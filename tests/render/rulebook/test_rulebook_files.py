"""What `docs` writes, and what it leaves alone."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from clever_rules import RulesetError
from clever_rules.render import RulebookError, write_rulebooks

TINY = {
    "name": "tiny",
    "dice": {"red": {"color": "#c00", "enters": "any"}},
    "rounds": {"by_players": [2]},
    "turn": {"rolls": 1, "to_platter": "false", "solo": {"platter": 1}},
    "areas": {name: {"color": "#c00", "columns": 3, "score": {"all": {"points": "marks"}}} for name in ("one", "two")},
}
CHANGED = TINY | {"title": "Changed", "areas": {"one": TINY["areas"]["one"]}}
SAMPLE = Path(__file__).parents[2] / "samples" / "rulebook-1.md"


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def docs(*arguments, seed="0"):
    command = [sys.executable, "-m", "clever_rules", "docs", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PYTHONHASHSEED": seed})


@pytest.fixture
def book(tmp_path):
    return write_rulebooks(TINY, tmp_path / "out")[0].parent


def test_the_command_writes_the_same_bytes_on_every_run(tmp_path):
    for seed in "12":
        done = docs("clever-cubed-strict", "--out", tmp_path / seed, seed=seed)
        assert (done.returncode, done.stderr) == (0, "")
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
    assert {"mkdocs.yml", "rulebooks/index.md", "rulebooks/clever-cubed-strict/sheet.svg"} < set(
        contents(tmp_path / "1")
    )
    page = (tmp_path / "1/rulebooks/clever-cubed-strict/index.md").read_text(encoding="utf-8")
    assert page.partition("\n## ")[2].startswith("What differs from Clever Cubed\n")


def test_the_command_names_a_file_that_is_in_the_way(tmp_path):
    (tmp_path / "rulebooks").write_text("mine")
    done = docs("pretty-clever", "--out", tmp_path)
    assert done.returncode == 1
    assert str(tmp_path / "rulebooks") in done.stderr and "Traceback" not in done.stderr
    assert contents(tmp_path) == {"rulebooks": b"mine"}


def test_a_later_run_updates_its_own_files_and_removes_the_stale_ones(book, tmp_path):
    write_rulebooks(CHANGED, tmp_path / "out")
    write_rulebooks(CHANGED, tmp_path / "fresh")
    assert not (book / "area-two.svg").exists()
    assert contents(tmp_path / "out") == contents(tmp_path / "fresh")


def test_a_later_run_keeps_and_lists_earlier_rulebooks(book, tmp_path):
    write_rulebooks(TINY | {"name": "index"}, tmp_path / "out")
    listed = (book.parent / "index.md").read_text()
    assert "[tiny](tiny/index.md)" in listed and "[index](index/index.md)" in listed
    assert (book / "index.md").exists()


def test_added_copied_and_edited_files_are_never_removed(book, tmp_path):
    (book / "notes.md").write_text("mine")
    (book / "photo.svg").write_bytes(b"\xff\xfe")
    (book / "copy.svg").write_bytes((book / "area-two.svg").read_bytes())
    (book / "area-two.svg").write_bytes((book / "area-two.svg").read_bytes().replace(b"Two", b"Mine"))
    before = contents(book)
    write_rulebooks(CHANGED, tmp_path / "out")
    assert all(contents(book)[name] == before[name] for name in ("notes.md", "photo.svg", "copy.svg", "area-two.svg"))


@pytest.mark.parametrize(
    "edit", [lambda text: text + "More.\n", lambda text: text.replace("Overview", "Intro"), lambda text: ""]
)
def test_an_edited_page_stops_the_run_before_anything_is_written(book, tmp_path, edit):
    (book / "index.md").write_text(edit((book / "index.md").read_text(encoding="utf-8")), encoding="utf-8")
    before = contents(tmp_path)
    with pytest.raises(RulebookError, match=r"index\.md was not written by this command, or was edited"):
        write_rulebooks([TINY | {"name": "another"}, CHANGED], tmp_path / "out")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["mkdocs.yml", "rulebooks/index.md"])
def test_the_users_own_settings_and_contents_page_stay(book, tmp_path, name):
    (tmp_path / "out" / name).write_text("mine")
    write_rulebooks(CHANGED, tmp_path / "out")
    assert (tmp_path / "out" / name).read_text() == "mine"
    assert (book / "index.md").read_text(encoding="utf-8").startswith("# Changed")


def test_other_line_ends_are_not_an_edit(book, tmp_path):
    (book / "index.md").write_bytes((book / "index.md").read_bytes().replace(b"\n", b"\r\n"))
    write_rulebooks(CHANGED, tmp_path / "out")
    assert (book / "index.md").read_bytes().startswith(b"# Changed\n")


def test_a_page_sealed_in_format_1_is_still_recognized(book, tmp_path):
    (book / "index.md").write_bytes(SAMPLE.read_bytes())
    write_rulebooks(CHANGED, tmp_path / "out")
    assert (book / "index.md").read_bytes().startswith(b"# Changed\n")


def make_link(link, target):
    """Windows allows links only to some users, and Wine 8 only pretends to make them."""
    with suppress(OSError):
        link.symlink_to(target)
    if not link.is_symlink():
        pytest.skip("symbolic links cannot be made here")


@pytest.mark.parametrize("name", ["rulebooks", "rulebooks/tiny", "rulebooks/tiny/index.md"])
@pytest.mark.parametrize("is_dangling", [False, True])
def test_no_link_is_followed_out_of_the_folder(book, tmp_path, name, is_dangling):
    link = tmp_path / "linked" / name
    link.parent.mkdir(parents=True)
    make_link(link, tmp_path / ("nowhere" if is_dangling else "out") / name)
    before = contents(tmp_path / "out")
    with pytest.raises(RulebookError):
        write_rulebooks(CHANGED, tmp_path / "linked")
    assert contents(tmp_path / "out") == before and link.is_symlink() and not (tmp_path / "nowhere").exists()


def test_the_folder_itself_may_be_a_link(book, tmp_path):
    make_link(tmp_path / "link", tmp_path / "out")
    write_rulebooks(CHANGED, tmp_path / "link")
    assert (book / "index.md").read_bytes().startswith(b"# Changed\n")


@pytest.mark.parametrize(
    ("rulesets", "error", "message"),
    [
        ([TINY, CHANGED], RulebookError, "two different rulesets are named tiny"),
        ([], RulebookError, "at least one"),
        ([TINY, "no-such-game"], RulesetError, "no-such-game"),
        (
            TINY | {"examples": {"wrong": {"about": "one", "title": "Wrong.", "score": {"one": 9}}}},
            RulesetError,
            "one scores 0, not 9",
        ),
    ],
)
def test_bad_input_writes_nothing(tmp_path, rulesets, error, message):
    with pytest.raises(error, match=message):
        write_rulebooks(rulesets, tmp_path / "out")
    assert not (tmp_path / "out").exists()
