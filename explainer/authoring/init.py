"""`explainer init`: a small working course, and a workflow that publishes it."""

import os
from pathlib import Path

from explainer.authoring.installation import git_requirement, own_wheel
from explainer.authoring.schemas import MODELS, json_schema, schema_path
from explainer.authoring.starter import STARTER, shell_word, starter_file, title_from, toml, write_new
from explainer.errors import Place

_WORKFLOW = ".github/workflows/pages.yml"


def init(folder: Path) -> str:
    course = folder / "content"
    if course.is_dir() and any(not path.name.startswith(".") for path in course.iterdir()):
        raise Place(course).error("this folder is not empty, so nothing was written. Give init another folder.")
    title = toml(title_from(folder.resolve().name) or "k-means")
    names = sorted(path.relative_to(STARTER).as_posix() for path in (STARTER / "content").rglob("*.*"))
    files = {folder / name: starter_file(name, title=title) for name in names}

    # A repository may have its own of these already.
    extras = {folder / ".gitignore": starter_file("gitignore")}
    extras |= {schema_path(course, kind): f"{json_schema(kind)}\n".encode() for kind in MODELS}
    publishing, how = _publishing(folder)
    kept = [path for path in extras | publishing if os.path.lexists(path)]
    if folder / _WORKFLOW not in kept:
        extras |= publishing
    files |= {path: content for path, content in extras.items() if path not in kept}
    write_new(files, "Give init another folder.")

    lines = [f"Started a course in {course}."]
    lines += [f"Kept your own {os.path.relpath(path, folder)}." for path in kept]
    lines += [how] if folder / _WORKFLOW in files else []
    lines += ["", "Next:", *([] if folder.samefile(Path.cwd()) else [f"  cd {shell_word(str(folder))}"])]
    lines += ["  explainer serve                      preview it as you write"]
    lines += ["  explainer new NAME --data FILE.csv   add a lesson on your own table"]
    return "\n".join(lines)


def _publishing(folder: Path) -> tuple[dict[Path, bytes], str]:
    """The workflow and what it needs, and a sentence about them."""
    files: dict[Path, bytes] = {}
    if requirement := git_requirement():
        how = f"It installs explainer from {requirement}, which must be public."
    else:
        name, wheel = own_wheel()
        requirement = f"./.github/{name}"
        files[folder / requirement] = wheel
        how = f"explainer is not on PyPI, so it installs\nthe copy in .github/{name}: commit that file too."
    files[folder / _WORKFLOW] = starter_file("pages.yml", requirement=requirement)
    return files, f"{_WORKFLOW} publishes it on GitHub Pages. {how}"
