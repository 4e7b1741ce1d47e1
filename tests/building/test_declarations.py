"""What the build derives from a module's annotations."""

from sample_packages import MARK, PRELUDE, write_package

from declarations import Declarations
from sources import read_module


def derived(root, text, **other_modules):
    write_package(root, module=text, **other_modules)
    return Declarations(read_module(root, "sample.module"))


def test_a_class_becomes_a_struct_of_its_annotated_fields(tmp_path):
    lines = derived(tmp_path, PRELUDE).pxd.splitlines()
    assert "cdef class Box:" in lines
    for field in ("long long count", "double share", "int[::1] slots"):
        assert f"    cdef public {field}" in lines
    assert "    cdef tuple _c_parts" in lines  # Python sets it through a property, which checks its items


def test_a_function_becomes_a_c_function_unless_it_has_defaults(tmp_path):
    code = "def a(x: bool, y: int | None) -> None: pass\ndef _b(x: float) -> bool: pass\ndef c(x: int = 0) -> int: pass"
    lines = derived(tmp_path, f"{MARK}\n{code}").pxd.splitlines()
    assert lines[-2:] == ["cdef int a(bint x, object y) except -1", "cdef bint _b(double x) except -1"]


def test_a_variable_has_the_type_of_all_that_is_assigned_to_it(tmp_path):
    code = "def f(box: Box) -> None:\n count = box.slots[0]\n first = box.parts[0]\n mixed = 1\n mixed = None"
    source = derived(tmp_path, PRELUDE + code).source
    assert "cython.declare(count=cython.longlong)" in source
    assert "cython.declare(first=Box)" in source
    assert "declare(mixed" not in source


def test_a_constant_is_written_in_unless_a_variable_hides_it(tmp_path):
    code = "from .limits import MOST\ndef f() -> int: return MOST\ndef g(MOST: int) -> int: return MOST"
    source = derived(tmp_path, f"{MARK}\n{code}", limits="LEAST = 3\nMOST = 1 << LEAST").source
    assert "return 8" in source
    assert "return MOST" in source


def test_a_name_is_imported_from_the_module_that_defines_it(tmp_path):
    found = derived(tmp_path, f"{MARK}\nfrom .door import Box, grow", door="from .box import Box, grow", box=PRELUDE)
    assert "from sample.box cimport Box\nfrom sample.box cimport grow" in found.pxd
    assert "door" not in found.source


def test_an_inline_function_has_its_body_among_the_declarations(tmp_path):
    found = derived(tmp_path, "# cython: inline\ndef twice(n: int) -> int:\n return n + n")
    assert found.pxd.endswith("cdef inline long long twice(long long n) except? -2100000000:\n    return n + n\n")
