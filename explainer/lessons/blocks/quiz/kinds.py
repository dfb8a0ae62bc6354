"""What each kind of quiz takes from its author, and gives to its template."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pydantic import Field

from explainer.lessons.block import Block, Options
from explainer.lessons.blocks.quiz.body import Item, QuizBody, Role
from explainer.lessons.blocks.quiz.options import LETTERS, list_options
from explainer.lessons.blocks.quiz.target import Target, read_target
from explainer.lessons.page import Page

KindName = Literal["one", "several", "number", "order", "open"]


class QuizOptions(Options):
    kind: KindName | None = None
    shuffle: bool = False
    answer: str | None = None
    tolerance: str | None = None
    unit: str = ""
    # Only `explainer exam` reads these two.
    points: float = Field(1, ge=0.01, le=1000)
    fixed: bool = False


@dataclass(frozen=True)
class Quiz:
    """`texts` holds the HTML of its question, detail, hints and explanation."""

    block: Block
    page: Page
    options: QuizOptions
    body: QuizBody
    kind: KindName
    items: list[Item]
    texts: dict[str, Any]
    target: Target | None


class Prepared(NamedTuple):
    """`content` is what tells this question from another in the same words."""

    for_template: dict[str, Any]
    content: list[str]


class QuizKind(NamedTuple):
    """`inputs` names its template and its script, `lists` the role of its items, and `takes` its options."""

    inputs: str
    lists: Role | None
    prepare: Callable[[Quiz], Prepared]
    takes: tuple[str, ...] = ()


def kind_of(block: Block, options: QuizOptions, body: QuizBody) -> KindName:
    if options.kind:
        return options.kind
    if options.answer is not None:
        return "number"
    if body.has("box"):
        return "one"
    if body.has("number"):
        return "order"
    if not body.explanation.blank and not body.has("bullet"):
        return "open"
    raise block.place.error(
        "this quiz has no answer marked right. Give it options ('- [x] right', '- [ ] wrong'), "
        "a numbered list to put in order, a number ('answer: 4'), or a model answer ('> ...')."
    )


def _choice(quiz: Quiz) -> Prepared:
    options = list_options(quiz.items, quiz.page, quiz.block.place, "options, each beginning '- [ ]' or '- [x]'")
    right = sum(option.right for option in options)
    if right == 0:
        raise quiz.block.place.error("no option is marked right. Change '- [ ]' to '- [x]' on the right one.")
    if right > 1 and quiz.options.kind == "one":
        raise quiz.block.place_of("kind").error(f"{right} options are marked right. Mark one, or use 'kind: several'.")
    ranked = sorted(options, key=lambda option: option.identity)
    several = right > 1 or quiz.options.kind == "several"
    return Prepared(
        {"options": ranked if quiz.options.shuffle else options, "several": several},
        [f"{several} {option.right} {option.wording}" for option in ranked],
    )


def _order(quiz: Quiz) -> Prepared:
    items = list_options(quiz.items, quiz.page, quiz.block.place, "numbered items, written in the right order")
    mixed = sorted(items, key=lambda item: item.identity)
    if mixed == items:
        mixed = [*mixed[1:], mixed[0]]
    return Prepared(
        {"options": mixed, "letters": LETTERS, "right_order": [LETTERS[mixed.index(item)] for item in items]},
        [item.wording for item in items],
    )


def _number(quiz: Quiz) -> Prepared:
    block, page, options = quiz.block, quiz.page, quiz.options
    if options.answer is None:
        raise block.place.error("a number quiz needs its answer. Add an indented line such as 'answer: 4'.")
    tolerance = options.tolerance, block.place_of("tolerance")
    target = quiz.target or read_target(options.answer, block.place_of("answer"), *tolerance)
    wrong_answers = []
    for item in quiz.items:
        with page.report.collecting():
            wrong = read_target(page.fill(item.text.text, item.place), item.place, *tolerance)
            wrong = Target(wrong.value, target.tolerance) if quiz.target else wrong
            if item.right or target.low <= wrong.value <= target.high:
                raise item.place.error("a number quiz lists only wrong answers, and this one is right. Remove it.")
            wrong_answers.append((wrong, page.markdown(item.feedback)))
    # A share, turned into a number, would give the answer away.
    share = options.tolerance and options.tolerance.endswith("%") and page.strings.localise(options.tolerance)
    shown = {"tolerance": share or float(target.tolerance), "shown_answer": page.strings.localise(target.rounded)}
    return Prepared(
        {"target": target, "unit": options.unit, "slips": wrong_answers, **shown},
        [f"{target.low} {target.high}", options.unit],
    )


def _open(quiz: Quiz) -> Prepared:
    if quiz.body.explanation.blank:
        raise quiz.block.place.error("an open question needs a model answer. End it with lines that begin with '>'.")
    return Prepared({}, [])


KINDS = {
    "one": QuizKind("choice", "box", _choice, ("shuffle",)),
    "several": QuizKind("choice", "box", _choice, ("shuffle",)),
    "number": QuizKind("number", "box", _number, ("answer", "tolerance", "unit")),
    "order": QuizKind("order", "number", _order, ("shuffle",)),
    "open": QuizKind("open", None, _open),
}
