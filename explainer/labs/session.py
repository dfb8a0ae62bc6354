"""One press of Run, in the page's worker: the reader's code from clean names, then its marking.

The outcome is JSON for scripts/blocks/lab/. What is only needed for marking is imported late, to start sooner.
"""

import ast
import builtins
import json
import linecache
import os
import sys
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

import explainer
from explainer import limits
from explainer.labs.calling import described

if TYPE_CHECKING:
    from explainer.core import Floats, Trace
    from explainer.labs.marking import Verdict

FILE = "lab.py"
_CHECKS = "checks.py"
_MOST_SHOWN = 4
# Whatever a run changes in these is put back.
_RESTORED = ("builtins", "sys", "json", "math", "random", "numpy", "numpy.linalg", "numpy.random", "explainer")


class _NoInput(RuntimeError):
    """Shown as the page's own sentence."""


# The errors that have a sentence of their own.
_CAUSES = {_NoInput: "no_input", MemoryError: "no_memory", ModuleNotFoundError: "no_module"}


def run_job(text: str, cells: Any) -> str:
    """`cells` is the page's Float64Array of the points."""
    job = json.loads(text)
    points = np.frombuffer(cells.to_bytes(), float).reshape(-1, job["columns"])
    return json.dumps(LabJob(job, points).outcome(), default=lambda array: array.tolist(), allow_nan=False)


class LabJob:
    """A job has `code`, and may have `task`, `start` (its centroids) and `checks` (an author's code)."""

    def __init__(self, job: dict[str, Any], points: "Floats") -> None:
        self.job, self.points, self.task = job, points, job.get("task")
        self.shown: list[Trace] = []
        self.verdict: Verdict | None = None
        self.names: dict[str, Any] = {"__name__": "__main__", "np": np, "explainer": explainer, "show": self.show}
        self.names["points"] = points.copy()

    def outcome(self) -> dict[str, Any]:
        with _clean_slate():
            vars(explainer)["check"] = self.check
            # Python's own exit() closes stdin, which help() needs in a later run.
            vars(builtins).update(input=_refuse_input, exit=sys.exit, quit=sys.exit)
            try:
                outcome = self._run()
            except BaseException as error:
                outcome = _failure(error)
        if self.verdict is not None:
            outcome = self._worded(self.verdict) | outcome
        # The page then starts a fresh Python.
        outcome |= {"exhausted": True} if sys.stdin.closed or sys.stdout.closed or sys.stderr.closed else {}
        if self.shown:
            from explainer.scenarios.algorithms import features_of

            outcome["shown"] = [self._picture(trace, features_of(trace)) for trace in self.shown]
        return outcome

    def show(self, trace: "Trace") -> None:
        """Play a run: show(explainer.kmeans(points, 3))"""
        if not isinstance(trace, explainer.Trace):
            raise TypeError(f"show takes a run, such as explainer.kmeans(points, 3), not {type(trace).__name__}.")
        if len(self.shown) == _MOST_SHOWN:
            raise ValueError(f"a lab shows at most {_MOST_SHOWN} runs at once.")
        if len(trace.points) > limits.DRAWN_POINTS or trace.points.size > limits.PAGE_CELLS:
            most = f"{limits.DRAWN_POINTS:,} points and {limits.PAGE_CELLS:,} numbers"
            raise ValueError(f"a lab shows at most {most}. Run it on a sample.")
        self.shown.append(trace)

    def check(self, *arguments: Any, language: str = "", **named: Any) -> "Verdict":
        """`explainer.check`, with the verdict left for the page to word."""
        from explainer.labs.check import unworded_check

        self.verdict = unworded_check(*arguments, **named)
        return self.verdict

    def _run(self) -> dict[str, Any]:
        if self.task:
            from explainer.core.kmeans.lloyd import assign
            from explainer.labs.marking import mark

            start = np.array(self.job["start"], float)
            self.names |= {"centroids": start.copy(), "labels": assign(self.points, start)}
            self.names["record"] = lambda labels=None, centroids=None: None
        self._execute()
        if self.task:
            if not callable(function := self.names.get(self.task)):
                return {"result": "wrong", "sentences": [("missing", {"task": self.task})]}
            self.verdict = mark(self.task, function, self.points, start, FILE)
            if self.verdict.raised and isinstance(self.verdict.raised, tuple(_CAUSES)):
                return _failure(self.verdict.raised)
            if not self.verdict:
                return {"result": "wrong"}
        if self.job.get("checks"):
            return self._authors_checks()
        return {"result": "right" if self.task else "done"}

    def _execute(self) -> None:
        """As in Jupyter, the value of a closing expression is shown."""
        module = ast.parse(_remembered(FILE, self.job["code"]), FILE)
        last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
        exec(compile(module, FILE, "exec"), self.names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), FILE, "eval"), self.names)
            if hasattr(value, "to_json") and isinstance(value, explainer.Trace):
                self.show(value)
            elif value is not None and value is not ... and value is not self.verdict:
                print(repr(value))

    def _authors_checks(self) -> dict[str, Any]:
        try:
            exec(compile(_remembered(_CHECKS, self.job["checks"]), _CHECKS, "exec"), self.names)
        except Exception as error:
            line = linecache.getline(_CHECKS, described(error, _CHECKS).line or 0).strip()
            if isinstance(error, AssertionError) and not described(error, FILE).line:
                said = ("check_says", {"text": str(error)}) if str(error) else ("check_failed", {})
                return {"result": "wrong", "sentences": [said], "arithmetic": [] if str(error) else [line]}
            return _failure(error) | {"result": "wrong", "sentences": [("check_raised", {})], "arithmetic": [line]}
        return {"result": "right"} | ({} if self.task else {"sentences": [("checks_passed", {})]})

    def _worded(self, verdict: "Verdict") -> dict[str, Any]:
        from explainer.labs.steps import as_trace

        said: dict[str, Any] = {"sentences": verdict.sentences(), "slip": verdict.slip}
        said |= {"error": verdict.error._asdict()} if verdict.error else {}
        # With no parting the runs play from the start, and with one that has no step they open at the end.
        parting: dict[str, int | None] | None = None if verdict.in_step else {"step": None}
        if (fault := verdict.fault) is not None:
            said["arithmetic"] = fault.arithmetic
            parting = parting or {"step": verdict.step, "row": fault.row, "cluster": fault.cluster}
        if len(verdict.yours) > 1 or verdict.step:
            runs = [as_trace(verdict.case.points, states) for states in (verdict.yours, verdict.true)]
            said |= {"pair": [self._picture(run, {"regions"}) for run in runs], "parting": parting}
        return said

    def _picture(self, trace: "Trace", features: Collection[str]) -> dict[str, Any]:
        """A packed run, with its sentences left for the page to word, and its points unless they are the scenario's."""
        from explainer.core.packing import pack_numbers, pack_trace
        from explainer.core.projection import principal_components
        from explainer.core.trace import default_columns

        n, d = trace.points.shape
        picture = pack_trace(trace, features, np.arange(n), list)
        if np.array_equal(trace.points, self.points):
            return picture
        table: dict[str, Any] = {"n": n, "columns": default_columns(d), "points": pack_numbers(trace.points)}
        if d > 2:
            flat = principal_components(trace.points)
            table["plane"] = {"origin": flat.mean, "axes": flat.axes, "explained": flat.explained.sum()}
        return picture | {"table": table}


