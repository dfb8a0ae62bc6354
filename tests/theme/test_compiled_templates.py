"""Our own templates are kept compiled beside our modules."""

import sys
from importlib.util import cache_from_source
from pathlib import Path

import pytest

from explainer.theme import Theme, environment


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "pycache_prefix", str(tmp_path / "compiled"))
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    folder = Path(cache_from_source(environment.__file__)).parent
    folder.mkdir(parents=True)
    return folder


def render(course=None):
    return Theme(course).render("frame.html", page="<p>", title="", stills=None)


def test_a_template_renders_the_same_from_a_whole_a_cut_and_a_missing_copy(folder):
    first = render()
    [compiled] = folder.glob("template-*")
    written, whole = compiled.stat().st_ino, compiled.read_bytes()
    assert render() == first and compiled.stat().st_ino == written
    for length in (0, 12, 30, len(whole) - 9):
        compiled.write_bytes(whole[:length])
        assert render() == first
    folder.rename(folder.with_name("gone"))
    assert render() == first


def test_nothing_is_kept_of_a_courses_templates_or_when_python_keeps_nothing(folder, course, monkeypatch):
    course.write("templates/frame.html", "Mine")
    assert render(course.root) == "Mine"
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    assert "iframe" in render()
    assert not list(folder.glob("template-*"))
