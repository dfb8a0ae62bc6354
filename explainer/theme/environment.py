"""The sandboxed Jinja2 environment."""

import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from pickle import UnpicklingError

import jinja2
from jinja2 import BaseLoader, Environment, FileSystemBytecodeCache, StrictUndefined, TemplateNotFound, meta
from jinja2.bccache import Bucket
from jinja2.loaders import split_template_path
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from explainer.cache import digest
from explainer.errors import AuthorError, Place
from explainer.theme import palette
from explainer.theme.scripts import Scripts
from explainer.theme.sources import BUNDLED, Sources
from explainer.theme.strings import load_strings
from explainer.theme.styles import Styles
from explainer.theme.words import translate_word

# An override reaches the template that it replaces as "default/NAME", to extend it.
_DEFAULT = "default"


class Theme:
    def __init__(self, course_folder: Path | None = None, language: str = "en") -> None:
        self.language = language
        self.sources = Sources(course_folder)
        self.strings = load_strings(self.sources, language)
        self.styles = Styles(self.sources)
        self.scripts = Scripts(self.sources, self.strings, self.styles)
        self.is_overridden = bool(self.sources.course_files)
        self._loader = _Loader(self.sources)
        # The sandbox checks every attribute, which only a course's own templates need.
        self._environment = (_Sandbox if self.is_overridden else Environment)(
            loader=self._loader,
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            optimized=False,
            bytecode_cache=None if self.is_overridden else _CompiledTemplates(),
        )
        self._environment.globals |= {"t": self.strings, "marker": marker}
        self._environment.filters["number"] = self.strings.number
        self._environment.filters["word"] = lambda word: translate_word(word, self.strings)

    def render(self, template: str, /, **values: object) -> Markup:
        try:
            return Markup(self._environment.get_template(template).render(values))
        except AuthorError:
            raise
        except Exception as error:
            # Whatever fails in a course's own template is the author's to mend; anything else is our bug.
            frames = traceback.extract_tb(error.__traceback__)
            cause = f"there is no template '{error}'" if isinstance(error, TemplateNotFound) else str(error)
            cause = cause.partition("\n")[0].rstrip(".")
            if own := [frame for frame in frames if frame.filename in self._loader.overrides_read]:
                place = Place(Path(own[-1].filename), own[-1].lineno or 1)
            elif imported := self._imported_override(frames):
                place, cause = Place(imported), f"explainer's own templates cannot use this one: {cause}"
            else:
                raise
            raise place.error(f"{cause}. Mend this template, or delete it.{self._upgrade_step(place.file)}") from None

    def _imported_override(self, frames: traceback.StackSummary) -> Path | None:
        """An override whose macros the failing template calls. A copy from an older version may lack some."""
        ours = [path for frame in frames if (path := Path(frame.filename)).is_relative_to(BUNDLED)]
        if not ours:
            return None
        names = meta.find_referenced_templates(self._environment.parse(ours[-1].read_text(encoding="utf-8")))
        return next(filter(None, (self.sources.override(name) for name in names if name)), None)

    def _upgrade_step(self, override: Path) -> str:
        for name, path in self.sources.course_files.items():
            if path == override and (BUNDLED / name).is_file():
                return f" If it was copied from an older version, make your changes to a new copy of {BUNDLED / name}."
        return ""


class _CompiledTemplates(FileSystemBytecodeCache):
    """Our own templates, kept in `__pycache__` as Python keeps modules. A failure to read or write only costs time."""

    def __init__(self) -> None:
        # Jinja2 notices a change to a template, but not one to itself or to the options that are set in this file.
        compiler = digest(jinja2.__version__, Path(__file__).read_bytes())[:8]
        folder = Path(cache_from_source(__file__)).parent
        super().__init__(str(folder), f"template-%s.{compiler}.{sys.implementation.cache_tag}.pyc")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):
                super().dump_bytecode(bucket)


class _Sandbox(ImmutableSandboxedEnvironment):
    """Jinja2's sandbox lets a template call any public method, and paths and arrays have ones that touch the disk."""

    _FORBIDDEN = (
        "pathlib",
        "bs4",
        "pydantic",
        "explainer.cache",
        "explainer.figures",
        "explainer.lessons.page",
    )
    _ARRAY_ATTRIBUTES = frozenset({"T", "item", "max", "mean", "min", "ndim", "shape", "size", "sum", "tolist"})

    def is_safe_attribute(self, obj: object, attr: str, value: object) -> bool:
        module = type(obj).__module__
        if module.startswith(self._FORBIDDEN) or (module.startswith("numpy") and attr not in self._ARRAY_ATTRIBUTES):
            return False
        inherited_from = getattr(value, "__module__", None) or ""
        return not inherited_from.startswith("pydantic") and super().is_safe_attribute(obj, attr, value)


class _Loader(BaseLoader):
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.overrides_read: set[str] = set()

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool] | None]:
        parts = split_template_path(template)
        sources = Sources(None) if parts[:1] == [_DEFAULT] else self.sources
        name = "/".join(parts).removeprefix(f"{_DEFAULT}/")
        if override := sources.override(name):
            self.overrides_read.add(str(override))
        elif not (BUNDLED / name).is_file():
            raise TemplateNotFound(template)
        return sources.text(name), str(sources.path(name)), None


def marker(cluster: int) -> Markup:
    """A cluster's shape in its colour, the size of a letter."""
    corners = " ".join(f"{x:.2g},{-y:.2g}" for x, y in palette.shape(cluster))
    return Markup(
        '<svg class="marker" viewBox="-1.5 -1.5 3 3" aria-hidden="true">'
        f'<polygon points="{corners}" fill="var(--cluster-{cluster % len(palette.LIGHT.clusters)})"/></svg>'
    )
