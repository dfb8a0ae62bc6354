"""A run's frames, thumbnails and storyboard, submitted to a RenderQueue."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from explainer import limits
from explainer.cache import digest
from explainer.errors import Place
from explainer.figures import jobs
from explainer.figures.fonts import Fallbacks, fallbacks
from explainer.figures.render_queue import Job, PendingImages, RenderQueue
from explainer.figures.scene import Pin
from explainer.figures.scene_builder import MOST_NAMED_LEAVES, SceneBuilder
from explainer.scenarios import Run

# A long run is split into jobs of this many frames, so that every core gets a share.
_FRAMES_A_JOB = 16
# A frame of this many points takes about twice as long as one of none.
_POINTS_A_UNIT_OF_WORK = 5_000

Pins = Mapping[int, Sequence[Pin]]


class RunImages:
    def __init__(
        self, queue: RenderQueue, run: Run, most_points: int = limits.DRAWN_POINTS, tiles: bool = True
    ) -> None:
        self._queue = queue
        fonts = _fonts(queue, run)
        self._builder = SceneBuilder(run, queue.strings, most_points, fonts.files, tiles)
        self._fingerprint = digest(run.fingerprint, str((most_points, self._builder.tiles)), fonts.fingerprint)

    def frames(self, steps: Sequence[int] | None = None) -> "Frames":
        """Of every step, unless told which."""
        steps = range(len(self._builder.run.trace.steps)) if steps is None else steps
        batches = [steps[first : first + _FRAMES_A_JOB] for first in range(0, len(steps), _FRAMES_A_JOB)]
        return Frames([self._submit(jobs.frames, batch) for batch in batches])

    def thumbnails(self, steps: Sequence[int], pins: Pins | None = None) -> PendingImages:
        return self._submit(jobs.thumbnails, steps, pins=pins)

    def storyboard(self, steps: Sequence[int], file_format: str) -> PendingImages:
        return self._submit(jobs.storyboard, steps, file_format)

    def _submit(
        self, job: Callable[..., list[bytes]], steps: Sequence[int], *options: str, pins: Pins | None = None
    ) -> PendingImages:
        def prepare() -> Job:
            snapshots = [self._builder.snapshot(step, (pins or {}).get(step, ())) for step in steps]
            return partial(job, self._builder.scene, snapshots, *options)

        work = len(steps) * (1 + len(self._builder.run.drawn) // _POINTS_A_UNIT_OF_WORK)
        return self._queue.submit(repr((job.__name__, self._fingerprint, list(steps), options, pins)), prepare, work)


class Frames:
    """PNG files, in the order of the steps asked for. Asking for one waits for it."""

    def __init__(self, batches: list[PendingImages]) -> None:
        self._batches = batches

    def __getitem__(self, place: int) -> bytes:
        return self._batches[place // _FRAMES_A_JOB].result()[place % _FRAMES_A_JOB]

    def __iter__(self) -> Iterator[bytes]:
        return (frame for batch in self._batches for frame in batch.result())


def _fonts(queue: RenderQueue, run: Run) -> Fallbacks:
    words = [str(text) for key, text in queue.strings.table.items() if key.startswith(("caption.", "figure."))]
    axis_names = run.dataset.columns if run.points.shape[1] <= 2 else []
    names = (run.dataset.names or [])[:MOST_NAMED_LEAVES] if run.trace.merges is not None else []
    captions = dict.fromkeys(step.caption for step in run.trace.steps if step.caption)
    fonts = fallbacks(" ".join([run.title, *axis_names, *names, *captions, *words]))
    queue.fonts.add(fonts)
    if fonts.missing and not any(fonts.remedy in notice.message for notice in queue.report.notices):
        message = f"no installed font has '{fonts.missing[:8]}', so frames show boxes there. {fonts.remedy}"
        queue.report.notice(Place(run.path), message)
    return fonts
