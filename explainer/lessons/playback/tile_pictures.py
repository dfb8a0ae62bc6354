"""Still pictures of rows and of clusters, for the data and clusters blocks of a scenario with `tile`."""

import numpy as np
from markupsafe import Markup

from explainer.core import Floats
from explainer.core.distances import distances
from explainer.core.tiles import Tile
from explainer.figures.home_picture import tile_paths
from explainer.scenarios import Run
from explainer.theme import Strings


def tile_svg(tile: Tile, values: Floats, description: str) -> Markup:
    """In the colour of the text, so that one drawing serves both themes and print."""
    opening = Markup('<svg class="tile" viewBox="0 0 {} {}" role="img" aria-label="{}">')
    return opening.format(tile.width, tile.height, description) + Markup(f"{tile_paths(tile, values)}</svg>")


def row_picture(run: Run, tile: Tile, row: int, strings: Strings) -> Markup:
    dataset, groups = run.source, run.source.groups
    name = dataset.names[row] if dataset.names else strings("player.point", number=row + 1)
    known = f" ({groups.column}: {groups.names[groups.codes[row]]})" if groups else ""
    return tile_svg(tile, dataset.values[row], strings("tiles.picture", name=name + known))


def cluster_pictures(run: Run, tile: Tile, names: list[str], strings: Strings) -> list[dict[str, object]]:
    """Each cluster's centroid, or its mean if it has none, with its nearest, middle and farthest members."""
    cards: list[dict[str, object]] = []
    centroids = run.trace.steps[-1].centroids
    for cluster, name in enumerate(names):
        rows = np.flatnonzero(run.trace.labels == cluster)
        if cluster >= len(centroids) and not len(rows):
            continue
        centre = centroids[cluster] if cluster < len(centroids) else run.points[rows].mean(axis=0)
        if len(rows):
            rows = rows[distances(run.points[rows], centre[None], run.trace.metric).ravel().argsort(kind="stable")]
        members = dict.fromkeys(rows[[0, len(rows) // 2, -1]].tolist()) if len(rows) else ()
        # A prepared centroid cannot always be turned back into pixels, so show the mean of its members.
        pixels = (
            run.source.values[rows].sum(axis=0) / max(len(rows), 1) if run.dataset.source else run.to_data_units(centre)
        )
        cards.append(
            {
                "cluster": cluster,
                "picture": tile_svg(tile, pixels, strings("tiles.picture", name=name)),
                "members": [row_picture(run, tile, row, strings) for row in members],
            }
        )
    return cards
