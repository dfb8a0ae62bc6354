"""Follows the guides that are a list of steps: `sh` blocks are run, and files are saved where the text says."""

import csv
import re
import shlex
import zipfile

import pytest

from tests.site.serving import serving
from tests.support import REPOSITORY, explainer, tree


def follow(name, folder):
    """Returns the folder that the guide ends in."""
    guide = (REPOSITORY / f"docs/guides/{name}.md").read_text(encoding="utf-8")
    printed = ""
    for before, kind, text in re.findall(r"(.*?)^```(\w+)\n(.*?)^```", guide, re.DOTALL | re.MULTILINE):
        if kind in ("csv", "md", "toml"):
            with (folder / re.findall(rf"`([^`\s]+\.{kind})`", before)[-1]).open("a") as file:
                file.write(f"\n{text}")
        elif kind == "text":
            assert text in printed
        for program, *arguments in map(shlex.split, text.splitlines() if kind == "sh" else []):
            if program == "cd":
                folder /= arguments[0]
            elif arguments == ["serve"]:
                with serving(folder / "content") as server:
                    assert 'data-player="groups"' in server.get("/first-run.html")[1]
            else:
                result = explainer(*arguments, cwd=folder)
                assert (program, result.returncode) == ("explainer", 0), result.stderr
                # These two commands give notes on what they chose.
                assert arguments[0] in ("exam", "worksheet") or result.stderr == ""
                printed = result.stdout
    return folder


@pytest.fixture(scope="module")
def my_course(tmp_path_factory):
    return follow("tutorial", tmp_path_factory.mktemp("tutorial"))


def test_the_tutorial_leads_to_a_site_without_the_names_in_the_gradebook(my_course):
    page = (my_course / "build/site/marks.html").read_text(encoding="utf-8")
    assert "of the 9 rows" in page and "data-quiz" in page and "data-listing" in page
    assert any(name.endswith("marks.html") for name in zipfile.ZipFile(my_course / "build/my-course.zip").namelist())
    assert not any(b"Farah" in content or b"204688" in content for content in tree(my_course).values())


def test_a_table_of_shops_becomes_a_page_and_a_file_of_clusters(my_course):
    follow("explain-your-table", my_course)
    assert "highest with 3 clusters" in (my_course / "shops.html").read_text(encoding="utf-8")
    rows = list(csv.DictReader((my_course / "clusters.csv").read_text(encoding="utf-8-sig").splitlines()))
    clusters = {"".join(sorted(row["name"] for row in rows if row["cluster"] == cluster)) for cluster in "123"}
    assert clusters == {"ABG", "CDH", "EFI"}


def test_homework_is_written_for_each_platform_and_for_paper(my_course):
    follow("set-homework", my_course)
    assert (my_course / "homework.xml").read_text(encoding="utf-8").count("lower the inertia") >= 10
    assert "imsmanifest.xml" in zipfile.ZipFile(my_course / "homework.zip").namelist()
    assert "It falls from" in (my_course / "homework-key.html").read_text(encoding="utf-8")
    assert "It falls from" not in (my_course / "homework.html").read_text(encoding="utf-8")
