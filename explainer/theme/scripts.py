"""Inlining just the scripts that one page uses, with the strings that they mention."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import orjson
from markupsafe import Markup
from rjsmin import jsmin

from explainer.errors import Place
from explainer.theme.linking import COMPILE_AT_ONCE, LOADER, as_function, define, run
from explainer.theme.sources import Sources
from explainer.theme.strings import Entry, Strings

_IMPORT = re.compile(r"""\b(?:from|import)\s*(\(?)\s*["']explainer/([\w/-]+)["']""")
_STRING_KEY = re.compile(r"""["'`](\w+\.[\w-]*)(\$\{)?""")
# All that a data: URL needs escaped; base64 would add a third.
_URL_ESCAPES = str.maketrans({"%": "%25", "#": "%23", "\n": "%0A", "\t": "%09"})


@dataclass(frozen=True)
class _Module:
    code: str
    imports: tuple[str, ...]
    late_imports: tuple[str, ...]
    string_keys: frozenset[str]
    overridden: bool

    @cached_property
    def function(self) -> str:
        return as_function(self.code)


class Elements(NamedTuple):
    """The script elements for three places in a page."""

    head: str
    opening: str
    end: str


class Scripts:
    def __init__(self, sources: Sources, strings: Strings) -> None:
        self._sources = sources
        self._strings = strings
        self._modules: dict[str, _Module] = {}

    def elements(self, entries: Sequence[str], offered: Sequence[str], opening: Sequence[str]) -> Elements:
        """The `entries` run at the end. The first of `opening` runs sooner, and has the rest of `opening` at hand."""
        modules = self._reach([*entries, *offered])
        if any(module.overridden for module in modules.values()):
            # A course's own module may use any of the language, so the browser does the linking.
            runs = (f'<script type="module">import "explainer/{name}"</script>' for name in entries)
            return Elements(self.import_map(modules), "", "".join(runs))
        early = {name: module.function for name, module in self._reach(opening, late=False).items()}
        rest = {name: module.function for name, module in modules.items() if name not in early}
        parts = COMPILE_AT_ONCE + LOADER + define(early), run(opening[:1]), define(rest) + run(entries)
        return Elements(*(f"<script>{code}</script>" if code else "" for code in parts))

    def import_map(self, names: Iterable[str]) -> str:
        imports = {
            f"explainer/{name}": "data:text/javascript;charset=utf-8," + module.code.translate(_URL_ESCAPES)
            for name, module in self._reach(names).items()
        }
        return f'<script type="importmap">{script_json({"imports": imports})}</script>'

    def strings(self, names: Iterable[str]) -> dict[str, Entry]:
        """The strings that these modules, and those they import, mention."""
        keys = {key for module in self._reach(names).values() for key in module.string_keys}
        return {key: self._strings.table[key] for key in sorted(keys)}

    def _reach(self, names: Iterable[str], late: bool = True) -> dict[str, _Module]:
        """These modules and all that they import; unless `late`, not what they ask for with `import()`."""
        reached: dict[str, _Module] = {}
        waiting = list(names)
        while waiting:
            if (name := waiting.pop()) not in reached:
                module = reached[name] = self._module(name)
                waiting += module.imports + module.late_imports if late else module.imports
        return dict(sorted(reached.items()))

    def _module(self, name: str) -> _Module:
        if name not in self._modules:
            code = jsmin(self._sources.text(f"scripts/{name}.js"))
            found = _IMPORT.findall(code)
            imports, late = (tuple(other for call, other in found if call == kind) for kind in ("", "("))
            if override := self._sources.override(f"scripts/{name}.js"):
                for missing in (other for _, other in found if not self._sources.path(f"scripts/{other}.js").is_file()):
                    raise Place(override).error(f"there is no script 'explainer/{missing}'. Mend the import.")
            self._modules[name] = _Module(code, imports, late, self._mentioned(code), override is not None)
        return self._modules[name]

    def _mentioned(self, code: str) -> frozenset[str]:
        mentions = _STRING_KEY.findall(code)
        whole = {key for key, computed in mentions if not computed}
        prefixes = tuple(key for key, computed in mentions if computed)
        return frozenset(key for key in self._strings.table if key in whole or key.startswith(prefixes))


def script_json(value: object) -> Markup:
    """JSON that cannot end or confuse the `<script>` element that holds it. Takes numpy values too."""
    text = orjson.dumps(value, default=lambda array: array.tolist(), option=orjson.OPT_SERIALIZE_NUMPY).decode()
    return Markup(re.sub(r"<(?=[/!]|script)", r"\\u003c", text, flags=re.IGNORECASE))
