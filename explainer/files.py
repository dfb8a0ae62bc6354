"""Reading an author's files, and keeping a build inside the course folder."""

import os
from pathlib import Path

from explainer.errors import Place, suggest


def decode(raw: bytes, encoding: str | None = None) -> str:
    """Text from bytes as editors and spreadsheets save them, with every line ending as `\\n`."""
    from bs4 import UnicodeDammit

    dammit = UnicodeDammit(raw, [encoding] if encoding else [], user_encodings=["utf-8", "cp1252"])
    return (dammit.unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise Place(path).error(f"cannot read this file ({error.strerror}). Check its name and permissions.") from None


def existing_file(path: Path, root: Path | None, named_at: Place) -> Path:
    """`path`, tidied, once it is known to be a file inside `root`. With no `root`, it may be anywhere."""
    path = Path(os.path.normpath(path))
    if root is not None and not Path(os.path.realpath(path)).is_relative_to(root.resolve()):
        raise named_at.error(f"'{path.name}' leads outside the course folder. Copy the file into the course.")
    if not path.is_file():
        hint = suggest(path.name, sorted(file.name for file in path.parent.glob("*") if file.is_file()))
        raise named_at.error(f"there is no file '{path.name}' in {path.parent}. {hint}")
    return path
