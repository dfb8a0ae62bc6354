"""Draws the variants of a problem, and passes over the draws that would make a poor question."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

import numpy as np

from explainer.cache import digest
from explainer.errors import AuthorError, Place, Problem, Report
from explainer.exams.givens import Given
from explainer.exams.model import ExamQuestion, Variant
from explainer.exams.page import ExamPage
from explainer.exams.questions import can_vary
from explainer.exams.sections import ProblemSource
from explainer.lessons.page import BuildContext
from explainer.scenarios import Run
from explainer.scenarios.library import Reseeded

# None of these depends on how many variants are wanted, so asking for more keeps the earlier ones.
# A mistake that this many draws all have is the lesson's, and a problem that they all leave the same does not vary.
_TRIAL_DRAWS = 20
_TRIAL_STARTS = 5
_MOST_DRAWS_A_VARIANT = 1_000


@dataclass(frozen=True)
class Draws:
    """The draws of one section. Each section has its own, so no problem shows the working of another."""

    context: BuildContext
    section: ProblemSource
    site_url: str | None
    seed: str
    report: Report
    given: list[Given]

    def variants(self, wanted: int) -> Iterator[Variant]:
        """`wanted` variants, or one if the problem does not vary. Notices go to the report."""
        if not any(map(can_vary, self.runs.values())):
            variant = self._read(self._scenarios(None))
            Report(variant.unfair).raise_problems()
            yield self._mixed(variant, 0)
            return
        # A second variant is always looked for, since some mistakes show only when the problem varies.
        for index, variant in enumerate(self._distinct(wanted)):
            if index == 1:
                self._refuse_typed_keys(variant)
            if index < wanted:
                yield self._mixed(variant, index)
            if index + 1 >= max(wanted, 2):
                return

    def introduction(self) -> Variant:
        """The text that all variants share."""
        varies = any(map(can_vary, self.runs.values()))
        written = self._read(self._scenarios(None, check_expect=False))
        for draw in range(_TRIAL_DRAWS if varies else 0):
            other = self._read(self._scenarios(draw, check_expect=False))
            if (other.rest, other.title) != (written.rest, written.title):
                raise self.section.place.error(
                    "the text before the first problem shows a run that changes, but each problem has data of its own. "
                    "Move the figure or value under the ## heading of the problem that needs it."
                )
        return written

    def _distinct(self, wanted: int) -> Iterator[Variant]:
        """An unfair draw gives its place to a spare one, so that every other variant keeps its number and its data."""
        seen: set[str] = set()
        keys: dict[tuple[int, str], ExamQuestion] = {}
        reasons: Counter[Place | None] = Counter()
        examples: dict[Place, Problem] = {}
        draws, spares, needs_spare = count(), count(-1, -1), False
        while True:
            draw = next(spares if needs_spare else draws)
            try:
                variant = self._read(self._scenarios(draw), self.runs)
                needs_spare = needs_spare or bool(variant.unfair)
                Report(variant.unfair).raise_problems()
            except AuthorError as error:
                reasons[error.problems[0].place] += 1
                examples.setdefault(error.problems[0].place, error.problems[0])
            else:
                if (looks := _check_keys(variant, keys)) not in seen:
                    if not seen:
                        self._check_other_starts(draw, keys)
                    seen.add(looks)
                    reasons.clear()
                    needs_spare = False
                    yield variant
                    continue
                reasons[None] += 1
            if len(seen) == 1 and reasons[None] >= _TRIAL_DRAWS * 2:
                return
            if reasons.total() >= _MOST_DRAWS_A_VARIANT:
                if len(seen) >= wanted:
                    return
                raise self._too_few(len(seen), wanted, reasons, examples)

    def _check_other_starts(self, draw: int, keys: dict[tuple[int, str], ExamQuestion]) -> None:
        """Where the data varies, no two variants look the same. So the same data is tried with other starts."""
        for other in range(_TRIAL_STARTS):
            shifts = self._number("data", draw), self._number("other start", other)
            page = self._page(Reseeded(self.context.scenarios, *shifts))
            variant = page.read_section()
            if not page.report.problems:
                _check_keys(variant, keys)

    def _too_few(
        self, found: int, wanted: int, reasons: Counter[Place | None], examples: dict[Place, Problem]
    ) -> AuthorError:
        [(place, times)] = reasons.most_common(1)
        reason = "it repeats an earlier variant. Ask for fewer, or give the problem data that varies more."
        return self.section.place.error(
            f"this problem gave {found} of the {wanted} variants, and then {reasons.total():,} draws in a row were "
            f"passed over. The commonest reason, {times:,} times: {examples[place] if place else reason}"
        )

    @cached_property
    def runs(self) -> dict[str, Run]:
        """The runs that the section uses. Raises the mistakes that no draw mends, all at once."""
        runs: dict[str, Run] = {}
        lasting: list[Problem] | None = None
        for draw in (None, *range(_TRIAL_DRAWS)):
            page = self._page(self._scenarios(draw, check_expect=False))
            page.read_section()
            runs |= page.runs
            places = {problem.place for problem in page.report.problems}
            lasting = page.report.problems if lasting is None else [one for one in lasting if one.place in places]
            if not lasting or not any(map(can_vary, runs.values())):
                break
        Report(lasting or []).raise_problems()
        return runs

    def _read(self, scenarios: Reseeded, names: Iterable[str] = ()) -> Variant:
        # Running is quicker than rendering, so a broken [expect] is found first.
        for name in names:
            scenarios.run(name, self.section.place)
        page = self._page(scenarios)
        variant = page.read_section()
        page.report.raise_problems()
        self.report.include(Report(notices=[*page.report.notices, *page.warnings.problems]))
        return variant

    def _page(self, scenarios: Reseeded) -> ExamPage:
        return ExamPage(replace(self.context, scenarios=scenarios), self.section, self.site_url, self.seed, self.given)

    def _scenarios(self, draw: int | None, check_expect: bool = True) -> Reseeded:
        """With no `draw`, the seeds are those that the author wrote."""
        data, start = (0 if draw is None else self._number(part, draw) for part in ("data", "start"))
        return Reseeded(self.context.scenarios, data, start, check_expect)

    def _number(self, purpose: str, index: int) -> int:
        """From a hash, so that one variant says nothing about the seed or about another."""
        return int(digest(self.seed, purpose, str(index))[:8], 16)

    def _refuse_typed_keys(self, variant: Variant) -> None:
        mistakes = Report()
        for question in (question for question in variant.questions if question.typed_key):
            how = (
                "Give every option the same words around its {{ }} values"
                if question.options
                else "Write it with a {{ }} value"
            )
            advice = f"{how}, or add 'fixed: true' if it is right for every variant."
            # A person marks an open question, and can see past its model answer.
            tell = self.report.notice if question.kind == "open" else mistakes.problem
            tell(question.place, f"this problem's data varies, but this quiz's answer is typed. {advice}")
        mistakes.raise_problems()

    def _mixed(self, variant: Variant, index: int) -> Variant:
        random = np.random.RandomState(self._number("options", index))
        return replace(variant, questions=[_shuffled(question, random) for question in variant.questions])


def _check_keys(variant: Variant, keys: dict[tuple[int, str], ExamQuestion]) -> str:
    """A digest of what a student sees. Raises if the same was seen before with another key."""
    for index, question in enumerate(variant.questions):
        if not keys.setdefault((index, digest(variant.stem(index), question.seen)), question).has_key_of(question):
            raise question.place.error(
                "two variants of this question look the same to a student, but their answers differ. "
                "Show the data and the start before it, with a player or with values."
            )
    return digest(*(question.seen for question in variant.questions))


def _shuffled(question: ExamQuestion, random: np.random.RandomState) -> ExamQuestion:
    """An ordering is not handed out in the right order, unless it has two items, when that would tell the answer."""
    if not question.shuffle and question.kind != "order":
        return question
    moving = [option for option in question.options if not option.keeps_place]
    while (mixed := [moving[at] for at in random.permutation(len(moving))]) == moving:
        if question.kind != "order" or len(moving) == 2:
            break
    return replace(question, options=[option if option.keeps_place else mixed.pop(0) for option in question.options])
