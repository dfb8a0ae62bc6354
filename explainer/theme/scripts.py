"""Inlining just the scripts that one page uses, with the strings and style sheets that they mention."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import orjson
from markupsafe import Markup
from rjsmin import jsmin

from explainer.theme.linking import COMPILE_AT_ONCE, LOADER, as_function, define, deflated, on_demand, run
from explainer.theme.sources import BUNDLED, Sources
from explainer.theme.strings import Strings
from explainer.theme.styles import Styles

_IMPORT = re.compile(r"""(?:from|import(\())["'`]explainer/([\w/-]+)["'`]""")
_STRING_KEY = re.compile(r"""["'`](\w+\.[\w-]*)(\$\{)?""")
_ADDED_SHEET = re.compile(r'(?<=addStyles\()"([\w-]+)"')


@dataclass(frozen=True)
class _Module:
    function: str
    imports: tuple[str, ...]
    late_imports: tuple[str, ...]
    string_keys: frozenset[str]


class Elements(NamedTuple):
    """The script elements for three places in a page."""

    head: str
    opening: str
    end: str


class Scripts:
    def __init__(self, sources: Sources, strings: Strings, styles: Styles) -> None:
        self._strings, self._styles = strings, styles
        self._modules: dict[str, _Module] = {}
        self._custom = _custom_script(sources)

    def elements(self, entries: Sequence[str], offered: Sequence[str], opening: Sequence[str]) -> Elements:
        """The `entries` run at the end. The first of `opening` runs sooner, and has the rest of `opening` at hand."""
        early = self._reach(opening, late=False)
        now = self._reach([*opening, *entries], late=False)
        everything = self._reach([*opening, *entries, *offered])
        parts = (
            LOADER + deflated(COMPILE_AT_ONCE + self._define(early, {}) if early else ""),
            run(opening[:1]),
            deflated(self._define(now, early)) + on_demand(self._define(everything, now)) + run(entries),
        )
        head, first, end = (f"<script>{code}</script>" if code else "" for code in parts)
        return Elements(head, first, end + self._custom)

    def worker(self, entry: str) -> str:
        """A script of its own, which runs `entry`."""
        return LOADER + self._define(self._reach([entry]), {}) + f'$require("{entry}")'

    def _define(self, modules: dict[str, _Module], known: dict[str, _Module]) -> str:
        """The modules and their strings, without those that an earlier script has defined."""
        keys, known_keys = (
            {key for module in some.values() for key in module.string_keys} for some in (modules, known)
        )
        functions = {name: module.function for name, module in modules.items() if name not in known}
        return define(functions, script_json({key: self._strings.table[key] for key in sorted(keys - known_keys)}))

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
            code = jsmin((BUNDLED / "scripts" / f"{name}.js").read_text(encoding="utf-8"))
            found = _IMPORT.findall(code)
            imports, late = (tuple(other for call, other in found if call == kind) for kind in ("", "("))
            function = _ADDED_SHEET.sub(lambda sheet: script_json(self._styles.sheet(sheet[1])), as_function(code))
            self._modules[name] = _Module(function, imports, late, self._mentioned(code))
        return self._modules[name]

    def _mentioned(self, code: str) -> frozenset[str]:
        mentions = _STRING_KEY.findall(code)
        keys = {key for key, computed in mentions if not computed and key in self._strings.table}
        if prefixes := tuple(key for key, computed in mentions if computed):
            keys.update(key for key in self._strings.table if key.startswith(prefixes))
        return frozenset(keys)


def _custom_script(sources: Sources) -> str:
    """Not minified, since rjsmin does not know all of the language. As a module, it runs after our scripts."""
    if not sources.override("scripts/custom.js"):
        return ""
    code = re.sub(r"<(?=!--|/script)", r"\\x3C", sources.text("scripts/custom.js"), flags=re.IGNORECASE)
    return f'<script type="module">await $ready;{code}</script>'


def script_json(value: object) -> Markup:
    """JSON that cannot end or confuse the `<script>` element that holds it. Takes numpy values too."""
    text = orjson.dumps(value, default=lambda array: array.tolist(), option=orjson.OPT_SERIALIZE_NUMPY).decode()
    return Markup(re.sub(r"<(?=[/!]|script)", r"\\u003c", text, flags=re.IGNORECASE))
