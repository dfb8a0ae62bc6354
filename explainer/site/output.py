"""Puts a site in its folder, and touches nothing there that a build did not write."""

import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from explainer.errors import Place, Report
from explainer.files import refuse_file_as_folder, replace_file
from explainer.lessons.page import Producer

MANIFEST = ".explainer-manifest.json"


def write_site(files: Mapping[str, Producer], out: Path) -> None:
    """Stage every file, then replace them one by one, so that a failure leaves the last site whole."""
    try:
        refuse_file_as_folder(out)
        folder = out.resolve()
        ours = _read_manifest(folder)
        _refuse_to_overwrite(set(files), ours, out)
        staging = _staging_folder(folder)
        shutil.rmtree(staging, ignore_errors=True)
        try:
            _stage(files, staging)
            _replace(set(files), ours, staging, folder)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        raise Place(out).error(f"cannot write the site here ({error.strerror}). Give -o another folder.") from None


def _read_manifest(out: Path) -> set[str]:
    path = out / MANIFEST
    if not path.exists():
        return set()
    try:
        return {name for name in json.loads(path.read_bytes())["files"] if _stays_inside(name, out)}
    except (ValueError, KeyError, TypeError):
        raise Place(path).error(
            "this list of the files that the last build wrote is damaged. Delete the old site, or build elsewhere."
        ) from None


def _stays_inside(name: str, out: Path) -> bool:
    """False for a path that climbs out of the folder, or that goes through a link."""
    path = out / name
    return path.is_relative_to(out) and os.path.realpath(path) == str(path)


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
    twins = (out / other for other in names if other.casefold() == name.casefold())
    return any(twin.exists() and twin.samefile(out / name) for twin in twins)


def _staging_folder(out: Path) -> Path:
    # Beside the site where possible, so that a killed build leaves nothing in it to be published.
    out.parent.mkdir(parents=True, exist_ok=True)
    beside = os.access(out.parent, os.W_OK) and not os.path.ismount(out)
    return (out.parent if beside else out) / f".{out.name}.explainer-staging"


def _stage(files: Mapping[str, Producer], staging: Path) -> None:
    report = Report()
    for folder in {(staging / name).parent for name in files}:
        folder.mkdir(parents=True, exist_ok=True)
    for name, produce in files.items():
        with report.collecting(), (staging / name).open("wb") as file:
            file.writelines(produce())
    report.raise_problems()


def _replace(names: set[str], ours: set[str], staging: Path, out: Path) -> None:
    # Claim the new names first: if the build dies midway, the next one still knows them for ours.
    _write_manifest(ours | names, out)
    for folder in {(out / name).parent for name in names}:
        folder.mkdir(parents=True, exist_ok=True)
    for name in sorted(names):
        (staging / name).replace(out / name)
    for name in ours - names:
        if (out / name).is_file() and not _is_one_of(name, names, out):
            (out / name).unlink()
            with suppress(OSError):
                for parent in Path(name).parents[:-1]:
                    (out / parent).rmdir()
    _write_manifest(names, out)


def _write_manifest(names: set[str], out: Path) -> None:
    replace_file(out / MANIFEST, json.dumps({"format": 1, "files": sorted(names)}, indent=0).encode())
