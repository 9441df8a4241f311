import pytest

from tests.web.players import Browser, serving


@pytest.fixture
def browser(tmp_path):
    """The owner's browser, on a server that listens on loopback."""
    with serving(tmp_path) as client:
        yield Browser(client)


@pytest.fixture
def shared(tmp_path):
    with serving(tmp_path, shared=True) as client:
        yield client


@pytest.fixture
def host(shared):
    return Browser(shared)


@pytest.fixture
def friend(shared):
    return Browser(shared)


@pytest.fixture
def stranger(shared):
    return Browser(shared)
