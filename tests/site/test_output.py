import json
import os
from pathlib import Path

import pytest

from explainer.errors import AuthorError
from explainer.site.output import MANIFEST, write_site
from tests.support import FOUR_POINTS, tree


@pytest.fixture
def built(course):
    course.scenario("four")
    course.lesson("/// player | four\n///")
    course.build()
    return course


def test_a_renamed_lesson_loses_its_old_page_and_other_files_survive(built):
    (built.out / ".git").mkdir()
    theirs = {"CNAME": b"example.org", ".git/HEAD": b"main", "traces/notes.txt": b"mine"}
    for name, content in theirs.items():
        (built.out / name).write_bytes(content)
    (built.root / "lessons/01-intro.md").unlink()
    built.lesson("No player now.", "01-start")
    files = tree(built.build())
    assert files.keys() == {MANIFEST, "index.html", "404.html", "start.html", *theirs}
    assert {name: files[name] for name in theirs} == theirs


def test_someone_elses_file_is_never_replaced(course):
    course.out.mkdir()
    (course.out / "index.html").write_text("mine")
    with pytest.raises(AuthorError, match="no build wrote"):
        course.build()
    assert tree(course.out) == {"index.html": b"mine"}


@pytest.mark.parametrize("out", [".", "content"])
def test_building_into_the_project_loses_nothing(built, out):
    before = tree(built.root)
    built.out = built.folder / out
    built.build()
    built.build()
    assert before.items() <= tree(built.root).items()


def test_a_manifest_or_a_link_cannot_lead_a_build_out_of_its_folder(built):
    outside = built.folder / "outside"
    outside.mkdir()
    (outside / "keep.txt").write_text("keep")
    (built.out / "link").symlink_to(outside)
    listed = json.loads((built.out / MANIFEST).read_text())["files"]
    listed += ["../outside/keep.txt", "link/keep.txt", str(outside / "keep.txt")]
    (built.out / MANIFEST).write_text(json.dumps({"files": listed}))
    built.build()
    assert tree(outside) == {"keep.txt": b"keep"}


def test_a_failed_build_leaves_the_last_site_whole(built):
    before = tree(built.out)
    built.lesson("Changed {{ four.nope }}")
    assert built.problems()
    with pytest.raises(ZeroDivisionError):
        write_site({"index.html": lambda: [b"new"], "intro.html": lambda: [1 / 0]}, built.out)
    assert tree(built.out) == before
    assert sorted(path.name for path in built.folder.iterdir()) == ["content", "site"]


def test_a_build_that_dies_while_replacing_does_not_block_the_next(built, monkeypatch):
    replace = Path.replace

    def die_at_index(path, target):
        if target.name == "index.html":
            raise KeyboardInterrupt
        return replace(path, target)

    built.lesson("Text", "02-added")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", die_at_index)
        built.build()
    assert (built.out / "added.html").exists()
    assert "added.html" in (built.build() / "index.html").read_text()


def test_a_cached_build_equals_a_fresh_one_after_a_quiet_edit_or_damage(course):
    cache = course.folder / "cache"
    table = course.write("data/t.csv", "x,y\n1,1\n1,3\n4,1\n4,3\n")
    course.scenario("four", FOUR_POINTS.partition("points")[0] + 'file = "../data/t.csv"')
    course.lesson("{{ four.silhouette }}\n\n/// player | four\n///")
    first = tree(course.build(draft=False, cache_dir=cache))
    stamp = table.stat()
    table.write_text("x,y\n1,1\n1,3\n9,1\n4,3\n")
    os.utime(table, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    fresh = tree(course.build(draft=False))
    assert fresh["frames/four/001.png"] != first["frames/four/001.png"]
    assert tree(course.build(draft=False, cache_dir=cache)) == fresh
    for entry in cache.iterdir():
        entry.write_bytes(entry.read_bytes()[:-3] + b"bad")
    assert tree(course.build(draft=False, cache_dir=cache)) == fresh
