from typing import NamedTuple


class Row(NamedTuple):
    """One line of results, as a row of a Markdown table."""

    work: str
    ours: float
    peer: float | None
    unit: str

    def __str__(self):
        against = f"{self._figure(self.peer)} | {self.peer / self.ours:.2f}×" if self.peer else " | "
        return f"| {self.work} | {self._figure(self.ours)} | {against} |"

    def _figure(self, value):
        return f"{value:,.0f} {self.unit}" if value >= 100 else f"{value:.3g} {self.unit}"
