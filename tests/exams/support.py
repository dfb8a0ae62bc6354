"""Reading a bank back, as a platform would."""

import re
from dataclasses import dataclass
from functools import cached_property
from html import unescape

from lxml import etree

from explainer.errors import AuthorError
from explainer.exams.command import write_exam
from tests.support import REPOSITORY

EVERY_KIND = REPOSITORY / "tests/exams/course/lessons/_every-kind.md"
GRID = 'k = 2\ninit = "random"\n[data]\ngenerator = "grid"\n'
SUFFIXES = {"moodle": ".xml", "qti": ".zip", "html": ".html"}


def words(html):
    return " ".join(unescape(re.sub("<[^<>]*>", " ", html or "")).replace("−", "-").split())


@dataclass
class Asked:
    """One question of a Moodle bank."""

    category: str
    element: etree._Element

    @property
    def html(self):
        return self.element.findtext("questiontext/text")

    @cached_property
    def stem(self):
        return words(self.html)

    @cached_property
    def options(self):
        return [words(answer.findtext("text")) for answer in self.element.findall("answer")]

    @property
    def fractions(self):
        return [float(answer.get("fraction")) for answer in self.element.findall("answer")]

    @cached_property
    def right(self):
        return [option for option, fraction in zip(self.options, self.fractions, strict=True) if fraction > 0]

    def accepts(self, number):
        return abs(number - float(self.right[0])) <= float(self.element.findtext("answer/tolerance")) + 1e-9


def read_bank(path):
    questions, category = [], ""
    for element in etree.parse(path).findall("question"):
        if element.get("type") == "category":
            category = re.split("(?<!/)/(?!/)", element.findtext("category/text"))[-1]
        elif element.get("type") != "description":
            questions.append(Asked(category, element))
    return questions


def make(course, markdown, variants=3, kind="moodle", seed=1, name="_homework", force=True):
    """The first line of `markdown` is line 3."""
    out = course.folder / f"out{SUFFIXES[kind]}"
    return write_exam(course.lesson(markdown, name), variants, seed, kind, out, force=force)


def bank(course, markdown, **options):
    return read_bank(make(course, markdown, **options).files[0])


def said(problems):
    return [f"{problem.place.line}: {problem.message}" for problem in problems]


def mistakes(course, markdown, **options):
    try:
        make(course, markdown, **options)
    except AuthorError as error:
        assert not list(course.folder.glob("out*"))
        return said(error.problems)
    return []
