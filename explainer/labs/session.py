"""One press of Run, in the page's worker: the reader's code from clean names, then its marking.

The outcome is JSON for scripts/blocks/lab/. What is only needed for marking is imported late, to start sooner.
"""

import ast
import builtins
import json
import linecache
import sys
from collections.abc import Collection
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np

import explainer
from explainer import limits
from explainer.labs.calling import described, files_behind, quotable
from explainer.labs.clean_slate import LIBRARIES, clean_slate, remembered

if TYPE_CHECKING:
    from explainer.core import Floats, Trace
    from explainer.labs.faults import Sentence
    from explainer.labs.marking import Verdict

FILE = "lab.py"
_CHECKS = "checks.py"
_MOST_SHOWN = 4


class _Refused(Exception):
    """A mistake that has a sentence of its own, in the course's language."""

    def __init__(self, key: str, **values: object) -> None:
        self.sentence = key, values


def run_job(text: str, cells: Any) -> str:
    """`cells` is the page's Float64Array of the points."""
    job = json.loads(text)
    points = np.frombuffer(cells.to_bytes(), float).reshape(-1, job["columns"])
    return json.dumps(LabJob(job, points).outcome(), default=lambda array: array.tolist(), allow_nan=False)


class LabJob:
    """A job has `code`, and may have `task`, `start` (its centroids), `checks` (an author's code) and `asked`.

    `asked` lists Python's own names, such as `max`, that the author wants the reader to define.
    """

    # Where the reader's code is, if all of it is in one file.
    file: str | None = FILE

    def __init__(self, job: dict[str, Any], points: "Floats") -> None:
        self.job, self.points, self.task = job, points, job.get("task")
        self.start = np.array(job["start"] if self.task else [], float)
        self.shown: list[dict[str, Any]] = []
        self.verdict: Verdict | None = None
        self.names: dict[str, Any] = {"__name__": "__main__"}

    def outcome(self) -> dict[str, Any]:
        # `clean_slate` can restore only a module that is already loaded. This one is slow to load, and seldom needed.
        if "random" in self.job["code"]:
            import_module("numpy.random")
        with clean_slate():
            # Python's own exit() closes stdin, which help() needs in a later run.
            vars(builtins).update(input=_refuse_input, exit=sys.exit, quit=sys.exit)
            try:
                self.prepare()
                self._execute()
                outcome = self.marked()
            except BaseException as error:
                outcome = self._failure(error)
        if self.verdict is not None:
            outcome = self.verdict.said() | self._compared(self.verdict) | outcome
        # If the reader's code closed a standard stream, the page must start a fresh Python.
        outcome |= {"exhausted": True} if sys.stdin.closed or sys.stdout.closed or sys.stderr.closed else {}
        return outcome | {"shown": self.shown}

    def show(self, trace: "Trace") -> None:
        """Play a run: show(explainer.kmeans(points, 3))"""
        from explainer.scenarios.algorithms import features_of

        if not isinstance(trace, explainer.Trace):
            raise _Refused("show_what", type=type(trace).__name__)
        if len(self.shown) == _MOST_SHOWN:
            raise _Refused("show_many", count=_MOST_SHOWN)
        if len(trace.points) > limits.DRAWN_POINTS or trace.points.size > limits.PAGE_CELLS:
            raise _Refused("show_large", points=limits.DRAWN_POINTS, numbers=limits.PAGE_CELLS)
        if trace.merges is not None and not _is_hierarchy(trace.merges, len(trace.points)):
            raise _Refused("show_merges", count=len(trace.points) - 1)
        self.shown.append(self._picture(trace, features_of(trace)))

    def check(self, *arguments: Any, language: str = "", **named: Any) -> "Verdict":
        """`explainer.check`, with the verdict left for the page to word."""
        from explainer.labs.check import unworded_check

        self.verdict = unworded_check(*arguments, **named)
        return self.verdict

    def marked(self) -> dict[str, Any]:
        """The outcome for the names that the reader's code has left."""
        self._restore_libraries()
        if self.task:
            from explainer.labs.marking import mark

            if not callable(function := self.names.get(self.task)):
                return _outcome("wrong", ("missing", {"task": self.task}))
            self.verdict = mark(self.task, function, self.points, self.start, self.file)
            if isinstance(self.verdict.raised, _Refused | MemoryError | ModuleNotFoundError):
                return self._failure(self.verdict.raised)
            if not self.verdict:
                return {"result": "wrong"}
        if self.job.get("checks"):
            return self._authors_checks()
        return {"result": "right" if self.task else "done"}

    def prepare(self) -> None:
        """Give the reader's code its names."""
        vars(explainer).update(check=self.check, show=self.show)
        self._given = {"np": np, "explainer": explainer, "show": self.show}
        self.names |= {**self._given, "points": self.points.copy()}
        if self.task:
            from explainer.core.kmeans.lloyd import assign

            self.names |= {"centroids": self.start.copy(), "labels": assign(self.points, self.start)}
            self.names["record"] = lambda labels=None, centroids=None: None
        self._restore_libraries = remembered(LIBRARIES)

    def _execute(self) -> None:
        """As in Jupyter, the value of a closing expression is shown."""
        module = quotable(FILE, self.job["code"])
        last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
        exec(compile(module, FILE, "exec"), self.names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), FILE, "eval"), self.names)
            if hasattr(value, "to_json") and isinstance(value, explainer.Trace):
                self.show(value)
            elif value is not None and value is not ... and value is not self.verdict:
                print(repr(value))

    def _authors_checks(self) -> dict[str, Any]:
        checks = quotable(_CHECKS, self.job["checks"])
        self._unshadow(checks)
        try:
            exec(compile(checks, _CHECKS, "exec"), self.names)
        except Exception as error:
            line = linecache.getline(_CHECKS, described(error, _CHECKS).line or 0).strip()
            if isinstance(error, AssertionError) and files_behind(error) == {_CHECKS}:
                said: Sentence = ("check_says", {"text": str(error)}) if str(error) else ("check_failed", {})
                advice: list[Sentence] = [("large_integers", {})] if self._may_overflow(checks) else []
                return _outcome("wrong", said, *advice, arithmetic=[] if str(error) else [line])
            return self._failure(error, "check_raised") | {"result": "wrong", "arithmetic": [line]}
        return {"result": "right"} if self.task else _outcome("right", ("checks_passed", {}))

    def _unshadow(self, checks: ast.Module) -> None:
        """Let `sum` or `np` in the checks mean what the author meant, whatever the reader has used the name for."""
        nodes, meant = list(ast.walk(checks)), vars(builtins) | self._given
        own = {getattr(node, "arg" if isinstance(node, ast.arg) else "name", None) for node in nodes}
        for node in nodes:
            if isinstance(node, ast.Name) and node.id in meant and node.id not in (*own, *self.job.get("asked", ())):
                self.names[f"<{node.id}>"], node.id = meant[node.id], f"<{node.id}>"

    def _may_overflow(self, checks: ast.Module) -> bool:
        """Whether an array, or a list that is written out, has integers whose squares do not fit numpy's integers."""
        nodes = [*ast.walk(checks), *ast.walk(ast.parse(self.job.get("code", "")))]
        rows = (node.elts for node in nodes if isinstance(node, ast.List | ast.Tuple))
        written = ([ast.unparse(item).lstrip("-") for item in row] for row in rows)
        sizes = [int(item) for row in written if all(map(str.isdecimal, row)) for item in row]
        arrays = (value for value in self.names.values() if isinstance(value, np.ndarray) and value.dtype == int)
        sizes += [int(np.abs(array).max(initial=0)) for array in arrays]
        return max(sizes, default=0) ** 2 > np.iinfo(int).max

    def _failure(self, error: BaseException, usual: str = "error") -> dict[str, Any]:
        """`usual` is the key of the sentence for an error that has none of its own."""
        shown = described(error, self.file)._asdict()
        cause: Sentence = "no_memory" if isinstance(error, MemoryError) else usual, {}
        if isinstance(error, _Refused):
            cause, shown["message"] = error.sentence, ""
        elif isinstance(error, ModuleNotFoundError) and self.file:
            # Pyodide's advice on installing packages does not hold here.
            cause, shown["message"] = ("no_module", {}), shown["message"].partition("\n")[0]
        return _outcome("error", cause, error=shown, exhausted=isinstance(error, MemoryError))

    def _compared(self, verdict: "Verdict") -> dict[str, Any]:
        from explainer.labs.steps import as_trace

        # The page opens both runs where they part, or at their ends if no step is known. A right run is played.
        parting: dict[str, int | None] | None = None if verdict.in_step else {"step": None}
        if (fault := verdict.fault) is not None:
            parting = parting or {"step": verdict.step, "row": fault.row, "cluster": fault.cluster}
        if not verdict.step and len(verdict.yours) <= 1 + (verdict.task == "update"):
            return {}
        runs = [as_trace(verdict.case.points, states) for states in (verdict.yours, verdict.true)]
        return {"pair": [self._picture(run, {"regions"}) for run in runs], "parting": parting}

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


def _outcome(result: str, *sentences: "Sentence", **more: object) -> dict[str, Any]:
    return {"result": result, "paragraphs": [[sentence] for sentence in sentences], **more}


def _is_hierarchy(merges: object, n: int) -> bool:
    """Whether each cluster but the last is merged exactly once, and only after it is made."""
    from explainer.labs.faults import as_numbers

    rows = as_numbers(merges)
    if rows is None or rows.shape != (n - 1, 4) or not np.isfinite(rows).all():
        return False
    pairs = rows[:, :2]
    return sorted(pairs.flat) == list(range(2 * n - 2)) and bool((n + np.arange(n - 1) > pairs.T).all())


def _refuse_input(prompt: object = "") -> str:
    raise _Refused("no_input")
