"""The build refuses each form that it does not know to be safe, with its file, its line and what to write instead."""

import pytest
from sample_packages import MARK, PRELUDE, write_package

from check import refusals
from sources import PACKAGE, ROOT

DATACLASS = "@dataclass(slots=True, eq=False)\nclass A:\n"
HERE = "  # here"

TOP_LEVEL = {
    "_LIMIT = 1\n_LIMIT = 2  # here": "bound more than once",
    "LIMIT = 1\nLIMIT += 1  # here": "bound more than once",
    "LIMIT = 1\ndef f() -> None:\n global LIMIT  # here\n LIMIT = 2": "`global` is not safe",
    "def f() -> None: pass\ndef f() -> None: pass  # here": "bound more than once",
    "def len(x: int) -> int: return 0  # here": "hides a built-in",
    "if Any:  # here\n LIMIT = 1": "the top level takes only",
    "from os import *  # here": "import each by name",
    "from .bits import bit as single  # here": "under its own name",
    "import cython  # here": "means something else",
    "_c_repr = 1  # here": "means something else",
    "@field  # here\ndef f() -> None: pass": "decorated function",
    "async def f() -> None: pass  # here": "the top level takes only",
    "A = 7\nB = A / 2  # here": "`/` on two ints",
}
CLASSES = {
    f"{DATACLASS} x: int\n def __post_init__(self) -> None: pass  # here": "`__post_init__` would not run",
    f"{DATACLASS} x: list[int] = field(default_factory=list)  # here": "must be a literal",
    f"{DATACLASS} x: float = 0  # here": "convert it with `float(...)`",
    f"{DATACLASS} x: ClassVar[int] = 0  # here": "would become an ordinary field",
    f"{DATACLASS} def __init__(self) -> None: pass  # here": "the build writes `__init__`",
    f"{DATACLASS} x: int\nB = A(True)  # here": "convert it with `int(...)`",
    "@dataclass  # here\nclass A: pass": "the only safe decorator",
    "@dataclass(slots=True)  # here\nclass A: pass": "the only safe decorator",
    "@dataclass(slots=True, eq=False, frozen=True)  # here\nclass A: pass": "the only safe decorator",
    "@dataclass(slots=True, eq=False, order=True)  # here\nclass A: pass": "the only safe decorator",
    "@dataclass(slots=True, eq=False, repr=False)  # here\nclass A: pass": "the only safe decorator",
    "@dataclass(slots=True, eq=False, kw_only=True)  # here\nclass A: pass": "the only safe decorator",
    "@dataclass(slots=True, eq=False)\nclass A(Box): pass  # here": "only inherit from another dataclass",
    "class A:\n x: int = 3  # here": "would be lost",
    "class A:\n x = 3  # here": "only annotated fields and methods",
    "class A(dict): pass  # here": "only inherit from one other compiled class",
    "class A(metaclass=type): pass  # here": "only inherit from one other compiled class",
    "class A(Box):\n count: int  # here": "is inherited",
    "class A(Box):\n def count(self) -> int: return 1  # here": "is an inherited field",
    "class A:\n __x: int  # here": "means something else",
    "class A:\n def __add__(self, other: Any) -> int: return 1  # here": "`__add__` would not run",
    "class A:\n def f(this) -> None: pass  # here": "is called `self`",
    "class A:\n @field\n def f(self) -> None: pass  # here": "at most one decorator",
    "class A:\n def f(self) -> None: pass\n def f(self) -> None: pass  # here": "defined twice",
    "class A:\n def __init__(self) -> None:\n  self.x = 1  # here": "`x` is not a field",
}
BODIES = {
    # Values that a C type would change
    "x = flag  # here\nx = n": "turn the bool `flag` into int",
    "x = 0  # here\nx += share": "turn the int `0` into float",
    "x: float = n  # here": "turn the int `n` into float",
    "box.count = n > 0  # here": "into int",
    "return flag  # here": "into int",
    "f(box, flag, flag, share, numbers)  # here": "into int",
    "f(box, n, flag, numbers=numbers, share=n)  # here": "into float",
    "numbers.append(flag)  # here": "into int",
    "numbers[0] = flag  # here": "into int",
    "shares: list[float] = [1]  # here": "into float",
    "x = 0.5\nfor x in range(n): pass  # here": "into float",
    "str(n if flag else share)  # here": "gives float or int",
    "str(flag and n)  # here": "gives bool or int",
    "str(max(share, 0))  # here": "gives float or int",
    # Arithmetic
    "str(n / 2)  # here": "`/` on two ints",
    "str(n ** 2)  # here": "`**`",
    "n **= 2  # here": "`**`",
    "str(share // 0.1)  # here": "on floats",
    "str(n << 64)  # here": "cannot be shifted by 64",
    "box.slots[0] //= 2  # here": "the array's own type",
    "box.floats[0] += share  # here": "the array's own type",
    "str(n is box.count)  # here": "no identity",
    "str(1j)  # here": "complex",
    # Indexes
    "str(numbers[-1])  # here": "negative index",
    "str(box.parts[:-1])  # here": "negative index",
    "box.slots[-2] = 1  # here": "negative index",
    "str(box.slots[1:])  # here": "a slice of an array",
    "for x in box.slots: pass  # here": "a loop over an array",
    "for x in b'ab': pass  # here": "a loop over an array or bytes",
    # Variables
    "for x in range(n): pass\nreturn x  # here": "read outside its loop",
    "for part in box.parts: pass\nreturn part.count  # here": "read outside its loop",
    "for x in numbers:\n for x in numbers: pass  # here": "of an outer loop",
    "if flag: x = 1\nreturn x  # here": "may have no value",
    "while flag: x = 1\nreturn x  # here": "may have no value",
    "try: x = grow(box)\nexcept KeyError: pass\nreturn x  # here": "may have no value",
    "x: int\nx += 1  # here": "may have no value",
    "str([n for n in numbers])  # here": "also used outside this comprehension",
    "str(n + (n := 2))  # here": "bound by `:=` and elsewhere",
    "del n  # here": "cannot be deleted",
    "len = 3  # here": "hides a built-in",
    # The order of reads and calls
    "return box.count + grow(box)  # here": "may change `Box.count`",
    "box.count += grow(box)  # here": "may change `Box.count`",
    "return box.slots[0] * grow(box)  # here": "may change an item of an array",
    "return box.parts[grow(box)].count  # here": "may change `Box.parts`",
    "return max(grow(box), box.count)  # here": "may change `Box.count`",
    "return min(grow(box), grow(box))  # here": "in another order",
    "grow(box.parts[0])  # here": "may replace `Box.parts`",
    # Forms that are not on the list
    "str(lambda: n)  # here": "a lambda",
    "return sum(x for x in numbers)  # here": "a generator",
    "yield n  # here": "a generator",
    "def g() -> None: pass  # here": "a nested function",
    "with box: pass  # here": "`with`",
    "match n:  # here\n case 1: pass": "`match`",
    "class A: pass  # here": "`ClassDef` is not known to be safe",
    "str(locals())  # here": "the built-in `locals`",
}
SAFE_BODIES = [
    "if flag and n or share: return 1",
    "x = int(flag)\nx += flag\nreturn x",
    "if flag: x = 1\nelse: return 0\nreturn x",
    "while True:\n x = 1\n if flag: break\nreturn x",
    "return grow(box) + box.count",
    "x = None\nx = n\nx = flag",
    "box.slots[0] = flag",
    "places: dict[int, int] = {}\nreturn places[-1]",
]


