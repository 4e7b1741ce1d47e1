"""Files are written whole or not at all, whatever the disk and other processes do."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from clever_rules.files import check_writable, is_same_file, replacing, write_new, write_whole

posix = pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")


def python(code, folder):
    return subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("new", [False, True])
def test_a_killed_writer_leaves_no_file_and_the_next_clears_its_draft(tmp_path, new):
    (tmp_path / ".mine.tmp").write_text("the user's")
    python(
        f"import os; from clever_rules.files import replacing\nwith replacing('a', new={new}): os.kill(os.getpid(), 9)",
        tmp_path,
    )
    assert len(os.listdir(tmp_path)) == 2 and not (tmp_path / "a").exists()
    if sys.platform == "win32":  # there a draft is safe for its first seconds
        for path in tmp_path.iterdir():
            os.utime(path, (10**9, 10**9))
    write_whole(tmp_path / "b", "text")
    assert sorted(os.listdir(tmp_path)) == [".mine.tmp", "b"]


def test_a_draft_that_is_being_written_is_left_alone(tmp_path):
    with replacing(tmp_path / "slow") as file:
        file.write("slow")
        write_whole(tmp_path / "quick", "quick")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"slow": "slow", "quick": "quick"}


@pytest.mark.parametrize("has_links", [True, False])
def test_a_new_file_replaces_nothing(tmp_path, monkeypatch, has_links):
    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    write_new(tmp_path / "a", "first")
    with pytest.raises(FileExistsError) as caught:
        write_new(tmp_path / "a", "second")
    assert caught.value.filename == str(tmp_path / "a")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["first"]


@posix
@pytest.mark.parametrize("size", [2_000, 200_000])
def test_a_write_without_room_names_its_own_file_and_keeps_the_old_one(tmp_path, size):
    (tmp_path / "big").write_text("old")
    code = f"""
import resource
from clever_rules.files import replacing
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
try:
    with replacing("small"), replacing("big") as big, replacing("/dev/null"):
        big.write("x" * {size})
except OSError as error:
    print(error.filename)
"""
    assert python(code, tmp_path).stdout == "big\n"
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_name_that_the_file_system_refuses_is_found_beforehand_and_leaves_nothing(tmp_path):
    for path in (tmp_path / ("long" * 100), tmp_path / "no-folder" / "a", tmp_path):
        with pytest.raises(OSError) as caught:
            check_writable(path)
        assert caught.value.filename == str(path)
    check_writable(tmp_path / "fine")
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize(
    "name", ["what?.csv", "a*", "run:1.csv", "a|b", "a\tb", "dot.", "space ", "nul.csv", "Aux.a.b"]
)
def test_a_name_that_windows_cannot_keep_is_refused_there_with_the_reason(tmp_path, monkeypatch, name):
    monkeypatch.setattr("clever_rules.files.sys", SimpleNamespace(platform="win32"))
    for attempt in (check_writable, lambda path: write_whole(path, "text")):
        with pytest.raises(OSError, match="Windows"):
            attempt(tmp_path / name)
    write_whole(tmp_path / "console.csv", "text")
    assert os.listdir(tmp_path) == ["console.csv"]


@pytest.mark.parametrize(
    "names", [("A.out", "a.out"), ("\u00e9", "e\u0301"), ("a", "b"), ("a", "in/../a"), ("a", "in/a")]
)
def test_it_is_known_beforehand_whether_two_names_will_be_one_file(tmp_path, names):
    (tmp_path / "in").mkdir()
    one, other = (tmp_path / name for name in names)
    foreseen = is_same_file(one, other)
    assert os.listdir(tmp_path) == ["in"]
    one.write_text("one")
    other.write_text("other")
    assert foreseen == is_same_file(one, other) == (one.read_text() == "other")


def refuse(*_):
    raise PermissionError(13, "Access is denied")
