import pytest

from tests.distant.towns import Post


@pytest.fixture
def post(tmp_path, request):
    made = Post(tmp_path, *getattr(request, "param", ()))
    yield made
    made.close()
