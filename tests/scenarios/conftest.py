import pytest

from explainer.errors import AuthorError
from explainer.scenarios import load_run


@pytest.fixture
def run_of(course):
    """The run of a scenario with this text."""
    return lambda toml: load_run(course.scenario("s", toml), course.root)


@pytest.fixture
def problems_of():
    """What a call reports, each as `file:line: message`."""

    def problems(call, *arguments, **options):
        with pytest.raises(AuthorError) as caught:
            call(*arguments, **options)
        return [f"{each.place.file.name}:{each.place.line}: {each.message}" for each in caught.value.problems]

    return problems


@pytest.fixture
def read(course, run_of):
    """The run of a table, given as text or bytes, with more lines of [data]."""

    def read(content, data="", name="t.csv"):
        course.write(f"data/{name}", content)
        return run_of(f'k = 1\n[data]\nfile = "../data/{name}"\n{data}')

    return read
