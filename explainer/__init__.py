"""Animated k-means explainer pages.

>>> import explainer
>>> explainer.kmeans([[1, 1], [1, 3], [4, 1], [4, 3]], 2, init=[[1, 1], [4, 1]]).inertia
4.0
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from explainer.core import Recorder, Trace
    from explainer.core.dbscan import dbscan
    from explainer.core.gaussian_mixture import gaussian_mixture
    from explainer.core.hierarchical import hierarchical
    from explainer.core.k_medoids import k_medoids
    from explainer.core.kmeans import kmeans
    from explainer.core.mini_batch import mini_batch
    from explainer.errors import AuthorError
    from explainer.labs.check import check
    from explainer.site.build import build
    from explainer.site.export import export
    from explainer.site.show import show

__all__ = [
    "AuthorError",
    "Recorder",
    "Trace",
    "build",
    "check",
    "dbscan",
    "export",
    "gaussian_mixture",
    "hierarchical",
    "k_medoids",
    "kmeans",
    "mini_batch",
    "show",
]

# An algorithm is in the module of core/ that has its name.
_HOMES = {name: f"core.{name}" for name in __all__}
_HOMES |= {"AuthorError": "errors", "Recorder": "core.trace", "Trace": "core.trace", "build": "site.build"}
_HOMES |= {"check": "labs.check", "export": "site.export", "show": "site.show", "makeExtension": "site.extension"}


def __getattr__(name: str) -> object:
    """Import each public name on first use, so that the command line starts quickly."""
    from importlib import import_module

    if name not in _HOMES:
        raise AttributeError(f"module 'explainer' has no attribute '{name}'")
    home = import_module(f"explainer.{_HOMES[name]}")
    if _HOMES[name].startswith("core"):
        import_module("explainer.core.trace").Trace._repr_html_ = _player_in_notebook
    globals()[name] = getattr(home, name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__


def _player_in_notebook(trace: "Trace") -> str:
    from explainer.site.show import show

    return show(trace)._repr_html_()
