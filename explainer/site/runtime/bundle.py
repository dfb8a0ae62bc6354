"""The `python/` folder of a site: the fetched runtime, with explainer's numpy-only code as it is today."""

import zlib
from functools import cached_property
from typing import Literal

from explainer.errors import Report
from explainer.labs.sources import numpy_only_sources
from explainer.lessons.page import Page, Producer
from explainer.theme.scripts import script_json
from explainer.theme.sources import BUNDLED

FOLDER = "python"
# Whether a site that has labs goes without Python, has it if it can be had, or is refused without it.
Need = Literal["without", "wanted", "required"]


class Bundle:
    """Fetches at most once, however often a preview rebuilds."""

    def __init__(self, need: Need) -> None:
        self.need = need

    def is_available(self) -> bool:
        return self.need != "without" and not self._files[1]

    def add_to(self, pages: list[Page], report: Report) -> dict[str, Producer]:
        """Tell each page that has a lab which scripts to load, and return the site's files for them."""
        with_labs = [page for page in pages if page.labs]
        if not with_labs or self.need == "without" or report.problems:
            return {}
        files, failure = self._files
        if failure and self.need == "required":
            advice = "To hand out labs that cannot run, use build, or pack --without-python."
            report.problem(with_labs[0].labs[0], f"the labs have no Python: {failure} {advice}")
        elif failure:
            report.notice(with_labs[0].labs[0], f"the labs cannot run, and only offer their notebooks: {failure}")
        else:
            for page in with_labs:
                page.embedded["python"] = script_json(self._listing)
        return {f"{FOLDER}/{name}": _producer(content) for name, content in files.items()}

    @cached_property
    def _files(self) -> tuple[dict[str, bytes], str]:
        """The files, or else why there are none."""
        from explainer.site.runtime.fetch import VERSIONS, RuntimeUnavailable, runtime_files
        from explainer.site.runtime.parts import part_scripts

        try:
            files = runtime_files()
        except RuntimeUnavailable as error:
            return {}, str(error)
        licences = {f"licences/{path.name}": path.read_bytes() for path in (BUNDLED / "runtime/licences").iterdir()}
        licences["licences/README.txt"] = licences["licences/README.txt"].decode().format(**VERSIONS).encode()
        return files | part_scripts("explainer", numpy_only_sources()) | licences, ""

    @cached_property
    def _listing(self) -> dict[str, object]:
        """The worker's code, and each part's scripts. Their addresses change with them, so no cache serves old ones."""
        parts: dict[str, list[str]] = {}
        for name, content in self._files[0].items():
            if name.endswith(".js"):
                parts.setdefault(name.partition("-")[0], []).append(f"{FOLDER}/{name}?{zlib.crc32(content):x}")
        from rjsmin import jsmin

        return {"worker": jsmin((BUNDLED / "runtime/worker.js").read_text(encoding="utf-8")), "parts": parts}


def _producer(content: bytes) -> Producer:
    return lambda: [content]
