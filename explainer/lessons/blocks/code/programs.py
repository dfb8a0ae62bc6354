"""The two programs for a run. Their output is read from the Trace, and the tests run them to prove it."""

from dataclasses import dataclass

import numpy as np

from explainer.core import Floats
from explainer.core.distances import distances, has_two_least
from explainer.lessons.blocks.code.agreement import CERTAIN, UNKNOWN
from explainer.lessons.blocks.code.data_file import DataFile
from explainer.lessons.blocks.code.peers import Peer, start_lines
from explainer.lessons.blocks.code.preparing import loaded_by, preparing_lines
from explainer.lessons.blocks.code.results import Printed, labelled, own_expressions, results
from explainer.lessons.blocks.code.source import (
    assignment,
    call,
    comment,
    decimals_for,
    input_name,
    string,
)
from explainer.scenarios import Run
from explainer.scenarios.algorithms import ALGORITHMS
from explainer.theme.strings import Strings


@dataclass(frozen=True)
class Program:
    """`body` needs only the imports and the points before it. There is no `output` when we cannot know it.

    `note` says what the program needs, or why its result may differ.
    """

    library: str
    imports: str
    body: str
    output: str | None
    note: str
    certain: bool = True


class Listing:
    """`new_point` is in the data's units."""

    def __init__(self, run: Run, strings: Strings, new_point: Floats | None = None) -> None:
        self.run = run
        self.new_point = _made_up_point(run) if new_point is None else new_point
        self.t = strings
        self.file = DataFile(run) if DataFile.needed_by(run) else None

    @property
    def imports(self) -> str:
        return "import numpy as np" + ("\nfrom PIL import Image" if self.run.dataset.image else "")

    def whole(self, program: Program) -> str:
        return f"{self.imports}\n{program.imports}\n\n{self.points()}\n\n{program.body}\n"

    def points(self, opened: str | None = None) -> str:
        """The lines that define `points`, or `matrix`."""
        dataset, preparing = loaded_by(self.run), preparing_lines(self.run, self.t)
        name = "data" if preparing else input_name(self.run)
        lines = [
            comment(self.t("code.matrix" if dataset.is_matrix else "code.columns", columns=", ".join(dataset.columns)))
        ]
        around = "np.array({}, dtype=float)" if dataset.is_matrix else "np.array({})"
        lines += self.file.loading(name, opened) if self.file else [assignment(name, dataset.values, around)]
        return "\n".join([*lines, *preparing])

    def with_explainer(self) -> Program:
        """For a run of one of the ALGORITHMS."""
        run, spec = self.run, self.run.spec
        settings, fitting, arguments = spec.settings, list[str](), [input_name(run)]
        given_start = isinstance(settings.get("init"), list)
        for name, value in settings.items():
            if name == "init" and given_start:
                fitting, arguments = start_lines(run), [*arguments, "init=start"]
            elif name in spec.model_fields_set or (name in ("init", "seed") and not given_start):
                arguments.append(f"{name}={string(value) if isinstance(value, str) else repr(value)}")
        fitting.append(call(f"run = explainer.{ALGORITHMS[spec.algorithm].function.__name__}", arguments))
        printed = results(run, own_expressions(run), self.new_point, self.t)
        if "init" in settings:
            printed.insert(0, labelled(self.t("code.rounds"), "run.iterations", run.trace.iterations))
        return Program("explainer", "import explainer", *_joined(fitting, printed), self.t("code.needs_explainer"))

    def with_peer(self, peer: Peer) -> Program:
        run, fitting = self.run, peer.fit(self.run, self.t)
        body, output = _joined(fitting.lines, results(run, fitting.expressions, self.new_point, self.t))
        agrees, new = fitting.agreement, run.to_clustered_space(self.new_point[None])
        if agrees == "same" and "predict" in run.features and "shares" not in run.features:
            agrees = "tie" if has_two_least(distances(run.trace.centroids, new, run.trace.metric)) else agrees
        note = self.t(f"code.agreement_{agrees}", library=peer.library)
        if peer.library == "kmedoids":
            note = f"{self.t('code.needs_kmedoids')} {note}"
        imports = "\n".join(fitting.imports)
        return Program(peer.library, imports, body, None if agrees in UNKNOWN else output, note, agrees in CERTAIN)


def _made_up_point(run: Run) -> Floats:
    """A round point that is near the largest cluster, but not on its centroid."""
    values = run.dataset.values
    point = run.to_data_units(run.points.mean(axis=0)) if run.logarithmic else values.mean(axis=0)
    if "centroids" in run.features:
        point = 0.85 * run.to_data_units(run.trace.centroids)[run.trace.sizes.argmax()] + 0.15 * point
    if run.logarithmic:
        # Rounding to a decimal place could give 0, which has no logarithm.
        return np.array([float(f"{x:.2g}") for x in point])
    if run.trace.metric in ("cosine", "correlation") and "predict" in run.features:
        # A rounded point could be 0 or constant in every column, and then it would have no distance.
        return np.array(values[-1])
    places = decimals_for(values, 2)
    # Adding zero turns -0 into 0.
    return np.array([round(x, int(digits)) + 0.0 for x, digits in zip(point.tolist(), places, strict=True)])


def _joined(fitting: list[str], printed: list[Printed]) -> tuple[str, str]:
    code = "\n".join([*fitting, "", *(result.code for result in printed)])
    return code, "".join(f"{result.output}\n" for result in printed if result.output)
