"""The commands. Each imports its own work, so that none pays for the others."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from explainer.errors import AuthorError, Problem, Report

_PATH = click.Path(path_type=Path)
_course = click.argument("course", type=_PATH, default="content")
_scenario = click.argument("scenario", type=_PATH, metavar="SCENARIO.toml")
_force = click.option("--force", is_flag=True, help="Replace the key of another set of papers.")
_out_file = click.option("-o", "--out", type=_PATH, required=True, metavar="FILE", help="The file to write.")
_cache_to_read = click.option(
    "--cache-dir", type=_PATH, default="build/cache", show_default=True, help="A build's cache, which is only read."
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except AuthorError as error:
            click.echo(error, err=True)
            ctx.exit(1)
        except BrokenPipeError:
            raise  # click ends quietly, as `explainer trace | head` should.
        except OSError as error:
            click.echo(f"{error.filename or 'explainer'}: {error.strerror or error}.", err=True)
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="explainer")
def main() -> None:
    """Make animated k-means explainer pages from Markdown lessons and TOML scenarios."""
    # A pipe on Windows may not be able to spell a column's name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@main.command()
@_course
@click.option("-o", "--out", type=_PATH, help="The site's folder.  [default: build/site, or build/draft]")
@click.option("--cache-dir", type=_PATH, default="build/cache", show_default=True, help="Where drawings are kept.")
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
@click.option("--draft", is_flag=True, help="Skip everything that matplotlib draws.")
@click.option("--require-python", is_flag=True, help="Stop if the labs' Python cannot be fetched.")
def build(course: Path, out: Path | None, cache_dir: Path, no_cache: bool, draft: bool, require_python: bool) -> None:
    """Build the site."""
    from explainer.site.build import build

    out = out or Path("build/draft" if draft else "build/site")
    with _progress("Drawing") as on_progress:
        cache = None if no_cache else cache_dir
        report = build(
            course, out, cache_dir=cache, draft=draft, require_python=require_python, on_progress=on_progress
        )
    _mention(report.notices)
    click.echo(f"Built. Open {(out / 'index.html').resolve().as_uri()}")


@main.command()
@_scenario
def trace(scenario: Path) -> None:
    """Print a scenario's trace as JSON."""
    from explainer.scenarios import load_run
    from explainer.scenarios.trace_json import trace_chunks

    run = load_run(scenario)
    _mention(run.notices)
    sys.stdout.buffer.writelines(trace_chunks(run))


@main.command()
@_course
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
def serve(course: Path, port: int) -> None:
    """Preview the site, and reload it on every save."""
    from explainer.authoring.check import exam_notes
    from explainer.site.serve import serve

    serve(course, port, exam_notes)


@main.command()
@_course
@_cache_to_read
def check(course: Path, cache_dir: Path) -> None:
    """List every problem in the course, or in one held-back lesson. Writes nothing."""
    from explainer.authoring.check import check

    _mention(check(course, cache_dir))
    click.echo("No problems found.")


@main.command()
@click.argument("folder", type=_PATH, metavar="DIR")
def init(folder: Path) -> None:
    """Start a small working course in DIR/content."""
    from explainer.authoring.init import init

    click.echo(init(folder))


@main.command()
@click.argument("name")
@click.option("--course", type=_PATH, default="content", show_default=True, help="The course to add to.")
@click.option("--data", type=_PATH, metavar="FILE", help="A table to copy from. You are asked what may be public.")
@click.option("--columns", metavar="A,B|all", help="The columns to publish and cluster, or all that hold numbers.")
@click.option("--label", metavar="COLUMN", help="Publish this column too, as known groups.")
@click.option("--names", metavar="COLUMN", help="Publish this column too, as the names of the rows.")
@click.option("--header", metavar="LINE|false", help="The line that names the columns, or false if none does.")
@click.option("--skip", metavar="A,B", multiple=True, help="Rows to leave out, by line number or by first cell.")
@click.option("--totals", type=bool, metavar="true|false", help="Leave out the last row, or keep rows like totals.")
@click.option("--missing", metavar="A,B", multiple=True, help='More spellings of "no value".')
@click.option("--hidden", type=click.Choice(["keep", "skip"]), help="What to do with a workbook's hidden rows.")
@click.option("--sheet", metavar="NAME", help="The workbook's sheet, when it has several.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The table's decimal mark, when it is unclear.")
@click.option("--encoding", metavar="NAME", help="The table's text encoding, such as shift_jis.")
def new(name: str, course: Path, data: Path | None, **options: object) -> None:
    """Add a scenario, and a lesson that plays it."""
    from explainer.authoring.new import new

    click.echo(new(name, course, data, **options))


