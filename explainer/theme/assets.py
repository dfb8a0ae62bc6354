"""Inlining just the scripts, styles and strings that one page uses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace

import orjson
from markupsafe import Markup
from rcssmin import cssmin
from rjsmin import jsmin

from explainer.errors import Place
from explainer.theme import palette
from explainer.theme.sources import Sources
from explainer.theme.strings import Entry, Strings

_IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["']explainer/([\w/-]+)["']""")
_STRING_KEY = re.compile(r"""["'`](\w+\.[\w-]*)(\$\{)?""")
# All that a data: URL needs escaped; base64 would add a third.
_URL_ESCAPES = str.maketrans({"%": "%25", "#": "%23", "\n": "%0A", "\t": "%09"})


@dataclass(frozen=True)
class _Module:
    url: str
    imports: tuple[str, ...]
    string_keys: frozenset[str]


class Assets:
    def __init__(self, sources: Sources, strings: Strings) -> None:
        self._sources = sources
        self._strings = strings
        self._modules: dict[str, _Module] = {}
        self._sheets: dict[str, str] = {}

    def import_map(self, names: Iterable[str]) -> Markup:
        modules = self._reach(names)
        return script_json({"imports": {f"explainer/{name}": module.url for name, module in modules.items()}})

    def strings(self, names: Iterable[str]) -> dict[str, Entry]:
        """The strings that these modules, and those they import, mention."""
        keys = {key for module in self._reach(names).values() for key in module.string_keys}
        return {key: self._strings.table[key] for key in sorted(keys)}

    def styles(self, names: Iterable[str], accent: str | None) -> Markup:
        custom = ["custom"] if self._sources.override("styles/custom.css") else []
        sheets = [_colour_tokens(accent), *map(self._sheet, dict.fromkeys([*names, *custom]))]
        return Markup("".join(sheets).replace("</", r"<\/"))

    def _sheet(self, name: str) -> str:
        if name not in self._sheets:
            self._sheets[name] = cssmin(self._sources.text(f"styles/{name}.css"))
        return self._sheets[name]

    def _reach(self, names: Iterable[str]) -> dict[str, _Module]:
        reached: dict[str, _Module] = {}
        waiting = list(names)
        while waiting:
            if (name := waiting.pop()) not in reached:
                reached[name] = self._module(name)
                waiting += reached[name].imports
        return dict(sorted(reached.items()))

    def _module(self, name: str) -> _Module:
        if name not in self._modules:
            code = jsmin(self._sources.text(f"scripts/{name}.js"))
            imports = tuple(_IMPORT.findall(code))
            if override := self._sources.override(f"scripts/{name}.js"):
                for missing in (other for other in imports if not self._sources.path(f"scripts/{other}.js").is_file()):
                    raise Place(override).error(f"there is no script 'explainer/{missing}'. Mend the import.")
            url = "data:text/javascript;charset=utf-8," + code.translate(_URL_ESCAPES)
            self._modules[name] = _Module(url, imports, self._mentioned(code))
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


def _colour_tokens(accent: str | None) -> str:
    light, dark = (
        _declarations(replace(scheme, accent=palette.readable(accent or scheme.accent, scheme)))
        for scheme in (palette.LIGHT, palette.DARK)
    )
    # Paper is always light.
    return (
        f":root{{color-scheme:light;{light}}}"
        f"@media screen{{:root[data-theme=dark]{{color-scheme:dark;{dark}}}}}"
        f"@media screen and (prefers-color-scheme:dark){{:root:not([data-theme]){{color-scheme:dark;{dark}}}}}"
    )


def _declarations(scheme: palette.Scheme) -> str:
    tokens = {field.name: getattr(scheme, field.name) for field in fields(scheme) if field.name != "clusters"}
    tokens |= {"on-accent": scheme.paper} | {f"cluster-{i}": colour for i, colour in enumerate(scheme.clusters)}
    return ";".join(f"--{name}:{colour}" for name, colour in tokens.items())
