"""Telling a column of measurements from one that identifies people. When in doubt, it identifies people."""

import re
import unicodedata

import numpy as np

from explainer.core import Floats
from explainer.scenarios.tables import looks_like_id

_PERSONAL = re.compile(
    r"ids?|guid|identi\w*|(user|staff|emp|patient|person|login|sis|net|s|p)(id|no|num\w*)"
    r"|\w*(phone|nummer|telefon\w*)|tel|mobile?|movil|celular|handy|fax|contact|whatsapp"
    r"|zip(code)?|post(code|al|leitzahl)|plz|cep|address|ssn|nhs|passport|dni|ni[efa]|cpf|curp|rut|upn|uln|iban|pin"
    r"|dob|birth\w*|bday|born|geb\w*|naissance|nacimiento|nascimento|date|datum|fecha|timestamp"
    r"|matri[ck]\w*|regist\w*|enroll?ment|roll|serial|password|(user|sur|first|last)?name|unnamed"
)
_PERSONAL_IN_OTHER_SCRIPTS = re.compile(
    "番号|番號|学号|學號|编号|編號|序号|电话|電話|手机|生年|出生|身份|학번|번호|номер|телефон|рожден|رقم|هاتف|ميلاد"
)
# These also name measurements, as in "heat index", so they count only for whole numbers.
_LABELLING = re.compile(
    r"no|nr|nro|num|number|numero|#|index|idx|row|key|code|codigo|ref|seat|locker|room|card|account"
)
_PEOPLE = re.compile(r"(student|pupil|candidate|learner|user|person|participant|subject|patient|customer|alumno|cell)")
_GROUPING = re.compile(r"group|class|label|target|cluster|category|section|species|gender|sex|ethnicity|religion")
_MEASURED = re.compile(
    r"(score|mark|grade|point|pt|percent|total|average|mean|rate|ratio|count|hour|minute|second|day|time|use|usage"
    r"|weight|mass|height|length|width|depth|size|area|distance|speed|volume|step|calorie|population|gdp"
    r"|income|salary|wage|price|cost|spend|amount|revenue|sale|balance|value|nota|kg|cm|mm|km)s?|[xyz%$€£]"
)


def why_identifying(name: str, cells: list[str], values: Floats, first: bool) -> str | None:
    """`values` are the column's numbers, less the missing ones. `first`: no column of numbers comes before it."""
    whole = bool(np.all(values == values.round()))
    words = _words(name)
    if not words:
        return "has no name, like an index"
    if looks_like_id(name) or _PERSONAL_IN_OTHER_SCRIPTS.search(name.casefold()) or _PEOPLE.fullmatch(" ".join(words)):
        return "is named like an ID"
    # The last telling word decides: "birth weight" is a measurement, and "score ID" is not.
    for position, word in reversed(list(enumerate(words))):
        if _MEASURED.fullmatch(word):
            return None
        # "num visits" may count visits, so its values decide.
        labels = whole and _LABELLING.fullmatch(word) and (position > 0 or len(words) == 1 or _all_differ(values))
        if _PERSONAL.fullmatch(word) or labels:
            return "is named like an ID or a personal detail"
    if whole and (_GROUPING.fullmatch(words[-1]) or (len(values) >= 8 and np.isin(values, (0, 1)).all())):
        return "sorts the rows into groups, and measures nothing"
    if whole and any(re.fullmatch(r"0\d{2,}|\+\d{6,}", cell) for cell in cells):
        return "is written like an ID or a phone number"
    return _why_by_values(values, first) if whole else None


def _words(name: str) -> list[str]:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).casefold().replace("n°", "no ")
    return re.findall(r"[^\W\d_]+|\d+|[#%$€£]", re.sub(r"\b(number|num|no)[._ ]+of(?![a-z])", "count", spaced))


def _all_differ(values: Floats) -> bool:
    return len(np.unique(values)) >= 0.95 * len(values)


def _why_by_values(values: Floats, first: bool) -> str | None:
    """For whole numbers under a name that says nothing either way."""
    low, high, count = values.min(), values.max(), len(values)
    if low < 0:
        return None
    steps, differ = np.diff(values), _all_differ(values)
    if (count >= 3 and np.all(steps == 1)) or (count >= 8 and differ and high - low < 1.2 * count):
        return "counts the rows, like an index"
    if first and count >= 5 and differ and (low >= 100 or np.all(steps > 0)):
        return "gives each row its own number, like an ID"
    rounded = np.mean(values % 100 == 0) > 0.5
    if not rounded and (np.mean(values >= 1000) > 0.9 or (differ and high >= 10_000)):
        return "holds long whole numbers, like IDs, postcodes or dates"
    return None
