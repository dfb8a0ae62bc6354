"""`explainer check`: every problem in a course, or in one lesson, with nothing drawn or written."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from explainer.cache import Cache
from explainer.errors import Place, Problem, Report
from explainer.lessons.links import MARKDOWN_SUFFIXES
from explainer.site.builder import Builder
from explainer.site.course import held_back_files
from explainer.site.held_back import HeldBackLesson

_TRIAL_VARIANTS = 5


def check(course: Path, cache_dir: Path | None = None) -> list[Problem]:
    """Raises the problems, including those that a build lets pass. Returns the notices."""
    cache = Cache(cache_dir, read_only=True)
    if course.suffix.lower() in MARKDOWN_SUFFIXES and not course.is_dir():
        return _check_lesson(HeldBackLesson.open(course, cache, draft=True))
    report = Report()
    with closing(Builder(course, cache, draft=True, only_checking=True)) as builder, report.collecting():
        report.include(builder.assemble().report)
    report.include(builder.warnings)
    for name in builder.unused:
        advice = f"Play it with '/// player | {name}', or delete it."
        report.problem(Place(course / "scenarios" / f"{name}.toml"), f"no lesson uses this scenario. {advice}")
    report.raise_problems()
    # An unfinished lesson must not stop the others from being published.
    held_back = Report()
    for path in held_back_files(course):
        with held_back.collecting():
            held_back.include(HeldBackLesson.open(path, cache, draft=True).read().warnings)
    return [*report.notices, *_marked("held back", held_back.problems)]


def _check_lesson(lesson: HeldBackLesson) -> list[Problem]:
    """A held-back lesson is tried as a page and as an exam. It may be meant as either, so it fails only as both."""
    as_page, page = Report(), None
    with as_page.collecting():
        page = lesson.read()
        as_page.include(Report(page.warnings.problems, page.report.notices))
    if lesson.is_published or (page and not page.questions):
        as_page.raise_problems()
        return as_page.notices
    as_exam = _try_as_exam(lesson)
    if page or as_exam.problems:
        as_page.raise_problems()
    of_exam = [found for found in as_exam.problems + as_exam.notices if found not in as_page.notices]
    return [*as_page.notices, *_marked("as a page, not as an exam", as_page.problems), *_marked("as an exam", of_exam)]


def exam_notes(lesson: HeldBackLesson) -> list[Problem]:
    """The mistakes that would stop `explainer exam`."""
    return _marked("as an exam", _try_as_exam(lesson).problems)


def _try_as_exam(lesson: HeldBackLesson) -> Report:
    from explainer.exams.reading import read_exam

    report = Report()
    with report.collecting():
        read_exam(lesson, _TRIAL_VARIANTS, 0, report)
    return report


def _marked(label: str, problems: Iterable[Problem]) -> list[Problem]:
    return [Problem(problem.place, f"{label}: {problem.message}") for problem in problems]
