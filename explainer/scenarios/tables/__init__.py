"""Tables as people save them."""

import csv

import numpy as np

from explainer.errors import Report
from explainer.files import read_text
from explainer.scenarios.dataset import Dataset, Groups
from explainer.scenarios.scenario_file import ScenarioFile


def read_dataset(scenario: ScenarioFile, report: Report) -> Dataset:
    data = scenario.spec.data
    header, *rows = csv.reader(read_text(scenario.input_file("file")).splitlines())
    cells = dict(zip(header, zip(*rows, strict=True), strict=True))
    columns = (
        data.columns if isinstance(data.columns, list) else [c for c in header if c not in (data.label, data.names)]
    )
    groups = None
    if data.label:
        names, codes = np.unique(cells[data.label], return_inverse=True)
        groups = Groups(data.label, names.tolist(), codes)
    values = np.column_stack([np.array(cells[name], dtype=float) for name in columns])
    return Dataset(values, columns, groups, list(cells[data.names]) if isinstance(data.names, str) else None)
