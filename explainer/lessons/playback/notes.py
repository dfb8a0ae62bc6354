"""`note: centroid 2 @ 1 to 3 | Text`: an author's words on a figure, pinned to a point, a centroid or a place."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from explainer.core import Floats
from explainer.errors import Place, Report, suggest
from explainer.figures.scene import Pin
from explainer.lessons import values
from explainer.lessons.markdown.source import Line, Source
from explainer.lessons.page import Page
from explainer.lessons.playback.embed import page_rows
from explainer.lessons.playback.options import row_called, step_index
from explainer.scenarios import Run

MOST_NOTES = len(ascii_uppercase)
MOST_LETTERS = 140
# A plot shows a little more than its data: this share of its longer side, on each side.
_MARGIN = 0.05
# Letters nearer than this, in hundredths of a picture, take different corners.
_CROWDED = 10
_TARGET = re.compile(r"(?P<kind>point|centroid|medoid|place)\s+(?P<which>.+?)(?:\s+@\s*(?P<steps>[^@]*))?")


@dataclass(frozen=True, eq=False)
class Note:
    """`subject` names what it is pinned to, in words. A `lasting` note is true whatever the run's settings."""

    text: str
    subject: str
    pin: Pin
    steps: Sequence[int]
    lasting: bool


def read_notes(lines: Sequence[Line], source: Source, run: Run, page: Page, step: int | None = None) -> list[Note]:
    """With `step`, the figure shows that step alone."""
    notes, mistakes = [], Report()
    for count, line in enumerate(lines):
        with mistakes.collecting():
            if count == MOST_NOTES:
                raise source.place(line).error(f"a figure takes at most {MOST_NOTES} notes. Remove some.")
            notes.append(_read_note(line.text, source.place(line), run, page, step))
    mistakes.raise_problems()
    if notes:
        page.use(styles=["figure-notes"])
    return notes


def need_plot(view: str, place: Place) -> None:
    if view != "scatter":
        raise place.error(f"a note is pinned to a plot, which the {view} view lacks. Write 'view: scatter'.")


def notes_for_script(notes: Sequence[Note], run: Run, key: str, page: Page) -> list[dict[str, object]]:
    """The `Note` of views/scatter/notes.js. `key` is the embedded run's."""
    page.offer_script("views/scatter/notes")
    rows = page_rows(run)
    return [
        {
            "text": note.text,
            "subject": note.subject,
            "steps": [note.steps[0], note.steps[-1]],
            "run": None if note.lasting else key,
            "centroid": note.pin.centroid,
            "row": note.pin.index_in(rows),
            "at": note.pin.at,
        }
        for note in notes
    ]


def notes_by_frame(notes: Sequence[Note], wanted: Sequence[int]) -> dict[int, list[Note]]:
    """The steps of a strip, each with its notes. Every note is on one, in place of a wanted step if need be."""
    frames: dict[int, list[Note]] = {}
    for note in notes:
        step = next((step for step in sorted({*wanted, *frames}) if step in note.steps), note.steps[0])
        frames.setdefault(step, []).append(note)
    ends = [wanted[0], wanted[-1]]
    for step in [*ends, *wanted]:
        if step in ends or len(frames) < max(6, len(wanted)):
            frames.setdefault(step, [])
    return dict(sorted(frames.items()))


