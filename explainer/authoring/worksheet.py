"""`explainer worksheet`: a short way to write an exam on paper that has one `kind: table` challenge."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from markupsafe import Markup

from explainer.authoring.exercises import exercises
from explainer.cache import Cache
from explainer.core import Trace
from explainer.errors import Place, Problem, Report
from explainer.exams import table
from explainer.exams.command import destinations
from explainer.exams.figures import Figures
from explainer.exams.model import Variant
from explainer.exams.paper import papers_and_key, refuse_to_replace_key
from explainer.exams.reading import assembled, with_pictures
from explainer.figures.render_queue import RenderQueue
from explainer.lessons.page import BuildContext, Page
from explainer.scenarios import Run, Scenarios, load_run
from explainer.scenarios.dataset import Dataset
from explainer.site.enclosing_course import EnclosingCourse
from explainer.theme import Strings, Theme


def worksheet(scenario: Path, variants: int, out: Path, force: bool = False) -> list[Problem]:
    """Write the exercises to `out` and their key beside it, and return any notices."""
    course, cache = EnclosingCourse.of(scenario), Cache(None)
    outs, theme, run = destinations(out, "html", course.course), course.theme, load_run(scenario)
    run.need("lloyd", "a worksheet", Place(scenario))
    traces = exercises(run, variants, try_own=not table.why_unsuitable(run, theme.strings))
    queue = RenderQueue(cache, theme.strings, Report())
    page = Page(BuildContext(scenario.parent, theme, Scenarios(None, cache), queue, False, []), scenario, "worksheet")
    sheets, no_introduction = [_sheet(trace, run, page) for trace in traces], Variant(Markup(), [], Markup(), {})
    exam = assembled(theme.strings("worksheet.title"), no_introduction, [sheets], None, "", [run])
    if not force:
        refuse_to_replace_key(outs[1], exam, theme.strings)
    exam = with_pictures(exam, queue, lambda *_: None, for_paper=True)
    contents = papers_and_key(exam, theme, list(_replacements(run, traces, theme.strings)))
    for file, content in zip(outs, contents, strict=True):
        course.write(file, content, run.inputs)
    notices = [Problem(Place(scenario), message) for message in _replacements(run, traces, Theme().strings)]
    return [*run.notices, *notices]


def _sheet(trace: Trace, run: Run, page: Page) -> Variant:
    """It has no marks. The scenario's title and names describe its own points, so they stand over no others."""
    is_own, figures = np.array_equal(trace.points, run.points), Figures(page, [], lists_points=True)
    columns = run.dataset.columns if len(run.dataset.columns) <= 2 else ["x", "y"]
    dataset = Dataset(trace.points, columns, names=run.dataset.names if is_own else None)
    exercise = replace(run, dataset=dataset, scaling=None, trace=trace)
    question = table.question(exercise, figures, Place(run.path), 0, Markup())
    return Variant(Markup("{}").format((is_own and run.spec.title) or ""), [question], Markup(), figures.pictures)


def _replacements(run: Run, traces: list[Trace], strings: Strings) -> Iterator[str]:
    """A sentence for each thing in the scenario that the sheets do not use as it stands."""
    first = traces[0]
    if first.k != run.trace.k:
        yield strings("worksheet.other_k", asked=run.trace.k, k=first.k)
    if not np.array_equal(first.points, run.points):
        yield strings("worksheet.other_points", why=table.why_unsuitable(run, strings) or strings("worksheet.why_run"))
        return
    if not np.array_equal(first.steps[0].centroids, run.trace.steps[0].centroids):
        yield strings("worksheet.other_start")
    if run.dataset.names and table.letters(run) != run.dataset.names:
        yield strings("worksheet.other_names")
    if len(traces) > 1:
        yield strings("worksheet.other_variants", count=len(traces) - 1, last=len(traces))