def in_function(body):
    head = "def f(box: Box, n: int, flag: bool, share: float, numbers: list[int]) -> int:\n"
    return head + "".join(f"    {line}\n" for line in body.splitlines())


def assert_refused(root, text, reason, **other_modules):
    write_package(root, module=text, **other_modules)
    line = 1 + next(index for index, line in enumerate(text.splitlines()) if line.endswith(HERE))
    found = refusals(root, "sample")
    assert any(each.startswith(f"sample/module.py:{line}: ") and reason in each for each in found), found


def test_the_package_holds_only_safe_forms():
    found = refusals(ROOT, PACKAGE)
    if found:
        pytest.fail("\n".join(["`python building/check.py` refuses:", *found]), pytrace=False)


@pytest.mark.parametrize(("code", "reason"), [*TOP_LEVEL.items(), *CLASSES.items()])
def test_an_unsafe_definition_is_refused(tmp_path, code, reason):
    assert_refused(tmp_path, PRELUDE + code, reason)


@pytest.mark.parametrize(("body", "reason"), BODIES.items())
def test_unsafe_code_in_a_function_is_refused(tmp_path, body, reason):
    assert_refused(tmp_path, PRELUDE + in_function(body), reason)


@pytest.mark.parametrize("body", SAFE_BODIES)
def test_the_safe_neighbor_of_an_unsafe_form_is_accepted(tmp_path, body):
    write_package(tmp_path, module=PRELUDE + in_function(body))
    assert refusals(tmp_path, "sample") == []


@pytest.mark.parametrize("limits", ["MOST = 1\nMOST = 2", "MOST = 1\ndef f():\n global MOST\n MOST = 2"])
def test_an_imported_constant_that_changes_is_refused(tmp_path, limits):
    assert_refused(tmp_path, f"{MARK}\nfrom .limits import MOST{HERE}", "bound more than once", limits=limits)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("NAMES = ()\ndef f() -> int:\n return len(NAMES)  # here", "but not `NAMES`"),
        ("def f(n: int = 0) -> int: return n  # here", "without defaults"),
        ("class A: pass  # here", "only functions and constants"),
    ],
)
def test_an_inline_module_holds_only_what_can_be_copied(tmp_path, code, reason):
    assert_refused(tmp_path, f"# cython: inline\n{code}", reason)


def test_a_directive_that_changes_arithmetic_is_refused(tmp_path):
    write_package(tmp_path, module="# cython: cdivision=True\n")
    assert refusals(tmp_path, "sample")[0].startswith("sample/module.py:1: the directive `cdivision=True`")


def test_a_class_that_users_call_must_guard_its_methods(tmp_path):
    write_package(tmp_path, module="# cython: binding=True\nclass Open:\n    count: int\n")
    (refusal,) = refusals(tmp_path, "sample")
    assert 'add `guard_methods(Open, "FIELD")`' in refusal
