"""Puts a site in its folder, and touches nothing there that a build did not write."""

import json
import logging
import os
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from explainer.errors import Place, Report
from explainer.files import refuse_file_as_folder, replace_file, stamp
from explainer.lessons.page import Producer

MANIFEST = ".explainer-manifest.json"


def write_site(files: Mapping[str, Producer], out: Path, unchanged: Mapping[str, str] | None = None) -> dict[str, str]:
    """Stage every file, then swap them in. Any failure leaves the last site whole. Returns each file's stamp.

    `unchanged` has the stamps of files that an earlier build wrote as they should be now. Those that nobody has
    touched since then are left in place.
    """
    try:
        refuse_file_as_folder(out)
        folder = out.resolve()
        with _staging_folder(folder) as staging:
            left = {name: was for name, was in (unchanged or {}).items() if stamp(folder, name) == was}
            ours = _read_manifest(folder, left)
            _refuse_to_overwrite(set(files), ours, out)
            _stage({name: files[name] for name in files if name not in left}, staging / "new")
            _swap(set(files), ours, left, staging, folder)
            return {name: left.get(name) or stamp(folder, name) for name in [*files, MANIFEST]}
    except OSError as error:
        raise Place(out).error(f"cannot write the site here ({error.strerror}). Give -o another folder.") from None


def as_written(out: Path, name: str, was: str, make: Producer) -> Producer:
    """A file that an earlier build wrote with this stamp. It is made again only if it has been touched."""
    return lambda: [(out / name).read_bytes()] if stamp(out, name) == was else make()


@contextmanager
def _staging_folder(out: Path) -> Iterator[Path]:
    """An empty folder, once no other build is writing to `out`."""
    out.parent.mkdir(parents=True, exist_ok=True)
    # Beside the site where possible, so that a killed build leaves nothing in it to be published.
    beside = os.access(out.parent, os.W_OK) and not os.path.ismount(out)
    staging = (out.parent if beside else out) / f".{out.name}.explainer-staging"
    lock = FileLock(staging.with_suffix(".explainer-lock"))
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        logging.getLogger("explainer").warning("Waiting for another build to finish writing %s", out)
        held = lock.acquire()
    with held:
        shutil.rmtree(staging, ignore_errors=True)
        try:
            yield staging
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def _read_manifest(out: Path, left: Collection[str]) -> set[str]:
    path = out / MANIFEST
    if not path.exists():
        return set()
    try:
        return {name for name in json.loads(path.read_bytes())["files"] if name in left or _stays_inside(name, out)}
    except (ValueError, KeyError, TypeError):
        raise Place(path).error(
            "this list of the files that the last build wrote is damaged. Delete the old site, or build elsewhere."
        ) from None


def _write_manifest(names: set[str], out: Path) -> None:
    replace_file(out / MANIFEST, json.dumps({"format": 1, "files": sorted(names)}, indent=0).encode())


def _stays_inside(name: str, out: Path) -> bool:
    """False for a path that climbs out of the folder, or that goes through a link."""
    path = out / name
    # On Windows, `realpath` also changes a name to the case that it has on disk.
    return path.is_relative_to(out) and os.path.normcase(os.path.realpath(path)) == os.path.normcase(path)


def _refuse_to_overwrite(names: set[str], ours: set[str], out: Path) -> None:
    report, folder = Report(), out.resolve()
    for name in sorted(names - ours):
        path = folder / name
        blocked = any((folder / parent).is_file() for parent in Path(name).parents)
        if blocked or not _stays_inside(name, folder) or (path.exists() and not _is_one_of(name, ours, folder)):
            advice = "Move it, or give -o another folder."
            report.problem(Place(out / name), f"no build wrote what is here, so it is not replaced. {advice}")
    report.raise_problems()


def _is_one_of(name: str, names: set[str], out: Path) -> bool:
    """On Windows and macOS, `Intro.html` and `intro.html` are one file."""
    same_but_for_case = (out / other for other in names if other.casefold() == name.casefold())
    return any(path.exists() and path.samefile(out / name) for path in same_but_for_case)


def _stage(files: Mapping[str, Producer], staging: Path) -> None:
    report = Report()
    for folder in {(staging / name).parent for name in files}:
        folder.mkdir(parents=True, exist_ok=True)
    for name, produce in files.items():
        with report.collecting(), (staging / name).open("wb") as file:
            file.writelines(produce())
    report.raise_problems()


def _swap(names: set[str], ours: set[str], left: Collection[str], staging: Path, out: Path) -> None:
    """Move the old files aside and the new ones in. After a failure or Ctrl-C, undo each move, last first."""

    def move(name: str, source: Path, target: Path) -> None:
        undo.callback(_move, name, target, source)
        try:
            _move(name, source, target)
        except OSError as error:
            advice = "The site is as it was. Close any program that has the file open, or check the permissions."
            raise Place(out / name).error(f"cannot write this file ({error.strerror}). {advice}") from None

    with ExitStack() as undo:
        # Claim the new names first: if the build is killed midway, the next one still knows them for ours.
        _write_manifest(ours | names, out)
        undo.callback(_write_manifest, ours, out)
        undo.callback(_remove_empty_folders, names - ours, out)
        # Old names go first, so that a file or folder that is renamed only in case gets its new spelling.
        for name in sorted(ours - names):
            move(name, out, staging / "old")
        _remove_empty_folders(ours - names, out)
        for name in sorted(names.difference(left)):
            move(name, out, staging / "old")
            move(name, staging / "new", out)
        _write_manifest(names, out)
        undo.pop_all()


def _move(name: str, source: Path, target: Path) -> None:
    if (source / name).is_file():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).replace(target / name)


def _remove_empty_folders(names: set[str], out: Path) -> None:
    for folder in sorted({parent for name in names for parent in Path(name).parents[:-1]}, reverse=True):
        with suppress(OSError):
            (out / folder).rmdir()
