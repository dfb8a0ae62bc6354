"""`/// lab | NAME`: Python that the reader writes and runs in the page. explainer/labs/ marks it."""

import json
from typing import Annotated

import numpy as np
from markupsafe import Markup, escape
from pydantic import AfterValidator

from explainer.cache import digest
from explainer.core.checks import one_of
from explainer.errors import Place, Report
from explainer.labs.tasks import TASKS, signature
from explainer.lessons.block import Block, Options
from explainer.lessons.blocks.lab.body import LabBody, read_body
from explainer.lessons.blocks.lab.notebook import offer_notebook
from explainer.lessons.blocks.lab.programs import starter
from explainer.lessons.markdown.code import highlighted
from explainer.lessons.page import Page
from explainer.lessons.playback.embed import embed_run, mark_scripts, page_rows
from explainer.lessons.questions import add_question, no_questions_within
from explainer.scenarios import Run
from explainer.theme.scripts import script_json

# The points travel in the page and in its notebook, and a student's loops must get through them.
_MOST_ROWS, _MOST_CELLS = 50_000, 150_000
_STYLES = ["plot", "controls", "player", "panels", "dendrogram", "question", "highlight", "lab", "lab-editor"]


class LabOptions(Options):
    task: Annotated[str, AfterValidator(lambda task: one_of("task", task, list(TASKS)))] | None = None


def render(block: Block, page: Page) -> str:
    mistakes = Report()
    with mistakes.collecting():
        task = block.options(LabOptions).task
    with mistakes.collecting():
        run = _run(block, page)
    body = read_body(block.body, page.strings("quiz.hint"), mistakes)
    section = page.outline.sections[-1]
    place = [section.heading, *section.paragraphs[-1:]]
    with no_questions_within(block, page):
        texts = {"prompt": page.markdown(body.prompt), "explanation": page.markdown(body.explanation)}
        hints = [page.markdown(hint) for hint in body.hints]
    mistakes.raise_problems()
    if task:
        _check_task(task, run, body, block.place_of("task"))
        hints = hints or [Markup("<p>{}</p>").format(_with_code(page.strings(f"lab.hint_{task}")))]
    code = body.starter if body.starter is not None else starter(task, run, page.strings)

    # A lab that cannot run is no question, or nobody could complete the course.
    if (task or body.checks) and page.has_python():
        key, number = add_question(page, "lab", task or "", body.checks, run.dataset.fingerprint)
    else:
        key, number = page.unique_id(digest(task or body.starter or run.name, run.dataset.fingerprint)[:10]), None

    traits = [task or "", body.checks, run.dataset.fingerprint], [body.prompt.text], [task or "", body.starter or ""]
    identity = _list_lab(page, [*traits, place], key, marked=number is not None)

    page.labs.append(block.place)
    page.use(scripts=["blocks/lab", "blocks/other-code"], styles=[*_STYLES, "other-code"])
    for name in ("views/scatter", "views/scatter/axis-chooser", "views/dendrogram", *mark_scripts()):
        page.offer_script(name)
    rules = [_with_code(page.strings(f"lab.{name}_{task}")) for name in ("asks", "rules")] if task else []
    job: dict[str, object] = {"task": task, "checks": body.checks, "asked": body.asked if body.checks else []}
    address, notebook = offer_notebook(page, run, job, code, " ".join([texts["prompt"], *rules]))
    return page.render(
        "blocks/lab.html",
        key=key,
        id=identity,
        number=number,
        name=run.name,
        setup=json.dumps({"run": embed_run(run, page), **job, "notebook": notebook}, separators=(",", ":")),
        signature=task and signature(task),
        rules=rules,
        code=code,
        hints=hints,
        solution=body.solution and Markup(highlighted(body.solution, "python")),
        file=task or run.name,
        notebook=address,
        **texts,
    )


def _list_lab(page: Page, traits: list[list[str]], key: str, marked: bool) -> str:
    """Add a lab to the page's data, and return its id.

    Each trait has a digest of its own, so that `model/lab-code.js` can still recognise a lab after one is edited.
    """
    digests = ".".join(digest(*" ".join(trait).split())[:4] for trait in traits)
    identity = page.unique_id(digests).replace("-N", ".")
    listed = json.loads(page.embedded.get("labs", "[]"))
    page.embedded["labs"] = script_json([*listed, {"id": identity, "key": key, "marked": marked}])
    return identity


def _run(block: Block, page: Page) -> Run:
    run = page.run(block.argument, block.place)
    if run.source.is_matrix:
        raise block.place.error(
            f"a lab works on points, but '{run.name}' is a matrix of distances. Use a 'code' block."
        )
    rows, cells = len(run.points), run.points.size
    if rows > _MOST_ROWS or cells > _MOST_CELLS or len(page_rows(run)) < rows:
        raise block.place.error(
            f"a lab takes at most {_MOST_ROWS:,} rows and {_MOST_CELLS:,} numbers, but '{run.name}' has {rows:,} and "
            f"{cells:,}. Give the lab a smaller scenario."
        )
    return run


def _check_task(task: str, run: Run, body: LabBody, place: Place) -> None:
    if not np.size(run.trace.steps[0].centroids):
        raise place.error(f"a task starts from centroids, and '{run.name}' has none. Use a k-means scenario.")
    if body.solution and task not in body.solution:
        raise place.error(f"the solution does not define {signature(task)}. Correct it, or the task.")


def _with_code(text: str) -> Markup:
    """An interface string, in which backticks enclose code."""
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(part) if at % 2 else escape(part) for at, part in parts)
