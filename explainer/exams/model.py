"""An exam as plain data, between the lesson that it is read from and the formats that it is written in."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import NamedTuple

from markupsafe import Markup

from explainer.cache import digest
from explainer.errors import Place
from explainer.figures.exam_pictures import Drawing
from explainer.lessons.blocks.quiz.kinds import KindName
from explainer.lessons.blocks.quiz.target import Target


class RunStep(NamedTuple):
    """`run` is the run's fingerprint."""

    run: str
    step: int


class Picture(NamedTuple):
    drawing: Drawing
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


@dataclass(frozen=True)
class NumberAnswer:
    """`name` tells one coordinate from another. `within` says the precision to a student, and `shown` is the key."""

    target: Target
    within: str
    shown: str
    name: str = ""
    unit: str = ""


@dataclass(frozen=True)
class ExamQuestion:
    """A student sees `lead` (the text since the last question), `figure`, `prompt` and the options' texts."""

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
    # The value that a number's key is, when it is just one, such as `iris.inertia`.
    key_value: str = ""
    asks: RunStep | None = None

    @property
    def seen(self) -> str:
        """All that a student sees of it, whatever the order of its options."""
        return "".join([self.lead, self.figure, self.prompt, *sorted(option.text for option in self.options)])

    def has_key_of(self, other: "ExamQuestion") -> bool:
        """Numbers that lie within half of the tolerance of each other count as the same."""
        ours, theirs = ([x.text for x in one.options if x.right or one.kind == "order"] for one in (self, other))
        targets = ((one.target, two.target) for one, two in zip(self.numbers, other.numbers, strict=True))
        return ours == theirs and all(abs(one.value - two.value) <= one.tolerance / 2 for one, two in targets)

    def rewritten(self, rewrite: Callable[[str], str]) -> "ExamQuestion":
        """With each piece of its HTML passed through `rewrite`."""

        def new(html: Markup) -> Markup:
            return Markup(rewrite(str(html)))

        return replace(
            self,
            lead=new(self.lead),
            figure=new(self.figure),
            prompt=new(self.prompt),
            explanation=new(self.explanation),
            options=[replace(option, text=new(option.text), feedback=new(option.feedback)) for option in self.options],
            wrong_numbers=[(target, new(feedback)) for target, feedback in self.wrong_numbers],
            hints=list(map(new, self.hints)),
        )


@dataclass(frozen=True)
class Variant:
    """One draw of one section. `rest` is the HTML that no question follows, which only the introduction has.

    `pictures` holds what its HTML names as `src="picture:KEY"`.
    """

    title: Markup
    questions: list[ExamQuestion]
    rest: Markup
    pictures: dict[str, Picture]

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
    """Each of `problems` has `count` variants, or just one. `introduction` is the text before the first."""

    title: str
    introduction: Markup
    problems: list[list[Variant]]
    pictures: dict[str, Picture]
    seed: int

    @property
    def count(self) -> int:
        return max(map(len, self.problems))

    @property
    def code(self) -> str:
        """Printed on papers and on their key, to tell them from those of another seed without giving it away."""
        return digest("code", str(self.seed))[:4].upper()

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


def part_letter(index: int) -> str:
    """a to z, then aa, bb and so on."""
    return ascii_lowercase[index % 26] * (index // 26 + 1)
