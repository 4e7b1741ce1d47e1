"""Settings for the whole suite. Property tests try the same examples on every run and every machine."""

import os
import shutil
import sys

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support", "invariants")

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")

if sys.platform == "win32":
    import _winapi
    import ctypes

    if hasattr(ctypes.windll.ntdll, "wine_get_version") and hasattr(_winapi, "CopyFile2"):
        del _winapi.CopyFile2  # Wine 8 ends the process at this call, and `shutil` can do without it

LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium")
    if program is None and not os.environ.get("CI"):
        pytest.skip("there is no `chromium` on PATH; install it to test the pages in a browser")
    assert program, "CI needs `chromium` on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[LOOPBACK_ONLY])
