import pytest
from web_support import serving


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("games")) as running:
        yield running
