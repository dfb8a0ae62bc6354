"""A page's Python lives on from run to run. This undoes what one run could leave for its marking, or for the next."""

import os
import shutil
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

import numpy as np

# A slip such as `np.random.seed = 42` replaces one of these modules' functions.
LIBRARIES = ("json", "math", "random", "time", "numpy", "numpy.linalg", "numpy.random", "explainer")


def remembered(modules: Iterable[str]) -> Callable[[], None]:
    """Returns the function that puts these modules' names back as they are now."""
    saved = [(names, dict(names)) for names in (vars(sys.modules[name]) for name in modules if name in sys.modules)]

    def restore() -> None:
        for names, before in saved:
            names.update(before)
            # A submodule that was imported meanwhile stays imported.
            for name in [name for name in names.keys() - before.keys() if not isinstance(names[name], ModuleType)]:
                del names[name]

    return restore


@contextmanager
def clean_slate() -> Iterator[None]:
    restore, depth, folder = remembered(["builtins", "sys", *LIBRARIES]), sys.getrecursionlimit(), Path.cwd()
    files = set(folder.iterdir())
    try:
        with warnings.catch_warnings(action="default"), np.printoptions(), np.errstate():
            warnings.showwarning = _print_warning
            yield
    finally:
        restore()
        sys.setrecursionlimit(depth)
        os.chdir(folder)
        for path in set(folder.iterdir()) - files:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        for name in sys.modules.keys() & {"random", "numpy.random"}:
            sys.modules[name].seed()


def _print_warning(message: Warning | str, category: type[Warning], *where: object, **more: object) -> None:
    print(f"{category.__name__}: {message}", file=sys.stderr)
