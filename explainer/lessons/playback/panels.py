"""What stands beside a player's plot: the pseudocode of the run's algorithm, and the charts that the run can fill."""

from dataclasses import dataclass

from explainer.core.packing import MOST_SIZES
from explainer.errors import Place
from explainer.lessons.playback.options import Panel
from explainer.scenarios import Run
from explainer.theme import Strings

_MOST_PHASES = 10


@dataclass(frozen=True)
class Panels:
    """`lines` maps a phase to its line of pseudocode. `tally` and `column` head the table of steps' numbers."""

    names: list[Panel]
    lines: dict[str, str]
    measure: str
    column: str
    tally: str


def panels_for(runs: list[Run], wanted: list[Panel] | None, strings: Strings, place: Place) -> Panels:
    """For runs of one algorithm. With no `wanted`, every panel that they can all fill."""
    trace = runs[0].trace
    measure = next((name for run in runs for step in run.trace.steps for name in step.measures), "")
    lines = _pseudocode(runs[0], strings)
    sized = all(
        step.sizes is None or len(step.centroids) or (len(step.sizes) <= MOST_SIZES and "merged" not in step.marks)
        for run in runs
        for step in run.trace.steps
    )
    lacks: dict[Panel, str | bool] = {
        "code": not lines and f"has more than {_MOST_PHASES} phases to list",
        "measure": not measure and "records no measure",
        "inertia": measure != "inertia" and "does not measure inertia; 'measure' charts what it does measure",
        "sizes": not (sized and trace.steps[-1].labelled) and "has too many clusters, or none, to chart their sizes",
        "shares": "lloyd" not in runs[0].features and "is not k-means, so its steps have no shares of the inertia",
    }
    for name in wanted or []:
        if lacks[name]:
            raise place.error(f"'{runs[0].name}' {lacks[name]}. Remove '{name}' from the panels.")
    duplicate = "measure" if measure == "inertia" else "inertia"
    possible: list[Panel] = [name for name, lack in lacks.items() if not lack and name != duplicate]
    title = measure_title(measure, strings)
    marks = trace.steps[-1].marks
    tally = "clusters" if "merged" in marks else "joined" if "core" in marks else "switched"
    column = strings("player.table_inertia") if measure == "inertia" else title
    return Panels(possible if wanted is None else wanted, lines, title, column, strings(f"player.table_{tally}"))


def measure_title(measure: str, strings: Strings) -> str:
    """An author's own measure goes by its name."""
    return strings(key) if (key := f"player.chart_{measure}") in strings.table else measure


def _pseudocode(run: Run, strings: Strings) -> dict[str, str]:
    """An algorithm that has none written gets a list of its phases."""
    prefix = "player.code_" if "lloyd" in run.features else f"pseudocode.{run.trace.algorithm}_"
    written = {key.removeprefix(prefix): strings(key) for key in strings.table if key.startswith(prefix)}
    phases = {step.phase: step.phase for step in run.trace.steps}
    return written or (phases if len(phases) <= _MOST_PHASES else {})
