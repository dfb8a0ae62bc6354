"""Blocks outside a course site: the exported page, `explainer.show` and the Markdown extension."""

import json
import subprocess
import sys

import markdown
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import explainer
from explainer.site.export import export_file

TABLE = pd.DataFrame({"hours": [0, 1, 8, 9], "marks": [0, 3, 1, 4]}, index=["Ash", "Elm", "<b>Fir", "Oak"])
QUIZ = "/// quiz | Which?\n- [x] This\n- [ ] That\n///\n"


def soup(html):
    return BeautifulSoup(html, "html.parser")


@pytest.fixture
def host(course, monkeypatch):
    monkeypatch.chdir(course.folder)
    course.scenario("four", 'k = 2\n[data]\npoints = [0, 1, 8, 9]\nnames = ["*a*", "<i>b", "c", "d"]')
    extensions = ["explainer", "admonition", "fenced_code", "toc"]
    return markdown.Markdown(extensions=extensions, extension_configs={"explainer": {"course": "content"}}).convert


def test_the_extension_takes_our_blocks_wherever_they_stand(host):
    def inside(margin):
        return "".join(f"{margin}{line}\n" for line in QUIZ.splitlines())

    text = f"Before\n{QUIZ}After\n\n- item\n\n{inside('    ')}\n{inside('> ')}\n!!! tip\n{inside('    ')}"
    page = soup(host(text))
    assert [frame.parent.name for frame in page.select("iframe")] == ["[document]", "li", "blockquote", "div"]
    assert [paragraph.text for paragraph in page.find_all("p", recursive=False)] == ["Before", "After"]
    quizzes = [soup(frame["srcdoc"]).select_one("[data-quiz]") for frame in page.select("iframe")]
    assert len({quiz["data-quiz"] for quiz in quizzes}) == 4
    assert "Question 4" in quizzes[-1].text


def test_the_extension_leaves_all_else_to_the_host(host):
    text = (
        f"```\n{QUIZ}{{{{ four.k }}}}\n```\n\n    /// player | four\n    ///\n\n<!--\n{QUIZ}-->\n\n"
        "/// note | Ours too\nText\n///\n\n`{{ four.k }}` and {{ page.title }} and {{ fourteen.k }}\n"
    )
    assert host(text) == markdown.markdown(text, extensions=["fenced_code"])


def test_values_reach_the_hosts_text_as_text(host):
    page = soup(host("# In {{ four.k }} groups\n\n{{ four.names[0] }}, {{ four.names[1] }}, {{ four.inertia * 2 }}"))
    assert page.h1["id"] == "in-2-groups"
    assert page.p.text == "*a*, <i>b, 2" and not page.p.find()


def test_every_mistake_in_a_hosts_page_is_named_at_its_line(host):
    with pytest.raises(explainer.AuthorError) as error:
        host("Text\n\n/// player | four\n    step: 99\n///\n\n{{ four.kay }}\n\n/// quiz | Open\n")
    assert [problem.place.line for problem in error.value.problems] == [4, 7, 9]


def test_a_mistake_fails_mkdocs_at_its_line_below_front_matter(course):
    course.scenario("four")
    (course.folder / "docs").mkdir()
    (course.folder / "mkdocs.yml").write_text("site_name: Host\nmarkdown_extensions: [{explainer: {course: content}}]")
    (course.folder / "docs/index.md").write_text("---\ntitle: Week 3\n---\n\n# Week\n\n/// player | fuor\n///\n")
    done = subprocess.run([sys.executable, "-m", "mkdocs", "build"], cwd=course.folder, capture_output=True, text=True)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "index.md:7: there is no scenario 'fuor'. Did you mean 'four'?" in done.stderr


