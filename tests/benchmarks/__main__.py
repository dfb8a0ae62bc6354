"""`make bench`, or `make bench ONLY="builds pages"`. Prints the tables of docs/performance.md."""

import compileall
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import builds, core, features, gestures, pages
from tests.benchmarks.rows import Row
from tests.support import REPOSITORY


def measure_core(folder):
    yield from (Row(row["case"], row["ours"], row["peer"], "s") for row in core.measure())
    yield Row("Peak memory, 1,000,000 × 10", core.peak_megabytes(), None, "MB")


GROUPS = {
    "builds": builds.measure,
    "pages": pages.measure,
    "growth": builds.measure_growth,
    "core": measure_core,
    "features": features.measure,
    "gestures": gestures.measure,
}

# pip compiles an installed package, as it has the peers, but not a checkout.
compileall.compile_dir(REPOSITORY / "explainer", quiet=1)
with TemporaryDirectory() as scratch:
    for group in sys.argv[1:] or GROUPS:
        print(f"\n| {group} | Ours | Peer | Ratio |\n|---|--:|--:|--:|")
        for row in GROUPS[group](Path(scratch).resolve()):
            print(row, flush=True)
