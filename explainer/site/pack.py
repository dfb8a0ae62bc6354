"""`explainer pack`: the site as one zip file, for reading offline or for an LMS."""

import io
import zipfile
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from explainer.cache import Cache
from explainer.errors import Problem, Report
from explainer.files import write_output
from explainer.lessons.page import Producer
from explainer.site.builder import Builder
from explainer.site.offline import with_offline_files
from explainer.site.scorm import scorm_files

_COMMENT = b"Packed by explainer"
_ORDINARY_FILE = 0o100644 << 16
_UNIX = 3


def pack(course: Path, format: str, out: Path, cache_dir: Path | None = None, python: bool = True) -> list[Problem]:
    """Write the course to `out` as "zip" or "scorm", and return the build's notices."""
    cache = Cache(cache_dir, read_only=True)
    with closing(Builder(course, cache, python="required" if python else "without")) as builder:
        site = builder.assemble()
        archive = _zipped(scorm_files(site) if format == "scorm" else with_offline_files(site))
    # Whatever else is in the course folder is the author's, whether or not this build read it.
    write_output(out, archive, inputs=[] if _is_an_earlier_pack(out) else course.rglob("*"))
    return site.report.notices


def _zipped(files: Mapping[str, Producer]) -> bytes:
    """The same bytes whenever and wherever it is made: entries are sorted, and carry no date or owner."""
    buffer, report = io.BytesIO(), Report()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = _COMMENT
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, _ORDINARY_FILE
            entry.compress_type = zipfile.ZIP_DEFLATED
            with report.collecting(), archive.open(entry, "w") as file:
                file.writelines(files[name]())
    report.raise_problems()
    return buffer.getvalue()


def _is_an_earlier_pack(path: Path) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return archive.comment == _COMMENT
    return False
