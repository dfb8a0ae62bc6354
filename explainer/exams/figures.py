"""The figures of an exam: what a player, chart, data block or challenge may show without giving an answer away."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np
from markupsafe import Markup

from explainer.cache import digest
from explainer.errors import Place
from explainer.exams.givens import Given
from explainer.exams.model import Picture, RunStep
from explainer.figures.exam_pictures import Drawing, Plot, WholeTree
from explainer.figures.fonts import fallbacks
from explainer.figures.scene import Curve, KDistancePlot, Marks, Scatter
from explainer.figures.scene_builder import SceneBuilder
from explainer.lessons.block import Block
from explainer.lessons.blocks import chart, data
from explainer.lessons.blocks.challenge.case import Case, Phrases
from explainer.lessons.blocks.challenge.plotted_run import distinct_names
from explainer.lessons.blocks.chart.parts import ChartOptions
from explainer.lessons.blocks.chart.plots import tree_at_step
from explainer.lessons.digits import exam_cells
from explainer.lessons.exhibit import Exhibit, Table
from explainer.lessons.page import Page
from explainer.lessons.playback.options import PlayerOptions, step_index
from explainer.scenarios import Run

# Up to these sizes, the points are named on the plot and listed beside it, and so is the start.
_LISTED_POINTS, _LISTED_COLUMNS, _LISTED_CENTROIDS = 26, 6, 12
# A table of points has few enough to a row to fit beside the plot, or on a phone.
_SHORT_CELL, _SHORT_CELLS_A_ROW, _LONG_CELLS_A_ROW = 2, 9, 4
# In these challenges, the colour that a point already has would suggest the answer.
_UNCOLOURED = ("assign", "share", "core")


class Figures:
    """The figures of one draw of one section. Each picture is kept to be drawn only if the draw is."""

    def __init__(self, page: Page, given: list[Given], lists_points: bool) -> None:
        """What each figure gives a student is added to `given`."""
        self.page, self._given = page, given
        self.pictures: dict[str, Picture] = {}
        self._lists_points = lists_points

    def render(self, block: Block) -> str:
        run = self.page.run(block.argument, block.place)
        if block.name == "player":
            return self._player(block, run)
        if block.name == "chart":
            return self._chart(block, run)
        exhibit = data.exhibit(block, self.page)
        self._give(block.place, run, exhibit)
        return self._figure([], exhibit, self.page.caption(block))

    def start(self, run: Run, place: Place) -> Markup:
        """The plot at step 0, with the points and the start listed."""
        start = Exhibit(self._points_tables(run), [self._start(run)])
        return self._figure([self._step_picture(run, 0, place)], start)

    def whole_run(self, run: Run, place: Place, index: int) -> str:
        """The plot at the start, or at the end with the path of each centroid."""
        if not index:
            return self._step_picture(run, 0, place)
        last = len(run.trace.steps) - 1
        plot = self._plot(run, last, with_paths=True)
        return self._picture(plot, self.page.strings("worksheet.solved_grid"), place, run, last, ["paths"])

    def before_challenge(self, block: Block, run: Run, kind: str, case: Case) -> Markup:
        """The run just before the step that is asked about, with rings on the points in question."""
        if case.tables or not isinstance((plot := self._plot(run, case.step - 1)).scene.subject, Scatter):
            return Markup()
        names = {row: one.label.name for row, one in zip(case.rings, case.options, strict=False) if one.label.name}
        names |= dict(case.drawing.get("names", []))
        snapshot, marks = plot.snapshot, plot.snapshot.marks
        marks = replace(marks, segments=None, lit=marks.lit if kind == "nudge" else None)
        if kind in _UNCOLOURED:
            snapshot = replace(snapshot, labels=None)
            marks = Marks(covariances=marks.covariances, weights=marks.weights)
        if reach := case.drawing.get("reach"):
            marks = Marks(discs=np.array(case.rings), radius=reach["eps"], diamonds=reach["metric"] == "manhattan")
        names = plot.names if run.dataset.names and plot.names else names
        plot = replace(plot, snapshot=replace(snapshot, marks=marks), rings=case.rings, names=names)
        described = self.page.strings("exam.challenge_plot", count=len(run.points))
        picture = self._picture(plot, described, block.place, run, case.step - 1, [kind, case.data])
        return self._figure([picture], Exhibit(notes=[plot.scene.note]))

    def gives_matrix(self, run: Run) -> bool:
        return any(one.holds(run, "matrix") for one in self._given)

    def _player(self, block: Block, run: Run) -> str:
        options = block.options(PlayerOptions)
        _refuse_notes(block)
        for option in ("vary", "axes"):
            if option in block.written_options:
                advice = "Remove it, and use a scenario with the setting or the columns that you want."
                raise block.place_of(option).error(f"an exam shows one still plot, which has no '{option}'. {advice}")
        if options.view not in (None, "scatter", "frames", "image"):
            self.page.report.notice(block.place_of("view"), "an exam has no other views, so it shows the plot here.")
        return self._steps(block, run, [step_index(options.step, len(run.trace.steps), block.place_of("step"))])

    def _chart(self, block: Block, run: Run) -> str:
        options, count = chart.read_options(block), len(run.trace.steps)
        _refuse_notes(block)
        if options.kind in ("frame", "storyboard"):
            option = "step" if options.kind == "frame" else "steps"
            written = (options.steps or [options.step]) if option in block.written_options else ["0"]
            return self._steps(block, run, [step_index(text, count, block.place_of(option)) for text in written])
        if options.kind == "outcomes" or options.show == "points" or options.mark:
            raise block.place.error(
                "this chart states its result, which would give an answer away in an exam. "
                "Remove 'mark' or 'show: points', or choose another kind."
            )
        if options.kind == "dendrogram":
            return self._tree(block, run, options)
        made = chart.KINDS[options.kind][0](run, options.model_copy(update={"show": "means"}), block, self.page.strings)
        graph = made.graphs[0]
        assert isinstance(graph, Curve | KDistancePlot)
        graph = replace(graph, marked=None) if isinstance(graph, Curve) else replace(graph, eps=None)
        plotted = graph.values if isinstance(graph, Curve) else graph.distances.tobytes()
        described = self.page.strings("exam.graph", name=graph.name)
        return self._graph(block, run, self._picture(graph, described, block.place, None, 0, [plotted]))

    def _tree(self, block: Block, run: Run, options: ChartOptions) -> str:
        """The merges up to a step, in one colour and with no cut."""
        index, tree, growth = tree_at_step(run, options, block, self.page.strings)
        plain = replace(growth, merged=growth.grown, labels=np.zeros_like(growth.labels), newest=False, cut=None)
        drawing = WholeTree(tree, plain, self.page.strings, _fonts(tree.names))
        described = self.page.strings("exam.tree", count=len(run.points))
        return self._graph(block, run, self._picture(drawing, described, block.place, run, index, ["tree"]))

    def _steps(self, block: Block, run: Run, steps: list[int]) -> str:
        strings, count = self.page.strings, len(run.points)
        pictures = [self._step_picture(run, index, block.place) for index in steps]
        notes, tables, rows, given = [SceneBuilder(run, strings).note], [], 0, []
        narrow = len(run.dataset.columns) <= _LISTED_COLUMNS and not run.dataset.image
        if any(steps):
            listed = strings("number.separator").join(map(str, steps))
            notes.append(strings("exam.steps", count=len(steps), steps=listed))
        if narrow and 0 in steps and (start := self._start(run)):
            notes.append(start)
            given = [] if run.scaling else ["steps[0].centroids"]
        if run.source.is_matrix:
            given = []
            if count <= _LISTED_POINTS and self._lists_points and not self.gives_matrix(run):
                tables, given = [data.matrix_table(run, count, strings, for_exam=True)], ["matrix"]
        elif narrow and count <= _LISTED_POINTS:
            notes += Phrases(run, strings, for_exam=True).units
            in_tables = {one.run.dataset.fingerprint for one in self._given if len(one.rows) == count and not one.value}
            if self._lists_points and run.dataset.fingerprint not in in_tables:
                tables, rows = self._points_tables(run), count
        # The plot of a batch highlights its points.
        given += [f"steps[{index + 1}].batch" for index in steps if run.trace.steps[index].phase == "batch"]
        exhibit = Exhibit(tables, notes, rows, tuple(given))
        self._give(block.place, run, exhibit, "plot")
        return self._figure(pictures, exhibit, self.page.caption(block))

    def _step_picture(self, run: Run, index: int, place: Place) -> str:
        key = f"exam.{'photo' if run.dataset.image else 'plot'}_{'step' if index else 'start'}"
        described = self.page.strings(key, count=len(run.points), step=index)
        return self._picture(self._plot(run, index), described, place, run, index, [])

    def _start(self, run: Run) -> str:
        strings, centroids = self.page.strings, run.trace.steps[0].centroids
        if not 0 < len(centroids) <= _LISTED_CENTROIDS:
            return ""
        if run.source.is_matrix:
            names = (_point_names(run)[row] for row in run.trace.steps[0].marks["medoids"])
            return strings("exam.start_medoids", names=", ".join(names))
        say = Phrases(run, strings, for_exam=True)
        centre = "medoid" if "swaps" in run.features else "component" if "shares" in run.features else "centroid"
        places = (strings(f"exam.{centre}_at", cluster=at, place=say.place(x)) for at, x in enumerate(centroids, 1))
        return strings("exam.start", places=strings("number.separator").join(places))

    def _points_tables(self, run: Run) -> list[Table]:
        """With a column for each point."""
        names, count = _point_names(run), len(run.points)
        cells = np.array(exam_cells(run.dataset.values, count, self.page.strings))
        most = _SHORT_CELLS_A_ROW if np.char.str_len(cells).max() <= _SHORT_CELL else _LONG_CELLS_A_ROW
        return [
            Table(
                [self.page.strings("exam.point"), *(names[row] for row in rows)],
                [[name, *column] for name, column in zip(run.dataset.columns, cells[rows].T.tolist(), strict=True)],
            )
            for rows in np.array_split(np.arange(count), math.ceil(count / most))
        ]

    def _plot(self, run: Run, index: int, with_paths: bool = False) -> Plot:
        """One step and nothing of any other: no regions, trails or tree, and no room kept for later centroids."""
        names = _point_names(run) if len(run.points) <= _LISTED_POINTS and not run.dataset.image else []
        builder = SceneBuilder(run, self.page.strings, fonts=_fonts([*run.dataset.columns[:2], *names]))
        snapshot = builder.snapshot(index)
        snapshot = replace(
            snapshot, path=snapshot.path if with_paths else snapshot.path[-1:], changed=None, growth=None
        )
        scene = replace(builder.scene_around(snapshot.path), tree=None)
        if isinstance(scene.subject, Scatter):
            scene = replace(scene, subject=replace(scene.subject, has_regions=False, names=None))
        # Rules help to count distances, which a mixture does not use, and would clutter its ellipses.
        is_whole = not run.scaling and not (run.points % 1).any() and "shares" not in run.features
        ruled = bool(names) and run.points.shape[1] <= 2 and is_whole
        return Plot(scene, snapshot, dict(enumerate(names)), [], ruled)

    def _picture(
        self, drawing: Drawing, described: str, place: Place, run: Run | None, index: int, details: list[object]
    ) -> str:
        """A placeholder. Its key depends only on what is shown, so that two draws that look the same count as one."""
        shown: list[str | bytes] = [described, repr(details)]
        if run:
            step = run.trace.steps[index]
            labels = b"" if step.labels is None else step.labels.tobytes()
            shown += [run.dataset.fingerprint, step.centroids.tobytes(), labels, repr((run.spec.scale, step.marks))]
            shown += [run.trace.merges.tobytes()] if index and run.trace.merges is not None else []
        key = digest(*shown)
        self.pictures[key] = Picture(drawing, described, place, RunStep(run.fingerprint, index) if run else None)
        return f"picture:{key}"

    def _graph(self, block: Block, run: Run, picture: str) -> Markup:
        self._give(block.place, run, Exhibit(), "graph")
        return self._figure([picture], Exhibit(), self.page.caption(block))

    def _give(self, place: Place, run: Run, exhibit: Exhibit, picture: Literal["plot", "graph"] | None = None) -> None:
        self._given.append(Given(place, run, range(exhibit.rows), picture=picture))
        self._given += [Given(place, run, value=path) for path in exhibit.values]

    def _figure(self, pictures: list[str], exhibit: Exhibit, caption: str = "") -> Markup:
        return self.page.render("exam/figure.html", pictures=pictures, exhibit=exhibit, caption=caption)


def _point_names(run: Run) -> list[str]:
    return distinct_names(run) or [str(row + 1) for row in range(len(run.points))]


def _refuse_notes(block: Block) -> None:
    if block.notes:
        raise block.place_of("note").error("an exam's figures take no notes. Say it in the text above the figure.")


def _fonts(words: list[str]) -> tuple[str, ...]:
    return fallbacks(" ".join(words)).files
