"""`make bench`, or `make bench ONLY="builds pages"`. Prints the tables of docs/performance.md."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import builds, core, pages
from tests.benchmarks.rows import Row


def measure_core(folder):
    return [Row(row["case"], row["ours"], row["peer"], "s") for row in core.measure()]


GROUPS = {"builds": builds.measure, "pages": pages.measure, "growth": builds.measure_growth, "core": measure_core}

with TemporaryDirectory() as scratch:
    for group in sys.argv[1:] or GROUPS:
        print(f"\n| {group} | Ours | Peer | Ratio |\n|---|--:|--:|--:|")
        for row in GROUPS[group](Path(scratch).resolve()):
            print(row, flush=True)
