"""What workers are asked to do. Each job imports matplotlib when it runs, so naming one costs nothing."""

from collections.abc import Iterable

from explainer.figures.layout import Layout
from explainer.figures.scene import Curve, Moment, Scene, SilhouettePlot


def frames(scene: Scene, moments: list[Moment]) -> list[bytes]:
    from explainer.figures.frames import frames

    return _drawn(frames(scene, moments))


def thumbnails(scene: Scene, moments: list[Moment]) -> list[bytes]:
    from explainer.figures.frames import thumbnails

    return _drawn(thumbnails(scene, moments))


def inline_plots(scene: Scene, moments: list[Moment], layout: Layout) -> list[bytes]:
    from explainer.figures.inline_svg import inline_plot

    return _drawn(inline_plot(scene, moment, layout) for moment in moments)


def inline_graphs(graphs: list[Curve | SilhouettePlot]) -> list[bytes]:
    from explainer.figures.graphs import inline_graph

    return _drawn(map(inline_graph, graphs))


def storyboard(scene: Scene, moments: list[Moment], file_format: str) -> list[bytes]:
    from explainer.figures.canvas import house_style
    from explainer.figures.storyboard import storyboard

    with house_style():
        return [storyboard(scene, moments, file_format)]


def _drawn(lazy_pictures: Iterable[bytes]) -> list[bytes]:
    from explainer.figures.canvas import house_style

    with house_style():
        return list(lazy_pictures)
