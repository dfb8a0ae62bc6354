from explainer.cache import Cache
from explainer.site.builder import Builder
from tests.support import FOUR_POINTS


def contents(site):
    return {name: b"".join(produce()) for name, produce in site.files.items()}


def test_a_second_assembly_reads_only_what_changed_and_equals_a_fresh_one(course):
    course.scenario("four")
    course.write("data/a.txt", "one")
    course.lesson("{{ four.inertia }}\n\n/// player | four\n///", "1-a")
    course.lesson("[file](../data/a.txt)", "2-b")
    course.lesson("[later](4-d.md)", "3-c")
    builder = Builder(course.root, Cache(None), draft=True)
    edits = [
        lambda: course.lesson("# New title", "2-b"),
        lambda: course.scenario("four", FOUR_POINTS.replace("[4, 3]", "[5, 3]")),
        lambda: course.write("data/a.txt", "two"),
        lambda: course.lesson("Text", "4-d"),
        lambda: course.write("templates/strings/en/page.toml", 'next = "Onward"'),
        lambda: course.write("course.toml", 'title = "T"\nlanguage = "es"'),
    ]
    first = builder.assemble()
    assert builder.assemble().pages[0] is first.pages[0]
    for edit in reversed(edits):
        edit()
        assert contents(builder.assemble()) == contents(Builder(course.root, Cache(None), draft=True).assemble())
