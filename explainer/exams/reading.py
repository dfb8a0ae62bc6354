"""Reads a lesson into an Exam: every variant of every problem, and then their pictures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain

from markupsafe import Markup

from explainer.cache import digest
from explainer.errors import Report
from explainer.exams.model import Exam, File, Variant
from explainer.exams.sections import ProblemSource, cut_into_sections
from explainer.exams.variants import Draws
from explainer.figures.jobs import exam_pictures
from explainer.figures.render_queue import WORTH_WORKERS, Job, RenderQueue
from explainer.scenarios import Run
from explainer.site.held_back import HeldBackLesson

Progress = Callable[[int, int], None]
_PICTURES_A_JOB = 10


def read_exam(
    lesson: HeldBackLesson, wanted: int, seed: int, report: Report, on_progress: Progress = lambda *_: None
) -> Exam:
    """Its pictures are not drawn yet. Raises every mistake at once."""

    def draws(number: int, section: ProblemSource) -> Draws:
        return Draws(lesson.context, section, lesson.course.base_url, f"{seed} {number}", report, introduction.given)

    opening, sections = cut_into_sections(lesson.source, report)
    introduction = Variant(Markup(), [], Markup(), {})
    with report.collecting():
        introduction = draws(0, opening).introduction()
    problems: list[list[Variant]] = [[] for _ in sections]
    runs: list[Run] = []
    for index, (section, variants) in enumerate(zip(sections, problems, strict=True)):
        with report.collecting():
            for variant in (drawn := draws(index + 1, section)).variants(wanted):
                if not report.problems and len(variant.questions) != sum(part.is_question for part in section.parts):
                    raise section.place.error("not every question here could be read. Put each in a block of its own.")
                variants.append(variant)
                on_progress(index * wanted + len(variants), len(sections) * wanted)
            runs += drawn.runs.values()
    report.raise_problems()
    for section, variants in zip(sections, problems, strict=True):
        if len(variants) < wanted:
            advice = "To vary it, show a scenario with a generator or a seeded start."
            report.notice(section.place, f"nothing here changes with the seed, so it has one variant. {advice}")
    title = introduction.title.striptags() or lesson.path.stem.strip("_")
    return assembled(title, introduction, problems, seed, lesson.source.text, runs)


def assembled(
    title: str, introduction: Variant, problems: list[list[Variant]], seed: int | None, text: str, runs: list[Run]
) -> Exam:
    """An exam, whose identity follows the `text` and the `runs` that it is made from, but not how many variants."""
    everything = list(chain(*problems, [introduction]))
    pictures = {key: picture for variant in everything for key, picture in variant.pictures.items()}
    files = {key: file for variant in everything for key, file in variant.files.items()}
    scenarios = (run.spec.model_dump_json(exclude_unset=True) + run.dataset.fingerprint for run in runs)
    first = [question for variants in problems for question in variants[0].questions]
    keys = [([x.shown for x in one.numbers], [(x.rank, x.right) for x in one.options]) for one in first]
    identity = digest(str(seed), text, *scenarios, repr(keys))
    return Exam(title, introduction.rest, problems, pictures, files, seed, identity)


def with_pictures(exam: Exam, queue: RenderQueue, on_progress: Progress, for_paper: bool) -> Exam:
    """The exam with its pictures drawn. Only a key on paper shows how a table's run ends."""
    questions = (question for variant in chain(*exam.problems) for question in variant.questions)
    unused = {one.by_hand.end_plot for one in questions if one.by_hand and not for_paper}
    keys, drawn = [key for key in exam.pictures if f"picture:{key}" not in unused], dict[str, File]()

    def job(batch: list[str]) -> Job:
        return partial(exam_pictures, [exam.pictures[key].drawing for key in batch])

    with queue:
        if len(keys) >= WORTH_WORKERS:
            queue.warm_up()
        batches = [keys[first : first + _PICTURES_A_JOB] for first in range(0, len(keys), _PICTURES_A_JOB)]
        pending = [queue.submit(batch[0], partial(job, batch)) for batch in batches]
        for batch, images in zip(batches, pending, strict=True):
            drawn |= {key: File("image/webp", image) for key, image in zip(batch, images.result(), strict=True)}
            on_progress(len(drawn), len(keys))
    return replace(exam, files=exam.files | drawn)
