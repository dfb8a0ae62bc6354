"""`/// quiz | QUESTION`: one answer, several, a number, an ordering, or an open question."""

from collections.abc import Callable

from explainer.errors import Report
from explainer.lessons.block import Block
from explainer.lessons.blocks.quiz.body import QuizBody
from explainer.lessons.blocks.quiz.kinds import KINDS, Prepared, Quiz, QuizOptions, kind_of
from explainer.lessons.blocks.quiz.options import wording
from explainer.lessons.blocks.quiz.target import Target
from explainer.lessons.page import Page
from explainer.lessons.questions import add_question, no_questions_within


def read_quiz(block: Block, page: Page, find_target: Callable[[], Target] | None = None) -> tuple[Quiz, Prepared]:
    """A quiz, checked and with its words rendered. An exam finds its own target for a computed number."""
    options, body = block.options(QuizOptions), QuizBody(block.body, page.strings("quiz.hint"))
    name = kind_of(block, options, body)
    kind = KINDS[name]
    detail, items = body.divide(kind.lists, page.report)
    if not block.written_argument and detail.blank:
        page.report.problem(block.place, "this quiz has no question. Write it after a bar: /// quiz | Why?")
    for option in sorted(options.model_fields_set - {"kind", "points", "fixed", *kind.takes}):
        needs = "options" if option == "shuffle" else "a number as its 'answer'"
        page.report.problem(block.place_of(option), f"'{option}' is only for a quiz with {needs}. Remove it.")

    with no_questions_within(block, page):
        texts = {
            "question": page.inline(block.written_argument, block.place) or page.strings("quiz.question"),
            "detail": page.markdown(detail),
            "hints": [page.markdown(hint) for hint in body.hints],
            "explanation": page.markdown(body.explanation),
        }
        quiz = Quiz(block, page, options, body, name, items, texts, find_target and find_target())
        return quiz, kind.prepare(quiz)


def render(block: Block, page: Page) -> str:
    quiz, prepared = read_quiz(block, page)
    kind = KINDS[quiz.kind]
    # The key must not depend on the language, so it is made as if only `Hint:` started a hint.
    keyed_detail, _ = QuizBody(block.body).divide(kind.lists, Report())
    asked = wording(f"{block.written_argument}\n{keyed_detail.text}", block.place, page)
    key, number = add_question(page, kind.inputs, asked, *prepared.content)

    # The inputs' script is not merely offered, or the page would inflate all its late scripts as it opens.
    page.use(scripts=[f"blocks/quiz/{kind.inputs}", "blocks/quiz"])
    page.use(styles=["question"] if kind.inputs == "choice" else ["question", "quiz-inputs"])
    return page.render(
        "blocks/quiz.html",
        key=key,
        number=number,
        untitled=not block.written_argument,
        inputs=kind.inputs,
        shuffle=quiz.options.shuffle,
        **quiz.texts,
        **prepared.for_template,
    )
