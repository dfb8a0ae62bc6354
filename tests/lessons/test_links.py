import base64
from io import BytesIO

import pytest
from PIL import Image

from tests.support import tree


def decoded(url):
    return base64.b64decode(url.partition(",")[2])


def test_links_to_lessons_become_links_to_pages(course):
    course.lesson("[a](<10-café 2.md#größe>) [b](10-caf%C3%A9%202.md) [c](../index.md) [d](#a-lesson)", "9-y")
    course.lesson("# X\n## Größe", "10-cafe\u0301 2")
    links = [link["href"] for link in course.html("y").select("article > p > a")]
    assert links == ["caf%C3%A9%202.html#größe", "caf%C3%A9%202.html", "index.html", "#a-lesson"]
    assert course.report.notices == []
    assert (course.out / "café 2.html").exists()


@pytest.mark.parametrize(("mark", "name"), [("!", "a.jpg"), ("", "a.jpg"), ("!", "a.jfif"), ("", "photo")])
def test_a_photo_is_inlined_upright_and_without_its_tags(course, mark, name):
    tags, photo = Image.Exif(), BytesIO()
    tags[0x0112] = 6
    tags.get_ifd(0x8825)[27] = b"SECRET PLACE"
    Image.new("RGB", (40, 20), "red").save(photo, "JPEG", exif=tags, comment="SECRET PLACE")
    course.write(f"data/{name}", photo.getvalue())
    course.lesson(f"{mark}[view](../data/{name})")
    tag = course.html().select_one("article p > *")
    published = decoded(tag.get("src") or tag["href"])
    assert Image.open(BytesIO(published)).size == (20, 40)
    assert b"SECRET" not in published


def test_a_linked_picture_downloads_under_the_format_that_it_now_has(course):
    Image.new("RGB", (4, 2)).save(course.write("data/a.bmp", b""))
    course.lesson("[view](../data/a.bmp)")
    assert course.html().select_one("a[download]")["download"] == "a.png"


def test_a_linked_file_travels_inside_the_page(course):
    course.write("data/a.csv", "x\n1\n")
    course.write("data/private.csv", "x\n2\n")
    course.lesson("[table](../data/a.csv)")
    link = course.html().select_one("a[download='a.csv']")
    assert decoded(link["href"]) == b"x\n1\n"
    assert not [name for name in tree(course.out) if name.endswith(".csv")]


@pytest.mark.parametrize("markdown", ["![x](../../secret.txt)", "[x](../../secret.txt)", "[x](../data/link.txt)"])
def test_nothing_outside_the_course_is_read(course, markdown):
    (course.folder / "secret.txt").write_text("secret")
    (course.root / "data").mkdir()
    (course.root / "data/link.txt").symlink_to(course.folder / "secret.txt")
    course.lesson(markdown)
    [problem] = course.problems()
    assert "outside the course folder" in problem


@pytest.mark.parametrize("name", ["lessons/01-a.md", "index.md", "templates/styles/custom.css"])
def test_a_course_file_that_links_outside_is_refused(course, name):
    (course.folder / "secret.md").write_text("# Secret")
    link = course.write(name, "")
    link.unlink()
    link.symlink_to(course.folder / "secret.md")
    assert "outside the course folder" in course.problems()[0]