def lettered(notes: Sequence[Note], spots: Sequence[Sequence[float]] = ()) -> list[dict[str, object]]:
    """For figures/notes.html. `spots` are in hundredths of the picture, and a picture without a plot has none."""
    rows: list[dict[str, object]] = []
    for number, (letter, note) in enumerate(zip(ascii_uppercase, notes, strict=False)):
        rows.append({"letter": letter, "text": note.text, "subject": note.subject})
        if spots:
            x, y = spots[number]
            near = sum(math.dist(other, (x, y)) < _CROWDED for other in spots[:number])
            across, down = (-1) ** ((x > 50) + near), (-1) ** ((y > 15) + near // 2)
            rows[-1] |= {"x": x, "y": y, "across": across, "down": down, "centroid": note.pin.centroid is not None}
    return rows


def read_spots(drawn: bytes) -> list[list[list[float]]]:
    """What `pin_spots` of figures/draw/scene_plot.py wrote."""
    spots: list[list[list[float]]] = json.loads(drawn)
    return spots


def _read_note(written: str, place: Place, run: Run, page: Page, step: int | None) -> Note:
    head, _, words = (part.strip() for part in written.partition("|"))
    target = _TARGET.fullmatch(page.fill(head, place))
    if not target or not words:
        raise place.error(
            "write a note as a point, a centroid or a place, then any steps, a bar and the text, "
            "such as 'note: point 12 | An outlier' or 'note: centroid 2 @ 1 to 3 | It moves far'."
        )
    text = values.fill(words, place, page)
    if len(text) > MOST_LETTERS:
        raise place.error(f"this note has {len(text)} characters, and a phone has room for {MOST_LETTERS}. Shorten it.")
    steps = _steps(target["steps"], run, place, step)
    kind, which = target["kind"], target["which"]
    if kind == "point":
        row = _row(which, run, place)
        pin = Pin(at=run.points[row].tolist(), row=row)
        subject = page.strings("notes.point", name=run.dataset.names[row] if run.dataset.names else str(row + 1))
    elif kind == "place":
        numbers = _coordinates(which, run, place)
        pin = Pin(at=_in_view(numbers, run, place).tolist())
        where = page.strings("number.separator").join(map(page.strings.number, numbers.tolist()))
        subject = page.strings("notes.place", where=where)
    else:
        centroid, steps = _centroid(which, steps, run, place)
        pin = Pin(centroid=centroid)
        noun = "medoid" if "medoids" in run.trace.steps[steps[0]].marks else "centroid"
        subject = page.strings(f"notes.{noun}", number=centroid + 1)
    lasting = pin.centroid is None and target["steps"] is None and not re.search(values.VALUE, written)
    return Note(text, subject, pin, steps, lasting)


def _steps(text: str | None, run: Run, place: Place, only: int | None) -> Sequence[int]:
    count = len(run.trace.steps)
    ends = [0, count - 1]
    if text is not None:
        if re.fullmatch(r"\d+ *[-–,.]+ *\w+", text):
            raise place.error(f"write a range of steps with 'to', such as '@ 1 to 3', not '@ {text}'.")
        ends = [step_index(end, count, place) for end in re.split(r"\s+to\s+", text, maxsplit=1)]
    if ends[0] > ends[-1]:
        raise place.error(f"these steps run backwards, from {ends[0]} to {ends[-1]}. Put the earlier first.")
    if only is not None and not ends[0] <= only <= ends[-1]:
        raise place.error(f"step {only} is the one shown here, so this note would never be seen. Remove '@ {text}'.")
    return range(ends[0], ends[-1] + 1) if only is None else [only]


def _row(which: str, run: Run, place: Place) -> int:
    """A name in quotes is a name, even if it looks like a number."""
    names, count = run.dataset.names or [], len(run.points)
    name = which[1:-1] if len(which) > 2 and which[0] == which[-1] and which[0] in "\"'" else which
    if re.fullmatch(r"[0-9]{1,18}", which):
        row = int(which) - 1
        if 0 <= row < count and name in names and names[row] != name:
            raise place.error(
                f"'point {which}' could be the row with that number or the one with that name. "
                f'Write point "{names[row]}" or point "{which}".'
            )
        if 0 <= row < count:
            return row
    if (named := row_called(name, run, place)) is None:
        hint = suggest(name, names) if names and not which.isdigit() else f"Give a number from 1 to {count}."
        raise place.error(f"'{run.name}' has no point '{name}'. {hint}")
    return named


def _centroid(which: str, steps: Sequence[int], run: Run, place: Place) -> tuple[int, list[int]]:
    """The centroid's index, and those of the steps that have it."""
    counts = {step: len(run.trace.steps[step].centroids) for step in steps}
    if not (most := max(counts.values())):
        raise place.error(f"'{run.name}' has no centroids here. Pin the note to a point or a place.")
    if not re.fullmatch(r"[0-9]{1,9}", which) or not 1 <= int(which) <= most:
        raise place.error(f"there is no centroid '{which}'. Give a number from 1 to {most}, and any steps after '@'.")
    return int(which) - 1, [step for step, count in counts.items() if count >= int(which)]


def _coordinates(which: str, run: Run, place: Place) -> Floats:
    columns = run.dataset.columns
    try:
        numbers = np.array([float(part) for part in which.strip("()[]").replace("−", "-").split(",")])
    except ValueError:
        numbers = np.empty(0)
    if len(numbers) != len(columns) or not np.isfinite(numbers).all():
        raise place.error(
            f"a place needs a number for each column ({', '.join(columns[:8])}), in the data's units. "
            "Part them with commas, and write decimals as 0.5."
        )
    return numbers


def _in_view(numbers: Floats, run: Run, place: Place) -> Floats:
    """The place in the clustered space."""
    held = np.concatenate([run.points[run.drawn], *(step.centroids for step in run.trace.steps if step.centroids.size)])
    low, high = held.min(axis=0), held.max(axis=0)
    margin = _MARGIN * (high - low).max()
    with np.errstate(all="ignore"):
        at = run.to_clustered_space(numbers)
    for column in np.flatnonzero(~((low - margin <= at) & (at <= high + margin))):
        least, most = run.to_data_units(np.array([low, high]))[:, column]
        name = run.dataset.columns[column]
        raise place.error(f"this place is off the plot, where {name} runs from {least:g} to {most:g}. Move it inside.")
    return at
