import pytest

from tests.access.stage import staged


@pytest.fixture(scope="module")
def stage(request, tmp_path_factory, template):
    rates = getattr(request.module, "RATE_LIMITS", "off")
    with staged(tmp_path_factory.mktemp("access"), template, rates) as stage:
        yield stage
