"""`code`: Python that reproduces a scenario, with its output, its data and a notebook."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Literal
from urllib.parse import quote

import numpy as np
from pydantic import FiniteFloat

from explainer.cache import digest
from explainer.core import Floats
from explainer.core.metrics import RowError
from explainer.files import data_url
from explainer.lessons.block import Block, CommaList, Options
from explainer.lessons.blocks.code.notebook import notebook
from explainer.lessons.blocks.code.peers import peer_of
from explainer.lessons.blocks.code.programs import Listing, Program
from explainer.lessons.markdown.source import Line
from explainer.lessons.page import Page
from explainer.scenarios import Run
from explainer.scenarios.algorithms import ALGORITHMS

# Up to this many values travel inside the page. A photo's take a byte each, so it may have more.
_MOST_CELLS_IN_PAGE, _MOST_PIXELS_IN_PAGE = 30_000, 400 * 400


class CodeOptions(Options):
    library: Literal["both", "explainer", "scikit-learn", "scipy", "kmedoids"] = "both"
    predict: CommaList[FiniteFloat] | None = None


def render(block: Block, page: Page) -> str:
    options = block.options(CodeOptions)
    run = page.run(block.argument, block.place)
    if run.trace.algorithm not in ALGORITHMS:
        raise block.place.error(
            f"'{run.name}' is a recorded trace, which does not hold its code. Show that in a ```python fence."
        )
    listing = Listing(run, page.strings, _new_point(block, options, run))
    programs = _programs(block, options, listing)
    folder = f"code/{digest(*map(listing.whole, programs))[:8]}"

    def link(name: str, media_type: str, make: Callable[[], bytes]) -> dict[str, str]:
        if _fits_in_page(run) or not page.publishes:
            return {"name": name, "href": data_url(media_type, make())}
        page.publish(f"{folder}/{name}", lambda: [make()])
        return {"name": name, "href": quote(f"{folder}/{name}")}

    file = listing.file
    page.use(scripts=["blocks/code"], styles=["code-block"])
    return page.render(
        "blocks/code.html",
        id=page.unique_id("code"),
        title=run.title,
        programs=[
            asdict(program) | {"code": _highlighted(listing.whole(program), block, page)} for program in programs
        ],
        data=file and link(file.name, file.media_type, lambda: file.content),
        notebook=link(f"{run.name}.ipynb", "application/x-ipynb+json", lambda: notebook(listing, programs)),
        caption=page.caption(block),
    )


def _programs(block: Block, options: CodeOptions, listing: Listing) -> list[Program]:
    writers: dict[str, Callable[[], Program]] = {"explainer": listing.with_explainer}
    if peer := peer_of(listing.run):
        writers[peer.library.lower()] = lambda: listing.with_peer(peer)
    if options.library not in ("both", *writers):
        raise block.place_of("library").error(
            f"there is no {options.library} program for '{listing.run.name}'. Use {' or '.join(writers)}."
        )
    return [write() for library, write in writers.items() if options.library in (library, "both")]


def _new_point(block: Block, options: CodeOptions, run: Run) -> Floats | None:
    if options.predict is None:
        return None
    place, columns, point = block.place_of("predict"), run.dataset.columns, np.array(options.predict, dtype=float)
    run.need("predict", "'predict'", place)
    if len(point) != len(columns):
        raise place.error(
            f"'predict' has {len(point)} numbers, and '{run.name}' has {len(columns)} columns. "
            f"Give one number for each of: {', '.join(columns[:12])}{', …' if len(columns) > 12 else '.'}"
        )
    if run.logarithmic and point.min() <= 0:
        raise place.error(f"'{run.name}' is on a log scale, so every number of 'predict' must be above 0.")
    try:
        run.trace.predict(run.to_clustered_space(point[None]))
    except RowError as error:
        raise place.error(f"this point {error.fault}") from None
    except ValueError:
        raise place.error("this point is so far away that its squares overflow. Give a nearer one.") from None
    return point


def _fits_in_page(run: Run) -> bool:
    if run.dataset.image:
        return len(run.points) <= _MOST_PIXELS_IN_PAGE
    return run.source.values.size <= _MOST_CELLS_IN_PAGE


def _highlighted(code: str, block: Block, page: Page) -> str:
    lines = [Line(text, block.place.line) for text in ["```python", *code.splitlines(), "```"]]
    return page.markdown(block.body.with_lines(lines))
