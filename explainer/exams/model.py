"""An exam as plain data, between the lesson that it is read from and the formats that it is written in."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from string import ascii_lowercase
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from markupsafe import Markup

from explainer.cache import digest
from explainer.errors import Place, Problem
from explainer.exams.givens import Given
from explainer.figures.exam_pictures import Drawing, layout_of
from explainer.lessons.blocks.quiz.kinds import KindName
from explainer.lessons.blocks.quiz.target import Target

# Until an exam is written, its HTML holds these in place of each of our pictures, and of the address of any other file.
_PLACEHOLDER = re.compile(r"(?P<kind>picture|attached):(?P<key>[0-9a-f]{64})")


class File(NamedTuple):
    media_type: str
    content: bytes


class RunStep(NamedTuple):
    """`run` is the run's fingerprint."""

    run: str
    step: int


class Picture(NamedTuple):
    drawing: Drawing
    alt: str
    place: Place
    shows: RunStep | None

    def reveals(self, asked: RunStep | None) -> bool:
        return bool(self.shows and asked and self.shows.run == asked.run and self.shows.step >= asked.step)


@dataclass(frozen=True)
class ExamOption:
    """`rank` is its place as the author listed it, which for an ordering is the answer."""

    rank: int
    text: Markup
    right: bool
    feedback: Markup
    keeps_place: bool = False


@dataclass(frozen=True)
class NumberAnswer:
    """`name` tells one coordinate from another. `within` says the precision to a student, and `shown` is the key.

    `asked` is its own question, if the prompt has none. `unchanged` is the wrong answer that says nothing changed.
    """

    target: Target
    within: str
    shown: str
    name: str = ""
    unit: str = ""
    asked: str = ""
    unchanged: Decimal | None = None
    # Whether the author's tolerance is wide enough for an answer that is read off a picture.
    is_rough: bool = False


@dataclass(frozen=True)
class Round:
    """One block of a table that is worked by hand. The closing round changes nothing, so it has no `means`."""

    centroids: list[str]
    squared_distances: list[list[str]]
    labels: list[int]
    means: list[str]
    inertia: str


@dataclass(frozen=True)
class ByHand:
    """A k-means run as a table, for paper. The blank table has `room` for that many rounds."""

    names: list[str]
    points: list[str]
    columns: int
    rounds: list[Round]
    room: int
    is_rounded: bool
    start_plot: str = ""
    end_plot: str = ""


@dataclass(frozen=True)
class ExamQuestion:
    """A student sees `lead`, `figure`, `prompt` and the options' texts.

    `lead` is the problem's opening, or for a later question the figures since the last one.
    """

    place: Place
    kind: KindName
    points: float
    prompt: Markup
    explanation: Markup
    lead: Markup = field(default_factory=Markup)
    figure: Markup = field(default_factory=Markup)
    options: list[ExamOption] = field(default_factory=list)
    numbers: list[NumberAnswer] = field(default_factory=list)
    wrong_numbers: list[tuple[Target, Markup]] = field(default_factory=list)
    hints: list[Markup] = field(default_factory=list)
    shuffle: bool = False
    typed_key: bool = False
    asks: RunStep | None = None
    # On paper, this takes the place of `figure` and `numbers`.
    by_hand: ByHand | None = None

    @property
    def seen(self) -> str:
        """All that a student sees of it, whatever the order of its options."""
        return "".join([self.lead, self.figure, self.prompt, *sorted(option.text for option in self.options)])

    def has_key_of(self, other: "ExamQuestion") -> bool:
        """Numbers that lie within half of the tolerance of each other count as the same."""
        ours, theirs = ([x.text for x in one.options if x.right or one.kind == "order"] for one in (self, other))
        targets = ((one.target, two.target) for one, two in zip(self.numbers, other.numbers, strict=True))
        return ours == theirs and all(abs(one.value - two.value) <= one.tolerance / 2 for one, two in targets)


