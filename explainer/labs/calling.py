"""Calling a reader's code: its errors without our frames, what it prints, and a limit on its time."""

import ast
import io
import linecache
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# In a page numpy is bytecode, whose file names start at the package.
_LIBRARIES = (
    str(Path(__file__).parents[1] / "_")[:-1],
    str(Path(np.__file__).with_name("_"))[:-1],
    "numpy/",
    "<frozen",
)

_LONGEST = 5_000
# A little more than a page shows, so that it still says when output is cut.
_MOST_PRINTED = 21_000


class Error(NamedTuple):
    """A traceback, and the line of the reader's code that it ends on."""

    frames: str
    message: str
    line: int | None


class Endless(BaseException):
    """Not an Exception, so that a reader's own `except Exception` lets it through."""

    def __init__(self, frame: FrameType | None) -> None:
        # What the reader's variables held, which may show why.
        self.arrays: list[NDArray[Any]] = []
        while frame and not frame.f_code.co_filename.startswith(_LIBRARIES):
            held = (value for value in frame.f_locals.values() if isinstance(value, np.ndarray))
            self.arrays += [array for array in held if array.dtype.kind in "iuf"]
            frame = frame.f_back


class Printed(io.StringIO):
    """What the reader's code prints, held back until it is known which call they should see."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)

    @contextmanager
    def capturing(self) -> Iterator[None]:
        with redirect_stdout(self), redirect_stderr(self), warnings.catch_warnings(action="default"):
            yield


def described(error: BaseException, file: str | None = None) -> Error:
    """With `file`, only that file's frames are the reader's. Otherwise all are but ours and numpy's."""
    whole = traceback.TracebackException.from_exception(error)
    frames = [f for f in whole.stack if (f.filename == file if file else not f.filename.startswith(_LIBRARIES))]
    lines = [*traceback.StackSummary.from_list(frames).format(), *whole.format_exception_only()]
    # A syntax error quotes its line as a frame does, indented.
    quoted, said = ("".join(line for line in lines if line.startswith(" ") == indented) for indented in (True, False))
    unparsed = isinstance(error, SyntaxError) and error.filename == file and error.lineno
    return Error(quoted[-_LONGEST:], said[:_LONGEST].rstrip(), unparsed or (frames[-1].lineno if frames else None))


def files_behind(error: BaseException) -> set[str]:
    """The files that an error passed through, but for ours and numpy's."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__))
    return {file for file in files if not file.startswith(_LIBRARIES)}


def quotable(file: str, code: str) -> ast.Module:
    """Parse code that is in no file, so that a traceback can still quote its lines."""
    linecache.cache[file] = len(code), None, [f"{line}\n" for line in code.split("\n")], file
    return ast.parse(code, file)


@contextmanager
def time_limit(seconds: float, turns: int = 0) -> Iterator[None]:
    """Raises Endless from the reader's code once the time is up, and one loop has gone round more than `turns` times.

    Counting turns keeps a slow machine from failing code that would end. A worker has no signals, so each line checks.
    """
    deadline = time.monotonic() + seconds

    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename.startswith(_LIBRARIES):
            return None
        # Where each loop that is under way begins, outermost first, and how often it has gone round.
        loops: list[list[int]] = []
        before = -1

        def on_line(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal before
            here = frame.f_lasti
            if event == "line" and here <= before:
                while loops and loops[-1][0] > here:
                    loops.pop()
                if not loops or loops[-1][0] < here:
                    loops.append([here, 0])
                loops[-1][1] += 1
                if loops[-1][1] > turns and time.monotonic() > deadline:
                    raise Endless(frame)
            before = here
            return on_line

        return on_line

    earlier = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(earlier)
