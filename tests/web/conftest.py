import pytest
from web_support import serving

from clever_rules.web.workers import Workers


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("games"), workers=Workers()) as running:
        yield running
