import pytest

from tests.net.chats.fake import serving


@pytest.fixture
def fake():
    with serving() as server:
        yield server
