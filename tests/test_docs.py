"""Every example in the docs builds, and every link between them leads somewhere."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from textwrap import dedent

import numpy as np
import pytest
from bs4 import BeautifulSoup

from explainer.lessons import blocks
from explainer.lessons.markdown.outline import github_anchor
from explainer.scenarios import generators, load_run
from explainer.scenarios.trace_json import trace_chunks
from explainer.site.course import Settings
from explainer.theme.sources import BUNDLED
from tests.support import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").rglob("*.md"))]
FENCE = re.compile(r"^( *)(`{3,})(\w*)\n(.*?)^\1\2$", re.MULTILINE | re.DOTALL)
# tests/test_tutorial.py follows these step by step.
FOLLOWED_GUIDES = ("tutorial.md", "explain-your-table.md", "set-homework.md")
# What shows that a block was rendered, where that is not named after the block.
BLOCK_ELEMENTS = {"code": "[data-listing]", "data": "table", "details": ".fold"}


def examples(page, language):
    fences = FENCE.findall(page.read_text(encoding="utf-8"))
    return [dedent(code) for _, _, tag, code in fences if tag == language]


@pytest.fixture
def bundled(course):
    """The bundled course's data, with the scenario that examples name."""
    shutil.copytree(REPOSITORY / "content/data", course.root / "data")
    course.scenario("iris", (REPOSITORY / "content/scenarios/iris.toml").read_text(encoding="utf-8"))
    return course


def test_every_fence_is_read_and_in_a_language_that_is_tested_or_only_shown():
    tested, shown = {"markdown", "toml", "python"}, {"", "sh", "bat", "console", "text", "html", "yaml"}
    on_one_page = {
        "architecture.md": {"jinja"},
        "theming.md": {"css", "jinja", "js"},
        "trace-format.md": {"json"},
        **{name: {"csv", "md"} for name in FOLLOWED_GUIDES},
    }
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        assert not re.search(r"^[ >]*(```|~~~)", FENCE.sub("", text), re.MULTILINE), page
        assert {tag for _, _, tag, _ in FENCE.findall(text)} <= tested | shown | on_one_page.get(page.name, set()), page


def test_the_readmes_lesson_and_every_scenario_and_settings_example_builds(bundled):
    lessons, scenarios = [], []
    for page in (page for page in PAGES if page.name not in FOLLOWED_GUIDES):
        # The manual's build tries the examples of the other pages.
        for markdown in examples(page, "markdown") if page.name == "README.md" else []:
            lessons.append(bundled.lesson(markdown, f"{page.stem}-{len(lessons)}"))
        for toml in examples(page, "toml"):
            if tomllib.loads(toml).keys() <= Settings.model_fields.keys():
                Settings.model_validate(tomllib.loads(toml))
            else:
                scenarios.append(bundled.scenario(f"{page.stem}-{len(scenarios)}", toml))
    assert bundled.problems() == []
    assert lessons and all((bundled.out / f"{lesson.stem}.html").exists() for lesson in lessons)
    assert scenarios and all(load_run(scenario).trace.steps for scenario in scenarios)


def test_the_manual_builds_with_every_example_and_every_block_live_and_asks_no_other_host(tmp_path):
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--site-dir", tmp_path], cwd=REPOSITORY, check=True)
    first_examples = {}
    for page in PAGES[1:]:
        file = tmp_path / page.relative_to(REPOSITORY / "docs").with_suffix(".html")
        built = BeautifulSoup(file.read_bytes(), "lxml")
        addresses = [tag.get("src") or tag["href"] for tag in built.select("[src], link[href]")]
        assert [address for address in addresses if not (file.parent / address).is_file()] == []
        sources = built.select(".language-markdown")
        assert [source.text.strip() for source in sources] == [text.strip() for text in examples(page, "markdown")]
        for source in sources:
            frame = source.find_next_sibling()
            assert frame.name == "iframe", page
            inside = frame.get("srcdoc") or (file.parent / frame["src"]).read_text(encoding="utf-8")
            first_examples.setdefault(page.stem, (source.text, inside))
    for name in blocks.BLOCKS:
        source, inside = first_examples[name]
        assert f"/// {name}" in source
        assert BeautifulSoup(inside, "lxml").select(BLOCK_ELEMENTS.get(name, f"[data-{name}], .{name}")), name


def test_the_python_examples_print_what_their_comments_say(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    promised = []
    # The architecture's examples have a test of their own.
    for page in (page for page in PAGES if page.name != "architecture.md"):
        names = {}
        for code in examples(page, "python"):
            exec(code, names)
            promised += re.findall(r"^print\(.*\)  # (.*)", code, re.MULTILINE)
    assert promised and set(promised) <= set(capsys.readouterr().out.splitlines())


def test_the_trace_format_examples_agree_with_a_real_trace(course):
    page, names = REPOSITORY / "docs/reference/trace-format.md", {}
    exec(examples(page, "python")[0], names)
    trace = json.loads(b"".join(trace_chunks(load_run(course.scenario("four")))))
    assert json.loads(examples(page, "json")[0]).items() <= trace.items()
    assert names["labels_at"](trace, 1) == trace["labels"]


def test_the_theming_examples_work(course):
    page = REPOSITORY / "docs/reference/theming.md"
    course.write("course.toml", *examples(page, "toml"))
    course.write("templates/styles/custom.css", *examples(page, "css"))
    course.write("templates/partials/footer.html", *examples(page, "jinja"))
    course.write("templates/scripts/custom.js", *examples(page, "js"))
    course.lesson("Texto")
    built = course.html()
    assert "Georgia" in built.select("style")[-1].text
    assert "Lección 1 de 1" in built.text
    assert "for use in class" in built.text
    assert "_blank" in built.select("script")[-1].text
    named = re.findall(r"`((?:styles|partials|blocks|strings)/[\w/-]+\.\w+)`", page.read_text(encoding="utf-8"))
    assert {name for name in named if not (BUNDLED / name).is_file()} == {"styles/custom.css"}


def test_the_architecture_examples_add_a_generator_and_a_block(course, monkeypatch):
    page = REPOSITORY / "docs/contributing/architecture.md"
    generator, block, _algorithm = examples(page, "python")
    names = dict(vars(generators))
    exec(generator, names)
    monkeypatch.setitem(generators.GENERATORS, "stripes", generators.Generator(names["stripes"]))
    assert np.bincount(generators.generate("stripes").groups.codes).tolist() == [100, 100, 100]

    (course.folder / "sizes.py").write_text(block)
    monkeypatch.setattr(blocks, "__path__", [*blocks.__path__, str(course.folder)])
    monkeypatch.setattr(blocks, "BLOCKS", (*blocks.BLOCKS, "sizes"))
    course.write("templates/blocks/sizes.html", *examples(page, "jinja"))
    course.scenario("three", "k = 2\ninit = [0, 9]\n[data]\npoints = [0, 8, 9]")
    course.lesson("/// sizes | three\n    largest_first: yes\n///")
    assert course.html().h1.find_next("p").text.split() == ["2", "1"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    broken = []
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        headings = (
            re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            if target.is_file() and anchor
            else []
        )
        if not target.exists() or (anchor and anchor not in map(github_anchor, headings)):
            broken.append(f"{name}#{anchor}")
    assert broken == []
