"""One step of a run as a small picture with no words, for a lesson's card on the home page.

It is SVG in the page's colour tokens, written without matplotlib, so a draft has it too and it follows the theme.
"""

from collections.abc import Iterator
from io import BytesIO

import numpy as np
from markupsafe import Markup

from explainer.core import Floats, Ints
from explainer.core.dendrogram import Dendrogram
from explainer.core.gaussians import full_covariances
from explainer.core.tiles import INK_LEVELS, Tile
from explainer.core.trace import NO_CLUSTER, Step
from explainer.figures.draw.regions import regions
from explainer.files import data_url
from explainer.scenarios import Photo, Run
from explainer.theme import palette

# Whole numbers on this grid are finer than the pixels of a card.
_WIDTH, _HEIGHT, _MARGIN = 480, 320, 30
_MOST_POINTS = 500
_MOST_POINTS_WITH_LINES = 30
_MOST_CENTROIDS = 20
_MOST_TILES = 12
_MOST_MOVES = 12
_MOST_MERGES = 40
_PHOTO_SIDE = 320


def home_picture(run: Run, index: int) -> Markup:
    step = run.trace.steps[index]
    if run.dataset.image:
        shapes = _photo(run, run.dataset.image, step)
    elif run.dataset.tile and step.centroids.size:
        shapes = "".join(_tiles(run.dataset.tile, run.to_data_units(step.centroids[:_MOST_TILES])))
    elif step.last and run.trace.merges is not None and run.trace.merges[:, 2].any():
        shapes = "".join(_tree(run.trace.merges, run.trace.labels))
    else:
        shapes = "".join(_plot(run, index))
    return Markup(f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" aria-hidden="true">{shapes}</svg>')


def tile_paths(tile: Tile, values: Floats) -> str:
    """A row as SVG, one unit to a pixel, in whatever fill it inherits."""
    picture = tile.ink(values)
    return "".join(
        '<path opacity="{:.2g}" d="{}"/>'.format(
            level / INK_LEVELS, "".join(f"M{x} {y}h1v1h-1" for y, x in np.argwhere(picture == level).tolist())
        )
        for level in np.unique(picture[picture > 0]).tolist()
    )


def _tiles(tile: Tile, centroids: Floats) -> Iterator[str]:
    rows = round((len(centroids) / 2) ** 0.5)
    across = -(-len(centroids) // rows)
    cell = np.array([tile.width, tile.height]) * 1.15
    scale = ((np.array([_WIDTH, _HEIGHT]) - _MARGIN) / (cell * (across, rows))).min()
    for cluster, values in enumerate(centroids):
        from_middle = np.array([cluster % across - (across - 1) / 2, cluster // across - (rows - 1) / 2]) * cell
        x, y = (from_middle - (tile.width / 2, tile.height / 2)) * scale + (_WIDTH / 2, _HEIGHT / 2)
        place = f'transform="translate({x:.0f} {y:.0f}) scale({scale:.2f})"'
        yield f'<g {place} fill="{_colour(cluster)}" shape-rendering="crispEdges">{tile_paths(tile, values)}</g>'


def _tree(merges: Floats, labels: Ints) -> Iterator[str]:
    """The top of a dendrogram, with the branches below the cut in their clusters' colours."""
    tree, n = Dendrogram(merges), len(labels)
    shown = range(max(n, 2 * n - 1 - _MOST_MERGES), 2 * n - 1)
    parts = {node: merges[node - n, :2].astype(int).tolist() for node in shown}
    # Each branch that is too low to show stands as one leaf.
    leaves = sorted({part for pair in parts.values() for part in pair} - set(shown), key=tree.firsts.__getitem__)
    x = dict(zip(leaves, np.linspace(_MARGIN, _WIDTH - _MARGIN, len(leaves)).tolist(), strict=True))
    y = dict.fromkeys(leaves, float(_HEIGHT - _MARGIN))
    yield '<g fill="none" stroke-width="4" stroke-linecap="round" stroke-linejoin="round">'
    links: dict[str, str] = {}
    for node, (one, other) in parts.items():
        x[node] = (x[one] + x[other]) / 2
        y[node] = _HEIGHT - _MARGIN - merges[node - n, 2] / merges[-1, 2] * (_HEIGHT - 2 * _MARGIN)
        for part in one, other:
            clusters = labels[tree.members(part)]
            colour = _colour(clusters[0] if clusters.min() == clusters.max() else NO_CLUSTER)
            links[colour] = links.get(colour, "") + f"M{x[part]:.0f} {y[part]:.0f}V{y[node]:.0f}H{x[node]:.0f}"
    yield from (f'<path d="{path}" stroke="{colour}"/>' for colour, path in links.items())
    yield "</g>"


def _plot(run: Run, index: int) -> Iterator[str]:
    step = run.trace.steps[index]
    rows = np.random.RandomState(0).permutation(run.drawn)[:_MOST_POINTS]
    labels = np.full(len(rows), NO_CLUSTER) if step.labels is None else step.labels[rows]
    points, path = run.plane.project(run.points[rows]), run.plane.project(_centroid_path(run, index))
    if run.plane.kind == "line":
        points[:, 1] = np.random.RandomState(0).uniform(-0.08, 0.08, len(rows)) * np.ptp(points)

    everything = np.concatenate([points, path.reshape(-1, 2)])
    low, high = everything.min(axis=0), everything.max(axis=0)
    size = np.array([_WIDTH, _HEIGHT])
    # One scale for both axes, with y up.
    scale = np.array([1, -1]) / (((high - low) / (size - 2 * _MARGIN)).max() or 1)
    points, path = ((places - (low + high) / 2) * scale + size / 2 for places in (points, path))
    centroids = path[-1]

    if "regions" in run.features and run.plane.kind != "components" and step.labels is not None:
        for cluster, region in enumerate(regions(centroids.tolist(), (0, 0, _WIDTH, _HEIGHT))):
            yield f'<polygon points="{_listed(np.array(region))}" fill="{_colour(cluster)}" opacity=".13"/>'
    for cluster, covariance in enumerate(step.marks.get("covariances", ())):
        yield _ellipse(centroids[cluster], covariance, run.plane.axes * scale[:, np.newaxis], cluster)

    yield '<g fill="none" stroke-linecap="round" stroke-linejoin="round">'
    dot = np.clip(130 / np.sqrt(len(rows)), 7, 20)
    # One path a colour, since a hierarchy starts with a cluster for every point.
    colours = np.array([_colour(cluster) for cluster in labels.tolist()])
    for colour in sorted(set(colours.tolist()), reverse=True):
        own, stroke = colours == colour, f'stroke="{colour}"'
        if len(rows) <= _MOST_POINTS_WITH_LINES and len(centroids) and colour != _colour(NO_CLUSTER):
            lines = "".join(f"M{_listed(ends)}" for ends in np.stack([points[own], centroids[labels[own]]], axis=1))
            yield f'<path d="{lines}" {stroke} stroke-width="3" opacity=".5"/>'
        yield f'<path d="{_dots(points[own])}" {stroke} stroke-width="{dot:.0f}" opacity=".85"/>'
    if len(centroids) <= _MOST_CENTROIDS and len(rows) > _MOST_POINTS_WITH_LINES and len(path) > 1:
        trails = "".join(f"M{_listed(trail)}" for trail in path.swapaxes(0, 1))
        yield f'<path d="{trails}" stroke="var(--ink)" stroke-width="2" opacity=".55"/>'
    yield "</g>"

    if len(centroids) <= _MOST_CENTROIDS:
        for cluster, centroid in enumerate(centroids):
            corners = _listed(centroid + np.array(palette.shape(cluster)) * [11, -11])
            yield f'<polygon points="{corners}" fill="{_colour(cluster)}" stroke="var(--ink)" stroke-width="3"/>'


def _centroid_path(run: Run, index: int) -> Floats:
    """(moves, centroids, columns): some of the places where the centroids have been, ending where they are."""
    now = run.trace.steps[index].centroids
    moves = [step.centroids for step in run.trace.steps[: index + 1] if step.centroids.shape == now.shape]
    if not len(now):
        return now[np.newaxis]
    kept = np.linspace(len(moves) - 1, 0, min(len(moves), _MOST_MOVES)).round().astype(int)[::-1]
    return np.array([moves[move] for move in kept])


def _ellipse(centre: Floats, covariance: Floats, axes: Floats, cluster: int) -> str:
    """Two standard deviations round a component's mean."""
    [matrix] = full_covariances(np.array([covariance]), axes.shape[1])
    variances, directions = np.linalg.eigh(axes @ matrix @ axes.T)
    angles = np.linspace(0, 2 * np.pi, 36, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    corners = _listed(centre + 2 * circle * np.sqrt(variances.clip(0)) @ directions.T)
    colour = _colour(cluster)
    return f'<polygon points="{corners}" fill="{colour}" fill-opacity=".13" stroke="{colour}" stroke-width="2"/>'


def _dots(points: Floats) -> str:
    """A line of no length for each point, which a round cap makes a dot. Steps between sorted points are short."""
    steps: Ints = np.diff(sorted(set(map(tuple, points.round().astype(int).tolist()))), axis=0, prepend=0)
    return "".join(f"m{across} {down}h0" for across, down in steps.tolist()).replace(" -", "-")


def _listed(places: Floats) -> str:
    return " ".join(map(str, places.round().astype(int).ravel().tolist()))


def _colour(cluster: int) -> str:
    return "var(--muted)" if cluster == NO_CLUSTER else f"var(--cluster-{cluster % len(palette.LIGHT.clusters)})"


def _photo(run: Run, photo: Photo, step: Step) -> str:
    from PIL import Image

    from explainer.scenarios.photos import shrunk

    colours = step.centroids[step.labels] if step.labels is not None and len(step.centroids) else run.points
    image, file = Image.fromarray(photo.painted(colours.round().clip(0, 255))), BytesIO()
    shrunk(image, _PHOTO_SIDE).save(file, "WEBP", quality=55, method=2)
    address = data_url("image/webp", file.getvalue())
    return f'<image href="{address}" width="{_WIDTH}" height="{_HEIGHT}" preserveAspectRatio="xMidYMid slice"/>'
