"""QTI 1.2 in a zip, as Canvas reads it: one quiz, with a group for each question that draws one of its variants."""

import re
from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal
from html import unescape
from string import ascii_uppercase

from lxml.builder import ElementMaker
from markupsafe import Markup

from explainer.cache import digest
from explainer.exams.attachments import Element, for_platform, xml_file, xml_text
from explainer.exams.model import Exam, ExamQuestion, Pool
from explainer.files import zipped
from explainer.theme import Theme

Q, MANIFEST, CANVAS = (
    ElementMaker(namespace=name, nsmap={None: name})
    for name in (
        "http://www.imsglobal.org/xsd/ims_qtiasiv1p2",
        "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
        "http://canvas.instructure.com/xsd/cccv1p0",
    )
)
_TYPES = {
    "one": "multiple_choice_question",
    "several": "multiple_answers_question",
    "number": "numerical_question",
    "order": "ordering_question",
    "open": "essay_question",
}
_CARDINALITIES = {"one": "Single", "several": "Multiple", "order": "Ordered"}
_RESPONSE = "response1"
_FOLDER = "exam-files"
_PLAIN_ITEM = re.compile(r"<span>[^<>&]*</span>")
_LONGEST_QUESTION = 16_384
# Canvas rounds a typed number to four decimals, which leaves too little of a key below the second of these.
_TYPED_PLACE, _SMALLEST_KEY = Decimal("0.0001"), Decimal("0.001")
_SPACE = re.compile(r'<mspace width="(?P<ems>[\d.]+)em" ?(?:/>|></mspace>)')
HIDDEN_RESULTS = (
    "Canvas would show the worked answers as soon as a student submits, so this quiz hides its results. "
    "After the deadline, edit it and tick 'Let Students See Their Quiz Responses'."
)


def qti_zip(exam: Exam, theme: Theme) -> bytes:
    return zipped(_Package(exam, theme).contents())


def differences(question: ExamQuestion) -> Iterator[str]:
    if question.kind == "several":
        yield "Canvas gives part of the marks for several options: a share for each right one, less each wrong one."
    if question.kind == "order":
        yield "Canvas's Classic Quizzes ask an ordering as a matching of places to items, with part marks."
        if _is_lettered(question):
            yield "Canvas takes only plain text to put in order, so the items are listed with letters to choose from."
    if question.kind == "order" and any(option.feedback for option in question.options):
        yield "Canvas shows no feedback for one item, so it joins the general feedback."
    if question.wrong_numbers:
        yield "Canvas gives full marks to every listed number, so the wrong ones are left out, with their feedback."
    if question.hints:
        yield "Canvas has no hints, so they are shown as feedback afterwards."
    if question.kind == "open":
        yield "Canvas cannot mark an open question. The model answer is its general feedback."


def _is_lettered(question: ExamQuestion) -> bool:
    return question.kind == "order" and not all(_PLAIN_ITEM.fullmatch(option.text) for option in question.options)


