"""Tolerances that cover what rounding does to a student's working, and that never cover "nothing changed"."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from decimal import ROUND_CEILING, ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from functools import cached_property

from explainer.errors import Place, Report
from explainer.exams.givens import Given, as_read
from explainer.exams.model import NumberAnswer
from explainer.exams.terms import FOR_ZERO, SHARE, Term, for_whole
from explainer.lessons import values
from explainer.lessons.arithmetic import Operation, calculate, follow
from explainer.lessons.blocks.challenge.case import Coordinate
from explainer.lessons.blocks.quiz.target import Target, read_target
from explainer.lessons.digits import USUAL_DIGITS, column_digits, spreads, without_noise
from explainer.lessons.page import Page
from explainer.scenarios import Run
from explainer.theme import Strings

# Canvas rounds an answer, and the ends of its range, to this.
_FINEST_TYPED = Decimal("0.0001")
_FORMAT = re.compile(r".*\.(?P<precision>\d+)(?P<kind>[efg]?)")

Range = tuple[float, float]


def exam_number(terms: Iterable[tuple[Run, str]], strings: Strings) -> Callable[[float], str] | None:
    """Writes a value that holds coordinates with enough digits to work from. Other values need nothing special."""
    spaces = [space for term in terms if (space := Term(*term).space) is not None]
    if not spaces:
        return None
    digits = max(max(column_digits(space, for_exam=True)) for space in spaces)
    spread = min(float(spreads(space).min()) for space in spaces)
    return lambda value: strings.number(without_noise(value, spread), digits)


class ComputedKey:
    """A number quiz's `answer`, when it is one `{{ }}` value."""

    def __init__(self, expression: str, place: Place, page: Page) -> None:
        self._written, _, self._spec = (part.strip() for part in expression.partition(":"))
        self._place, self._page = place, page
        read_target(page.fill(f"{{{{{expression}}}}}", place), place, None, place)
        self._whole_text = page.fill(f"{{{{{self._written}}}}}", place)
        self._terms = {name: Term(*term) for name, term in values.terms(expression, place, page).items()}
        self.is_count = self._whole_text.lstrip("-").isdigit()

    def answer(self, tolerance: str | None, tolerance_at: Place, given: list[Given]) -> NumberAnswer:
        """Its words depend on what the author wrote and on the data, and never on the key."""
        strings, place = self._page.strings, self._place
        rounding = 0.0 if self.is_count else self._rounding(given)
        is_zero = abs(float(self._whole_text)) <= rounding * 1e-6
        target = read_target("0" if is_zero else self._whole_text, place, tolerance or "0", tolerance_at)
        stated = strings.localise(tolerance) if tolerance and tolerance.endswith("%") else float(target.tolerance)
        allowed = target.tolerance
        if (form := _FORMAT.fullmatch(self._spec)) and form["kind"] == "f":
            half = Decimal(5).scaleb(-int(form["precision"]) - 1)
            # Working that ends just past a half is rounded the other way.
            allowed = max(allowed, half + min(_decimal(rounding), half / 10))
            stated = stated if isinstance(stated, str) else max(stated, float(half))
        elif form and not stated:
            share = Decimal(5).scaleb(-int(form["precision"]) - (form["kind"] == "e"))
            allowed, stated = abs(target.value) * share, f"{strings.number(100 * float(share))}%"
        within = strings("exam.within", tolerance=stated) if stated else strings("exam.exactly")
        if not stated and tolerance is None and not self.is_count:
            key = "exam.rounding" if self._digits == USUAL_DIGITS else "exam.rounding_digits"
            within = strings(key, digits=self._digits)
            self._check_printed(target.value, _decimal(self._least()), given)
            allowed = _decimal(rounding)
        else:
            # A share of 0 would leave no room for rounding.
            allowed = _decimal(rounding) if stated and not allowed else allowed
            self._check_printed(target.value, allowed, given)
        target = Target(target.value, allowed)
        # Nobody reads a picture as exactly as four digits can be worked out.
        is_rough = bool(tolerance) and allowed >= 2 * self._least()
        shown = strings.localise(target.rounded)
        return NumberAnswer(target, within, shown, unchanged=self._unchanged(target), is_rough=is_rough)

    @cached_property
    def _digits(self) -> int:
        """The significant digits that a student is told to keep."""
        runs = {term.run for term in self._terms.values()}
        spaces = (space[run.drawn] for run in runs for space in (run.source.values, run.points))
        return max((max(column_digits(space)) for space in spaces), default=USUAL_DIGITS)

    def _least(self) -> float:
        """The tolerance that the key's size alone calls for."""
        size = abs(float(self._whole_text))
        has_coordinates = any(term.space is not None for term in self._terms.values())
        return for_whole(size * SHARE / 10 ** (has_coordinates * (self._digits - USUAL_DIGITS)), size) or FOR_ZERO

    def _rounding(self, given: list[Given]) -> float:
        """Follows the least and the most that a student may have, through each step of the key's arithmetic."""

        def start(name: str) -> Range:
            if not (term := self._terms.get(name)):
                return self._rounded(float(name), float(name))
            printed = self._printed(name, given)
            if printed is not None or term.is_data or isinstance(term.value, int):
                read = term.value if printed is None else printed
                return self._rounded(min(read, term.value), max(read, term.value))
            return term.value - term.error(), term.value + term.error()

        def step(operation: Operation, left: Range, right: Range) -> Range:
            corners = [operation(a, b) for a in left for b in right]
            return self._rounded(min(corners), max(corners))

        truth = float(self._whole_text)
        try:
            low, high = follow(self._written, start, step) if self._written not in self._terms else start(self._written)
        except ZeroDivisionError:
            raise self._place.error("with its values rounded, this divides by zero. Print more digits.") from None
        worst = max(high - truth, truth - low)
        return max(worst, self._least()) if truth or not worst else worst

    def _rounded(self, low: float, high: float) -> Range:
        """Widened to hold its ends as a student would round them, with halves going either way."""
        ends = [low, high]
        for exact in (Decimal(f"{end:.15g}") for end in (low, high)):
            digits = max(self._digits, exact.adjusted() + 1)
            ends += [float(Context(digits, way).plus(exact)) for way in (ROUND_HALF_DOWN, ROUND_HALF_UP)]
        return min(ends), max(ends)

    def _printed(self, name: str, given: list[Given]) -> float | None:
        """A term as the stem prints it, if it does."""
        run, path = self._terms[name].run, self._terms[name].path
        shown = [one for one in given if one.holds(run, path)]
        return self._as_printed(name, shown[-1].spec) if shown else None

    def _as_printed(self, written: str, spec: str) -> float:
        number = exam_number(values.terms(written, self._place, self._page).values(), self._page.strings)
        text = values.value_text(f"{written}:{spec}", self._place, self._page, number=number)
        return float(as_read(text, self._page)[0])

    def _check_printed(self, key: Decimal, tolerance: Decimal, given: list[Given]) -> None:
        """Raises if the key's arithmetic, done exactly with the values as they are printed, would be marked wrong."""

        def read(name: str) -> float:
            printed = self._printed(name, given)
            return self._terms[name].value if printed is None else printed

        if self._written in self._terms:
            return
        written = self._written
        # The stem may print a part of the arithmetic, and not that part's own terms.
        for one in (one for one in given if f"({one.value})" in self._written and " " in one.value):
            written = written.replace(f"({one.value})", f"{self._as_printed(one.value, one.spec):.17f}")
        try:
            reached = float(str(calculate(written, read)))
        except ValueError as error:
            raise self._place.error(f"with its values rounded as they are printed, {error}") from None
        form = _FORMAT.fullmatch(self._spec)
        # A student may round the result as the key's format does.
        answers = [reached, float(format(reached, self._spec.replace(",", "")))] if form else [reached]
        if reached != float(self._whole_text) and any(abs(Decimal(f"{x:.12g}") - key) > tolerance for x in answers):
            raise self._place.error(
                f"the numbers as they are printed give {reached:.6g}, but the key is {float(key):.6g}. "
                "Print them with more digits, as in {{ name.value:.4f }}, or widen the tolerance."
            )

    def _unchanged(self, target: Target) -> Decimal | None:
        """The nearest wrong answer of a student who says that nothing changed."""
        answers = (Decimal(f"{answer:.12g}") for answer in self._earlier_answers())
        wrong = (answer for answer in answers if abs(answer - target.value) > target.tolerance / 10**6)
        return min(wrong, key=lambda answer: abs(answer - target.value), default=None)

    def _earlier_answers(self) -> Iterator[float]:
        latest = max((term.step or 0 for term in self._terms.values()), default=0)
        for step in sorted({0, max(latest - 1, 0)}):
            # An early step lacks some values, such as the inertia.
            with suppress(ValueError):
                earlier = {name: term.before(step) for name, term in self._terms.items()}
                yield (
                    earlier[self._written]
                    if self._written in earlier
                    else float(str(calculate(self._written, earlier.get)))
                )
        if " - " in self._written:
            yield 0.0


