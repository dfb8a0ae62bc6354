"""The notebook that a lab can be taken away as. It needs only numpy, because it carries the code that marks it."""

import bz2
import json
import re
from functools import cache
from urllib.parse import quote

from explainer.cache import digest
from explainer.labs.sources import numpy_only_sources
from explainer.lessons.blocks.code.notebook import Cell, base64_lines, data_cells, notebook_of
from explainer.lessons.blocks.code.programs import Listing
from explainer.lessons.blocks.code.source import assignment, call, comment
from explainer.lessons.page import Page
from explainer.scenarios import Run

_UNPACKING = """import atexit, base64, bz2, json, pathlib, shutil, sys, tempfile

_folder = tempfile.mkdtemp()
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name, _text in json.loads(bz2.decompress(base64.b64decode(
{}))).items():
    pathlib.Path(_folder, _name).parent.mkdir(parents=True, exist_ok=True)
    pathlib.Path(_folder, _name).write_text(_text, encoding="utf-8")
sys.path.insert(0, _folder)"""


def offer_notebook(page: Page, run: Run, job: dict[str, object], code: str, prompt: str) -> tuple[str, str]:
    """Returns the notebook's address, and the key of the copy that blocks/lab/downloads.js puts the reader's code in.

    `job` has the lab's task and checks, and `prompt` is HTML. The page holds the package once for all its labs.
    """
    t = page.strings
    words = {key: entry for key, entry in t.table.items() if key.startswith(("verdict.", "caption."))}
    package = f"{comment(t('download.package'))}\n{_package(json.dumps(words))}"
    setting_up = ["points = points.astype(float)"]
    if job["task"]:
        setting_up += [assignment("centroids", run.trace.steps[0].centroids, "np.array({}, dtype=float)")]
    arguments = ["globals()", *(f"{name}={value!r}" for name, value in job.items() if value)]
    setting_up += ["", "from explainer.labs.download import Download", "", call("_lab = Download", arguments)]
    marking = [("code", f"{comment(t('download.marking'))}\nis_right = _lab.mark()")] if any(job.values()) else []

    def notebook(package: str) -> bytes:
        cells: list[Cell] = [("markdown", f"<div>{prompt}</div>\n\n{t('code.notebook_intro')}"), ("package", package)]
        cells += [*data_cells(Listing(run, t)), ("code", "\n".join(setting_up))]
        return notebook_of([*cells, ("lab", code), *marking])

    bare = notebook("").decode()
    page.embed("lab-package", lambda: package)
    key = page.embed(f"notebook-{digest(bare)[:10]}", lambda: json.loads(bare))
    # A bare page has no file beside it to link to, so its link works only through the script.
    if not page.publishes:
        return "", key
    path = f"labs/{key}/{job['task'] or run.name}.ipynb"
    page.publish(path, lambda: [notebook(package)])
    return quote(path), key


@cache
def _package(strings: str) -> str:
    """The code that unpacks our numpy-only sources, with these strings, where `import` finds them first."""
    files = {name: _without_comments(content.decode()) for name, content in numpy_only_sources().items()}
    packed = json.dumps(files | {"explainer/labs/strings.json": strings}).encode()
    return _UNPACKING.format(base64_lines(bz2.compress(packed)))


def _without_comments(source: str) -> str:
    """Remove comment lines from our own code. A docstring is left empty, since it may be a class's whole body."""
    return re.sub(r"(?m)^ *#.*\n", "", re.sub(r'(?ms)^( *)""".*?"""$', r'\1""', source))
