"""Words that the product itself puts in a run, such as `converged` or a photo's `red`, in the course's language.

They are translated only where they are shown. Traces, `[expect]` and question keys hold them as they are.
"""

from explainer.scenarios.dataset import Dataset, Groups
from explainer.scenarios.generators import GeneratedGroups
from explainer.theme.strings import Strings

# The values whose text is one of these words.
_WORD_VALUES = {"stop", "phase", "kinds", "algorithm", "init", "scale", "metric", "linkage", "covariance"}


def column_names(dataset: Dataset, strings: Strings) -> list[str]:
    """An author's own names are never translated."""
    return [translate_word(name, strings) for name in dataset.columns] if dataset.image else dataset.columns


def group_column(groups: Groups, strings: Strings) -> str:
    return translate_word(groups.column, strings) if isinstance(groups, GeneratedGroups) else groups.column


def translate_value(value: object, path: str, dataset: Dataset, strings: Strings) -> object:
    """`value` was found at `path`, such as `steps[2].phase`, in a run on `dataset`."""
    name = path.rpartition(".")[2].partition("[")[0]
    if name not in _WORD_VALUES and not (name == "columns" and dataset.image):
        return value
    return (
        [translate_word(item, strings) for item in value]
        if isinstance(value, list)
        else translate_word(str(value), strings)
    )


def translate_word(word: str, strings: Strings) -> str:
    return strings(f"words.{word}") if f"words.{word}" in strings.table else word
