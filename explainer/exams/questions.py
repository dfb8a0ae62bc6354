"""Quizzes and challenges, as read by their own blocks, turned into exam questions."""

import math
import re
from contextlib import suppress
from decimal import Decimal

import numpy as np
from markupsafe import Markup

from explainer.errors import AuthorError
from explainer.exams.figures import Figures
from explainer.exams.model import ExamOption, ExamQuestion, NumberAnswer, RunStep
from explainer.exams.rounding import check_reachable, working_tolerance
from explainer.lessons import values
from explainer.lessons.block import Block
from explainer.lessons.blocks.challenge import ChallengeOptions, read_challenge
from explainer.lessons.blocks.challenge.case import Coordinate
from explainer.lessons.blocks.quiz import read_quiz
from explainer.lessons.blocks.quiz.target import Target
from explainer.lessons.page import Page
from explainer.theme import Strings


def from_quiz(block: Block, page: Page, printed: list[str]) -> ExamQuestion:
    """`printed` holds the values that the problem has shown so far."""
    rounds = _allow_rounding(block, page)
    quiz, (parts, _) = read_quiz(block, page)
    name, texts = "several" if parts.get("several") else quiz.kind, quiz.texts
    listed = sorted(parts.get("options", []), key=lambda option: option.place)
    numbers = []
    if name == "number":
        key = [block.written_options["answer"].text]
        within = page.strings("exam.within", tolerance=parts["tolerance"]) if parts["target"].tolerance else ""
        # A tolerance that follows the key would tell its size.
        within = page.strings("exam.rounding") if rounds else within or page.strings("exam.exactly")
        numbers = [NumberAnswer(parts["target"], within, parts["shown_answer"], unit=parts["unit"])]
    elif name == "open":
        key = [quiz.body.explanation.text]
    else:
        key = [item.text.text for item in quiz.items if item.right or name == "order"]
    computed = any(_holds_value(text, block, page) for text in key)
    lone_value = re.fullmatch(values.VALUE, key[0]) if numbers else None
    key_value = lone_value["expression"].partition(":")[0].strip() if lone_value else ""
    if key_value:
        check_reachable(key_value, parts["target"], printed, block.place_of("answer"), page)
    return ExamQuestion(
        block.place,
        name,
        quiz.options.points,
        page.render("exam/quiz.html", question=block.written_argument and texts["question"], detail=texts["detail"]),
        texts["explanation"],
        options=[ExamOption(option.place, option.text, option.right, option.feedback) for option in listed],
        numbers=numbers,
        wrong_numbers=parts.get("slips", []),
        hints=texts["hints"],
        # A computed answer would otherwise stand in the same place in every variant.
        shuffle=quiz.options.shuffle if "shuffle" in quiz.options.model_fields_set else computed,
        typed_key=not computed and not quiz.options.fixed,
        key_value=key_value,
    )


def from_challenge(block: Block, figures: Figures) -> ExamQuestion:
    page = figures.page
    run = page.run(block.argument, block.place)
    kind, cases = read_challenge(block, run, page.strings)
    case = next(cases)
    options = [
        ExamOption(rank, Markup("{}").format(str(option.label)), option.right, Markup("{}").format(option.working))
        for rank, option in enumerate(case.options)
    ]
    columns = zip(case.coordinates, run.dataset.values.T, strict=False)
    return ExamQuestion(
        block.place,
        "number" if case.coordinates else "several" if case.several else "one",
        block.options(ChallengeOptions).points,
        page.render("exam/challenge.html", case=case, caption=page.markdown(block.body)),
        page.render("exam/challenge-working.html", case=case),
        figure=figures.before_challenge(block, run, kind, case),
        options=options,
        numbers=[_coordinate(coordinate, column, page.strings, run.logarithmic) for coordinate, column in columns],
        asks=RunStep(run.fingerprint, case.step),
    )


def _allow_rounding(block: Block, page: Page) -> bool:
    """Gives a computed key that has no tolerance one of ours. True if that follows the size of the key."""
    key = block.written_options.get("answer")
    if key is None or "tolerance" in block.written_options or not re.search(values.VALUE, key.text):
        return False
    if tolerance := working_tolerance(key.text, block.place_of("answer"), page):
        block.written_options["tolerance"] = key._replace(text=f"{tolerance.normalize():f}")
    return bool(tolerance) and ":" not in key.text


def _coordinate(coordinate: Coordinate, column: np.ndarray, strings: Strings, log: bool) -> NumberAnswer:
    """Marked to two or three digits of the column's range, and never finer than the four digits that are given."""
    size = max(float(np.abs(column).max()), abs(coordinate.value)) or 1
    of_range = math.floor(math.log10(np.ptp(column) or size)) - 2
    of_givens = min(0, math.floor(math.log10(size)) - 2)
    # On a log scale the range says nothing of a small answer, so its own size sets the digit.
    digit = math.floor(math.log10(2 * coordinate.value)) - 2 if log else max(of_range, of_givens)
    if not log and coordinate.largest > size / 1e6:
        # A far outlier stretches the range, until a small cluster's every number would pass.
        digit = min(digit, math.floor(math.log10(coordinate.largest)) - 2)
    target = Target(Decimal(f"{coordinate.value:z.12g}"), Decimal(1).scaleb(digit))
    within = strings("exam.within", tolerance=float(target.tolerance))
    return NumberAnswer(target, within, strings.localise(target.rounded), coordinate.column)


def _holds_value(text: str, block: Block, page: Page) -> bool:
    """Doubled braces in TeX or in code are no value."""
    for found in re.finditer(rf"`[^`]*`|(?<!\\){values.VALUE}", text):
        with suppress(AuthorError):
            if found["expression"]:
                values.value_text(found["expression"], block.place, page)
                return True
    return False
