"""What one table has to report, kept to a length that someone will read."""

from collections.abc import Iterable, Sequence

from explainer.errors import Report
from explainer.scenarios.tables.header import Table

MOST_LISTED = 25


class Faults:
    """Problems, which end the reading early once there are many, and notices of the rows that were passed over."""

    def __init__(self, table: Table, report: Report) -> None:
        self._table = table
        self._problems = Report()
        self._count = 0
        self._report = report

    def problem(self, line: int, message: str) -> None:
        place = self._table.place(line)
        if self._count == MOST_LISTED:
            self._problems.problem(place, f"there are more mistakes than these {MOST_LISTED}. Mend them first.")
            self.raise_problems()
        self._count += 1
        self._problems.problem(place, message)

    def notice(self, line: int, message: str) -> None:
        self._report.notice(self._table.place(line), message)

    def raise_problems(self) -> None:
        self._problems.raise_problems()

    def passed_over(self, reasons: Iterable[str], lines: Sequence[int]) -> None:
        """A notice for each of the first lines, and one for the rest."""
        for line, reason in zip(lines[:MOST_LISTED], reasons, strict=False):
            self.notice(line, f"this row is left out: {reason}.")
        if rest := lines[MOST_LISTED:]:
            listed = ", ".join(map(str, rest[:200])) + (", …" if len(rest) > 200 else "")
            self.notice(rest[0], f"{len(rest):,} more rows are left out likewise (lines {listed}).")