@main.command()
@_scenario
@click.option("--tries", type=click.IntRange(1, 100_000), default=100, show_default=True, help="How many seeds.")
@click.option("--find", type=click.Choice(["worst", "best", "slow", "empty"]), help="Pick the seed for one run.")
def seeds(scenario: Path, tries: int, find: str | None) -> None:
    """List the outcomes that different seeds reach."""
    from explainer.authoring.seeds import seeds_report

    with _progress("Trying seeds"):
        report = seeds_report(scenario, tries, find)
    click.echo(report)


@main.command()
@click.argument("file", type=_PATH, metavar="SCENARIO.toml|PAGE.md")
@_out_file
@click.option("--course", type=_PATH, help="The course to use.  [default: the one that the file is in]")
def export(file: Path, out: Path, course: Path | None) -> None:
    """Save a run as .gif, .mp4, .png, .svg, .pdf or .html, its labels as .csv, or a page of blocks as .html."""
    from explainer.site.export import export_file

    with _progress("Drawing"):
        notices = export_file(file, out, course)
    _wrote(out, notices)


@main.command()
@_scenario
@click.option("--variants", type=click.IntRange(1, 200), default=1, show_default=True, help="How many versions.")
@_out_file
@_force
def worksheet(scenario: Path, variants: int, out: Path, force: bool) -> None:
    """Write printable exercises, and their answer key as NAME-key.html."""
    from explainer.authoring.worksheet import worksheet
    from explainer.files import key_file

    with _progress("Finding exercises"):
        notices = worksheet(scenario, variants, out, force)
    _wrote(out, notices)
    _wrote(key_file(out), [])


@main.command()
@click.argument("lesson", type=_PATH, metavar="LESSON.md")
@click.option("--variants", type=click.IntRange(1), default=1, show_default=True, help="How many of each problem.")
@click.option("--seed", type=click.IntRange(0), help="The same seed gives the same variants.  [default: a new one]")
@click.option(
    "--format", "kind", type=click.Choice(["moodle", "qti", "html"]), required=True, help="For Moodle, Canvas or paper."
)
@_out_file
@_force
def exam(lesson: Path, variants: int, seed: int | None, kind: str, out: Path, force: bool) -> None:
    """Turn a held-back lesson into graded questions, with different data for each student."""
    from explainer.exams.command import write_exam

    with _progress("Making variants") as on_progress:
        written = write_exam(lesson, variants, seed, kind, out, on_progress, force)
    _mention(written.notices)
    count, seed = written.exam.count, written.exam.seed
    click.echo(f"Made {count} variant{'s' * (count > 1)} with --seed {seed}. Keep the seed private: it gives the keys.")
    for file in written.files:
        _wrote(file, [])


@main.command()
@_course
@click.option("--format", "kind", type=click.Choice(["zip", "scorm"]), required=True, help="For readers, or an LMS.")
@_out_file
@_cache_to_read
@click.option("--without-python", is_flag=True, help="Leave out the Python that labs run on.")
def pack(course: Path, kind: str, out: Path, cache_dir: Path, without_python: bool) -> None:
    """Pack the course as one download, or for an LMS."""
    from explainer.site.pack import pack

    with _progress("Packing"):
        notices = pack(course, kind, out, cache_dir, python=not without_python)
    _wrote(out, notices)


@main.command()
def runtime() -> None:
    """Fetch the Python that labs run on, and print where it is kept."""
    from explainer.site.runtime.fetch import RuntimeUnavailable, runtime_files, runtime_folder

    try:
        with _progress("Fetching Python"):
            runtime_files()
    except RuntimeUnavailable as error:
        sys.exit(f"explainer: {error}")
    click.echo(runtime_folder())


@main.command()
@click.argument("kind", type=click.Choice(["scenario", "course"]))
def schema(kind: str) -> None:
    """Print the JSON Schema of a TOML file, for editors."""
    from explainer.authoring.schemas import json_schema

    click.echo(json_schema(kind))


def _mention(notices: Iterable[Problem]) -> None:
    Report(notices=notices).print_notices()


def _wrote(out: Path, notices: Iterable[Problem]) -> None:
    _mention(notices)
    click.echo(f"Wrote {out}")


@contextmanager
def _progress(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """A bar on a terminal, which pulses until the total is known."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(label, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)
