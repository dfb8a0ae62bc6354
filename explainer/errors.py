"""Authors' mistakes: where they are, what to do about them, and how one run gathers them all."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Place:
    """A line of an author's file, counted from 1. A file without lines, such as a photo, uses 1."""

    file: Path
    line: int = 1

    def __str__(self) -> str:
        here, file = Path.cwd(), self.file.absolute()
        return f"{file.relative_to(here) if file.is_relative_to(here) else self.file}:{self.line}"

    def error(self, message: str) -> "AuthorError":
        return AuthorError([Problem(self, message)])


@dataclass(frozen=True)
class Problem:
    """What is wrong at one place, and what to do."""

    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class AuthorError(Exception):
    """Mistakes that an author can mend. The command line prints them without a traceback."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Report:
    """Gathers the problems that stop a build, and the notices that do not, without repeats."""

    def __init__(self, problems: Iterable[Problem] = (), notices: Iterable[Problem] = ()) -> None:
        # Dictionaries, as sets that keep their order.
        self._problems = dict.fromkeys(problems)
        self._notices = dict.fromkeys(notices)

    @property
    def problems(self) -> list[Problem]:
        return list(self._problems)

    @property
    def notices(self) -> list[Problem]:
        return list(self._notices)

    def problem(self, place: Place, message: str) -> None:
        self._problems[Problem(place, message)] = None

    def notice(self, place: Place, message: str) -> None:
        self._notices[Problem(place, message)] = None

    def include(self, other: "Report") -> None:
        self._problems |= other._problems
        self._notices |= other._notices

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Record an AuthorError from the body and carry on after it."""
        try:
            yield
        except AuthorError as error:
            self._problems |= dict.fromkeys(error.problems)

    def print_notices(self) -> None:
        for notice in self.notices:
            print(f"{notice.place}: note: {notice.message}", file=sys.stderr)

    def raise_problems(self) -> None:
        if self.problems:
            raise AuthorError(sorted(self.problems, key=lambda problem: (problem.place.file, problem.place.line)))


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or lists the choices when none is near."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    if near := get_close_matches(word.casefold(), by_folded, n=1):
        return f"Did you mean '{by_folded[near[0]]}'?"
    if not by_folded:
        return "There are none to choose from."
    listed = list(by_folded.values())
    return f"Choose from: {', '.join(listed[:24])}{', …' if len(listed) > 24 else '.'}"
