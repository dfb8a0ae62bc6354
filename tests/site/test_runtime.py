"""How the labs' Python reaches a site, and what happens when it cannot be had."""

import re
import shutil
import zipfile
from contextlib import closing

import pytest

from explainer.authoring.check import check
from explainer.cache import Cache
from explainer.errors import AuthorError
from explainer.labs import sources
from explainer.site.pack import pack
from explainer.site.runtime import fetch
from explainer.site.serve import _builder
from explainer.site.serve.preview import Preview
from tests.support import explainer, tree


@pytest.fixture
def course(course):
    course.scenario("four")
    course.lesson("/// lab | four\n    task: assign\n///\n\n/// lab | four\n///")
    return course


@pytest.fixture
def fresh_machine(tmp_path, monkeypatch):
    """An empty cache, and a folder that holds all the programs there are."""
    (programs := tmp_path / "bin").mkdir()
    monkeypatch.setattr(fetch, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(programs))
    return programs


def program(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)


def test_a_site_carries_python_once_with_its_licences_and_only_while_it_has_a_lab(course):
    files = tree(course.build())
    asked = set(re.findall(r"python/[\w-]+\.js", files["intro.html"].decode()))
    assert asked == {name for name in files if re.fullmatch(r"python/.*\.js", name)}
    assert {f"python/licences/{name}.txt" for name in ("README", "pyodide", "python", "numpy")} <= files.keys()
    notices = (files["python/licences/README.txt"] + files["python/licences/libraries.txt"]).decode()
    linked = "Emscripten expat libffi libmpdec zstd HACL* hiwire bzip2 zlib xz SQLite musl mimalloc"
    assert [name for name in linked.split() if name not in notices] == []
    assert notices.count("Permission is hereby granted, free of charge") == 1
    assert b"data-python" not in files["index.html"] and course.report.notices == []
    course.lesson("No lab.")
    assert not (course.build() / "python").exists()


def test_the_command_prints_where_the_runtime_is_kept():
    done = explainer("runtime")
    assert (done.returncode, done.stdout) == (0, f"{fetch.runtime_folder()}\n")


def test_a_change_to_the_core_reaches_the_site_with_nothing_fetched_again(course, tmp_path, monkeypatch):
    before = tree(course.build())
    shutil.copytree(sources.PACKAGE, tmp_path / "explainer", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "explainer/core/new.py").write_text("ANSWER = 42\n")
    monkeypatch.setattr(sources, "PACKAGE", tmp_path / "explainer")
    monkeypatch.setenv("PATH", "")
    changed = {name for name, content in tree(course.build()).items() if content != before[name]}
    assert changed - {"offline.json", "offline.js", "index.html"} == {"intro.html", "python/explainer-0.js"}


def test_a_pack_carries_python_unless_told_not_to(course, tmp_path):
    pack(course.root, "scorm", tmp_path / "with.zip")
    with zipfile.ZipFile(tmp_path / "with.zip") as archive:
        assert "python/numpy-0.js" in archive.namelist() and b"python/numpy-0.js" in archive.read("imsmanifest.xml")
    assert explainer("pack", course.root, "--format=zip", "--without-python", "-o", tmp_path / "a.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert not any(name.startswith("python/") for name in archive.namelist())
        assert b"python/numpy" not in archive.read("intro.html") and b'"questions":[]' in archive.read("intro.html")


def test_without_node_a_build_gives_one_note_and_dead_labs_are_not_handed_out(course, fresh_machine, tmp_path):
    assert check(course.root) == [] and not (tmp_path / "cache").exists()
    assert len(course.html().select("[data-lab] a[download$='.ipynb']")) == 2
    [note] = course.report.notices
    assert note.place.line == 3 and "Node.js" in note.message and not (course.out / "python").exists()
    for refused in (lambda: pack(course.root, "zip", tmp_path / "a.zip"), lambda: course.build(require_python=True)):
        with pytest.raises(AuthorError, match="the labs have no Python: Node"):
            refused()
    assert not (tmp_path / "a.zip").exists()


def test_a_failed_or_altered_download_is_named_and_not_kept(fresh_machine, monkeypatch):
    program(fresh_machine, "node", "exit 1")
    program(fresh_machine, "npm", "echo 'npm error code ENOTFOUND' >&2; exit 1")
    with pytest.raises(fetch.RuntimeUnavailable, match=r"ENOTFOUND\). Check the network"):
        fetch.runtime_files()
    program(fresh_machine, "npm", "echo other > pyodide.tgz")
    program(fresh_machine, "python", "echo other > numpy.whl")
    monkeypatch.setattr("sys.executable", str(fresh_machine / "python"))
    with pytest.raises(fetch.RuntimeUnavailable, match="pinned hash"):
        fetch.runtime_files()
    assert {path.name for path in fetch.runtime_folder().iterdir()} <= {"lock"}


def test_a_copied_cache_works_without_node_and_a_damaged_one_is_not_used(request):
    files, kept = fetch.runtime_files(), fetch.runtime_folder()
    request.getfixturevalue("fresh_machine")
    shutil.copytree(kept, fetch.runtime_folder())
    assert fetch.runtime_files() == files
    (fetch.runtime_folder() / "numpy-0.js").write_bytes(b"cut short")
    with pytest.raises(fetch.RuntimeUnavailable, match=r"Node\.js"):
        fetch.runtime_files()


def test_a_held_back_lab_runs_in_the_preview(course):
    (course.root / "lessons/01-intro.md").rename(course.root / "lessons/_new.md")
    with closing(_builder(course.root, Cache(None))) as builder:
        (preview := Preview(builder)).rebuild()
        page = preview.get("_new.html")[1]
        assert b"python/numpy-0.js" in page and b"Question 1" in page
        assert preview.get("python/numpy-0.js") == (200, fetch.runtime_files()["numpy-0.js"])


def test_a_preview_serves_python(course):
    with closing(_builder(course.root, Cache(None))) as builder:
        (preview := Preview(builder)).rebuild()
        assert preview.get("python/numpy-0.js") == (200, fetch.runtime_files()["numpy-0.js"])
