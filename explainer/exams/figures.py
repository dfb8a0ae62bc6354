"""The figures of an exam: what a player, chart, data block or challenge may show without giving an answer away."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from explainer.cache import digest
from explainer.errors import Place
from explainer.exams.model import Picture, RunStep
from explainer.figures.exam_pictures import Drawing, Plot, WholeTree, layout_of
from explainer.figures.fonts import fallbacks
from explainer.figures.scene import Curve, KDistancePlot, Marks, Scatter
from explainer.figures.scene_builder import SceneBuilder
from explainer.lessons.block import Block
from explainer.lessons.blocks import chart, data
from explainer.lessons.blocks.challenge.case import Case, Phrases
from explainer.lessons.blocks.challenge.plotted_run import distinct_names
from explainer.lessons.blocks.chart.parts import ChartOptions
from explainer.lessons.blocks.chart.plots import tree_at_step
from explainer.lessons.markdown.source import Line
from explainer.lessons.page import Page
from explainer.lessons.playback.options import PlayerOptions, step_index
from explainer.scenarios import Run
from explainer.theme.column_formats import column_formats

BLOCKS = ("player", "chart", "data")
# Up to these sizes, the points are named on the plot and listed beside it, and so is the start.
_LISTED_POINTS, _LISTED_COLUMNS, _LISTED_CENTROIDS = 26, 6, 12
_MOST_DATA_ROWS = 100
# A key comes from the data as it is, so a table rounds it less than a lesson's would.
_SPARE_DECIMALS = 4
# In these challenges, the colour that a point already has would suggest the answer.
_UNCOLOURED = ("assign", "share", "core")


class Figures:
    """The figures of one draw of one section. Each picture is kept to be drawn only if the draw is."""

    def __init__(self, page: Page, lists_points: bool) -> None:
        self.page = page
        self.pictures: dict[str, Picture] = {}
        self._lists_points = lists_points
        self._listed: set[str] = set()

    def render(self, block: Block) -> str:
        run = self.page.run(block.argument, block.place)
        if block.name == "player":
            return self._player(block, run)
        if block.name == "chart":
            return self._chart(block, run)
        # Working by hand takes every row.
        if len(run.points) <= _MOST_DATA_ROWS:
            block.written_options.setdefault("rows", Line(str(len(run.points)), block.place.line))
        return data.render(block, self.page, _SPARE_DECIMALS)

    def before_challenge(self, block: Block, run: Run, kind: str, case: Case) -> Markup:
        """The run just before the step that is asked about, with rings on the points in question."""
        plot = self._plot(run, case.step - 1)
        if not isinstance(plot.scene.subject, Scatter):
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
        image = self._image(plot, described, block.place, run, case.step - 1, [kind, case.data])
        return self.page.render("exam/figure.html", images=[image], notes=[plot.scene.note], table=None, caption="")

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
        return self._figure(block, [self._image(graph, described, block.place, None, 0, [plotted])])

    def _tree(self, block: Block, run: Run, options: ChartOptions) -> str:
        """The merges up to a step, in one colour and with no cut."""
        index, tree, growth = tree_at_step(run, options, block, self.page.strings)
        plain = replace(growth, merged=growth.grown, labels=np.zeros_like(growth.labels), newest=False, cut=None)
        drawing = WholeTree(tree, plain, self.page.strings, _fonts(tree.names))
        described = self.page.strings("exam.tree", count=len(run.points))
        return self._figure(block, [self._image(drawing, described, block.place, run, index, ["tree"])])

    def _steps(self, block: Block, run: Run, steps: list[int]) -> str:
        strings, images, notes = self.page.strings, [], []
        for index in steps:
            plot = self._plot(run, index)
            subject = "photo" if run.dataset.image else "plot"
            described = strings(f"exam.{subject}_{'step' if index else 'start'}", count=len(run.points), step=index)
            images.append(self._image(plot, described, block.place, run, index, []))
            notes = [plot.scene.note]
        narrow = len(run.dataset.columns) <= _LISTED_COLUMNS and not run.dataset.image
        if any(steps):
            listed = strings("number.separator").join(map(str, steps))
            notes.append(strings("exam.steps", count=len(steps), steps=listed))
        if narrow and 0 in steps:
            notes.append(self._start(run))
        table = None
        if narrow and len(run.points) <= _LISTED_POINTS:
            notes += Phrases(run, strings).units
            if self._lists_points and run.dataset.fingerprint not in self._listed:
                self._listed.add(run.dataset.fingerprint)
                table = self._points_table(run)
        return self._figure(block, images, notes, table)

    def _start(self, run: Run) -> str:
        strings, centroids = self.page.strings, run.to_data_units(run.trace.steps[0].centroids)
        if not 0 < len(centroids) <= _LISTED_CENTROIDS:
            return ""
        say, places = Phrases(run, strings), []
        centre = "medoid" if "swaps" in run.features else "component" if "shares" in run.features else "centroid"
        for cluster, centroid in enumerate(centroids.tolist(), 1):
            # In full when it is a typed or measured number, so that the key can be reached from it.
            shown = [strings.localise(f"{x:z.7g}" if abs(x) < 1e7 else f"{x:.0f}") for x in centroid]
            places.append(strings(f"exam.{centre}_at", cluster=cluster, place=say.bracketed(shown)))
        return strings("exam.start", places=strings("number.separator").join(places))

    def _points_table(self, run: Run) -> dict[str, object]:
        formats = column_formats(run.dataset.values, self.page.strings, _SPARE_DECIMALS)
        cells = [[form.value(x) for form, x in zip(formats, row, strict=True)] for row in run.dataset.values]
        return {"columns": run.dataset.columns, "points": list(zip(_point_names(run), cells, strict=True))}

    def _plot(self, run: Run, index: int) -> Plot:
        """One step and nothing of any other: no regions, trails or tree, and no room kept for later centroids."""
        names = _point_names(run) if len(run.points) <= _LISTED_POINTS and not run.dataset.image else []
        builder = SceneBuilder(run, self.page.strings, fonts=_fonts([*run.dataset.columns[:2], *names]))
        snapshot = builder.snapshot(index)
        snapshot = replace(snapshot, path=snapshot.path[-1:], changed=None, growth=None)
        scene = replace(builder.scene_around(snapshot.path), tree=None)
        if isinstance(scene.subject, Scatter):
            scene = replace(scene, subject=replace(scene.subject, has_regions=False, names=None))
        ruled = bool(names) and not run.scaling and run.points.shape[1] <= 2 and not (run.points % 1).any()
        return Plot(scene, snapshot, dict(enumerate(names)), [], ruled)

    def _image(
        self, drawing: Drawing, described: str, place: Place, run: Run | None, index: int, details: list[object]
    ) -> dict[str, object]:
        """Its key depends only on what is shown, so that two draws that look the same count as one."""
        shown: list[str | bytes] = [described, repr(details)]
        if run:
            step = run.trace.steps[index]
            labels = b"" if step.labels is None else step.labels.tobytes()
            shown += [run.dataset.fingerprint, step.centroids.tobytes(), labels, repr((run.spec.scale, step.marks))]
            shown += [run.trace.merges.tobytes()] if index and run.trace.merges is not None else []
        key = digest(*shown)
        self.pictures[key] = Picture(drawing, place, RunStep(run.fingerprint, index) if run else None)
        layout = layout_of(drawing)
        return {"src": f"picture:{key}", "alt": described, "width": layout.width // 2, "height": layout.height // 2}

    def _figure(
        self, block: Block, images: list[dict[str, object]], notes: list[str] | None = None, table: object = None
    ) -> str:
        caption = self.page.caption(block)
        return self.page.render("exam/figure.html", images=images, notes=notes or [], table=table, caption=caption)


def _point_names(run: Run) -> list[str]:
    return distinct_names(run) or [str(row + 1) for row in range(len(run.points))]


def _refuse_notes(block: Block) -> None:
    if block.notes:
        raise block.place_of("note").error("an exam's figures take no notes. Say it in the text above the figure.")


def _fonts(words: list[str]) -> tuple[str, ...]:
    return fallbacks(" ".join(words)).files
