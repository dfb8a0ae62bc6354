"""Reading and writing an author's files safely."""

import hashlib
import os
from base64 import b64encode
from collections.abc import Iterable, Mapping
from io import BytesIO
from pathlib import Path

from explainer import limits
from explainer.errors import Place, suggest

_PACKAGE = Path(__file__).parent
# Our own templates. A wheel carries the folder inside the package; a checkout keeps it alongside.
BUNDLED = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"


def read_text(path: Path, encoding: str | None = None) -> str:
    """Text as editors and spreadsheets save it, with every line ending as `\\n`."""
    try:
        raw = path.read_bytes()
        text = raw.decode(encoding).removeprefix("\ufeff") if encoding else _decoded(raw)
        return text.replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        place = Place(path, error.object.count(b"\n", 0, error.start) + 1)
        raise place.error(f"this line is not {encoding} text. Correct 'encoding', or leave it out.") from None
    except OSError as error:
        raise Place(path).error(f"cannot read this file ({error.strerror}). Check its name and permissions.") from None


def _decoded(raw: bytes) -> str:
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        # Imported only now, since it would take a fifth of a draft build's time.
        from bs4 import UnicodeDammit

        return UnicodeDammit(raw, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def signature(path: Path) -> str:
    """Where a path leads and a hash of what is there, since sizes and time stamps miss some edits.

    Empty for a file that is missing, unreadable or over the size limit.
    """
    try:
        if not path.is_file() or path.stat().st_size > limits.TABLE_BYTES:
            return ""
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() + os.path.realpath(path)
    except OSError:
        return ""


def stamp(folder: Path, name: str) -> str:
    """What the system knows of a file without reading it. Any write changes this. Empty for a missing file."""
    try:
        found = os.lstat(f"{folder}/{name}")
    except OSError:
        return ""
    return f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns} {found.st_ino}"


def data_url(media_type: str, content: bytes) -> str:
    """A file as an address, for a page to carry inside itself."""
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def existing_file(path: Path, root: Path | None, named_at: Place) -> Path:
    """`path`, tidied, once it is known to be a file inside `root`. With no `root`, it may be anywhere."""
    path = Path(os.path.normpath(path))
    if root is not None and not Path(os.path.realpath(path)).is_relative_to(root.resolve()):
        raise named_at.error(f"'{path.name}' leads outside the course folder. Copy the file into the course.")
    if root is not None:
        _refuse_wrong_case(path, root, named_at)
    if not os.path.isfile(path):  # noqa: PTH113 (too long a name must not raise)
        raise named_at.error(_absence(path))
    return path


def _refuse_wrong_case(path: Path, root: Path, named_at: Place) -> None:
    """Windows and macOS would find `Data/a.csv` in `data/`, and then the Linux machine that publishes would not."""
    folder = root
    for part in Path(os.path.relpath(path, root)).parts:
        names = folder_names(folder) if os.path.isdir(folder) else []  # noqa: PTH112 (too long a name must not raise)
        if part not in names and (found := next((name for name in names if name.lower() == part.lower()), None)):
            advice = "Capitals matter where a course is published, so make the two agree."
            raise named_at.error(f"'{part}' is called '{found}' on disk. {advice}")
        folder /= part


def folder_names(folder: Path) -> list[str]:
    """What is in a folder. Unlike `glob`, it never takes an unreadable folder for an empty one."""
    try:
        # With "/." this also fails for a folder that can be listed but not entered.
        return sorted(os.listdir(f"{folder}/."))  # noqa: PTH208
    except OSError as error:
        raise Place(folder).error(f"cannot read this folder ({error.strerror}). Check its permissions.") from None


def _absence(path: Path) -> str:
    if os.path.isdir(path):  # noqa: PTH112 (too long a name must not raise)
        return f"'{path.name or path}' is a folder. Name a file in it."
    if os.path.lexists(path):
        return f"'{path.name}' is a broken link, or not an ordinary file. Replace it with a copy of the file."
    if not (listing := next(os.walk(path.parent), None)):
        return f"there is no file '{path.name}', as there is no folder {path.parent}. Correct the path."
    folder = path.parent if path.parent.parts else "this folder"
    hint = suggest(path.name, sorted(name for name in listing[2] if not name.startswith(".")))
    return f"there is no file '{path.name}' in {folder}. {hint}"


def replace_file(path: Path, content: bytes) -> None:
    """Write `path` whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def refuse_file_as_folder(folder: Path) -> None:
    for path in (folder, *folder.parents):
        if os.path.lexists(path) and not path.is_dir():
            raise Place(path).error("this is not a folder, so nothing can be written in it. Give -o another place.")


def write_output(path: Path, content: bytes, inputs: Iterable[Path]) -> None:
    """Write the file that `-o` names, unless it is one that the command read."""
    try:
        if path.is_dir():
            raise Place(path).error("this is a folder. Give -o the name of a file.")
        if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
            raise Place(path).error("this file is an input, so it is not overwritten. Give -o another name.")
        refuse_file_as_folder(path.parent)
        replace_file(path, content)
    except OSError as error:
        raise Place(path).error(f"cannot write this file ({error.strerror}). Give -o another name.") from None


def key_file(out: Path) -> Path:
    """Where the answers to the questions in `out` go."""
    return out.with_stem(f"{out.stem}-key")


def one_line(text: str) -> str:
    """The text with each run of spaces, line breaks and control characters as one space."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip file. A ZipInfo has a fixed date, so the same files give the same bytes."""
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return buffer.getvalue()