def check_changed(answer: NumberAnswer, place: Place, unfair: Report) -> None:
    """On any platform, saying that nothing changed must be wrong."""
    key, tolerance = answer.target.value, answer.target.tolerance
    if answer.unchanged is not None and abs(answer.unchanged - key) <= tolerance + min(tolerance, _FINEST_TYPED):
        unfair.problem(
            place,
            f"the key is {float(key):.6g}, and its tolerance would also accept {float(answer.unchanged):.6g}, "
            "as if nothing had changed. Give a smaller 'tolerance', or ask about a larger change.",
        )


def coordinate_answer(coordinate: Coordinate, column: int, run: Run, strings: Strings, varies: bool) -> NumberAnswer:
    """Marked to two or three digits of the column's spread, which on a log scale is a share of the answer."""
    space = run.points if run.logarithmic else run.dataset.values
    digit = math.floor(math.log10(spreads(space[run.drawn])[column])) - 2
    spread = float(spreads(run.dataset.values[run.drawn])[column])
    value, start = (Decimal(f"{without_noise(x, spread):.12g}") for x in (coordinate.value, coordinate.start))
    unit, digit = (value, min(digit, -2)) if run.logarithmic else (Decimal(1), digit)
    moved = abs(value - start) > unit.scaleb(digit - 6)
    # Words that follow the key tell nothing when there is only one variant, and no other draw can take its place.
    while moved and not varies and abs(value - start) <= 2 * unit.scaleb(digit):
        digit -= 1
    target = Target(value, unit.scaleb(digit))
    stated = f"{strings.number(100 * 10.0**digit)}%" if run.logarithmic else float(target.tolerance)
    within, shown = strings("exam.within", tolerance=stated), strings.localise(target.rounded)
    return NumberAnswer(target, within, shown, coordinate.column, unchanged=start if moved else None)


def _decimal(tolerance: float) -> Decimal:
    return Context(3, ROUND_CEILING).create_decimal(f"{tolerance:.9g}").normalize()
