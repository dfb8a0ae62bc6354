"""`/// player | NAME`: a run, step by step."""

import json
from urllib.parse import quote

from explainer.errors import Place, Report, suggest
from explainer.lessons.block import Block
from explainer.lessons.page import Page
from explainer.lessons.playback.embed import embed_run, mark_scripts, metric_scripts
from explainer.lessons.playback.matrix import matrix_strip
from explainer.lessons.playback.notes import need_plot, notes_for_script, read_notes
from explainer.lessons.playback.options import LAYERS, PlayerOptions, layer_lack, step_index, true_layers
from explainer.lessons.playback.panels import panels_for
from explainer.lessons.playback.strip import frame_urls, strip
from explainer.lessons.playback.vary import Variation, read_variation
from explainer.lessons.playback.views import default_view, matrix_notes, prepare_view, row_notes, scale_notes
from explainer.scenarios import Run
from explainer.theme import Strings
from explainer.theme.captions import caption as step_caption


def render(block: Block, page: Page) -> str:
    mistakes = Report()
    with mistakes.collecting():
        run = page.run(block.argument, block.place)
    with mistakes.collecting():
        options = block.options(PlayerOptions)
    caption = page.caption(block)
    mistakes.raise_problems()
    wants_plot = bool({"axes", "layers", "note"} & options.model_fields_set)
    view = options.view or ("tiles" if run.has_tiles and not wants_plot else default_view(run, wants_plot))
    if block.notes:
        need_plot(view, block.place_of("note"))
    notes = []
    with page.report.collecting():
        notes = read_notes(block.notes, block.body, run, page)

    # Below another figure, starting early would only hold that one up.
    leads_page = not page.embedded
    if view == "frames" and page.draft:
        view = "scatter"
    page.use(scripts=["blocks/player"], styles=["plot", "controls", "player", "panels"])

    variation = None
    with mistakes.collecting():
        variation = _variation(options, run, page, block.place_of("vary"))
    runs = variation.runs if variation else [run]
    with mistakes.collecting():
        wanted = options.panels if "panels" in options.model_fields_set else None
        panels = panels_for(runs, wanted, page.strings, block.place_of("panels"))
    with mistakes.collecting():
        data = prepare_view(view, run, page, block.place_of("view"))
    with mistakes.collecting():
        step = step_index(options.step, len(run.trace.steps), block.place_of("step"))
    with mistakes.collecting():
        axes = _axes(options.axes, run, block.place_of("axes"))
    if "groups" in options.layers and not run.dataset.groups:
        mistakes.problem(
            block.place_of("layers"), f"'{run.name}' has no known groups to show. Give its [data] a label."
        )
    offered = [layer for layer in LAYERS if any(layer in true_layers(each) for each in runs)]
    # A k-means player may list `regions` even where they cannot be drawn.
    if "layers" in options.model_fields_set and "lloyd" not in run.features:
        for layer in (layer for layer in options.layers if layer not in [*offered, "groups"]):
            mistakes.problem(
                block.place_of("layers"), f"'{run.name}' has no {layer_lack(run, layer)}. Remove '{layer}'."
            )
    mistakes.raise_problems()
    # A swap has an arrow of its own, and a medoid travels no path.
    if "layers" not in options.model_fields_set and "swaps" in run.features:
        options = options.model_copy(update={"layers": ["regions"]})

    if axes and any(each.spec.pca != run.spec.pca for each in runs):
        raise block.place_of("axes").error("'vary' changes the columns here, so 'axes' cannot name two. Remove it.")
    key = embed_run(run, page)
    one_scale = all((each.spec.scale, each.spec.pca) == (run.spec.scale, run.spec.pca) for each in runs)
    setup: dict[str, object] = {"run": key, "data": data, "axes": axes}
    painters = mark_scripts(run)
    if notes:
        # A place is given in the clustered space, which another scale changes.
        setup["notes"] = [
            note if one_scale or note["at"] is None else note | {"run": key}
            for note in notes_for_script(notes, run, key, page)
        ]
        painters.append("views/scatter/notes")
    # The other metrics arrive at the end of the page.
    leads_page &= not any(map(metric_scripts, runs))
    opening = page.open_with(["blocks/player/first", f"views/{view}", *painters]) if leads_page else ""
    if tree := run.trace.merges is not None and view in ("scatter", "matrix"):
        page.offer_script("views/dendrogram")
        page.use(styles=["dendrogram"])
    return page.render(
        "blocks/player.html",
        id=page.unique_id(f"player-{'-'.join(run.name.split())}"),
        name=run.name,
        title=run.title,
        view=view,
        step=step,
        count=len(run.trace.steps),
        options=options,
        setup=json.dumps(setup | options.model_dump(include={"layers", "autoplay", "loop"}), separators=(",", ":")),
        panels=panels,
        tree=tree,
        variation=variation,
        varied=variation and _embed_variation(variation, view, page, block.place_of("vary")),
        layers=offered if view in ("scatter", "parallel") else [],
        status=step_caption(run.trace, step, page.strings, run.dataset.names),
        notes=_view_notes(runs, view, one_scale, page.strings),
        frames=frame_urls(run, page) if view == "frames" else "",
        opening=opening,
        strip=matrix_strip(run, page)
        if view == "matrix"
        else strip(run, page, notes=notes, tiles=run.has_tiles and view in ("tiles", "frames")),
        caption=caption,
    )


