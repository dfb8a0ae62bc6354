"""Scenarios by name or by path, each read and run once."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from explainer import limits
from explainer.cache import Cache
from explainer.core.checks import LARGEST_SEED
from explainer.errors import AuthorError, Place, Problem, Report, suggest
from explainer.files import existing_file, signature
from explainer.scenarios.dataset import Dataset
from explainer.scenarios.expect import check_expectations
from explainer.scenarios.run import Run, run_saved, run_scenario
from explainer.scenarios.scenario_file import ScenarioFile
from explainer.scenarios.schema import Data, Scenario
from explainer.scenarios.sources import load_dataset, shared_dataset
from explainer.scenarios.trace_file import TraceFile

Seeded = TypeVar("Seeded", Data, Scenario)


@dataclass
class _Loaded:
    """A scenario with its data. `chain` is its own name, then those that `like` leads through."""

    file: ScenarioFile
    dataset: Dataset
    notices: list[Problem]
    chain: list[str]
    saved: TraceFile | None = None
    run: Run | None = None


class Scenarios:
    """The scenarios of the course at `root`, which read nothing from outside it. With no course, those of `folder`."""

    def __init__(self, root: Path | None, cache: Cache, folder: Path | None = None, check_expect: bool = True) -> None:
        self._root, self._cache, self._check_expect = root, cache, check_expect
        self._folder = folder or Path(root or "", "scenarios")
        self._loaded: dict[str, _Loaded] = {}
        self._failed: dict[str, list[Problem]] = {}
        self.used: set[str] = set()

    @property
    def names(self) -> list[str]:
        return list(self._paths)

    def run(self, name: str, named_at: Place) -> Run:
        name = _normal(name)
        if name in self._failed:
            raise AuthorError(self._failed[name])
        try:
            loaded = self._load(name, named_at, [])
            if loaded.run is None:
                loaded.run = self._run(loaded)
        except AuthorError as error:
            if name in self._paths:
                self._failed[name] = error.problems
            raise
        return loaded.run

    def origin(self, run: Run) -> Run:
        """The run that first read or made this one's data, following `like`."""
        like = run.spec.data.like
        return self.origin(self.run(like, Place(run.path))) if like else run

    def run_file(self, path: Path) -> Run:
        return self._run(self._read(path, Place(path), []))

    def signatures(self, names: Iterable[str]) -> dict[str, str]:
        """The files that these scenarios were read from, each as it was just before."""
        return {str(path): was for name in names for path, was in self._loaded[name].file.inputs.items()}

    def refresh(self) -> None:
        """Forget which scenarios were used, every failure, and each run whose files have changed."""
        self.__dict__.pop("_paths", None)
        now = {path: signature(path) for path in {p for loaded in self._loaded.values() for p in loaded.file.inputs}}
        self._loaded = {
            name: loaded
            for name, loaded in self._loaded.items()
            if all(was and now[path] == was for path, was in loaded.file.inputs.items())
        }
        self._failed.clear()
        self.used.clear()

    @cached_property
    def _paths(self) -> dict[str, Path]:
        files = sorted(self._folder.glob("*.toml"))
        return {_normal(path.stem): path for path in files if not path.name.startswith(".")}

    def _run(self, loaded: _Loaded) -> Run:
        if loaded.saved:
            run = run_saved(loaded.chain[0], loaded.file, loaded.saved, self._cache)
        else:
            run = run_scenario(loaded.chain[0], loaded.file, loaded.dataset, loaded.notices, self._cache)
        if self._check_expect:
            check_expectations(run, loaded.file.place_of)
        return run

    def _load(self, name: str, named_at: Place, waiting: list[str]) -> _Loaded:
        if name not in self._paths:
            raise named_at.error(f"there is no scenario '{name}'. {suggest(name, self._paths)}")
        if name in waiting:
            circle = " → ".join([*waiting[waiting.index(name) :], name])
            raise named_at.error(f"'like' goes round in a circle ({circle}). Give one of them data of its own.")
        self.used.add(name)
        if name not in self._loaded:
            self._loaded[name] = self._read(self._paths[name], named_at, waiting)
        self.used.update(self._loaded[name].chain)
        return self._loaded[name]

    def _read(self, path: Path, named_at: Place, waiting: list[str]) -> _Loaded:
        return self._with_data(ScenarioFile.read(existing_file(path, self._root, named_at), self._root), waiting)

    def _with_data(self, file: ScenarioFile, waiting: list[str]) -> _Loaded:
        name = _normal(file.path.stem)
        if file.spec.data.trace is not None:
            saved = TraceFile(file.input_file("trace"))
            return _Loaded(file, saved.dataset, [], [name], saved)
        if (like := file.spec.data.like) is None:
            report = Report()
            return _Loaded(file, load_dataset(file, report), report.notices, [name])
        place = file.place_of("data", "like")
        if len(waiting) >= limits.NESTING:
            raise place.error(f"'like' is nested past the limit of {limits.NESTING}. Name the one that has the data.")
        other = self._load(_normal(like).removesuffix(".toml"), place, [*waiting, name])
        file.inputs |= other.file.inputs
        return _Loaded(file, shared_dataset(file, other.dataset), other.notices, [name, *other.chain])


class Reseeded(Scenarios):
    """A course's scenarios with their seeds moved. Seeds that were equal stay equal, and no file is read again."""

    def __init__(self, written: Scenarios, data_shift: int, start_shift: int, check_expect: bool = True) -> None:
        super().__init__(written._root, Cache(None), written._folder, check_expect)
        self._written, self._paths = written, written._paths
        self._data_shift, self._start_shift = data_shift, start_shift

    def _read(self, path: Path, named_at: Place, waiting: list[str]) -> _Loaded:
        written = self._written._load(_normal(path.stem), named_at, waiting)
        spec = written.file.spec
        if spec.data.generator:
            spec = spec.model_copy(update={"data": _shifted(spec.data, self._data_shift)})
        if "seed" in spec.settings and not written.saved:
            spec = _shifted(spec, self._start_shift)
        file = replace(written.file, spec=spec)
        return self._with_data(file, waiting) if written.dataset.generated else replace(written, file=file, run=None)


def _shifted(settings: Seeded, shift: int) -> Seeded:
    return settings.model_copy(update={"seed": (settings.seed + shift) % (LARGEST_SEED + 1)})


def load_run(path: Path, root: Path | None = None, *, check_expect: bool = True, cache: Cache | None = None) -> Run:
    """Run one scenario file, which needs no course around it. With a `root`, it may read only from there."""
    return Scenarios(root, cache or Cache(None), path.parent, check_expect).run_file(path)


def _normal(name: str) -> str:
    """macOS stores the é of a file name as two characters, where a keyboard types one."""
    return unicodedata.normalize("NFC", name)
