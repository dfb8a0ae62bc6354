"""Reading and writing an author's files safely."""

import os
from collections.abc import Iterable
from pathlib import Path

from explainer.errors import Place, suggest


def decode(raw: bytes, encoding: str | None = None) -> str:
    """Text from bytes as editors and spreadsheets save them, with every line ending as `\\n`."""
    from bs4 import UnicodeDammit

    if encoding or not raw:
        text = raw.decode(encoding or "utf-8").removeprefix("\ufeff")
    else:
        text = UnicodeDammit(raw, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, encoding: str | None = None) -> str:
    try:
        return decode(path.read_bytes(), encoding)
    except UnicodeDecodeError as error:
        place = Place(path, error.object.count(b"\n", 0, error.start) + 1)
        raise place.error(f"this line is not {encoding} text. Correct 'encoding', or leave it out.") from None
    except OSError as error:
        raise Place(path).error(f"cannot read this file ({error.strerror}). Check its name and permissions.") from None


def existing_file(path: Path, root: Path | None, named_at: Place) -> Path:
    """`path`, tidied, once it is known to be a file inside `root`. With no `root`, it may be anywhere."""
    path = Path(os.path.normpath(path))
    if root is not None and not Path(os.path.realpath(path)).is_relative_to(root.resolve()):
        raise named_at.error(f"'{path.name}' leads outside the course folder. Copy the file into the course.")
    if not os.path.isfile(path):  # noqa: PTH113 (too long a name must not raise)
        hint = suggest(path.name, sorted(next(os.walk(path.parent), ("", [], []))[2]))
        raise named_at.error(f"there is no file '{path.name}' in {path.parent}. {hint}")
    return path


def replace_file(path: Path, content: bytes) -> None:
    """Write `path` whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_output(path: Path, content: bytes, inputs: Iterable[Path]) -> None:
    """Write the file that `-o` names, unless it is one that the command read."""
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise Place(path).error("this file is an input, so it is not overwritten. Give -o another name.")
    try:
        replace_file(path, content)
    except OSError as error:
        raise Place(path).error(f"cannot write this file ({error.strerror}). Give -o another name.") from None
