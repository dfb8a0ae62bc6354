"""`make bench`, or `make bench ONLY="builds pages"`. docs/contributing/performance.md sums up what it prints."""

import compileall
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import algorithms, builds, core, features, gestures, labs, pages, rebuilds, restarts
from tests.support import REPOSITORY

GROUPS = {
    "builds": builds.measure,
    "rebuilds": rebuilds.measure,
    "pages": pages.measure,
    "kmeans": lambda folder: core.measure_kmeans(),
    "restarts": restarts.measure,
    "mixtures": algorithms.measure_mixtures,
    "dbscan": algorithms.measure_dbscan,
    "hierarchies": algorithms.measure_hierarchies,
    "medoids-and-batches": algorithms.measure_others,
    "distances": algorithms.measure_distances,
    "measures": lambda folder: core.measure_others(),
    "growth": lambda folder: [*builds.measure_growth(folder), *core.measure_growth()],
    "features": features.measure,
    "players": features.measure_players,
    "sites": features.measure_sites,
    "exam": features.measure_exam,
    "labs": labs.measure,
    "gestures": gestures.measure,
}

# pip compiles an installed package, as it has the peers, but not a checkout.
compileall.compile_dir(REPOSITORY / "explainer", quiet=1)
# Templates are compiled by the first build, as on a user's machine.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
with TemporaryDirectory() as scratch:
    for group in sys.argv[1:] or GROUPS:
        print(f"\n| {group} | Ours | Peer | Ratio |\n|---|--:|--:|--:|")
        for row in GROUPS[group](Path(scratch).resolve()):
            print(row, flush=True)
