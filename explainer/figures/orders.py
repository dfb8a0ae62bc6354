"""The drawings of a run that can be ordered from a Studio."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from explainer import limits
from explainer.cache import digest
from explainer.errors import Place
from explainer.figures import jobs
from explainer.figures.fonts import Fallbacks, fallbacks
from explainer.figures.stage import Stage
from explainer.figures.studio import Job, Order, Studio
from explainer.scenarios import Run

# A long run is split into jobs of this many frames, so that every core gets a share.
_FRAMES_A_JOB = 16
# A frame of this many points takes about twice as long as one of none.
_POINTS_A_UNIT_OF_WORK = 5_000


class Drawings:
    def __init__(self, studio: Studio, run: Run, most_points: int = limits.DRAWN_POINTS) -> None:
        self._studio = studio
        fonts = _fonts(studio, run)
        self._stage = Stage(run, studio.strings, most_points, fonts.files)
        self._fingerprint = digest(run.fingerprint, str(most_points), fonts.fingerprint)

    def frames(self) -> "Frames":
        steps = range(len(self._stage.run.trace.steps))
        return Frames([self._order(jobs.frames, steps[first:][:_FRAMES_A_JOB]) for first in steps[::_FRAMES_A_JOB]])

    def thumbnails(self, steps: Sequence[int]) -> Order:
        return self._order(jobs.thumbnails, steps)

    def storyboard(self, steps: Sequence[int], file_format: str) -> Order:
        return self._order(jobs.storyboard, steps, file_format)

    def _order(self, job: Callable[..., list[bytes]], steps: Sequence[int], *options: str) -> Order:
        stage = self._stage

        def prepare() -> Job:
            return partial(job, stage.scene, [stage.moment(step) for step in steps], *options)

        work = len(steps) * (1 + len(stage.run.drawn) // _POINTS_A_UNIT_OF_WORK)
        return self._studio.order(repr((job.__name__, self._fingerprint, list(steps), options)), prepare, work)


class Frames:
    """The PNG of every step. Asking for one waits for it."""

    def __init__(self, orders: list[Order]) -> None:
        self._orders = orders

    def __getitem__(self, step: int) -> bytes:
        return self._orders[step // _FRAMES_A_JOB].pictures()[step % _FRAMES_A_JOB]

    def __iter__(self) -> Iterator[bytes]:
        for order in self._orders:
            yield from order.pictures()


def _fonts(studio: Studio, run: Run) -> Fallbacks:
    words = [str(text) for key, text in studio.strings.table.items() if key.startswith(("caption.", "figure."))]
    axis_names = run.dataset.columns if run.points.shape[1] <= 2 else []
    fonts = fallbacks(" ".join([run.title, *axis_names, *words]))
    if fonts.missing and not any(fonts.remedy in notice.message for notice in studio.report.notices):
        message = f"no installed font has '{fonts.missing[:8]}', so frames show boxes there. {fonts.remedy}"
        studio.report.notice(Place(run.path), message)
    return fonts