def _view_notes(runs: list[Run], view: str, one_scale: bool, strings: Strings) -> list[str]:
    """They stay while `vary` changes the run, so each must be true of every run."""
    notes = list(dict.fromkeys(note for run in runs for note in row_notes(run, view, strings)))
    if view == "matrix":
        first, *others = (matrix_notes(run, strings) for run in runs)
        return notes + [note for note in first if all(note in other for other in others)]
    return notes + (scale_notes(runs[0], strings) if one_scale and view != "tiles" else [])


def _variation(options: PlayerOptions, run: Run, page: Page, place: Place) -> Variation | None:
    if options.vary is None:
        return None
    if options.view == "frames":
        raise place.error("'vary' cannot use the frames view, as only the scenario's own run has frames. Remove one.")
    return read_variation(options.vary, run, page.strings, place)


def _embed_variation(variation: Variation, view: str, page: Page, place: Place) -> str:
    """What player/vary.js reads. The scenario's own run is embedded already, so it is the one in traces/."""
    page.offer_script("player/vary")
    page.use(styles=["vary"])
    runs = [
        {
            "data": prepare_view(view, run, page, place),
            "run": embed_run(run, page),
            "label": label,
            "value": quote(str(value)),
        }
        for run, label, value in zip(variation.runs, variation.labels, variation.values, strict=True)
    ]
    return json.dumps({"own": variation.own, "runs": runs}, separators=(",", ":"))


def _axes(text: str | None, run: Run, place: Place) -> list[int] | None:
    """The two columns to plot; None for the principal components, or for a run that has no others."""
    columns = run.dataset.columns
    if text is None:
        return None
    if len(columns) <= 2:
        raise place.error(
            f"'axes' chooses among three or more columns, and '{run.name}' has {len(columns)}. Remove it."
        )
    if text == "components":
        return None

    def matching(written: str) -> list[int]:
        """Capitals count only where they tell two columns apart."""
        alike = [at for at, name in enumerate(columns) if name.casefold() == written.casefold()]
        return [at for at in alike if columns[at] == written] or alike

    # A column's own name may hold a comma, so try each comma as the divider.
    pairs = [(text[:at].strip(), text[at + 1 :].strip()) for at, mark in enumerate(text) if mark == ","]
    for across, up in pairs:
        if len(matching(across)) == len(matching(up)) == 1 and matching(across) != matching(up):
            return matching(across) + matching(up)
    for name in pairs[0] if len(pairs) == 1 else ():
        if len(found := matching(name)) > 1:
            either = " or ".join(f"'{columns[at]}'" for at in found)
            raise place.error(f"'{name}' could be {either}. Write one of those.")
        if not found:
            raise place.error(f"'{run.name}' has no column '{name}'. {suggest(name, columns)}")
    raise place.error(f"write 'axes' as two different columns, such as '{columns[0]}, {columns[1]}', or 'components'.")
