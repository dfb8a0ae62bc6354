"""Every word of the interface, in the course's language. `lib/strings.js` fills the same tables the same way."""

import json
import math
import re
import tomllib
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from numbers import Real
from pathlib import Path

from explainer.cache import digest
from explainer.errors import Report, suggest
from explainer.theme.sources import BUNDLED, Sources

Entry = str | dict[str, str]
_BLANK = re.compile(r"\{(\w+)\}")
_SIGNIFICANT_DIGITS = 4


class Strings:
    """Call it with a key and values: `strings("caption.switched", count=14)`."""

    def __init__(self, table: dict[str, Entry]) -> None:
        self.table = table

    @cached_property
    def fingerprint(self) -> str:
        return digest(json.dumps(self.table, sort_keys=True))

    def __call__(self, key: str, /, **values: object) -> str:
        entry = self.table[key]
        text = entry if isinstance(entry, str) else entry["one" if values.get("count") == 1 else "other"]
        return _BLANK.sub(lambda blank: self.show(values.get(blank[1], blank[0])), text)

    def show(self, value: object) -> str:
        return self.number(float(value)) if isinstance(value, Real) else str(value)

    def number(self, value: float, digits: int = _SIGNIFICANT_DIGITS) -> str:
        """To some significant digits, except that whole digits are never rounded away."""
        if value == 0 or not math.isfinite(value):
            return "0" if value == 0 else "–"
        exact = Decimal(float(value))
        last_place = exact.adjusted() - digits + 1
        plain = 1e-4 <= abs(value) < 1e15
        # Halves round up, as they do in JavaScript.
        rounded = exact.quantize(Decimal(1).scaleb(min(last_place, 0) if plain else last_place), ROUND_HALF_UP)
        return self.localise(format(rounded.normalize(), ",f" if plain else "e"))

    def localise(self, number: str) -> str:
        """A number as Python formats it, with this language's marks."""
        return number.translate(self._marks)

    @cached_property
    def _marks(self) -> dict[int, str]:
        return {ord("."): self("number.decimal"), ord(","): self("number.group"), ord("-"): "−"}


def load_strings(sources: Sources, language: str) -> Strings:
    """English, under our translation for `language` (`es`, then `es-MX`), under the course's own words."""
    tags = dict.fromkeys(["en", language.split("-")[0].lower(), language])
    table: dict[str, Entry] = {}
    report = Report()
    for tag in tags:
        for path in sorted((BUNDLED / "strings" / tag).glob("*.toml")):
            section = tomllib.loads(path.read_text(encoding="utf-8"))
            table |= {f"{path.stem}.{key}": entry for key, entry in section.items()}
        for path in sources.overrides(f"strings/{tag}/*.toml"):
            with report.collecting():
                _override(table, path, report)
    report.raise_problems()
    return Strings(table)


def _override(table: dict[str, Entry], path: Path, report: Report) -> None:
    # Imported only now, since every drawing process loads this module.
    from explainer.scenarios.toml_file import read_document

    section, place_of = read_document(path)
    for key, entry in section.items():
        name, place = f"{path.stem}.{key}", place_of(key)
        if name not in table:
            report.problem(place, f"there is no interface string '{name}'. {suggest(name, table)}")
        elif not _well_formed(entry):
            report.problem(place, f'write {key} as "text", or as {{ one = "text", other = "text" }}.')
        elif unknown := sorted(_blanks(entry) - (known := _blanks(table[name]))):
            report.problem(
                place, f"'{name}' has no value called {{{unknown[0]}}}. {suggest(unknown[0], sorted(known))}"
            )
        else:
            table[name] = entry


def _well_formed(entry: object) -> bool:
    if isinstance(entry, dict):
        return entry.keys() == {"one", "other"} and all(isinstance(form, str) for form in entry.values())
    return isinstance(entry, str)


def _blanks(entry: Entry) -> set[str]:
    return set(_BLANK.findall(entry if isinstance(entry, str) else " ".join(entry.values())))
