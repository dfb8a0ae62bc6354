"""One question of a challenge, in the course's language. The page shows it, and an exam can ask it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from explainer.core import Floats
from explainer.lessons.digits import USUAL_DIGITS, column_digits, spreads, without_noise
from explainer.lessons.exhibit import Table
from explainer.scenarios import Run
from explainer.theme.strings import Strings

_EXAM_SPREAD_DIGITS = 6


@dataclass(frozen=True)
class Label:
    """`name` is a letter that the plot shows too, `cluster` gives a marker, and `note` is in small print."""

    text: str
    note: str = ""
    name: str = ""
    cluster: int | None = None

    def __str__(self) -> str:
        return " ".join(filter(None, [self.name, self.text, self.note]))


@dataclass(frozen=True)
class ChallengeOption:
    """`value` is what a reader's saved answer holds. `working` is the arithmetic that is shown afterwards."""

    value: int
    label: Label
    right: bool
    working: str = ""


@dataclass(frozen=True)
class Coordinate:
    """One number of a place that the reader gives, in the data's units.

    `working` is the sum that comes to it, and `start` is what it was before the step.
    """

    column: str
    value: float
    shown: str
    working: str
    start: float


@dataclass(frozen=True)
class Case:
    """The reader chooses among `options` (one, unless `several`), or else gives `coordinates`.

    `givens`, `facts` and `numbers` are enough to answer with no plot. A page folds `numbers` away while it has one.
    `how` speaks of the page's controls. `drawing` is what scripts/blocks/challenge/choose.js adds to the plot.
    An exam's plot has `rings` round the points in question, and an exam prints any `tables` under the facts.
    A case that has `tables` needs no plot.
    """

    step: int
    about: dict[str, object]
    question: Label
    how: str
    explanation: list[str]
    options: list[ChallengeOption] = field(default_factory=list)
    several: bool = False
    coordinates: list[Coordinate] = field(default_factory=list)
    givens: list[Label] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)
    drawing: dict[str, Any] = field(default_factory=dict)
    rings: list[int] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)

    @property
    def data(self) -> dict[str, object]:
        """Part of the key that answers are saved under. The page's script reads it too."""
        return {"step": self.step, **self.about}


@dataclass(frozen=True)
class Phrases:
    """The parts of sentences that the kinds share, for one run."""

    run: Run
    strings: Strings
    for_exam: bool = False

    def __call__(self, key: str, /, **values: object) -> str:
        return self.strings(f"challenge.{key}", **values)

    @cached_property
    def _columns(self) -> list[tuple[float, int]]:
        values = self.run.dataset.values[self.run.drawn]
        return list(zip(spreads(values).tolist(), column_digits(values, self.for_exam), strict=True))

    def coordinate(self, value: float, column: int) -> str:
        """With enough digits to work from."""
        spread, digits = self._columns[column]
        return self.strings.number(without_noise(value, spread), digits)

    def place(self, point: Floats) -> str:
        """In the data's own units, as the plot's ticks are."""
        values = self.run.to_data_units(point).tolist()
        return self.bracketed([self.coordinate(value, column) for column, value in enumerate(values)])

    def bracketed(self, shown: list[str]) -> str:
        separator = self.strings("number.separator").replace(" ", "\N{NO-BREAK SPACE}")
        return shown[0] if len(shown) == 1 else f"({separator.join(shown)})"

    def places(self, points: Floats) -> str:
        return self.strings("number.separator").join(map(self.place, points))

    def at(self, point: Floats) -> str:
        return self("at", place=self.place(point))

    def centre(self, key: str, cluster: int, point: Floats) -> Label:
        """A centroid, medoid or component, as `key` says."""
        return Label(self(key, cluster=cluster + 1), self.at(point), cluster=cluster)

    def sum(self, terms: Iterable[str]) -> str:
        return " + ".join(terms).replace("+ −", "− ")

    @property
    def units(self) -> list[str]:
        """What distances are counted in, when the places that are shown do not say."""
        facts = [self("manhattan")] if self.run.trace.metric == "manhattan" else []
        if self.run.logarithmic:
            facts.append(self("log"))
        elif self.run.scaling:
            columns = zip(self.run.dataset.columns, self.run.scaling.scale.tolist(), strict=True)
            digits = _EXAM_SPREAD_DIGITS if self.for_exam else USUAL_DIGITS
            units = (self("spread", spread=self.strings.number(unit, digits), column=name) for name, unit in columns)
            facts.append(f"{self(self.run.scaling.kind)} {self.strings('number.separator').join(units)}.")
        return facts