def _failure(error: BaseException) -> dict[str, Any]:
    cause = next((name for kind, name in _CAUSES.items() if isinstance(error, kind)), "error")
    if cause in ("no_input", "no_module"):
        # Pyodide's advice on installing packages does not hold here.
        plain = EOFError("input()") if cause == "no_input" else ModuleNotFoundError(str(error).partition("\n")[0])
        error = plain.with_traceback(error.__traceback__)
    said: dict[str, Any] = {"sentences": [(cause, {})], "error": described(error, FILE)._asdict()}
    return said | {"result": "error", "exhausted": cause == "no_memory"}


def _refuse_input(prompt: object = "") -> str:
    raise _NoInput("a lab cannot wait for typing")


def _remembered(file: str, code: str) -> str:
    """So that a traceback can quote its lines."""
    linecache.cache[file] = len(code), None, [f"{line}\n" for line in code.split("\n")], file
    return code


@contextmanager
def _clean_slate() -> Iterator[None]:
    """The interpreter lives on from run to run, so undo what one could leave for the next."""
    saved = [(vars(module), dict(vars(module))) for name in _RESTORED if (module := sys.modules.get(name))]
    depth, folder, files, module_type = sys.getrecursionlimit(), os.getcwd(), set(os.listdir()), type(sys)  # noqa: PTH109, PTH208
    try:
        with warnings.catch_warnings(action="default"), np.printoptions(), np.errstate():
            warnings.showwarning = _print_warning
            yield
    finally:
        for names, before in saved:
            names.update(before)
            # A submodule that was imported meanwhile stays imported.
            for name in [name for name in names.keys() - before.keys() if type(names[name]) is not module_type]:
                del names[name]
        sys.setrecursionlimit(depth)
        os.chdir(folder)
        for name in set(os.listdir()) - files:  # noqa: PTH208
            _remove(name)
        for name in ("random", "numpy.random"):
            if name in sys.modules:
                sys.modules[name].seed()


def _remove(name: str) -> None:
    import shutil
    from pathlib import Path

    shutil.rmtree(name) if Path(name).is_dir() else Path(name).unlink()


def _print_warning(message: Warning | str, category: type[Warning], *where: object, **more: object) -> None:
    print(f"{category.__name__}: {message}", file=sys.stderr)
