"""A lab in a downloaded script or notebook, which marks itself as the page does, but says everything as text."""

import json
import re
from pathlib import Path
from typing import Any

from explainer.core import Trace
from explainer.core.captions import sentences
from explainer.labs.check import worded
from explainer.labs.marking import Verdict
from explainer.labs.session import LabJob


class Download(LabJob):
    """`names` are the script's own, with `points`, and with `centroids` if there is a task."""

    file = None

    def __init__(self, names: dict[str, Any], **job: Any) -> None:
        super().__init__(job | {"start": names.get("centroids")}, names["points"].astype(float, order="C"))
        self.names = names
        # The build writes the course's strings to this file, in the copy of the package that a download carries.
        self._strings = json.loads(Path(__file__).with_name("strings.json").read_bytes())
        # Jupyter would otherwise ask for a player, which only the whole package can make.
        Trace._ipython_display_ = lambda trace: self.show(trace)  # type: ignore[attr-defined]
        self.prepare()

    def mark(self) -> bool:
        """Print the verdict, and return whether the reader's code is right."""
        outcome = self.marked()
        print(worded(outcome if self.verdict is None else self.verdict.said() | outcome, self._say))
        return bool(outcome["result"] == "right")

    def show(self, trace: Trace) -> None:
        """Print the caption of each step of a run."""
        for step in trace.steps:
            print(*(self._say(f"caption.{key}", **values) for key, values in sentences(trace, step.index)))

    def check(self, *arguments: Any, **named: Any) -> Verdict:
        verdict = super().check(*arguments, **named)
        verdict.text = worded(verdict.said(), self._say)
        return verdict

    def _say(self, key: str, /, **values: object) -> str:
        """Numbers are written as Python writes them, since they stand among a program's output."""
        entry = self._strings[key]
        text = entry if isinstance(entry, str) else entry["one" if values.get("count") == 1 else "other"]
        shown = {name: f"{value:.6g}" if isinstance(value, float) else str(value) for name, value in values.items()}
        return re.sub(r"\{(\w+)\}", lambda blank: shown.get(blank[1], blank[0]), text)
