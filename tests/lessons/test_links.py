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


def test_links_follow_lessons_that_are_swapped_renumbered_and_held_back(course):
    course.lesson("See [](starts.md), [this](04-starts.md#luck), [](k.md) and [](glossary.md). `[](k.md)`")
    starts = course.lesson("# Good *starts* {#top}\n## Luck\nSECRET", "04-starts")
    k = course.lesson("# Choosing k", "05-k")
    course.lesson("# Words", "glossary")
    course.write("index.md", "Begin at [](lessons/intro.md) or [](k.md).")

    def read():
        page = course.html()
        assert course.report.notices == []
        paragraph = page.select_one("article > p:not(.eyebrow)")
        assert page.select_one("meta[name=description]")["content"] == paragraph.text
        return paragraph.text.removesuffix(" and Words. [](k.md)"), [a["href"] for a in paragraph.select("a")][:-1]

    hrefs = ["starts.html", "starts.html#luck", "k.html"]
    assert read() == ("See lesson 2, this, lesson 3", hrefs)
    starts, k = starts.rename(starts.with_stem("70-starts")), k.rename(k.with_stem("04-k"))
    assert read() == ("See lesson 3, this, lesson 2", hrefs)
    starts = starts.rename(starts.with_stem("_02-starts"))
    assert read() == ("See Good starts, this, lesson 2", ["k.html"])
    assert not any(b"SECRET" in content for content in tree(course.out).values())
    k.write_text("---\ndraft: true\ntitle: How many?\n---\n")
    assert read() == ("See Good starts, this, How many?", [])
    course.write("course.toml", 'title = "Curso"\nlanguage = "es"\n')
    assert "Begin at lección 1 or How many?." in course.html("index").text


def test_a_lettered_lesson_sorts_by_its_number_and_keeps_its_address(course):
    course.lesson("[](pca.md) [](09-pca.md) [](last.md) [](5a-sums.md)", "05-zoo")
    for name in "05b-pca", "5a-sums", "06-last", "06b-sums":
        course.lesson("Text.", name)
    assert [(link.text, link["href"]) for link in course.html("zoo").select("article > p > a")] == [
        ("lesson 3", "05b-pca.html"),
        ("lesson 3", "05b-pca.html"),
        ("lesson 4", "last.html"),
        ("lesson 2", "5a-sums.html"),
    ]
    course.lesson("[which?](sums.md)", "05-zoo")
    [problem] = course.problems()
    assert problem.startswith("lessons/05-zoo.md:3: 'sums.md' could mean 5a-sums.md or 06b-sums.md.")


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
