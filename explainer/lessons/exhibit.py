"""Numbers that a block hands to an exam, as plain text. The exam lays them out for paper or for a platform."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Table:
    """The first cell of each row is that row's name."""

    header: list[str]
    rows: list[list[str]]
    caption: str = ""


@dataclass(frozen=True)
class Exhibit:
    """What a student is shown of one run, and so which keys can be worked out.

    `rows` counts the first rows of the data that it gives. `values` names any others, such as `column_means`.
    """

    tables: list[Table] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rows: int = 0
    values: tuple[str, ...] = ()
