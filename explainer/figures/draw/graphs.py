"""Graphs of a run's measures, for a page."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from explainer.core import Floats
from explainer.core.distances import reach
from explainer.figures.draw.canvas import default_settings
from explainer.figures.draw.inline_svg import InlineSvg
from explainer.figures.draw.scatter import ticks
from explainer.figures.scene import FIGURE, Curve, Graph, KDistancePlot, SilhouettePlot
from explainer.theme import Strings
from explainer.theme.palette import LIGHT, shape

_SIZE = FIGURE.tick_size
_HEIGHT = 520
# A silhouette's outline needs no more corners than this.
_MOST_BARS = 120
_MOST_CORNERS = 200
_MOST_DOTS = 40


@default_settings()
def inline_graph(graph: Graph) -> bytes:
    svg = InlineSvg(FIGURE.width, _HEIGHT)
    graph_figure(graph).draw(svg)
    return svg.finish()


def graph_figure(graph: Graph) -> Figure:
    figure = Figure((FIGURE.width / 72, _HEIGHT / 72), dpi=72, frameon=False)
    axes = figure.add_axes((0, 0, 1, 1), frame_on=False)
    axes.tick_params(bottom=False, left=False, length=0, pad=_SIZE / 2, labelsize=_SIZE, labelcolor=LIGHT.muted)
    if isinstance(graph, Curve):
        _draw_curve(axes, graph)
    elif isinstance(graph, KDistancePlot):
        _draw_k_distances(axes, graph)
    else:
        _draw_silhouettes(axes, graph)
    return figure


def _draw_curve(axes: Axes, curve: Curve) -> None:
    ks, values = list(curve.values), list(curve.values.values())
    low, high = min(0, *values), 1.08 * max(0, *values) or 1
    bars = {k: (curve.values[k] - error, curve.values[k] + error) for k, error in (curve.errors or {}).items()}
    if bars:
        ends = np.append(list(bars.values()), 0)
        low, high = ends.min() - 0.06 * np.ptp(ends) * (ends.min() < 0), ends.max() + 0.1 * np.ptp(ends)
    named = ks if len(ks) <= 12 else [int(k) for k in ticks(ks[0], ks[-1], 8, curve.strings)]
    axes.set_xticks(named, map(str, named))
    axes.set_xlim(ks[0] - 0.4, ks[-1] + 0.4)
    longest_label = _draw_levels(axes, low, high, curve.strings)
    axes.plot(ks, values, color=LIGHT.accent, linewidth=3.5)
    for k, bar in bars.items():
        axes.plot([k, k], bar, "_-", color=LIGHT.ink, linewidth=2, markersize=min(16, 300 / len(ks)), mew=2)
    if len(ks) <= _MOST_DOTS:
        size, rim = (10, 0) if bars else (15, 3)
        axes.plot(ks, values, "o", color=LIGHT.accent, markersize=size, markeredgecolor=LIGHT.paper, mew=rim)
    if curve.marked is not None and curve.marked in curve.values:
        axes.plot(curve.marked, curve.values[curve.marked], "o", color=LIGHT.ink, mfc="none", markersize=32, mew=2.5)
    _name_axes(axes, curve.name, curve.strings("figure.k_axis"), longest_label)


def _draw_k_distances(axes: Axes, plot: KDistancePlot) -> None:
    distances, count, strings = plot.distances, len(plot.distances), plot.strings
    shares, high = 100 * np.arange(1, count + 1) / count, 1.08 * max(distances[-1], plot.eps or 0) or 1
    quarters = range(0, 101, 25)
    axes.set_xticks(quarters, [strings("figure.percent", percent=percent) for percent in quarters])
    axes.set_xlim(-1, 105)
    longest_label = _draw_levels(axes, 0, high, strings)
    # Corners at even steps along the curve keep both its long flat part and its steep end.
    along = shares / 100 + distances / high
    core = count if plot.eps is None else int(distances.searchsorted(reach(plot.eps), side="right"))
    corners = np.unique([*along.searchsorted(np.linspace(along[0], along[-1], _MOST_CORNERS)), max(0, core - 1)])
    below = corners[corners < core]
    for rows, colour in ((corners[max(0, len(below) - 1) :], LIGHT.muted), (below, LIGHT.accent)):
        dots = "o" if count <= _MOST_DOTS else ""
        axes.plot(shares[rows], distances[rows], f"{dots}-", color=colour, linewidth=3.5, markersize=12, mew=0)
    _name_axes(axes, plot.name, strings("figure.k_distance_order"), longest_label)
    if plot.eps is None:
        return
    axes.axhline(plot.eps, color=LIGHT.ink, linewidth=2.5, dashes=(4, 3))
    # The label goes to the end of the line that the curve is farther from.
    x, side = (1, "left") if distances[count // 4] < plot.eps else (104, "right")
    label = strings("figure.eps", eps=plot.eps)
    axes.text(x, plot.eps + 0.015 * high, label, size=_SIZE, color=LIGHT.ink, ha=side, va="bottom")


def _draw_levels(axes: Axes, low: float, high: float, strings: Strings) -> int:
    """The y axis, with a line across at each tick. Returns the length of its longest label."""
    levels = ticks(low, high, 6, strings)
    axes.set_yticks(list(levels), list(levels.values()))
    axes.set_ylim(low, high)
    for level in levels:
        axes.axhline(level, color=LIGHT.line if level else LIGHT.muted, linewidth=1.5)
    return max(map(len, levels.values()))


def _draw_silhouettes(axes: Axes, plot: SilhouettePlot) -> None:
    count = sum(map(len, plot.clusters))
    gap, top = count * 0.12 / len(plot.clusters), 0.0
    for cluster, values in enumerate(plot.clusters):
        if len(values):
            lengths, heights = _outline(values, most_bars=max(2, _MOST_BARS * len(values) // count))
            axes.fill(lengths, top + heights, color=LIGHT.cluster(cluster), linewidth=0)
            if len(values) + gap > count / 12:
                _name_cluster(axes, cluster, top + len(values) / 2)
            top += len(values) + gap

    low = min(-0.05, *(values.min(initial=0) - 0.02 for values in plot.clusters))
    marks = ticks(low, 1.02, 6, plot.strings)
    axes.set_xticks(list(marks), list(marks.values()))
    axes.set(xlim=(low, 1.02), ylim=(top, -gap), yticks=[])
    for mark in marks:
        axes.axvline(mark, color=LIGHT.line if mark else LIGHT.muted, linewidth=1.5, zorder=0)
    axes.axvline(plot.mean, color=LIGHT.ink, linewidth=2.5, dashes=(4, 3))
    mean = plot.strings("figure.mean", value=round(plot.mean, 2))
    side = "right" if plot.mean > 0.85 else "left" if plot.mean < 0.3 else "center"
    above = axes.get_xaxis_transform()
    axes.text(plot.mean, 1.02, mean, size=_SIZE, color=LIGHT.ink, ha=side, va="bottom", transform=above)
    _name_axes(axes, "", plot.strings("figure.silhouette_axis"), len(str(len(plot.clusters))) + 2)


def _outline(values: Floats, most_bars: int) -> tuple[Floats, Floats]:
    """Around the sorted values: a bar for each while they are few enough to see, and a smooth edge after that."""
    falling, count = np.sort(values)[::-1], len(values)
    if count <= most_bars:
        lengths, heights = falling.repeat(2), np.arange(count + 1.0).repeat(2)[1:-1]
    else:
        lengths, heights = np.quantile(values, np.linspace(1, 0, most_bars)), np.linspace(0, count, most_bars)
    return np.pad(lengths, 1), np.pad(heights, 1, mode="edge")


def _name_cluster(axes: Axes, cluster: int, height: float) -> None:
    beside = axes.get_yaxis_transform()
    marker = np.array([*shape(cluster), shape(cluster)[0]])
    # matplotlib scales every marker to the same box, which would undo the shapes' equal weight.
    size = 18 * abs(marker).max()
    axes.plot(-0.025, height, marker=marker, markersize=size, mew=0, color=LIGHT.cluster(cluster), transform=beside)
    axes.text(-0.05, height, str(cluster + 1), size=_SIZE, color=LIGHT.muted, ha="right", va="center", transform=beside)


def _name_axes(axes: Axes, y_name: str, x_name: str, longest_label: int) -> None:
    """Name the axes, and leave room on the left for labels of so many characters."""
    left = _SIZE * (0.62 * longest_label + 0.6) / FIGURE.width
    bottom, top = 3.2 * _SIZE / _HEIGHT, 1 - 1.8 * _SIZE / _HEIGHT
    axes.set_position((left, bottom, 0.98 - left, top - bottom))
    axes.figure.text(0.002, 0.99, y_name, size=_SIZE, color=LIGHT.ink, va="top")
    axes.figure.text((left + 0.98) / 2, 0.02, x_name, size=_SIZE, color=LIGHT.ink, ha="center")
