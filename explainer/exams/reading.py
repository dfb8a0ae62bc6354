"""Reads a lesson into an Exam: every variant of every problem, and then their pictures."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, product

from markupsafe import Markup

from explainer.errors import Report
from explainer.exams.model import Exam, Variant
from explainer.exams.sections import ProblemSource, cut_into_sections
from explainer.exams.variants import Draws
from explainer.figures.jobs import exam_pictures
from explainer.figures.render_queue import WORTH_WORKERS, Job
from explainer.files import data_url
from explainer.site.held_back import HeldBackLesson

Progress = Callable[[int, int], None]
_PICTURES_A_JOB = 10
_PICTURE = re.compile(r"picture:([0-9a-f]{64})")


def read_exam(
    lesson: HeldBackLesson, wanted: int, seed: int, report: Report, on_progress: Progress = lambda *_: None
) -> Exam:
    """Its pictures are not drawn yet. Raises every mistake at once."""

    def draws(number: int, section: ProblemSource) -> Draws:
        return Draws(lesson.context, section, lesson.course.base_url, f"{seed} {number}", report)

    opening, sections = cut_into_sections(lesson.source, report)
    with report.collecting():
        introduction = draws(0, opening).introduction()
    problems: list[list[Variant]] = [[] for _ in sections]
    for index, (section, variants) in enumerate(zip(sections, problems, strict=True)):
        with report.collecting():
            for variant in draws(index + 1, section).variants(wanted):
                variants.append(variant)
                on_progress(index * wanted + len(variants), len(sections) * wanted)
            _notice_answers_in_text(section, variants[0], report)
    report.raise_problems()
    for section, variants in zip(sections, problems, strict=True):
        if len(variants) < wanted:
            advice = "To vary it, show a scenario with a generator or a seeded start."
            report.notice(section.place, f"nothing here changes with the seed, so it has one variant. {advice}")
    pictures = {key: one for variant in chain(*problems, [introduction]) for key, one in variant.pictures.items()}
    title = introduction.title.striptags() or lesson.path.stem.strip("_")
    return Exam(title, introduction.rest, problems, pictures, seed)


def with_pictures(lesson: HeldBackLesson, exam: Exam, on_progress: Progress) -> Exam:
    """The exam with every picture drawn, and carried in its HTML."""
    keys, urls = list(exam.pictures), dict[str, str]()

    def job(batch: list[str]) -> Job:
        return partial(exam_pictures, [exam.pictures[key].drawing for key in batch])

    with lesson.context.queue as queue:
        if len(keys) >= WORTH_WORKERS:
            queue.warm_up()
        batches = [keys[first : first + _PICTURES_A_JOB] for first in range(0, len(keys), _PICTURES_A_JOB)]
        pending = [queue.submit(batch[0], partial(job, batch)) for batch in batches]
        for batch, images in zip(batches, pending, strict=True):
            urls |= {key: data_url("image/png", png) for key, png in zip(batch, images.result(), strict=True)}
            on_progress(len(urls), len(keys))
    fill = partial(_PICTURE.sub, lambda found: urls.get(found[1], found[0]))
    problems = [
        [replace(variant, questions=[one.rewritten(fill) for one in variant.questions]) for variant in variants]
        for variants in exam.problems
    ]
    return replace(exam, introduction=Markup(fill(str(exam.introduction))), problems=problems)


def _notice_answers_in_text(section: ProblemSource, variant: Variant, report: Report) -> None:
    """Says when a number's key is a value that the problem also prints."""
    for question, (line, printed) in product(variant.questions, section.printed):
        if question.key_value and printed.partition(":")[0].strip() == question.key_value:
            message = f"this value is the answer to the quiz on line {question.place.line}. Remove it from the text."
            report.notice(section.source.place(line), message)