class _Package:
    def __init__(self, exam: Exam, theme: Theme) -> None:
        self._exam, self._theme = exam, theme
        # Canvas overwrites a quiz that has the same identifier.
        self._id = "q" + digest("quiz", exam.identity)[:16]
        self._files: dict[str, bytes] = {}

    def contents(self) -> dict[str, bytes]:
        title, pools = xml_text(self._exam.title), list(self._exam.pools())
        quiz, settings = f"{self._id}/{self._id}.xml", f"{self._id}/assessment_meta.xml"
        groups = [self._group(pool, f"{self._id}_{number}") for number, pool in enumerate(pools, 1)]
        documents = {
            quiz: Q.questestinterop(
                Q.assessment(Q.section(*groups, ident="root_section"), ident=self._id, title=title)
            ),
            settings: CANVAS.quiz(
                CANVAS.title(title),
                CANVAS.description(self._html(self._exam.introduction)),
                CANVAS.quiz_type("assignment"),
                CANVAS.points_possible(f"{sum(pool.questions[0].points for pool in pools):g}"),
                CANVAS.shuffle_answers("false"),
                CANVAS.show_correct_answers("false"),
                # Canvas shows the worked answers on submission, whatever the setting above says.
                CANVAS.hide_results("always"),
                CANVAS.available("false"),
                identifier=self._id,
            ),
        }
        resource, file, meta = MANIFEST.resource, MANIFEST.file, f"{self._id}_meta"
        meta_type = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
        documents["imsmanifest.xml"] = MANIFEST.manifest(
            MANIFEST.metadata(MANIFEST.schema("IMS Content"), MANIFEST.schemaversion("1.1.3")),
            MANIFEST.organizations(),
            MANIFEST.resources(
                resource(
                    file(href=quiz), MANIFEST.dependency(identifierref=meta), identifier=self._id, type="imsqti_xmlv1p2"
                ),
                resource(file(href=settings), identifier=meta, type=meta_type, href=settings),
                *(
                    resource(file(href=path), identifier=f"f{digest(path)[:16]}", type="webcontent", href=path)
                    for path in self._files
                ),
            ),
            identifier=f"{self._id}_manifest",
        )
        return {name: xml_file(root) for name, root in documents.items()} | self._files

    def _group(self, pool: Pool, ident: str) -> Element:
        points = Q.selection_extension(Q.points_per_item(f"{pool.questions[0].points:g}"))
        selection = Q.selection_ordering(Q.selection(Q.selection_number("1"), points))
        section = Q.section(selection, ident=ident, title=xml_text(pool.name))
        for number, question in enumerate(pool.questions, 1):
            variant = self._theme.strings("exam.variant", number=number)
            section.append(self._item(question, f"{ident}_{number}", f"{pool.name} · {variant}"))
        return section

    def _item(self, question: ExamQuestion, ident: str, title: str) -> Element:
        fields = {"question_type": _TYPES[question.kind], "points_possible": f"{question.points:g}"}
        metadata = (Q.qtimetadatafield(Q.fieldlabel(label), Q.fieldentry(entry)) for label, entry in fields.items())
        text = self._theme.render("exam/question.html", question=question, lettered=_is_lettered(question))
        if (length := len(self._html(text))) > _LONGEST_QUESTION:
            raise question.place.error(
                f"with its stem, this question is {length:,} characters of HTML, and Canvas drops one of more than "
                f"{_LONGEST_QUESTION:,}. List fewer rows, or shorten the problem's text."
            )
        feedback = self._feedback(question)
        return Q.item(
            Q.itemmetadata(Q.qtimetadata(*metadata)),
            Q.presentation(self._material(text), self._response(question)),
            Q.resprocessing(
                Q.outcomes(Q.decvar(maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")),
                *_conditions(question, list(feedback)),
            ),
            *(Q.itemfeedback(Q.flow_mat(self._material(html)), ident=name) for name, html in feedback.items()),
            ident=ident,
            title=xml_text(title),
        )

    def _feedback(self, question: ExamQuestion) -> dict[str, Markup]:
        """Canvas goes by these names."""
        general, hints = self._theme.render("exam/feedback.html", question=question), Markup().join(question.hints)
        if question.kind == "open":
            general, hints = general + hints, Markup()
        chosen = {
            f"{_choice(at)}_fb": one.feedback for at, one in enumerate(question.options) if question.kind != "order"
        }
        feedback = {"general_fb": general, **chosen, "general_incorrect_fb": hints}
        return {name: html for name, html in feedback.items() if html.strip()}

    def _response(self, question: ExamQuestion) -> Element:
        if not question.options:
            blank = Q.response_label(ident="answer1", rshuffle="No")
            kind = {"fibtype": "Decimal"} if question.numbers else {}
            return Q.response_str(Q.render_fib(blank, **kind), ident=_RESPONSE, rcardinality="Single")
        labels = []
        for at, option in enumerate(question.options):
            if question.kind == "order":
                text = ascii_uppercase[at] if _is_lettered(question) else unescape(option.text.striptags())
                material = Q.material(Q.mattext(xml_text(text), texttype="text/plain"))
            else:
                material = self._material(option.text)
            labels.append(Q.response_label(material, ident=_choice(at)))
        # New Quizzes writes an ordering with ims_render_object, but Canvas's own importer drops all that is in one.
        return Q.response_lid(Q.render_choice(*labels), ident=_RESPONSE, rcardinality=_CARDINALITIES[question.kind])

    def _material(self, html: str) -> Element:
        return Q.material(Q.mattext(self._html(html), texttype="text/html"))

    def _html(self, html: str) -> str:
        text, files = for_platform(html, self._exam, f"$IMS-CC-FILEBASE$/{_FOLDER}")
        self._files |= {f"{_FOLDER}/{name}": content for name, content in files.items()}
        # Canvas removes the width of a space in maths, so each becomes thin spaces, of which six make an em.
        return _SPACE.sub(lambda space: f"<mtext>{chr(0x2006) * round(6 * float(space['ems']))}</mtext>", text)


def _choice(index: int) -> str:
    """By its place as it is shown, so that it tells nothing."""
    return str(101 + index)


def _conditions(question: ExamQuestion, feedback: list[str]) -> Iterator[Element]:
    def show(name: str, test: Element) -> Iterator[Element]:
        if name in feedback:
            shown = Q.displayfeedback(feedbacktype="Response", linkrefid=name)
            yield Q.respcondition(Q.conditionvar(test), shown, {"continue": "Yes"})

    yield from show("general_fb", Q.other())
    for choice in map(_choice, range(len(question.options))):
        yield from show(f"{choice}_fb", _equal(choice))
    if question.kind == "open":
        yield Q.respcondition(Q.conditionvar(Q.other()), {"continue": "No"})
    else:
        full_marks = Q.setvar("100", action="Set", varname="SCORE")
        yield Q.respcondition(Q.conditionvar(*_right_answer(question)), full_marks, {"continue": "No"})
    yield from show("general_incorrect_fb", Q.other())


def _right_answer(question: ExamQuestion) -> list[Element]:
    options = {_choice(at): option for at, option in enumerate(question.options)}
    if question.kind == "one":
        return [_equal(choice) for choice, option in options.items() if option.right]
    if question.kind == "several":
        return [Q("and", *(_equal(c) if option.right else Q("not", _equal(c)) for c, option in options.items()))]
    if question.kind == "order":
        return [_equal(choice) for choice in sorted(options, key=lambda choice: options[choice].rank)]
    low, high = _typed_range(question)
    within = Q("and", Q.vargte(f"{low:f}", respident=_RESPONSE), Q.varlte(f"{high:f}", respident=_RESPONSE))
    # Canvas reads a number beside a range as the middle of that range.
    return [Q("or", _equal(f"{(low + high) / 2:f}"), within)]


def _typed_range(question: ExamQuestion) -> tuple[Decimal, Decimal]:
    """The range of right answers, widened to hold each of them after Canvas has rounded it."""
    answer = question.numbers[0]
    key, half = answer.target.value, _TYPED_PLACE / 2

    def to_place(number: Decimal, way: str) -> Decimal:
        return (number / _TYPED_PLACE).to_integral(way) * _TYPED_PLACE

    low, high = key - answer.target.tolerance, key + answer.target.tolerance
    low, high = min(low, to_place(low - half, ROUND_CEILING)), max(high, to_place(high + half, ROUND_FLOOR))
    is_small = 0 < abs(key) < _SMALLEST_KEY and answer.target.tolerance < half and key % _TYPED_PLACE
    if is_small or (answer.unchanged is not None and low <= to_place(answer.unchanged, ROUND_HALF_UP) <= high):
        raise question.place.error(
            f"Canvas rounds an answer to four decimals, which is too few to mark a key of {float(key):.6g}. "
            "Use smaller units for the data, or ask for a multiple such as {{ 1000 * name.value }}."
        )
    return low, high


def _equal(value: str) -> Element:
    return Q.varequal(value, respident=_RESPONSE)
