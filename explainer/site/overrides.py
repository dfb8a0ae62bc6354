"""Checks on a course's templates/ folder: files that need a network, files that nothing reads, and missing strings."""

import re
from pathlib import Path, PurePosixPath

from explainer.errors import Place, Report, suggest
from explainer.files import read_text
from explainer.lessons.links import STYLE_REQUEST
from explainer.scenarios.toml_lines import KeyPlaces
from explainer.theme.sources import BUNDLED, Sources

_REMOTE = r"""["'`]?(?:https?:)?//"""
_MARKUP_REQUEST = re.compile(
    rf"\b(?:src|srcset|poster|data)\s*=\s*{_REMOTE}|<(?:image|use)\b[^>]*href\s*=\s*{_REMOTE}"
    rf"|<link\b(?![^>]*rel=.(?:canonical|license|author))[^>]*href\s*=\s*{_REMOTE}|@import|url\({_REMOTE}",
    re.IGNORECASE,
)
# A page has no other module to import, whether remote or not.
_SCRIPT_REQUEST = re.compile(
    rf"""\bfetch\s*\(\s*(?=["'`]){_REMOTE}|(?<![.\w])import\b\s*(?:\(\s*|[\w\s,*{{}}$]*\bfrom\s*)?["'`](?!data:)"""
)
_REQUESTS = {".css": STYLE_REQUEST, ".js": _SCRIPT_REQUEST}
_INCLUDED = re.compile(r"""\b(?:include|import|from|extends)\s+["'](?:\./)?([^"']+)["']""")
_THEME_SUFFIXES = (".html", ".xml", ".css", ".js", ".toml")
_CUSTOM = {".css": "styles/custom.css", ".js": "scripts/custom.js"}


def check_overrides(sources: Sources, language: str, report: Report) -> None:
    texts: dict[str, str] = {}
    waiting = [name for name in sources.course_files if name.lower().endswith(_THEME_SUFFIXES)]
    included: set[str] = set()
    while waiting:
        if (name := waiting.pop()) in sources.course_files and name not in texts:
            with report.collecting():
                texts[name] = sources.text(name)
                included.update(names := _INCLUDED.findall(texts[name]))
                waiting += names

    ours = [path.relative_to(BUNDLED).as_posix() for path in sorted(BUNDLED.rglob("*.*"))] if texts else []
    bundled = [name for name in ours if not name.startswith("scripts/")]
    used = {*bundled, *_CUSTOM.values(), *included}
    for name, text in sorted(texts.items()):
        path = sources.course_files[name]
        _refuse_requests(path, text, report)
        if name not in used and not re.fullmatch(r"strings/[^/]+/[^/]+\.toml", name):
            report.notice(Place(path), f"nothing reads this file here. {_where_it_belongs(name, bundled, language)}")
    _note_missing_strings(sources, language, report)


def _refuse_requests(path: Path, text: str, report: Report) -> None:
    for found in _REQUESTS.get(path.suffix, _MARKUP_REQUEST).finditer(text):
        message = "this loads another file, and pages work offline. Put its contents here, or use a data: URL."
        report.problem(Place(path, text.count("\n", 0, found.start()) + 1), message)


def _where_it_belongs(name: str, bundled: list[str], language: str) -> str:
    file = PurePosixPath(name.lower())
    if file.suffix == ".toml":
        return f"Move it into templates/strings/{language}/."
    candidates = [other for other in bundled if other.endswith(file.suffix)]
    if same_name := [other for other in candidates if PurePosixPath(other).name == file.name]:
        return f"Move it to {' or '.join(f'templates/{other}' for other in same_name)}."
    if file.suffix in _CUSTOM:
        return f"Put its contents in templates/{_CUSTOM[file.suffix]}."
    return f"Include it from a template, or name it after the one that it replaces. {suggest(name, candidates)}"


def _note_missing_strings(sources: Sources, language: str, report: Report) -> None:
    tags = (language, language.split("-")[0].lower())
    built_in = [path.name for path in (BUNDLED / "strings").iterdir()]
    if sources.course_folder and not any(tag in built_in or sources.overrides(f"strings/{tag}/*.toml") for tag in tags):
        settings = sources.course_folder / "course.toml"
        place = KeyPlaces(settings, read_text(settings))("language")
        advice = f"Copy the files of {BUNDLED / 'strings' / 'en'} to templates/strings/{language}/, and translate them."
        report.notice(place, f"there are no strings for '{language}', so the interface is in English. {advice}")
