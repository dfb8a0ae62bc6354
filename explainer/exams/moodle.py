"""Moodle XML: a category for each question, from which a quiz draws one variant at random."""

from base64 import b64encode
from collections.abc import Iterator

from lxml.builder import E
from lxml.etree import CDATA
from markupsafe import Markup

from explainer.exams.attachments import Element, for_platform, xml_file, xml_text
from explainer.exams.model import Exam, ExamQuestion
from explainer.lessons.blocks.quiz.target import Target
from explainer.theme import Theme

_TYPES = {"one": "multichoice", "several": "multichoice", "number": "numerical", "order": "ordering", "open": "essay"}
_MOST_RIGHT_OPTIONS = 20
# A category's name may be 255 characters long.
_LONGEST_NAME = 200


def moodle_xml(exam: Exam, theme: Theme) -> bytes:
    strings = theme.strings
    quiz = E.quiz(_category(exam, [], strings("exam.seed", seed=str(exam.seed))))
    if exam.introduction:
        name = _name(strings("exam.introduction"))
        quiz.append(E.question(name, _html(exam, "questiontext", exam.introduction), type="description"))
    for pool in exam.pools():
        quiz.append(_category(exam, [pool.name], ""))
        for number, question in enumerate(pool.questions, 1):
            variant = strings("exam.variant", number=number)
            quiz.append(_question(exam, question, f"{pool.name[:_LONGEST_NAME]} · {variant}", theme))
    for element in quiz:
        element.tail = "\n"
    return xml_file(quiz)


def differences(question: ExamQuestion) -> Iterator[str]:
    if question.kind == "several" and sum(option.right for option in question.options) > 1:
        yield (
            "Moodle cannot mark several options all or nothing. Each right one earns its share, and any wrong one "
            "loses all of the question's marks."
        )
    if question.kind == "order" and any(option.feedback for option in question.options):
        yield "Moodle shows no feedback for one item, so it joins the general feedback."
    if question.kind == "open":
        yield "Moodle cannot mark an open question. Its marker is shown the model answer."


def _category(exam: Exam, path: list[str], info: str) -> Element:
    # An import adds to a category of the same name, so a corrected bank needs a name of its own.
    path = [f"{exam.title[: _LONGEST_NAME - 10]} · {exam.code}", *path]
    # A slash in a name is doubled, and one at its end would run into the next. Moodle cuts a name short at a <.
    marks = str.maketrans({"/": "//", "<": "‹", ">": "›"})
    names = (xml_text(name)[:_LONGEST_NAME].strip("/ ").translate(marks) for name in path)
    return E.question(
        E.category(E.text("/".join(["$course$", "top", *names]))), _html(exam, "info", info), type="category"
    )


def _question(exam: Exam, question: ExamQuestion, name: str, theme: Theme) -> Element:
    feedback = "" if question.kind == "open" else theme.render("exam/feedback.html", question=question)
    return E.question(
        _name(name),
        _html(exam, "questiontext", theme.render("exam/question.html", question=question, lettered=False)),
        _html(exam, "generalfeedback", feedback),
        E.defaultgrade(f"{question.points:g}"),
        # Moodle's own default takes a third of the marks for each wrong try.
        *([E.penalty("0")] if question.kind == "open" else []),
        *_answers(exam, question),
        *(_html(exam, "hint", hint) for hint in question.hints if question.kind != "open"),
        type=_TYPES[question.kind],
    )


def _answers(exam: Exam, question: ExamQuestion) -> Iterator[Element]:
    if question.kind == "open":
        yield from _settings(responseformat="editor", responserequired="1", responsefieldlines="10", attachments="0")
        yield _html(exam, "graderinfo", Markup().join([question.explanation, *question.hints]))
        yield _html(exam, "responsetemplate", "")
    elif question.kind == "number":
        yield _number(exam, question.numbers[0].target, "100", "")
        yield from (_number(exam, target, "0", feedback) for target, feedback in question.wrong_numbers)
    elif question.kind == "order":
        yield from _settings(layouttype="VERTICAL", selecttype="ALL", selectcount=str(len(question.options)))
        # Without shownumcorrect, the import crashes.
        yield from _settings(
            gradingtype="ALL_OR_NOTHING", showgrading="HIDE", numberingstyle="none", shownumcorrect="1"
        )
        for option in sorted(question.options, key=lambda option: option.rank):
            yield _html(exam, "answer", option.text, fraction=str(option.rank + 1))
    else:
        single, shares = question.kind == "one", iter(_shares(question))
        # Moodle would move every option.
        mixes = question.shuffle and not any(option.keeps_place for option in question.options)
        yield from _settings(single=str(single).lower(), shuffleanswers=str(int(mixes)))
        yield from _settings(answernumbering="none", showstandardinstruction="0")
        for option in question.options:
            answer = _html(
                exam, "answer", option.text, fraction=next(shares) if option.right else "0" if single else "-100"
            )
            answer.append(_html(exam, "feedback", option.feedback))
            yield answer


def _shares(question: ExamQuestion) -> list[str]:
    """Percentages for the right options. Moodle refuses a whole file for one that is not on its list of grades."""
    right = sum(option.right for option in question.options)
    if right > _MOST_RIGHT_OPTIONS:
        raise question.place.error(f"Moodle has a limit of {_MOST_RIGHT_OPTIONS} right options. Split this quiz up.")
    return [f"{100 / right:.7g}"] * right if right <= 10 else ["10"] * (20 - right) + ["5"] * (2 * right - 20)


def _number(exam: Exam, target: Target, fraction: str, feedback: str) -> Element:
    tolerance = E.tolerance(f"{target.tolerance:f}")
    said = [_html(exam, "feedback", feedback)] if feedback else []
    return E.answer(E.text(f"{target.value:f}"), tolerance, *said, fraction=fraction)


def _settings(**settings: str) -> Iterator[Element]:
    return (E(name, value) for name, value in settings.items())


def _name(name: str) -> Element:
    return E.name(E.text(xml_text(name)))


def _html(exam: Exam, tag: str, html: str, **attributes: str) -> Element:
    text, files = for_platform(html, exam, "@@PLUGINFILE@@")
    carried = (E.file(b64encode(file).decode(), name=name, path="/", encoding="base64") for name, file in files.items())
    # As CDATA, tags need no escapes, which would add a quarter to the text of a large bank.
    content = CDATA(text.replace("]]>", "]]&gt;")) if "<" in text else text
    return E(tag, E.text(content), *carried, format="html", **attributes)
