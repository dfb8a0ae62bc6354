import pytest

from tests.site.serving import serving
from tests.support import Course, explainer, tree


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("serve"))
    course.lesson("Hello", name="01-café 2")
    course.write("data/private.csv", "secret")
    with serving(course.root) as server:
        yield course, server


def test_pages_are_served_without_writing_a_file(served):
    course, server = served
    assert "Test course" in server.get("/?q=hello")[1]
    status, page = server.get("/caf%C3%A9%202.html")
    assert status == 200 and "Hello" in page
    assert {name.split("/")[0] for name in tree(course.folder)} == {"content"}


@pytest.mark.parametrize("path", ["/data/private.csv", "/../content/data/private.csv", "/course.toml"])
def test_only_the_site_is_served(served, path):
    assert served[1].get(path)[0] == 404


@pytest.mark.parametrize(("host", "status"), [("localhost:1", 200), ("example.org", 403), ("localhost.example", 403)])
def test_a_request_under_another_name_is_refused(served, host, status):
    assert served[1].get("/", Host=host)[0] == status


def test_a_busy_port_is_explained(served):
    course, server = served
    result = explainer("serve", course.root, "--port", server.port)
    assert result.returncode == 1
    assert f"port {server.port} is in use" in result.stderr and "Traceback" not in result.stderr


def test_a_folder_with_no_course_is_refused(tmp_path):
    assert "there is no course here" in explainer("serve", "--port", 0, cwd=tmp_path, timeout=60).stderr


def test_a_first_build_that_fails_is_shown_until_the_missing_table_is_made(course):
    course.scenario("marks", 'k = 2\n[data]\nfile = "../data/<b>.csv"\n')
    course.lesson("There are {{ marks.n }} rows.")
    with serving(course.root) as server, server.rebuilds() as rebuilds:
        status, page = server.get("/intro.html")
        assert status == 500 and "marks.toml:3: there is no file &#39;&lt;b&gt;.csv" in page
        course.write("data/<b>.csv", "x,y\n1,2\n3,4\n9,9\n")
        next(rebuilds)
        assert "There are 3 rows." in server.get("/intro.html")[1]


def test_a_held_back_lesson_that_is_added_gets_an_address(course):
    course.lesson("Old", "_old")
    course.lesson("Text")
    with serving(course.root) as server, server.rebuilds() as rebuilds:
        course.lesson("/// quiz | A?\n> So.\n///\nIt is so.\n/// quiz | B?\n> So.\n///", "_new")
        next(rebuilds)
        assert "as an exam: this text follows a question" in server.get("/_new.html")[1]
    assert [server.printed.count(f":{server.port}/{name}.html") for name in ("_old", "_new")] == [1, 1]


def save_in_place(path, text):
    path.write_text(text)


def save_by_rename(path, text):
    draft = path.with_name(path.name + ".tmp")
    draft.write_text(text)
    draft.replace(path)


def save_with_a_backup(path, text):
    path.with_name(f".{path.name}.swp").write_text("swap")
    backup = path.rename(path.with_name(path.name + "~"))
    path.write_text(text)
    backup.unlink()


def test_each_way_of_saving_rebuilds_once(course):
    lesson = course.lesson("First")
    saves = [save_in_place, save_by_rename, save_with_a_backup] * 2
    with serving(course.root) as server, server.rebuilds() as rebuilds:
        for number, save in enumerate(saves):
            save(lesson, f"# Title\n\nVersion {number}")
            version = next(rebuilds)
            page = server.get("/intro.html")[1]
            assert f"Version {number}" in page and version in page
    assert server.printed.count("Rebuilt") == len(saves)


def test_a_moved_folder_and_a_deleted_file_are_noticed(course, tmp_path_factory):
    lesson = course.lesson("There are {{ marks.n }} rows.")
    outside = Course(tmp_path_factory.mktemp("outside")).scenario("marks").parent
    with serving(course.root) as server, server.rebuilds() as rebuilds:
        outside.rename(course.root / "scenarios")
        next(rebuilds)
        assert "There are 4 rows." in server.get("/intro.html")[1]
        course.lesson("Another", name="02-next")
        next(rebuilds)
        lesson.unlink()
        next(rebuilds)
        assert server.get("/intro.html")[0] == 404


def test_an_edit_to_an_override_in_a_linked_folder_is_noticed(course):
    footer = course.write(".shared/footer.html", "<footer>Before</footer>")
    (course.root / "templates").mkdir()
    (course.root / "templates/partials").symlink_to("../.shared")
    with serving(course.root) as server, server.rebuilds() as rebuilds:
        footer.write_text("<footer>After</footer>")
        next(rebuilds)
        assert "<footer>After</footer>" in server.get("/")[1]