@dataclass(frozen=True)
class Variant:
    """One draw of one section. `rest` is the HTML that no question follows, which only the introduction has.

    `given` is what its stem gives. `unfair` says why this draw, though sound, must not be set.
    """

    title: Markup
    questions: list[ExamQuestion]
    rest: Markup
    pictures: dict[str, Picture]
    files: dict[str, File] = field(default_factory=dict)
    given: list[Given] = field(default_factory=list, compare=False)
    unfair: list[Problem] = field(default_factory=list)

    def pictures_in(self, html: str) -> list[Picture]:
        return [picture for key, picture in self.pictures.items() if key in html]

    def stem(self, index: int) -> Markup:
        """All that comes before a question, but for the earlier questions."""
        return Markup("\n").join(question.lead for question in self.questions[: index + 1])


@dataclass(frozen=True)
class Pool:
    """The variants of one question, of which a platform gives each student one. Each has its whole stem as `lead`."""

    name: str
    questions: list[ExamQuestion]


@dataclass(frozen=True)
class Exam:
    """Each of `problems` has `count` variants, or just one. `introduction` is the text before the first.

    `identity` is a digest of the seed and the content. A worksheet has no `seed`. `files` gains the drawn pictures.
    """

    title: str
    introduction: Markup
    problems: list[list[Variant]]
    pictures: dict[str, Picture]
    files: dict[str, File]
    seed: int | None
    identity: str

    @property
    def count(self) -> int:
        return max(map(len, self.problems))

    @property
    def code(self) -> str:
        """Tells one set of papers, or one bank, from another, without giving the seed away."""
        return digest("code", self.identity)[:4].upper()

    def with_files(self, html: str, address: Callable[[File], str]) -> str:
        """Some of its HTML, with the pictures in place and an `address` for each file."""

        def fill(found: re.Match[str]) -> str:
            if found["key"] not in self.files:
                return found[0]
            if found["kind"] == "attached":
                return address(self.files[found["key"]])
            picture, source = self.pictures[found["key"]], address(self.files[found["key"]])
            layout, tag = layout_of(picture.drawing), Markup('<img src="{}" alt="{}" width="{}" height="{}">')
            return tag.format(source, picture.alt, layout.width // 2, layout.height // 2)

        return _PLACEHOLDER.sub(fill, str(html))

    def paper(self, index: int) -> list[Variant]:
        return [variants[index % len(variants)] for variants in self.problems]

    def pools(self) -> Iterator[Pool]:
        """A platform takes one number an answer, so each coordinate of a place is a question of its own."""
        digits = len(str(len(self.problems)))
        for number, variants in enumerate(self.problems, 1):
            first = variants[0]
            for index, asked in enumerate(first.questions):
                name = f"{number:0{digits}}{part_letter(index) * (len(first.questions) > 1)}. {first.title.striptags()}"
                whole = [replace(variant.questions[index], lead=variant.stem(index)) for variant in variants]
                if len(asked.numbers) < 2:
                    yield Pool(name.strip(), whole)
                    continue
                points = asked.points / len(asked.numbers)
                for at, part in enumerate(asked.numbers):
                    parts = [replace(question, numbers=[question.numbers[at]], points=points) for question in whole]
                    yield Pool(f"{name} ({part.name})", parts)


def attached(data_url: str, files: dict[str, File]) -> str:
    """Adds a file to `files`, and gives the placeholder for its address."""
    kind, _, content = data_url.removeprefix("data:").partition(",")
    decode = b64decode if kind.endswith(";base64") else unquote_to_bytes
    files[key := digest(data_url)] = File(kind.partition(";")[0], decode(content))
    return f"attached:{key}"


def without_pictures(html: Markup) -> Markup:
    return Markup(_PLACEHOLDER.sub(lambda found: "" if found["kind"] == "picture" else found[0], str(html)))


def part_letter(index: int) -> str:
    """a to z, then aa, bb and so on."""
    return ascii_lowercase[index % 26] * (index // 26 + 1)
