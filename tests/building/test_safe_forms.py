"""The forms that the build accepts give, once compiled, what plain Python gives."""

import os
import shutil
import subprocess
import sys

import pytest
from sample_packages import write_package

from check import refusals
from sources import ROOT

RECORDS = '''\
# cython: language_level=3
"""Classes."""
from dataclasses import dataclass
from .arrays import Bytes, Floats, Ints, view
from .limits import MOST

@dataclass(slots=True, eq=False)
class Part:
    size: int
    share: float = 0.5
    is_open: bool = False
    most: int = MOST
    cells: tuple[int, ...] = ()
    before: "Part | None" = None

@dataclass(slots=True, eq=False)
class NamedPart(Part):
    name: str = "x"

class Box:
    count: int
    slots: Ints
    small: Bytes
    floats: Floats
    parts: tuple[Part, ...]

    def __init__(self, count: int = 0) -> None:
        self.count = count
        self.slots = view(bytearray(16), "i")
        self.small = view(bytearray(4), "b")
        self.floats = view(bytearray(8), "f")
        parts = []
        for size in range(3):
            parts.append(Part(size, cells=(size, 1 << 40, -size)))
        self.parts = tuple(parts)

    @property
    def doubled(self) -> int:
        result = self.count * 2
        return result

    def grow(self, amount: int) -> None:
        self.count += amount
'''
ACCESSORS = """\
# cython: inline
from .bits import bit
from .limits import MOST
from .records import Box

def slot(box: Box, index: int) -> int:
    return box.slots[index]

def set_slot(box: Box, index: int, value: int) -> None:
    box.slots[index] = min(value, MOST)

def sizes(box: Box) -> int:
    found = 0
    for part in box.parts:
        found |= bit(part.size)
    return found
"""
FORMS = r"""# cython: language_level=3
from typing import Any
from .accessors import set_slot, sizes, slot
from .limits import HUGE, MOST
from .primitives import digest_of, frozen, overwrite, roomy_list, stirred, trailing_zeros, with_numbers
from .records import Box, NamedPart, Part

_PRODUCT = MOST * MOST
_NEGATIVE = -3
SHARE = 0.1

def _grow(box: Box, amount: int) -> None:
    return box.grow(amount)

def nothing(a: int, b: int) -> None:
    if a:
        return

def call_in_return(a: int, b: int) -> Any:
    box = Box(a)
    return _grow(box, b), box.count, box.doubled

def division(a: int, b: int) -> Any:
    return a // b, a % b, divmod(a, b), float(a) / b, a // _NEGATIVE, _NEGATIVE % b

def powers_of_two(a: int, b: int) -> Any:
    return a // 32, a % 32, (a * b) // 2, (a + b) % 1, a // 1, (a < b) % 2, (a << 35) // (1 << 30), trailing_zeros(a)

def array_bounds(a: int, b: int) -> Any:
    box = Box()
    box.slots[abs(b)] += 1
    return box.slots[abs(a)], slot(box, abs(a) << 32)

def appending(a: int, b: int) -> Any:
    items: list[Any] = roomy_list(2)
    for index in range(b):
        items.append(index < a)
        items.append(len(items))
    return items, items.append(a)

def wide(a: int, b: int) -> Any:
    box = Box()
    box.slots[0] = box.slots[1] = MOST
    box.small[0] = -100
    box.floats[0] = SHARE
    shift = abs(a) % 60
    narrow = (MOST if b else 1) * MOST, (a < b) << shift, 1 << shift, MOST >> shift, HUGE + a, a + (1 << 40)
    return narrow, box.slots[0] * box.slots[1], box.small[0], box.floats[0] * a, _PRODUCT, a * SHARE

def truths(a: int, b: int) -> Any:
    one, other = a > 0, b > 0
    either: Any = one
    if other:
        either = a
    mixed = None
    for index in range(2):
        mixed = one if index else None
    sums = one + other, -one, ~a, int(one), float(a), abs(one), max(one, other), min(a, b, 1), one * 2
    return one & other, one | other, one ^ other, one and other, a or b, not a, a < b < 5, either, mixed, sums

def texts(a: int, b: int) -> Any:
    is_less = a < b
    return f"{a:,} {is_less} {is_less:d} {a * SHARE} {b:>4} {b!r}", str(is_less), b"%d" % a, "%s %d" % (is_less, b)

def loops(a: int, b: int) -> Any:
    seen = []
    count = 3
    for index in range(count):
        count += 1
        index += 10
        seen.append(index)
    for index in range(a % 5, -1, -2):
        seen.append(index)
    for index in reversed(range(b % 4)):
        seen.append(index)
    for index in range(-5, 5, b):
        seen.append(index)
    return seen, [each * each for each in range(3)], {key: key < a for key in range(2)}

def rebound_tuples(a: int, b: int) -> Any:
    box = Box()
    seen = []
    for part in box.parts:
        box.parts = ()
        cells = part.cells
        for cell in cells:
            cells = (a, b)
            cell += 1
            seen.append(cell)
            if cell == a:
                break
        else:
            seen.append(part.size)
    for other in Box().parts:
        other = Part(other.size + 1)
        seen.append(other.size)
    return seen

def indexes(a: int, b: int) -> Any:
    box = Box()
    data = b"\x00\x7f\x80\xff"
    return box.parts[abs(a)].cells[abs(b)], data[abs(a)], box.slots[abs(b)], box.parts[1:][0].size, len(box.parts)

def swaps(a: int, b: int) -> Any:
    box = Box(a)
    box.slots[0] = 5
    box.count, box.slots[0] = box.slots[0], box.count
    a, b = b, a + b
    first = second = a
    head, *rest = [first, second, b]
    return box.count, box.slots[0], head, rest

def skipped(a: int, b: int) -> Any:
    if a > 0 and (total := a + b):
        return total
    try:
        return total
    except UnboundLocalError:
        return "unbound"

def records(a: int, b: int) -> Any:
    part = NamedPart(a, name="y", is_open=b > 0)
    part.before = part
    return repr(part), part == NamedPart(a), isinstance(part, Part), Part.__match_args__

def fields(a: int, b: int) -> Any:
    parts = Box().parts
    return tuple([part.size for part in parts])

def inlined(a: int, b: int) -> Any:
    box = Box()
    set_slot(box, 1, a)
    return slot(box, abs(b)), sizes(box)

def rare_result(a: int, b: int) -> int:
    return -2100000000 + b

def hashes(a: int, b: int) -> int:
    return stirred(abs(a) << 40, bytearray(b"\\xff\\0some bytes" * 4), b, a)

def primitives(a: int, b: int) -> Any:
    data = bytearray(3)
    items: list[int] = roomy_list(4)
    items.append(a)
    text = with_numbers(b"seed", abs(a), abs(b), 0, 1 << 40)
    return overwrite(data, b"abc"), frozen(data), items, text, digest_of(text * (abs(a) % 20)), digest_of(bytes(128))
"""
RUN_ALL = """
from sample import forms
print(forms.__file__.endswith(".py"))
for name in {names}:
    for a in (-1000000, -7, -1, 0, 1, 2, 3, 45):
        for b in (-2, 0, 1, 9):
            try:
                print(name, a, b, repr(getattr(forms, name)(a, b)))
            except (IndexError, ValueError, ZeroDivisionError) as error:
                print(name, a, b, type(error))
"""
BUILD = "import extensions, pathlib; root = pathlib.Path.cwd(); extensions.build(root, 'sample', root / 'work')"


@pytest.fixture
def package(tmp_path):
    limits = "MOST = 2_000_000_000\nHUGE = 1 << 70"
    return write_package(tmp_path, records=RECORDS, accessors=ACCESSORS, forms=FORMS, limits=limits)


def run(code, folder):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT / "building")])}
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_the_safe_forms_are_accepted(package):
    assert refusals(package.parent, "sample") == []


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
def test_the_safe_forms_give_the_same_results_compiled(package):
    root = package.parent
    names = [line[4:].partition("(")[0] for line in FORMS.splitlines() if line.startswith("def ") and line[4] != "_"]
    is_plain, *plain = run(RUN_ALL.format(names=names), root)
    run(BUILD, root)
    shutil.copytree(root / "work" / "built" / "sample", package, dirs_exist_ok=True)
    is_still_plain, *compiled = run(RUN_ALL.format(names=names), root)
    assert (is_plain, is_still_plain) == ("True", "False")
    assert compiled == plain
