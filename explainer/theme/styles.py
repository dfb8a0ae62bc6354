"""Inlining just the style sheets that one page uses."""

import re
from collections.abc import Iterable
from dataclasses import fields, replace

from markupsafe import Markup
from rcssmin import cssmin

from explainer.theme import palette
from explainer.theme.sources import Sources


class Styles:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._sheets: dict[str, str] = {}

    def joined(self, names: Iterable[str], accent: str | None) -> Markup:
        """What goes in a style element. custom.css starts a second one, so it also follows what scripts add."""
        ours = _colour_tokens(accent) + "".join(map(self.sheet, dict.fromkeys(names)))
        has_custom = self._sources.override("styles/custom.css")
        return Markup(f"{ours}</style><style>{self.sheet('custom')}" if has_custom else ours)

    def sheet(self, name: str) -> str:
        if name not in self._sheets:
            self._sheets[name] = _minified(self._sources.text(f"styles/{name}.css")).replace("</", r"<\/")
        return self._sheets[name]


def _minified(sheet: str) -> str:
    """Hides colons after a space: in a nested rule, @container or @layer, rcssmin turns `a :is(b)` into `a:is(b)`."""
    stand_in = "hidden-colon-"
    return str(cssmin(re.sub(r"(?<=\s):", stand_in, sheet))).replace(stand_in, ":")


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
