"""Papers to print, and their key, as two standalone pages."""

import re
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from functools import partial
from pathlib import Path

from markupsafe import Markup

from explainer.errors import Place
from explainer.exams.model import Exam, part_letter, without_pictures
from explainer.files import data_url, read_text
from explainer.lessons.blocks.quiz.target import Target
from explainer.lessons.markdown.maths.font import font_face
from explainer.theme import Strings, Theme


def papers_and_key(exam: Exam, theme: Theme, notes: list[str]) -> list[bytes]:
    """`notes` are for the teacher, and stand above the key on screen."""
    shared = {"exam": exam, "part_letter": part_letter}
    papers = theme.render("exam/papers.html", **shared)
    accepted = partial(_accepted, theme.strings)
    key = theme.render("exam/key.html", **shared, accepted=accepted, without_pictures=without_pictures, notes=notes)
    return [
        _document(exam, exam.title, papers, theme, ""),
        _document(exam, f"{theme.strings('exam.key')}: {exam.title}", key, theme, _stamp(exam)),
    ]


def refuse_to_replace_key(file: Path, exam: Exam, strings: Strings) -> None:
    """Papers may have been handed out already, and their key is the only record of their seed."""
    if not file.is_file() or _stamp(exam) in (text := read_text(file)):
        return
    before, _, after = map(re.escape, strings("exam.seed", seed="\0").partition("\0"))
    found = re.search(rf">{before}(\d+){after}<", text)
    held = f"the key of another set of papers, made with --seed {found[1]}" if found else "not the key of this set"
    raise Place(file).error(f"this file is {held}. Give -o another name, or add --force to replace it.")


def _stamp(exam: Exam) -> Markup:
    return Markup('<meta name="set" content="{}">').format(exam.identity)


def _document(exam: Exam, title: str, body: Markup, theme: Theme, stamp: str) -> bytes:
    styles = theme.styles.joined(["exam", "highlight", "maths"], None) + Markup(font_face(body))
    values = {"title": title, "language": theme.language, "styles": styles, "stamp": stamp, "count": exam.count}
    page = theme.render("exam/document.html", body=body, **values)
    return exam.with_files(page, lambda file: data_url(*file)).encode(errors="replace")


def _accepted(strings: Strings, target: Target) -> str:
    """The range of right answers, rounded inwards to one place past the tolerance."""
    place = Decimal(1).scaleb(target.tolerance.adjusted() - 1)
    ends = (target.value - target.tolerance, ROUND_CEILING), (target.value + target.tolerance, ROUND_FLOOR)
    low, high = (strings.localise(f"{((end / place).to_integral(way) * place).normalize():zf}") for end, way in ends)
    return strings("exam.accept", low=low, high=high)
