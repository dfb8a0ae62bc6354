"""Where an exam may be written, and trying a held-back lesson without publishing it."""

import re
import subprocess
from contextlib import closing

import pytest

from explainer.authoring.check import check, exam_notes
from explainer.authoring.init import init
from explainer.cache import Cache
from explainer.errors import AuthorError
from explainer.exams.command import write_exam
from explainer.site.builder import Builder
from explainer.site.serve.preview import Preview
from tests.exams.support import GRID, SUFFIXES, make, read_bank, said
from tests.support import Course, explainer, tree

LESSON = """## One
Points {{ g.points }}, from {{ g.steps[0].centroids }}.
/// quiz | SECRET?
    answer: {{ g.inertia }}
///"""


@pytest.fixture
def homework(course):
    course.scenario("g", GRID)
    course.lesson("Text")
    return course.lesson(LESSON, "_homework")


def test_the_command_prints_the_seed_that_makes_the_same_file_again(course, homework):
    # The command chooses the seed, and a draw with a tie would add a note.
    course.scenario("g", GRID + "[expect]\nties = false")
    options = "--variants", 3, "--format", "moodle", "-o", "out/bank.xml"
    result = explainer("exam", "content/lessons/_homework.md", *options, cwd=course.folder)
    assert (result.returncode, result.stderr) == (0, "")
    seed, steps = int(re.search(r"Made 3 variants with --seed (\d+)", result.stdout)[1]), []
    [again] = write_exam(homework, 3, seed, "moodle", course.folder / "b.xml", lambda *step: steps.append(step)).files
    assert again.read_bytes() == (course.folder / "out/bank.xml").read_bytes() and len(read_bank(again)) == 3
    assert steps == [(20, 100), (40, 100), (60, 100)]


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("site/homework/x.html", "inside the site"),
        ("build/site/x.html", "inside the site"),
        ("content/lessons/x.html", "the course's own files"),
        ("x.xml", "written as .html"),
        ("taken.html", "this is a folder"),
    ],
)
def test_an_exam_is_never_written_where_it_would_be_published(course, homework, out, message):
    course.build()
    (course.folder / "taken-key.html").mkdir()
    before = tree(course.folder)
    with pytest.raises(AuthorError, match=message):
        write_exam(homework, 1, 1, "html", course.folder / out)
    assert tree(course.folder) == before


def test_the_key_of_another_set_is_replaced_only_by_force(course, homework):
    def run(*options):
        return explainer("exam", homework, "--format", "html", "-o", "o.html", *options, cwd=course.folder)

    def refusal(seed):
        before = tree(course.folder)
        with pytest.raises(AuthorError, match="--force") as refused:
            write_exam(homework, 2, seed, "html", course.folder / "o.html")
        assert tree(course.folder) == before
        return str(refused.value)

    (course.folder / "o-key.html").write_text("My own notes")
    assert "not the key of this set" in refusal(41)
    assert run("--seed", 41, "--force").returncode == 0
    assert "--seed 41" in refusal(None)
    code = write_exam(homework, 3, 41, "html", course.folder / "o.html").exam.code
    assert f"Set {code}" in (course.folder / "o.html").read_text(encoding="utf-8")
    course.scenario("g", GRID + "[expect]\nties = false")
    assert "--seed 41" in refusal(41) and make(course, LESSON, seed=41).exam.code != code


def test_bad_input_is_named(course, homework, tmp_path_factory):
    stray = tmp_path_factory.mktemp("stray") / "x.md"
    stray.write_text(LESSON)
    for lesson, variants, message in [
        (homework, 1001, "1 to 1,000 variants"),
        (homework.with_name("_homwork.md"), 1, "Did you mean '_homework.md'"),
        (course.root / "scenarios/g.toml", 1, "this is not a lesson"),
        (course.root / "lessons/01-intro.md", 1, "asks nothing"),
        (course.write("lessons/_empty.md", ""), 1, "asks nothing"),
        (course.lesson("## One\n/// quiz | Why?", "_open"), 1, "never closed"),
        (stray, 1, "in no course"),
    ]:
        with pytest.raises(AuthorError, match=message):
            write_exam(lesson, variants, 1, "moodle", course.folder / "x.xml")


def test_a_published_lesson_gets_a_warning(course, homework):
    assert make(course, LESSON).notices == []
    assert said(make(course, LESSON, name="02-open").notices)[0].startswith("1: the site publishes this lesson")


def test_init_keeps_exams_out_of_git_and_another_repository_is_told(tmp_path):
    init(tmp_path)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    course = Course(tmp_path)
    course.scenario("g", GRID)
    course.write("templates/partials/footer.html", "Mine")
    assert not any("git does" in one.message for kind in SUFFIXES for one in make(course, LESSON, kind=kind).notices)
    listed = subprocess.run(["git", "status", "-suall"], cwd=tmp_path, capture_output=True, text=True).stdout
    assert "footer.html" in listed and " out" not in listed
    (tmp_path / ".gitignore").write_text("mine")
    assert "git does not ignore it" in make(course, LESSON).notices[0].message


def test_check_tries_a_held_back_lesson_and_does_not_fail_the_course_for_it(course, homework):
    assert check(course.root) == check(homework) == []
    course.lesson(LESSON.replace("{{ g.inertia }}", "3"), "_homework")
    assert said(check(homework))[0].startswith("5: as an exam: this problem's data varies")
    course.lesson(LESSON.replace("inertia", "inerita"), "_homework")
    assert said(check(course.root))[0].startswith("6: held back: there is no value 'inerita'")
    with pytest.raises(AuthorError, match="inerita"):
        check(homework)


def test_check_passes_an_exam_whose_written_seed_would_be_passed_over(course, homework):
    course.scenario("g", GRID + "[expect]\nseed = { above = 0 }")
    assert said(check(homework))[0].startswith("6: as a page, not as an exam: expected seed")


def test_the_preview_has_a_held_back_lesson_and_the_site_does_not(course, homework):
    course.lesson("{{ g.inerita }}", "_broken")
    with closing(Builder(course.root, Cache(None))) as builder:
        preview = Preview(builder, exam_notes)
        preview.rebuild()
        status, page = preview.get("_homework.html")
        assert status == 200 and b"SECRET?" in page and b"this lesson is held back" in page
        status, page = preview.get("_broken.html")
        assert status == 500 and b"inerita" in page
        course.lesson(LESSON.replace("{{ g.inertia }}", "3"), "_typed")
        status, page = preview.get("_typed.html")
        assert status == 200 and b"as an exam: this problem" in page
        status, home = preview.get("index.html")
        assert status == 200 and b"SECRET" not in home and b"_homework" not in home
    assert not any(b"SECRET" in content for content in tree(course.build()).values())
