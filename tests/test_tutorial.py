"""Follows docs/guides/tutorial.md: `sh` blocks are run, and the table and lesson text are saved where it says."""

import re
import shlex
import zipfile

from tests.site.serving import serving
from tests.support import REPOSITORY, explainer, tree


def test_the_tutorial_leads_to_a_site_without_the_names_in_the_gradebook(tmp_path):
    tutorial = (REPOSITORY / "docs/guides/tutorial.md").read_text(encoding="utf-8")
    folder, printed = tmp_path, ""
    for before, kind, text in re.findall(r"(.*?)^```(\w+)\n(.*?)^```", tutorial, re.DOTALL | re.MULTILINE):
        if kind in ("csv", "md"):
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
                assert (program, result.returncode, result.stderr) == ("explainer", 0, "")
                printed = result.stdout

    page = (folder / "build/site/marks.html").read_text(encoding="utf-8")
    assert "of the 9 rows" in page and "data-quiz" in page and "data-listing" in page
    assert any(name.endswith("marks.html") for name in zipfile.ZipFile(folder / "build/my-course.zip").namelist())
    assert not any(b"Farah" in content or b"204688" in content for content in tree(folder).values())
