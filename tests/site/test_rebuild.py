"""A rebuild, a preview and `check` reuse earlier work, and must give what a clean build gives."""

import io
import random
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from explainer.authoring.check import check
from explainer.cache import Cache
from explainer.errors import AuthorError
from explainer.site import builder
from explainer.site.build import build
from explainer.site.builder import Builder
from tests.support import REPOSITORY, explainer, tree


def picture(shade):
    Image.new("RGB", (2, 2), (shade, 0, 0)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def quiz(number):
    return f"/// quiz | Question {number}?\n- [x] Yes\n- [ ] No\n///"


# What each file may hold, where None is no file. The course starts with the first of each.
FILES = {
    "course.toml": ['title = "A"', 'title = "B"\nurl = "https://example.org"', 'title = "A"\nlanguage = "es"'],
    "index.md": ["# Home\n\n{{ table.inertia }}", "# Home\n\nSee [](two.md#part).", None],
    "lessons/1-one.md": [
        "# One\n\nFirst.\n\n/// player | table\n///\n\n$a^{{late.k}}$",
        "# One\n\nFirsts.\n\n/// player | table\n///\n\n$a^{{late.k}}$",
        "---\npicture: alike\n---\n# Uno\n\n![A dot](../data/dot.png) and [a file](notes.txt)",
        f"# One\n\n{quiz(1)}\n\n[Trace](traces/table.json), [](held.md) and [](two.md)",
    ],
    "lessons/2-two.md": [
        f"# Two\n\n## Part\n\n/// player | alike\n///\n\n{quiz(2)}",
        f"# Two\n\n![](../data/dot.png)\n\n/// player | table\n///\n\n{quiz(3)}",
        "---\ndraft: true\n---\n# Two",
    ],
    "lessons/0-early.md": [None, "# Early\n\n[Notes](notes.txt), {{ alike.inertia }} and [](held.md)"],
    "lessons/_held.md": ["# Held", "# Kept back\n\n{{ late.k }}", None],
    "lessons/notes.txt": [None, "one", "two"],
    "scenarios/table.toml": [f'k = {k}\n[data]\nfile = "../data/table.csv"' for k in (2, 3)],
    "scenarios/alike.toml": [f'k = {k}\n[data]\nlike = "table"' for k in (2, 1)],
    "scenarios/late.toml": [None, "k = 1\n[data]\npoints = [1, 2]", 'k = 2\n[data]\nfile = "../data/late.csv"'],
    "data/table.csv": ["x,y\n0,0\n1,3\n8,1\n9,4", "x,y\n0,0\n1,3\n8,1\n7,4", "x,y\n0,0\n1,3\n8,\n9,4\n5,5"],
    "data/late.csv": ["x\n1\n2\n9", "x\n1\n5\n9", "x\n1\n5\n9", "x\n1\n1"],
    "data/dot.png": [picture(0), picture(255)],
    "templates/styles/custom.css": [None, "a { color: red }", "a { color: tan }"],
    "templates/strings/en/page.toml": [None, 'next = "Onward"'],
    "templates/partials/footer.html": [None, None, "{% for entry in lessons %}{{ entry.description }}{% endfor %}"],
}


def put(course, name, content):
    if content is None:
        (course.root / name).unlink(missing_ok=True)
    else:
        course.write(name, content)


def fill(course):
    for name, contents in FILES.items():
        put(course, name, contents[0])


def outcome(work):
    try:
        return work()
    except AuthorError as error:
        return str(error)


def built(course, out, **options):
    return outcome(lambda: (build(course.root, out, **options).notices, tree(out)))


def previewed(kept):
    def contents(site):
        return site.report.notices, {name: b"".join(make()) for name, make in site.files.items()}

    return outcome(lambda: contents(kept.assemble()))


def damage(out, chooser):
    path = chooser.choice(sorted(path for path in out.rglob("[!.]*") if path.is_file()))
    chooser.choice([path.unlink, lambda: path.write_bytes(path.read_bytes()[::-1])])()


def edit_at_random(course, seed, edits, draft):
    chooser, cache, clean = random.Random(seed), course.folder / "cache", course.folder / "clean"
    fill(course)
    built(course, course.out, cache_dir=cache, draft=draft)
    preview = Builder(course.root, Cache(cache, read_only=True), draft)
    now = {name: contents[0] for name, contents in FILES.items()}
    for _ in range(edits):
        name = chooser.choice([*FILES, "lessons/1-one.md", "lessons/2-two.md", "the site"])
        if name == "the site":
            damage(course.out, chooser)
        else:
            now[name] = chooser.choice([content for content in FILES[name] if content != now[name]])
            put(course, name, now[name])
        assert outcome(lambda: check(course.root, cache)) == outcome(lambda: check(course.root)), name
        if draft:
            assert previewed(preview) == previewed(Builder(course.root, Cache(None), draft)), name
        shutil.rmtree(clean, ignore_errors=True)
        assert built(course, course.out, cache_dir=cache, draft=draft) == built(course, clean, draft=draft), name


@pytest.mark.parametrize(("seed", "edits", "draft"), [(0, 24, True), (1, 6, False)])
def test_after_random_edits_a_rebuild_equals_a_clean_build(course, seed, edits, draft):
    edit_at_random(course, seed, edits, draft)


def test_a_rebuild_reads_and_writes_only_what_changed(course, monkeypatch):
    def rebuild():
        before = {path: path.stat().st_ino for path in course.out.rglob("[!.]*")}
        read.clear()
        course.build(cache_dir=course.folder / "cache")
        return {path.name for path in course.out.rglob("[!.]*") if path.stat().st_ino != before.get(path)}

    read, read_lesson = [], builder._read_lesson
    monkeypatch.setattr(builder, "_read_lesson", lambda page: (read.append(page.slug), read_lesson(page))[1])
    fill(course)
    rebuild()
    assert (rebuild(), read) == (set(), [])

    put(course, "lessons/1-one.md", FILES["lessons/1-one.md"][1])
    written = rebuild()
    assert read == ["one"] and "one.html" in written and not written & {"two.html", "table.json", "alike.json"}

    # Every page lists the course's questions, so all are written again. They need not be read again.
    course.write("lessons/2-two.md", f"# Two\n\n{quiz(9)}")
    assert {"one.html", "two.html"} <= rebuild() and read == ["two"]

    (course.out / "traces/table.json").unlink()
    assert "table.json" in rebuild() and read == ["one"]


def test_a_rebuild_follows_a_change_to_our_own_code_or_templates(course):
    def lesson_after(name, old, new):
        path = course.folder / name
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        assert explainer("build", "--draft", "-o", "site", cwd=course.folder).returncode == 0
        return (course.out / "intro.html").read_text(encoding="utf-8")

    for folder in ("explainer", "templates"):
        shutil.copytree(REPOSITORY / folder, course.folder / folder)
    course.lesson("---")
    assert "<hr>" in lesson_after("templates/lesson.html", "", "")
    assert "<hr id=new>" in lesson_after("explainer/lessons/markdown/render.py", "<hr>", "<hr id=new>")
    assert "<article id=new" in lesson_after("templates/lesson.html", "<article", "<article id=new")


def test_a_build_with_nothing_to_do_imports_none_of_the_large_libraries(course):
    code = (
        "import explainer, sys; explainer.build('content', 'site', cache_dir='cache', draft=True);"
        "print('numpy' in sys.modules, 'jinja2' in sys.modules)"
    )
    course.lesson("Text")
    said = [subprocess.check_output([sys.executable, "-c", code], cwd=course.folder, text=True) for _ in range(2)]
    assert [each.split() for each in said] == [["True", "True"], ["False", "False"]]


def test_a_template_that_is_reached_through_a_link_is_followed(course):
    course.lesson("Text")
    course.write(".shared/footer.html", "<footer>One</footer>")
    (course.root / "templates").mkdir()
    (course.root / "templates/partials").symlink_to("../.shared")
    course.build(cache_dir=course.folder / "cache")
    course.write(".shared/footer.html", "<footer>Two</footer>")
    assert "Two" in (course.build(cache_dir=course.folder / "cache") / "intro.html").read_text(encoding="utf-8")
