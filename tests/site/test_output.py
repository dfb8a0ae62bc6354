import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from explainer.errors import AuthorError
from explainer.site.output import MANIFEST, write_site
from tests.support import FOUR_POINTS, tree

ALWAYS = {MANIFEST, "index.html", "404.html", "offline.js", "offline.json", "offline-icon.png", "manifest.webmanifest"}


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
    assert files.keys() == {*ALWAYS, "start.html", *theirs}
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
    assert sorted(path.name for path in built.folder.iterdir() if path.is_dir()) == ["content", "site"]


@pytest.mark.parametrize("moves", range(12))
def test_an_interrupt_after_any_move_puts_the_last_site_back(tmp_path, monkeypatch, moves):
    out, replace, made = tmp_path / "site", Path.replace, []
    write_site({name: lambda: [b"old"] for name in ("a", "b/c", "gone/d/e", "Case/f")}, out)
    before = tree(out), set(out.rglob("*"))
    new = {name: lambda: [b"new"] for name in ("a", "b/c", "added/g", "case/f", "h", "i", "j")}

    def interrupted(path, target):
        made.append(replace(path, target))
        if len(made) == moves + 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", interrupted)
        write_site(new, out)
    assert (tree(out), set(out.rglob("*"))) == before
    write_site(new, out)
    assert tree(out).keys() == {MANIFEST, *new}


def test_a_build_that_is_killed_while_replacing_does_not_block_the_next(built):
    built.lesson("Text", "02-added")
    script = """if True:
        import os, pathlib
        from explainer.site.output import write_site
        replace = pathlib.Path.replace
        pathlib.Path.replace = lambda path, target: os._exit(9) if path.name == "index.html" else replace(path, target)
        write_site(dict.fromkeys(["added.html", "index.html"], lambda: [b"new"]), pathlib.Path("site"))"""
    assert subprocess.run([sys.executable, "-c", script], cwd=built.folder).returncode == 9
    assert (built.out / "added.html").exists()
    assert "added.html" in (built.build() / "index.html").read_text()


def test_a_second_build_waits_for_the_first(tmp_path, caplog):
    out, writing, may_finish = tmp_path / "site", Event(), Event()

    def slow():
        writing.set()
        may_finish.wait(30)
        return [b"first"]

    with ThreadPoolExecutor() as pool:
        first = pool.submit(write_site, {"a": lambda: [b"first"], "b": slow}, out)
        writing.wait(30)
        second = pool.submit(write_site, {"a": lambda: [b"second"]}, out)
        while not (second.done() or caplog.text):
            time.sleep(0.01)
        may_finish.set()
    assert (first.exception(), second.exception()) == (None, None)
    assert "Waiting for another build" in caplog.text
    assert {name: content for name, content in tree(out).items() if name != MANIFEST} == {"a": b"second"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
@pytest.mark.parametrize(
    ("modes", "places"),
    [
        ({"site/traces": 0o555}, ["site/traces/four.json:1: cannot write"]),
        (
            {"content/lessons": 0o311, "content/scenarios": 0o644},
            ["content/lessons:1: cannot read", "content/scenarios:1: cannot read"],
        ),
    ],
)
def test_a_folder_without_permissions_leaves_the_last_site_whole(built, modes, places):
    before = tree(built.out)
    built.scenario("four", FOUR_POINTS.replace("[4, 3]", "[5, 3]"))
    command = [sys.executable, "-m", "explainer", "build", "--draft", "--no-cache", "-o", "site"]
    if os.geteuid() == 0:
        # Root ignores permissions, unless it gives up these two capabilities.
        command = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", *command]
    for name, mode in modes.items():
        (built.folder / name).chmod(mode)
    result = subprocess.run(command, cwd=built.folder, capture_output=True, text=True)
    for name in modes:
        (built.folder / name).chmod(0o755)
    assert result.returncode == 1
    for line, place in zip(result.stderr.splitlines(), places, strict=True):
        assert line.startswith(place)
    assert tree(built.out) == before


@pytest.mark.parametrize(
    ("name", "renamed"),
    [("lessons", "Lessons"), ("lessons", "chapters"), ("index.md", "Index.md"), ("course.toml", "Course.toml")],
)
def test_a_misnamed_part_of_the_course_stops_the_build(built, name, renamed):
    built.write("index.md", "Welcome")
    before = tree(built.out)
    (built.root / name).rename(built.root / renamed)
    [problem] = built.problems()
    assert problem.startswith(f"{renamed}:1: ") and name in problem
    assert tree(built.out) == before


def test_a_broken_link_to_the_lessons_stops_the_build_but_a_home_page_alone_builds(built):
    built.write("index.md", "Welcome")
    shutil.rmtree(built.root / "lessons")
    (built.root / "lessons").symlink_to("moved")
    assert built.problems()[0].startswith("lessons:1: cannot read this folder")
    (built.root / "lessons").unlink()
    assert tree(built.build()).keys() == ALWAYS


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
