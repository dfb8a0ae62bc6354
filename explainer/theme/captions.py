"""A step's caption and name in the course's language. core/captions.py decides what they say."""

from collections.abc import Sequence

from explainer.core import Trace, captions
from explainer.theme.strings import Strings


def caption(trace: Trace, index: int, strings: Strings, names: Sequence[str] | None = None) -> str:
    """The caption of `trace.steps[index]`, as plain text. `names` are those of the points."""
    return worded(captions.sentences(trace, index, names), strings)


def step_name(trace: Trace, index: int, strings: Strings) -> str:
    return worded([captions.step_name(trace, index)], strings)


def worded(sentences: list[captions.Sentence], strings: Strings) -> str:
    return " ".join(strings(f"caption.{key}", **values) for key, values in sentences)
