import pytest
from hypothesis import settings

from tests.support import Course

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
