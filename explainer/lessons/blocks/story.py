"""`story | NAME`: passages that scroll past a pinned figure. Each opens with a cue, such as `@ 2 +trails -lines`."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from explainer.core import Trace
from explainer.errors import Place, suggest
from explainer.lessons.block import Block, Options
from explainer.lessons.markdown.source import Line, Source
from explainer.lessons.page import Page
from explainer.lessons.playback.embed import embed_run
from explainer.lessons.playback.matrix import matrix_strip
from explainer.lessons.playback.notes import Note, need_plot, notes_for_script, read_notes
from explainer.lessons.playback.options import LAYERS, layer_lack, step_index
from explainer.lessons.playback.panels import measure_title
from explainer.lessons.playback.strip import strip
from explainer.lessons.playback.views import default_view, plot_notes, prepare_view
from explainer.scenarios import Run
from explainer.theme import Strings
from explainer.theme.captions import step_name

MOST_FRAMES = 6
# The space may be left out before a step, but a line such as "@someone wrote" is text.
_CUE = re.compile(r"@(?:\s|$|(?=\d|\{\{|(?:last|data)\b))")
_NOTE = re.compile(r"\s+note\s*:(?P<note>.*)|note\s*:(?P<flush>.*\|.*)")
_BEFORE_START = "data"


@dataclass(frozen=True)
class Passage:
    step: int
    bare: bool
    layers: list[str]
    html: str
    notes: list[Note]


class StoryOptions(Options):
    view: Literal["scatter", "image", "tiles", "matrix"] | None = None
    note: str | None = None


def render(block: Block, page: Page) -> str:
    options = block.options(StoryOptions)
    run = page.run(block.argument, block.place)
    view = options.view or default_view(run, wants_plot=bool(block.notes))
    passages = _read_passages(block, run, page, view)
    if block.notes:
        need_plot(view, block.place_of("note"))
    shared = read_notes(block.notes, block.body, run, page)
    if not passages:
        return ""
    notes = [*shared, *(note for passage in passages for note in passage.notes)]
    key = embed_run(run, page)
    cues: list[dict[str, object]] = []
    for passage in passages:
        cues.append({"step": passage.step, "bare": passage.bare, "layers": passage.layers})
        if notes:
            # Before the start there is no step yet for a note to be about.
            due = [note for note in shared if note.lasting or not passage.bare] + passage.notes
            cues[-1]["notes"] = notes_for_script(due, run, key, page)
    steps = sorted({passage.step for passage in passages})
    spread = np.linspace(0, len(steps) - 1, min(len(steps), MOST_FRAMES)).round().astype(int)
    printed = [steps[index] for index in spread]

    page.use(scripts=["blocks/story"], styles=["plot", "story"])
    if tree := run.trace.merges is not None and view in ("scatter", "matrix"):
        page.offer_script("views/dendrogram")
        page.use(styles=["dendrogram", "story-tree"])
    return page.render(
        "blocks/story.html",
        name=run.name,
        view=view,
        passages=passages,
        tree=tree,
        setup={
            "run": key,
            "data": prepare_view(view, run, page, block.place_of("view")),
            "cues": cues,
            "statuses": _statuses(run.trace, page.strings),
        },
        notes=plot_notes([run], view, page),
        strip=matrix_strip(run, page, printed)
        if view == "matrix"
        else strip(run, page, printed, notes=notes, tiles=view == "tiles"),
    )


def _statuses(trace: Trace, strings: Strings) -> list[str]:
    """Each step's name, and the run's own measure if the step works it out."""
    statuses = []
    for step in trace.steps:
        status = step_name(trace, step.index, strings)
        if (name := next(iter(step.measures), None)) == "inertia":
            status = strings("story.inertia", step=status, inertia=step.inertia)
        elif name:
            title = measure_title(name, strings)
            status = strings("story.measure", step=status, name=title, value=step.measures[name])
        statuses.append(status)
    return statuses


def _read_passages(block: Block, run: Run, page: Page, view: str) -> list[Passage]:
    """A faulty passage is reported and left out, so that one build finds every mistake."""
    passages: list[Passage] = []
    layers: list[str] = []
    for cue, under_cue in _split(block, page):
        written, text = _take_notes(under_cue)
        place = block.body.place(cue)
        html = page.markdown(text)
        if text.blank:
            page.report.problem(place, "this cue has no text. Write a paragraph under it, or remove it.")
        with page.report.collecting():
            step, *switches = page.fill(cue.text[1:], place).replace(",", " ").split() or [""]
            for switch in switches:
                with page.report.collecting():
                    layers = _switched(layers, switch, run, place)
            bare = step == _BEFORE_START
            index = 0 if bare else step_index(step, len(run.trace.steps), place)
            notes = read_notes(written, block.body, run, page, index)
            for line, note in zip(written, notes, strict=True):
                need_plot(view, block.body.place(line))
                if bare and note.pin.centroid is not None:
                    raise block.body.place(line).error("'@ data' shows no centroids. Move this note under '@ 0'.")
            passages.append(Passage(index, bare, layers, html, notes))
    return passages


def _take_notes(text: Source) -> tuple[list[Line], Source]:
    """The notes straight under a cue, and the passage that follows them."""
    notes: list[Line] = []
    rest = list(text.lines)
    while rest and ((found := _NOTE.fullmatch(rest[0].text)) or (notes and rest[0].indent and not rest[0].blank)):
        line = rest.pop(0)
        if found:
            notes.append(Line(found["note"] or found["flush"] or "", line.number))
        else:
            notes[-1] = notes[-1]._replace(text=f"{notes[-1].text} {line.text.strip()}")
    return notes, text.with_lines(rest)


def _split(block: Block, page: Page) -> list[tuple[Line, Source]]:
    opening: list[Line] = []
    cued: list[tuple[Line, list[Line]]] = []
    for line, outside_code in block.body.outside_code():
        if outside_code and _CUE.match(line.text):
            cued.append((line, []))
        else:
            (cued[-1][1] if cued else opening).append(line)
    stray = next((line for line in opening if not line.blank), None)
    if stray or not cued:
        page.report.problem(
            block.body.place(stray) if stray else block.place,
            "each passage of a story opens with a line that names its step. Add one, such as '@ 0' or '@ last'.",
        )
    return [(cue, block.body.with_lines(lines)) for cue, lines in cued]


def _switched(layers: list[str], switch: str, run: Run, place: Place) -> list[str]:
    sign, layer = switch[0], switch[1:]
    if sign not in "+-":
        raise place.error(
            f"'{switch}' is not a switch such as +regions or -trails. Start the passage's text on the next line."
        )
    if layer not in LAYERS:
        raise place.error(f"there is no layer '{layer}'. {suggest(layer, LAYERS)}")
    if sign == "+" and (lack := layer_lack(run, layer)):
        raise place.error(f"'{run.name}' has no {lack}. Remove {switch}.")
    return [name for name in layers if name != layer] + ([layer] if sign == "+" else [])
