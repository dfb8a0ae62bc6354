"""`explainer exam`: checks where the files may go, and writes them."""

import secrets
import subprocess
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

from explainer import limits
from explainer.cache import Cache
from explainer.errors import Place, Problem, Report
from explainer.exams import moodle, qti
from explainer.exams.model import Exam
from explainer.exams.paper import papers_and_key, refuse_to_replace_key
from explainer.exams.reading import Progress, read_exam, with_pictures
from explainer.files import key_file, write_output
from explainer.site.enclosing_course import refuse_public_place
from explainer.site.held_back import HeldBackLesson

SUFFIXES = {"moodle": (".xml",), "qti": (".zip",), "html": (".html", ".htm")}
# Of the progress bar, the share that drawing variants takes. Pictures take the rest.
_VARIANTS_PERCENT = 60


class Written(NamedTuple):
    files: list[Path]
    exam: Exam
    notices: list[Problem]


def write_exam(
    path: Path,
    variants: int,
    seed: int | None,
    kind: str,
    out: Path,
    on_progress: Progress | None = None,
    force: bool = False,
) -> Written:
    """With no `seed`, one is drawn that nobody can guess from the lesson."""
    if not 1 <= variants <= limits.VARIANTS:
        raise Place(path).error(f"an exam has 1 to {limits.VARIANTS:,} variants, not {variants:,}. Change --variants.")
    lesson, report = HeldBackLesson.open(path, Cache(None)), Report()
    outs, theme = destinations(out, kind, lesson.context.root), lesson.context.theme
    if lesson.is_published:
        advice = "Start its name with _ to hold it back."
        report.notice(Place(path), f"the site publishes this lesson, with answers that any student can read. {advice}")

    def progress(start: int, end: int) -> Progress:
        return lambda done, total: on_progress(start + (end - start) * done // total, 100) if on_progress else None

    seed = secrets.randbelow(10**15) if seed is None else seed
    exam = read_exam(lesson, variants, seed, report, progress(0, _VARIANTS_PERCENT))
    _check_revealed(exam, kind, report)
    if kind == "html" and not force:
        refuse_to_replace_key(outs[1], exam, theme.strings)
    exam = with_pictures(exam, lesson.context.queue, progress(_VARIANTS_PERCENT, 100), for_paper=kind == "html")
    if kind == "html":
        contents = papers_and_key(exam, theme, [])
    else:
        contents = [(moodle.moodle_xml if kind == "moodle" else qti.qti_zip)(exam, theme)]
        _tell_differences(exam, kind, report)
    for file, content in zip(outs, contents, strict=True):
        write_output(file, content, [path])
    if _git_would_take(outs[-1]):
        report.notice(Place(outs[-1]), "this file holds the answers, and git does not ignore it. Add it to .gitignore.")
    return Written(outs, exam, sorted(report.notices, key=lambda notice: (notice.place.file, notice.place.line)))


def destinations(out: Path, kind: str, course: Path | None) -> list[Path]:
    """The files to write, once it is known that none of them would be published."""
    outs = [out, key_file(out)] if kind == "html" and out.name else [out]
    for file in outs:
        _check_destination(file, kind, course)
    return outs


def _check_destination(out: Path, kind: str, course: Path | None) -> None:
    if out.suffix.lower() not in SUFFIXES[kind]:
        raise Place(out).error(f"the {kind} format is written as {SUFFIXES[kind][0]}. End the name in that.")
    if out.is_dir():
        raise Place(out).error("this is a folder. Give -o the name of a file.")
    refuse_public_place(out, course)


def _check_revealed(exam: Exam, kind: str, report: Report) -> None:
    """A platform draws each question's variant on its own, but a paper shows one variant of a whole problem."""
    advice = "Give each a ## section of its own, with data that varies."
    fixed = [variants[0] for variants in exam.problems if len(variants) == 1]
    papers = [[variant] for variants in exam.problems if len(variants) > 1 and kind == "html" for variant in variants]
    for variants in [fixed, *papers]:
        tell = report.notice if variants is fixed else report.problem
        questions = [question for variant in variants for question in variant.questions]
        shown = [one for variant in variants for asked in variant.questions for one in variant.pictures_in(asked.seen)]
        for picture, question in product(shown, questions):
            if picture.reveals(question.asks):
                tell(picture.place, f"this shows the answer to the challenge on line {question.place.line}. {advice}")
    report.raise_problems()


def _tell_differences(exam: Exam, kind: str, report: Report) -> None:
    """Notices of whatever the platform cannot express."""
    if kind == "qti":
        report.notice(Place(exam.problems[0][0].questions[0].place.file), qti.HIDDEN_RESULTS)
    for question in (question for variant in exam.paper(0) for question in variant.questions):
        for message in (moodle if kind == "moodle" else qti).differences(question):
            report.notice(question.place, message)
        if len(question.numbers) > 1:
            instead = "each coordinate is a question of its own, for an equal share of the marks"
            report.notice(question.place, f"a platform's numerical question takes one number, so {instead}.")


def _git_would_take(file: Path) -> bool:
    with suppress(OSError):
        asked = subprocess.run(["git", "check-ignore", "-q", "--", file.name], cwd=file.parent, capture_output=True)
        return asked.returncode == 1
    return False
