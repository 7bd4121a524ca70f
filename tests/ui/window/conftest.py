import pytest

from .views import Counter, Note


@pytest.fixture
def shell(make_window):
    return make_window([Counter, Note])
