"""Quizzes and challenges, as read by their own blocks, turned into exam questions."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache

import numpy as np
from markupsafe import Markup

from explainer.cache import digest
from explainer.errors import AuthorError, Report
from explainer.exams import table
from explainer.exams.figures import Figures
from explainer.exams.givens import Given, check_given
from explainer.exams.model import ExamOption, ExamQuestion, NumberAnswer, RunStep
from explainer.exams.rounding import ComputedKey, check_changed, coordinate_answer
from explainer.exams.terms import Term
from explainer.exams.ties import check_ties
from explainer.lessons import values
from explainer.lessons.block import Block
from explainer.lessons.blocks.challenge import ChallengeOptions, read_challenge
from explainer.lessons.blocks.quiz import read_quiz
from explainer.lessons.blocks.quiz.body import QuizBody
from explainer.lessons.blocks.quiz.kinds import KINDS, Quiz, QuizOptions, kind_of
from explainer.lessons.page import Page
from explainer.scenarios import Run

# Doubled braces in code, or after a backslash, are no value.
_VALUE = re.compile(rf"`[^`]*`|(?<!\\){values.VALUE}")
_TEXT_AFTER_QUOTATION = (
    "this text follows a quotation, so students would see both. Begin each line of the explanation with '>', "
    "blank lines too. Write a quotation that is part of the question without '>'."
)


def from_quiz(block: Block, page: Page, given: list[Given], unfair: Report) -> ExamQuestion:
    """`given` holds what the stem gives, and grows as the quiz is rendered."""
    options, body = block.options(QuizOptions), QuizBody(block.body, page.strings("quiz.hint"))
    lists = KINDS[kind_of(block, options, body)].lists
    if place := body.text_after_quotation(lists):
        page.report.problem(place, _TEXT_AFTER_QUOTATION)
    written, at = block.written_options.get("answer"), block.place_of("answer")
    lone = re.fullmatch(values.VALUE, written.text) if written else None
    if written and not lone and re.search(values.VALUE, written.text):
        raise at.error("in an exam, a computed key is one value. Put all of it in the braces: {{ -1 * name.value }}.")
    computed = ComputedKey(lone["expression"], at, page) if lone else None

    unseen = {line.number for line in block.body.lines} - {x.number for x in body.divide(lists, Report())[0].lines}

    def seen() -> list[Given]:
        return [one for one in given if one.place.line not in unseen]

    # A tolerance depends on what the question prints, so it is found after the quiz's words are rendered.
    answer = (
        cache(lambda: computed.answer(options.tolerance, block.place_of("tolerance"), seen())) if computed else None
    )
    quiz, (parts, _) = read_quiz(block, page, (lambda: answer().target) if answer else None)
    name, texts, numbers = "several" if parts.get("several") else quiz.kind, quiz.texts, []
    words, expressions = zip(*(_split(text, block, page) for text in _key_texts(quiz)), strict=True)
    in_key = [item.right or name == "order" for item in quiz.items] if parts.get("options") else [True]
    key = [expression for found, right in zip(expressions, in_key, strict=True) if right for expression in found]
    if name == "number":
        stated = parts["tolerance"]
        within = page.strings("exam.within", tolerance=stated) if stated else page.strings("exam.exactly")
        number = answer() if answer else NumberAnswer(parts["target"], within, parts["shown_answer"])
        numbers = [replace(number, unit=parts["unit"])]
        check_changed(number, at, unfair)
    if name != "open" and not options.fixed:
        is_rough, is_count = all(number.is_rough for number in numbers), not computed or computed.is_count
        check_given(key, seen(), at, page, is_rough, is_count)
    for run, path in (term for one in key if name != "open" for term in values.terms(one, at, page).values()):
        if not any(one.holds(run, path) for one in seen()):
            check_ties(Term(run, path), at, page.report, unfair)
    for shown in (one.place for one in seen() if lone and _prints(one, lone["expression"], block, page)):
        message = f"this value is the answer to the quiz on line {block.place.line}. Remove it from the text."
        page.report.notice(shown, message)

    # Typed words may be true of one variant only, even those of a wrong option such as "It does not move".
    is_typed = not key or len(set(words)) > 1
    keeps_place = [name != "order" and any(expressions) and not found for found in expressions]
    listed = sorted(parts.get("options", []), key=lambda option: option.place)
    return ExamQuestion(
        block.place,
        name,
        options.points,
        page.render("exam/quiz.html", question=block.written_argument and texts["question"], detail=texts["detail"]),
        texts["explanation"],
        options=[ExamOption(x.place, x.text, x.right, x.feedback, keeps_place[x.place]) for x in listed],
        numbers=numbers,
        wrong_numbers=parts.get("slips", []),
        hints=texts["hints"],
        # A computed answer would otherwise stand in the same place in every variant.
        shuffle=options.shuffle if "shuffle" in options.model_fields_set else bool(key),
        typed_key=is_typed and not options.fixed,
    )


def from_challenge(block: Block, figures: Figures, seed: str, unfair: Report) -> ExamQuestion:
    page, asked = figures.page, block.options(ChallengeOptions)
    run = page.run(block.argument, block.place)
    if asked.kind == "table":
        table.check(block, run, page.strings, unfair)
        return table.question(run, figures, block.place, asked.points, page.markdown(block.body))
    # Two draws that give the same run get the same options, so that they count as one variant.
    random = np.random.RandomState(int(digest(seed, run.fingerprint)[:8], 16))
    kind, cases = read_challenge(block, run, page.strings, random)
    case = next(cases)
    options = [
        ExamOption(rank, Markup("{}").format(str(option.label)), option.right, Markup("{}").format(option.working))
        for rank, option in enumerate(case.options)
    ]
    numbers = [coordinate_answer(x, at, run, page.strings, can_vary(run)) for at, x in enumerate(case.coordinates)]
    for number in numbers:
        check_changed(number, block.place, unfair)
    # A matrix that the stem has given is not printed again.
    worded = replace(case, tables=[]) if figures.gives_matrix(run) else case
    return ExamQuestion(
        block.place,
        "number" if numbers else "several" if case.several else "one",
        asked.points,
        page.render("exam/challenge.html", case=worded, caption=page.markdown(block.body)),
        page.render("exam/challenge-working.html", case=case),
        figure=figures.before_challenge(block, run, kind, case),
        options=options,
        numbers=numbers,
        asks=RunStep(run.fingerprint, case.step),
    )


def can_vary(run: Run) -> bool:
    settings = {} if run.spec.data.trace else run.spec.settings
    seeded = "seed" in settings and ("batch" in settings or not isinstance(settings["init"], list))
    return seeded or run.dataset.generated


def _key_texts(quiz: Quiz) -> list[str]:
    """What the author wrote that settles the answer."""
    if quiz.kind == "number":
        return [quiz.block.written_options["answer"].text]
    return [quiz.body.explanation.text] if quiz.kind == "open" else [item.text.text for item in quiz.items]


def _split(text: str, block: Block, page: Page) -> tuple[str, list[str]]:
    """The typed words of a text, and the expressions of its values."""
    expressions = []

    def take(found: re.Match[str]) -> str:
        # Doubled braces that name no value are TeX.
        with suppress(AuthorError):
            if found["expression"]:
                values.value_text(found["expression"], block.place, page)
                expressions.append(found["expression"])
                return "{}"
        return found[0]

    return " ".join(_VALUE.sub(take, text).split()), expressions


def _prints(given: Given, key: str, block: Block, page: Page) -> bool:
    written = key.partition(":")[0].strip()
    run, path = values.terms(key, block.place, page).get(written, (given.run, written))
    return given.value == path and given.run.name == run.name
