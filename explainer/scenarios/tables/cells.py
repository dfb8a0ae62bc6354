"""What one cell says: a name, a number in either decimal convention, or "no value"."""

import re
import unicodedata
from typing import NamedTuple

MARKS = {".": "point", ",": "comma"}
NO_VALUE = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "none", "-", "--", "–", "—", "?", ".", ".."}
)

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"))
_TYPOGRAPHY = _INVISIBLE | str.maketrans("−–－＋．，％’\u00a0\u202f\u2009", "---+.,%'   ")
_CURRENCY = r"(?:R|US|A|C)?\$|[€£¥￥₹₩₽₺₪]"


def _grammar(mark: str, other: str) -> re.Pattern[str]:
    # Digits are grouped in threes, as in 1,200,300, or in the Indian way, as in 12,00,300.
    grouped = (
        rf"(?!0)(?:\d{{1,3}}(?P<gap>[ '{other}])\d{{3}}(?:(?P=gap)\d{{3}})*|\d\d?(?:[{other}]\d\d)+[{other}]\d{{3}})"
    )
    digits = rf"(?:(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    return re.compile(
        rf"(?P<sign>[-+]?)(?:(?P<before>{_CURRENCY}) ?)?(?P<late_sign>(?<![-+])-)?(?P<digits>{digits})"
        rf"(?: ?(?P<after>%|{_CURRENCY}))?"
    )


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
_TO_PLAIN = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


class Typed(str):
    """A number that a workbook stores as a number, so its point is a decimal point in any language."""


class Number(NamedTuple):
    """`unit` is a currency sign, a per cent sign, or empty."""

    value: float
    unit: str


def read_number(cell: str, mark: str) -> Number | None:
    """The cell as a number with that decimal mark, if it is one."""
    mark = "." if isinstance(cell, Typed) else mark
    match = _GRAMMARS[mark].fullmatch((cell if cell.isascii() else cell.translate(_TYPOGRAPHY)).strip())
    if match is None or (match["sign"] and match["late_sign"]):
        return None
    value = float(match["sign"] + (match["late_sign"] or "") + match["digits"].translate(_TO_PLAIN[mark]))
    return Number(value, (match["before"] or "") + (match["after"] or ""))


def is_number(cell: str) -> bool:
    return cell.removeprefix("-").replace(".", "", 1).isdecimal() or bool(
        read_number(cell, ".") or read_number(cell, ",")
    )


def is_text(cell: str) -> bool:
    return not is_number(cell) and fold(cell) not in NO_VALUE


def first_cell(cells: list[str]) -> str:
    return next(filter(str.strip, cells), "")


def tidy(cell: str) -> str:
    """The cell without padding, line breaks or invisible marks."""
    return " ".join((cell if cell.isascii() else unicodedata.normalize("NFC", cell.translate(_INVISIBLE))).split())


def fold(cell: str) -> str:
    """A spelling for comparing names, whatever their case and spacing."""
    return unicodedata.normalize("NFKC", tidy(cell)).casefold()


def quoted(cell: str) -> str:
    """The cell in quotes, shortened to fit in a message."""
    text = tidy(cell[:200])
    return repr(text if len(text) <= 40 else text[:39] + "…")
