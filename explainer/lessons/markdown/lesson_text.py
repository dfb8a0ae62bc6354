"""Reading a lesson's file: its front matter, and its text less the comments."""

import re
import tomllib
from pathlib import Path

from explainer import limits
from explainer.errors import Place
from explainer.files import existing_file, read_text
from explainer.lessons.markdown.comments import without_comments
from explainer.lessons.markdown.source import Line, Source

_COMMENTS = r"(?:\s|<!--(?s:.*?)-->)*+"
_FRONT_MATTER = re.compile(
    _COMMENTS
    + r"""^---[ \t]*\n(?P<yaml>(?:(?:\#.*|[ \t]*)\n)*+ *["']?[\w.-]+["']?[ \t]*:(?s:.*?))^(?:---|\.\.\.)[ \t]*$""",
    re.MULTILINE,
)
_TOML_FRONT_MATTER = re.compile(_COMMENTS + r"^\+\+\+[ \t]*\n((?s:.*?))^\+\+\+[ \t]*$", re.MULTILINE)
# Each key that holds a lesson back, with the values that do so. They are those of Hugo, Jekyll, Obsidian and Pelican.
_HOLDS_BACK = {"draft": "true|yes", "published": "false|no", "publish": "false|no", "status": "draft"}
_STRAY_SETTING = re.compile(
    "|".join(rf"""{key} *[:=] *["']?(?:{values})["']? *(?:#|$)""" for key, values in _HOLDS_BACK.items()), re.IGNORECASE
)


class LessonText:
    """A Markdown file of the course at `root`. Only its front matter is parsed until `source` is called."""

    def __init__(self, path: Path, root: Path) -> None:
        self.path = path = existing_file(path, root, Place(path))
        if path.stat().st_size > limits.LESSON_BYTES:
            raise Place(path).error(f"this lesson is over the limit of {limits.LESSON_BYTES // 10**6} MB. Split it up.")
        text = re.sub(r"[\0\2\3]", "", read_text(path))
        settings, self._taken = _front_matter(path, text)
        self.settings = {key.lower(): value for key, value in settings.items()}
        self._lines = text.split("\n")
        draft = str(self.settings.get("draft") or "false").lower()
        if draft not in ("true", "yes", "false", "no"):
            raise Place(path).error("'draft' in the front matter is neither true nor false. Write one of them.")
        self.is_draft = any(re.fullmatch(_HOLDS_BACK[key], str(self.settings.get(key)).lower()) for key in _HOLDS_BACK)

    def place_of(self, key: str) -> Place:
        """The line of a key of the front matter."""
        setting, lines = re.compile(rf"\W*{key}\W*[:=]", re.IGNORECASE), self._lines[: self._taken]
        return Place(self.path, next((number for number, line in enumerate(lines, 1) if setting.match(line)), 1))

    def source(self) -> Source:
        """The `title` of any front matter becomes the first heading, unless the text starts with that heading."""
        written = [Line(line, number) for number, line in enumerate(self._lines, 1)]
        lines = list(without_comments(self.path, written[self._taken :]))
        for line, outside_code in Source(self.path, tuple(lines)).outside_code():
            if outside_code and _STRAY_SETTING.match(line.text):
                advice = "Move the front matter, with its two --- lines, to the top of the file."
                raise Place(self.path, line.number).error(f"'{line.text.strip()}' is not in front matter. {advice}")
        if isinstance(title := self.settings.get("title"), str) and title.strip():
            heading = f"# {' '.join(title.split())}"
            opening = next((line.text for line in lines if not line.blank), "")
            if not re.match(rf"#*{re.escape(heading)}\s*(?:\{{.*)?$", opening, re.IGNORECASE):
                lines[:0] = without_comments(self.path, [Line(heading, 1)])
        return Source(self.path, tuple(lines))


def _front_matter(path: Path, text: str) -> tuple[dict[str, object], int]:
    """The settings, and the number of lines that they take."""
    if toml := _TOML_FRONT_MATTER.match(text):
        try:
            return tomllib.loads(toml[1]), toml[0].count("\n") + 1
        except tomllib.TOMLDecodeError:
            raise Place(path).error('this front matter is not TOML. Write it as in: title = "The idea"') from None
    if not (found := _FRONT_MATTER.match(text)):
        if re.match(r"\s*---[ \t]*\n[\w-]+:", text):
            raise Place(path).error("this front matter is never closed. End it with a line that holds only ---.")
        return {}, 0
    import yaml

    try:
        loaded = yaml.load(found["yaml"].expandtabs(4), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        place = Place(path, text.count("\n", 0, found.start("yaml")) + 1 + (mark.line if mark else 0))
        raise place.error("this front matter is not YAML. Put quotes round a value that holds a colon.") from None
    if not isinstance(loaded, dict):
        raise Place(path).error("this front matter is not YAML. Put a space after each key's colon.")
    return loaded, found[0].count("\n") + 1
