import re
import shutil
import tomllib

import pytest

from explainer.theme import Theme
from explainer.theme.sources import BUNDLED
from tests.support import REPOSITORY


def test_a_course_overrides_templates_styles_and_strings(course):
    course.write(
        "templates/partials/footer.html",
        '<p id="ours">{{ course.title }}</p>{% include "default/partials/footer.html" %}',
    )
    course.write("templates/styles/custom.css", "h1 { color: teal }")
    course.write("templates/strings/en/page.toml", 'go_deeper = "For the <keen>"')
    course.lesson("/// details\nText\n///")
    page = course.html()
    assert page.select_one("#ours").text == "Test course"
    assert page.footer.cite
    assert page.select("style")[-1].text == "h1{color:teal}"
    assert page.select_one(".fold summary").text == "For the <keen>"


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("partials/footer.html", "\n{{ course.__class__.__mro__ }}", "unsafe"),
        ("partials/footer.html", "\n{{ course.parse_file('x') }}", "unsafe"),
        ("partials/footer.html", "\n{% include '../../course.toml' %}", "no template"),
        ("partials/footer.html", "\n{% if %}", "Expected an expression"),
        ("partials/footer.html", "\n{{ nothing }}", "'nothing' is undefined"),
        ("partials/footer.html", '\n<script src="https://example.org/a.js"></script>', "offline"),
        ("styles/custom.css", "\n@import 'https://example.org/a.css';", "offline"),
        ("scripts/custom.js", '\nimport {\n  data } from "explainer/lib/page";', "loads another file"),
        ("scripts/custom.js", "\nfetch('https://example.org/')", "offline"),
        ("partials/footer.html", '\n<link rel="stylesheet"\n  href="https://example.org/a.css">', "offline"),
        ("strings/en/page.toml", '\nnxet = "On"', "Did you mean 'page.next'?"),
        ("strings/en/page.toml", '\nby = "By {writer}"', "{writer}"),
        ("strings/en/page.toml", "\nby = By", "key ="),
    ],
)
def test_a_faulty_override_is_reported_at_its_line(course, name, text, words):
    course.write(f"templates/{name}", text)
    [problem] = course.problems()
    assert problem.startswith(f"templates/{name}:2: ")
    assert words in problem


def test_a_template_in_a_linked_folder_is_sandboxed_and_reported_too(course):
    footer = course.write("elsewhere/footer.html", "\n{{ course.__class__.__mro__ }}")
    (course.root / "templates").mkdir()
    (course.root / "templates/partials").symlink_to(footer.parent)
    [problem] = course.problems()
    assert problem.startswith("templates/partials/footer.html:2: ")
    assert "unsafe" in problem


def test_a_request_in_a_linked_folder_is_found_even_when_links_go_round(course):
    footer = course.write("elsewhere/footer.html", '\n<img src="https://example.org/logo.png">')
    (course.root / "templates").mkdir()
    (course.root / "templates/partials").symlink_to(footer.parent)
    (footer.parent / "again").symlink_to(course.root / "templates")
    [problem] = course.problems()
    assert problem.startswith("templates/partials/footer.html:2: this loads another file")


def test_a_request_is_found_in_an_included_file_of_any_name(course):
    course.write(".shared/logo.inc", '<img src="https://example.org/logo.png">')
    course.write("templates/partials/footer.html", '{% include "parts/logo.inc" %}')
    (course.root / "templates/parts").symlink_to("../.shared")
    [problem] = course.problems()
    assert problem.startswith("templates/parts/logo.inc:1: this loads another file")


def test_a_linked_folder_outside_the_course_is_refused(course):
    course.write("templates/styles/custom.css", "")
    (course.root / "templates/partials").symlink_to(course.folder)
    [problem] = course.problems()
    assert "outside the course folder" in problem


@pytest.mark.parametrize("older", [("macro vary(", "macro other("), ("vary(id, variation, runs)", "vary(id)")])
def test_an_override_that_lacks_what_our_templates_call_is_named(course, older):
    parts = (BUNDLED / "player/parts.html").read_text(encoding="utf-8")
    course.write("templates/player/parts.html", parts.replace(*older))
    course.write("templates/partials/footer.html", "")
    course.scenario("four")
    course.lesson("/// player | four\n    vary: max_iter = 1, 2\n///")
    [problem] = course.problems()
    assert problem.startswith("templates/player/parts.html:1: ")
    assert "'vary'" in problem and "older version" in problem


def test_a_file_that_nothing_reads_gets_a_note_with_the_fix(course):
    fixes = {
        "Partials/header.html": "Move it to templates/partials/header.html.",
        "custom.css": "Put its contents in templates/styles/custom.css.",
        "footer.html": "Move it to templates/partials/footer.html.",
        "lessons.html": "Did you mean 'lesson.html'?",
        "scripts/blocks/player.js": "Put its contents in templates/scripts/custom.js.",
        "scripts/extra.js": "Put its contents in templates/scripts/custom.js.",
        "strings/page.toml": "Move it into templates/strings/en/.",
    }
    for name in [*fixes, "README.md", "parts/logo.html", "styles/custom.css", "strings/de/page.toml"]:
        course.write(f"templates/{name}", "")
    course.write("templates/blocks/note.html", '{% include "parts/logo.html" %}')
    course.build()
    for notice, (name, fix) in zip(course.report.notices, fixes.items(), strict=True):
        assert notice.place.file == course.root / "templates" / name
        assert notice.message.endswith(fix)


def test_a_language_with_no_strings_gets_a_note_until_it_has_some(course):
    course.write("course.toml", 'title = "Cours"\nlanguage = "fr-CA"')
    course.build()
    [notice] = course.report.notices
    assert notice.place.line == 2 and "templates/strings/fr-CA/" in notice.message
    course.write("templates/strings/fr/page.toml", 'next = "Suivant"')
    course.build()
    assert course.report.notices == []


def test_every_bundled_template_also_works_in_the_sandbox(course):
    shutil.copytree(REPOSITORY / "content", course.root, dirs_exist_ok=True)
    course.write("templates/partials/footer.html", "")
    course.write("course.toml", 'title = "Curso"\nlanguage = "es"')
    assert course.problems() == []


def test_spanish_has_every_english_string_with_the_same_values():
    def blanks(language):
        return {
            f"{path.stem}.{key}": set(re.findall(r"\{(\w+)\}", str(entry))) - {"count"}
            for path in (BUNDLED / "strings" / language).glob("*.toml")
            for key, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
        }

    assert blanks("es") == blanks("en")


def test_a_language_without_a_translation_falls_back():
    assert Theme(language="es-MX").strings("page.next") == "Siguiente"
    assert Theme(language="fi").strings("page.next") == "Next"


@pytest.mark.parametrize("outer", ["@container (width>9rem)", "@layer mine", "@scope (main)", "main"])
def test_rules_inside_another_rule_keep_their_meaning(course, outer):
    course.lesson("Words.")
    course.write("templates/styles/custom.css", outer + " { .a :is(b, i), p\n\t:first-child { color: red } }")
    assert outer + "{.a :is(b,i),p :first-child{color:red}}" in course.html().select("style")[-1].text
