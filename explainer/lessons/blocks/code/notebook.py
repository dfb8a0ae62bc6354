"""A Jupyter notebook that carries its data, so it reads no file and writes none."""

import base64
import json
import re
import zlib

from explainer.files import one_line
from explainer.lessons.blocks.code.programs import Listing, Program

_LINE = 4000
Cell = tuple[str, str]


def notebook(listing: Listing, programs: list[Program]) -> bytes:
    t = listing.t
    cells: list[Cell] = [("markdown", f"# {_as_text(listing.run.title)}\n\n{t('code.notebook_intro')}")]
    cells += data_cells(listing)
    # Most readers already have the other library, so "Run all" gets through its part first.
    for program in sorted(programs, key=lambda program: program.library == "explainer"):
        cells.append(("markdown", f"## {program.library}\n\n{program.note}"))
        cells.append(("code", f"{program.imports}\n\n{program.body}"))
        if program.library == "explainer":
            cells += [("markdown", t("code.notebook_player")), ("code", "run")]
    return notebook_of(cells)


def data_cells(listing: Listing) -> list[Cell]:
    """The cells that define `points`."""
    packed = [("data", _unpacking(listing.file.content))] if listing.file else []
    return [*packed, ("code", f"{listing.imports}\n\n{listing.points(opened='io.BytesIO(packed)')}")]


def notebook_of(cells: list[Cell]) -> bytes:
    """A cell is "markdown", "code", "data" or "package" (both folded), or "lab" (the reader's own code)."""
    document = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "cells": [_cell(index, *cell) for index, cell in enumerate(cells)],
    }
    return json.dumps(document, ensure_ascii=False, indent=1).encode()


def _cell(index: int, kind: str, source: str) -> dict[str, object]:
    cell = {"id": kind if kind in ("lab", "package") else f"cell-{index}", "source": source, "metadata": {}}
    if kind == "markdown":
        return {"cell_type": "markdown", **cell}
    if kind in ("data", "package"):
        cell["metadata"] = {"jupyter": {"source_hidden": True}, "cellView": "form"}
    return {"cell_type": "code", **cell, "execution_count": None, "outputs": []}


def base64_lines(content: bytes) -> str:
    """Lines of Python strings, to stand between brackets."""
    text = base64.b64encode(content).decode()
    return "".join(f'    "{text[start : start + _LINE]}"\n' for start in range(0, len(text), _LINE))


def _unpacking(content: bytes) -> str:
    lines = base64_lines(zlib.compress(content, 3))
    return f"import base64, io, zlib\n\npacked = zlib.decompress(base64.b64decode(\n{lines}))"


def _as_text(words: str) -> str:
    """Markdown that shows `words` as they are. An element of its own keeps a sign away from MathJax too."""
    return re.sub(r"[\\$`*_\[\]<>&#~@]|:(?=/)", lambda sign: f"<span>&#{ord(sign[0])};</span>", one_line(words))
