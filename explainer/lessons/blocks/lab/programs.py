"""The code that a lab opens on, and the notebook that it can be taken away as."""

from explainer.labs.tasks import TASKS, signature
from explainer.lessons.blocks.code.notebook import Cell, data_cells, notebook_of
from explainer.lessons.blocks.code.programs import Listing
from explainer.lessons.blocks.code.source import assignment, comment, scale_assignments, string
from explainer.scenarios import Run
from explainer.scenarios.algorithms import ALGORITHMS
from explainer.theme.strings import Strings

# What the page gives the reader's code, for where there is no page.
_SHOW = 'import builtins\n\nshow = getattr(builtins, "display", print)'
_RECORD = "def record(labels=None, centroids=None):\n    pass"
_LABELS = "labels = ((points[:, None] - centroids) ** 2).sum(axis=2).argmin(axis=1)"


def starter(task: str | None, run: Run, t: Strings) -> str:
    if task:
        notes = [f"{name}: {t(f'lab.argument_{name}')}" for name in TASKS[task]]
        return "\n    ".join([f"def {signature(task)}:", *map(comment, notes), "..."])
    lines = [comment(t("lab.at_hand"))]
    if run.trace.algorithm not in ALGORITHMS:
        return "\n".join([*lines, "print(points.shape)"])
    if scale := scale_assignments(run):
        lines += [*scale, ""]
    return "\n".join([*lines, Listing(run, t).with_explainer().body, "show(run)"])


def lab_notebook(run: Run, task: str | None, code: str, checks: str, prompt: str, t: Strings) -> bytes:
    """`prompt` is HTML. The page puts the reader's code in the cell whose id is `lab`."""
    cells: list[Cell] = [("markdown", f"<div>{prompt}</div>\n\n{t('code.notebook_intro')}")]
    cells += data_cells(Listing(run, t))
    needs = [("markdown", t("code.needs_explainer")), ("code", "import explainer")]
    if task:
        start = assignment("centroids", run.trace.steps[0].centroids, "np.array({}, dtype=float)")
        cells += [("code", f"{start}\n{_LABELS}\n\n{_SHOW}\n\n\n{_RECORD}"), ("lab", code), *needs]
        cells += [("code", f"print(explainer.check({string(task)}, {task}, points, centroids))")]
    else:
        cells += [("code", _SHOW), *needs, ("lab", code)]
    return notebook_of([*cells, ("code", checks)] if checks else cells)