def test_a_host_with_no_blocks_imports_none_of_the_heavy_libraries():
    code = (
        "import markdown, sys; markdown.markdown('/// note\\n{{ a.b }}\\n///', extensions=['explainer']);"
        "print(sorted({'numpy', 'jinja2', 'pydantic'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_hosts_rebuild_draws_nothing_again(host, monkeypatch):
    first = host("/// player | four\n///")
    monkeypatch.setattr("explainer.figures.render_queue.RenderQueue.finish", lambda *_: pytest.fail("drawn again"))
    assert host("/// player | four\n///") == first


def test_a_hosts_pages_share_each_run_until_the_course_changes(host, course, monkeypatch):
    assert host("{{ four.k }}") == "<p>2</p>"
    with monkeypatch.context() as patch:
        patch.setattr("explainer.scenarios.library.run_scenario", None)
        assert host("{{ four.k }}") == "<p>2</p>"
    assert host(QUIZ) == host(QUIZ)
    course.scenario("four", "k = 1\n[data]\npoints = [0, 1]")
    assert host("{{ four.inertia }}") == "<p>0.5</p>"
    course.write("course.toml", 'title = "Curso"\nlanguage = "es"')
    assert host("{{ four.inertia }}") == "<p>0,5</p>"
    for colour in "salmon", "orchid":
        course.write("templates/styles/custom.css", f"p {{ color: {colour} }}")
        assert colour in host(QUIZ)


def test_an_exported_lesson_takes_its_courses_language_and_links_to_its_site(course, tmp_path):
    course.write("course.toml", 'title = "Curso"\nlanguage = "es"\nurl = "https://example.org/curso"\n')
    course.lesson("Texto", "01-uno")
    export_file(course.lesson(f"Mira la [](uno.md).\n\n{QUIZ}", "02-dos"), tmp_path / "page.html")
    page = soup((tmp_path / "page.html").read_text(encoding="utf-8"))
    assert (page.a["href"], page.a.text) == ("https://example.org/curso/uno.html", "lección 1")
    assert "Comprobar" in page.main.text


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("\n[next](next.html)", "page.html", "page.md:2: 'next.html' leads nowhere"),
        ("/// player | iris\n///", "page.html", "page.md:1: there is no scenario 'iris'. Name the course"),
        ("\n", "page.html", "page.md:1: this page is empty"),
        ("Text", "page.gif", "only as HTML"),
    ],
)
def test_a_page_that_cannot_be_exported_says_why(tmp_path, text, name, message):
    (tmp_path / "page.md").write_text(text)
    with pytest.raises(explainer.AuthorError, match=message):
        export_file(tmp_path / "page.md", tmp_path / name)
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize("method", ["kmeans", "mini_batch", "k_medoids", "gaussian_mixture", "hierarchical", "dbscan"])
def test_a_data_frame_names_the_run(method):
    saved = json.loads(getattr(explainer, method)(TABLE, 2).to_json())
    assert (saved["columns"], saved["names"]) == (["hours", "marks"], list(TABLE.index))
    plain = json.loads(getattr(explainer, method)(pd.DataFrame(TABLE.to_numpy()), 2).to_json())
    assert plain["columns"] == ["x", "y"] and "names" not in plain


def test_a_players_options_are_keywords_and_vary_keeps_the_runs_other_settings():
    points = np.random.RandomState(0).normal(size=(30, 2))
    shown = explainer.show(explainer.kmeans(points, 2, seed=5), step=2, vary="k = 2, 3", layers=["lines"], tools=False)
    player = soup(shown.bare.html).select_one("[data-player]")
    assert player["data-step"] == "2" and not player.select(".player-tools")
    assert shown.run.varied(k=3).trace.to_json() == explainer.kmeans(points, 3, seed=5).to_json()
    with pytest.raises(explainer.AuthorError, match="no option 'stpe'"):
        explainer.show(shown.run.trace, stpe=2)


def test_export_saves_a_trace_or_what_was_shown_and_save_refuses_those_formats(tmp_path):
    trace = explainer.kmeans(TABLE, 2)
    explainer.export(trace, tmp_path / "run.svg")
    explainer.export(explainer.show("It ends at {{ run.inertia }}.", run=trace), tmp_path / "page.html")
    assert "<svg" in (tmp_path / "run.svg").read_text(encoding="utf-8")
    assert soup((tmp_path / "page.html").read_text(encoding="utf-8")).p.text == "It ends at 10."
    with pytest.raises(ValueError, match=r"explainer\.export"):
        trace.save(tmp_path / "run.HTML")
    assert not (tmp_path / "run.HTML").exists()
