"""What a picture of a run shows, for those who cannot see it."""

from explainer.core import Ints
from explainer.scenarios import Run
from explainer.theme import Strings

# More sizes than this are a recital; the largest and smallest say enough.
_MOST_SIZES_SPOKEN = 12


def describe(run: Run, sizes: Ints | None, strings: Strings) -> str:
    """`sizes` are the clusters' sizes; the start has none."""
    subject = "photo" if run.dataset.image else "plot"
    if sizes is None:
        return strings(f"figure.{subject}_start", title=run.title, points=len(run.points), count=run.trace.k)
    if len(sizes) > _MOST_SIZES_SPOKEN:
        spoken = strings("figure.size_range", least=sizes.min(), most=sizes.max())
    else:
        *others, last = map(strings.number, sizes.tolist())
        spoken = strings("figure.size_list", others=", ".join(others), last=last) if others else last
    return strings(f"figure.{subject}_clusters", title=run.title, count=len(sizes), sizes=spoken)
