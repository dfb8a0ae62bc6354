"""The code that a lab opens on."""

from explainer.labs.tasks import TASKS, signature
from explainer.lessons.blocks.code.programs import Listing
from explainer.lessons.blocks.code.source import comment, scale_assignments
from explainer.scenarios import Run
from explainer.scenarios.algorithms import ALGORITHMS
from explainer.theme.strings import Strings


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
