import gzip
import re
from base64 import b64decode, encodebytes
from io import BytesIO
from urllib.parse import quote

import pytest
from lxml import etree
from PIL import Image, ImageSequence

from explainer import limits
from explainer.lessons.pictures.raster import clean_raster

SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">{}</svg>'


def tagged_photo():
    tags, photo = Image.Exif(), BytesIO()
    tags.get_ifd(0x8825)[27] = b"SECRET place"
    Image.new("RGB", (40, 20), "red").save(photo, "JPEG", exif=tags, comment="SECRET comment")
    return "data:image/jpeg;base64," + encodebytes(photo.getvalue()).decode()


def editors_svg():
    photo = tagged_photo()
    nested = quote(SVG.format(f'<!-- SECRET --><image href="{photo}"/>'))
    return f"""<?xml version="1.0"?>
    <!-- SECRET --><?xml-stylesheet href="/home/SECRET.css"?>
    <!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg"><!ENTITY spare "SECRET">]>
    <svg xmlns="&ns;" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:editor="urn:SECRET" viewBox="0 0 9 9"
         editor:export-filename="/home/SECRET/a.png" content="SECRET" xml:base="file:///SECRET/">
      <title>SECRET</title><desc>SECRET</desc><metadata>SECRET</metadata><script>// SECRET</script>
      <editor:view><g>SECRET</g></editor:view>
      <style>/* SECRET */ @import "SECRET.css"; [data-look] {{ fill: url(#dots); mask: url("{quote(photo, ":/;,")}") }}
        @font-face {{ src: url(file:///SECRET.ttf), url(data:font/woff2;base64,d09GMg==) }}</style>
      <image xlink:href="{photo}" editor:absref="C:/SECRET.jpg" data-name="SECRET" data-look="flat"/>
      <image href="data:image/svg+xml,{nested}"/>
      <image xlink:href="../SECRET/linked.jpg"/>
      <a href="https://example.org/"><text style="/* SECRET */fill:red">k &lt; <!-- SECRET -->n, é</text></a>
      <foreignObject><img xmlns="http://www.w3.org/1999/xhtml" src="{photo}"/></foreignObject>
    </svg>""".encode()


def published(course, markdown):
    course.lesson(markdown)
    tag = course.html().select_one("article img, article a[download]")
    return b64decode((tag.get("src") or tag["href"]).partition(",")[2])


def unpacked(content):
    """A file, and every file that is embedded in it at any depth."""
    yield content
    for payload in re.findall(rb";base64,([\w+/=]+)", content):
        yield from unpacked(b64decode(payload))


@pytest.mark.parametrize(("mark", "name"), [("!", "a.svg"), ("", "a.SVG"), ("!", "a.svgz"), ("", "a.xml")])
def test_an_svg_keeps_its_drawing_and_nothing_else(course, mark, name):
    course.write(f"data/{name}", gzip.compress(editors_svg()) if name.endswith("z") else editors_svg())
    files = list(unpacked(published(course, f"{mark}[view](../data/{name})")))
    assert [file for file in files if b"SECRET" in file] == []
    assert [Image.open(BytesIO(file)).size for file in files if file.startswith(b"\xff\xd8")] == [(40, 20)] * 4
    assert b"wOF2" in files
    root = etree.fromstring(files[0])
    assert root.attrib == {"viewBox": "0 0 9 9"}
    assert "[data-look]{fill:url(#dots)" in root.find("{*}style").text
    assert root.find("{*}image").get("data-look") == "flat"
    assert root.find("{*}a").get("href") == "https://example.org/"
    assert root.find("{*}a/{*}text").text == "k < n, é"


def test_an_svg_loses_a_hidden_layer_unless_the_drawing_uses_it(course):
    layers = '<g style="display:none"><text>SECRET</text></g><g display="none"><path id="kept"/></g><use href="#kept"/>'
    course.write("data/a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{layers}</svg>')
    svg = published(course, "![view](../data/a.svg)")
    assert b"SECRET" not in svg and b'id="kept"' in svg


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (SVG.format("\n<g></text>"), "2: this SVG is damaged"),
        (SVG.format('\n\n<image href="data:image/png;base64,AAAA"/>'), "3: the picture embedded here"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "../course.toml">]>' + SVG.format("&a;"), "1: this SVG is damaged"),
        ("", "1: this SVG is damaged"),
    ],
)
def test_an_svg_that_cannot_be_cleaned_is_refused_at_its_line(course, content, problem):
    course.write("data/a.svg", content)
    course.lesson("![view](../data/a.svg)")
    [found] = course.problems()
    assert found.startswith(f"data/a.svg:{problem}")


@pytest.mark.parametrize("media_type", ["image/jpeg", "application/octet-stream"])
@pytest.mark.parametrize(
    "markdown",
    ["![view]({})", "[Save]({})", '<p style="background: url({})">A</p>', '<style>p {{ mask: url("{}") }}</style>'],
)
def test_a_photo_pasted_into_a_lesson_loses_its_tags(course, markdown, media_type):
    course.lesson(markdown.format("".join(tagged_photo().split()).replace("image/jpeg", media_type)))
    _, content = unpacked(course.html().article.encode())
    assert Image.open(BytesIO(content)).size == (40, 20)
    assert b"SECRET" not in content


def test_an_svg_pasted_as_markup_loses_its_editors_data(course):
    course.lesson(
        """
        <svg viewBox="0 0 9 9" sodipodi:docname="/home/SECRET/a.svg" content='SECRET'>
          <title>Dots</title>
          <sodipodi:namedview id="SECRET" /><circle id="dot" inkscape:label="SECRET" r="2"/>
          <metadata><dc:creator>SECRET</dc:creator></metadata>
          <use xlink:href="#dot"/><text>a:b="c"</text>
          <sodipodi:namedview><inkscape:page label="SECRET"/></sodipodi:namedview>
        </svg>
        """
    )
    page = course.html()
    assert "SECRET" not in str(page)
    assert [(tag.name, tag.attrs, tag.text) for tag in page.select("article svg > *")] == [
        ("title", {}, "Dots"),
        ("circle", {"id": "dot", "r": "2"}, ""),
        ("use", {"xlink:href": "#dot"}, ""),
        ("text", {}, 'a:b="c"'),
    ]


def save_animation(path):
    first, *rest = (Image.new("RGB", (8, 4), colour) for colour in ("red", "lime", "blue"))
    first.save(path, save_all=True, append_images=rest, duration=[50, 200, 90], loop=0, comment="SECRET", lossless=True)


@pytest.mark.parametrize("name", ["a.gif", "a.png", "a.webp"])
def test_an_animation_keeps_its_frames_and_timing(course, name):
    save_animation(course.write(f"data/{name}", b""))
    content = published(course, f"![view](../data/{name})")
    assert b"SECRET" not in content
    frames = ImageSequence.Iterator(Image.open(BytesIO(content)))
    shown = [(frame.convert("RGB").getpixel((0, 0)), frame.info["duration"]) for frame in frames]
    assert shown == [((255, 0, 0), 50), ((0, 255, 0), 200), ((0, 0, 255), 90)]


def test_an_animation_past_the_limit_is_refused(course, monkeypatch):
    monkeypatch.setattr(limits, "ANIMATION_PIXELS", 3 * 8 * 4 - 1)
    save_animation(course.write("data/a.gif", b""))
    course.lesson("![view](../data/a.gif)")
    [problem] = course.problems()
    assert problem.startswith("data/a.gif:1: this animation is over the limit")


def test_a_long_thin_rule_keeps_its_one_row_when_it_is_made_smaller(tmp_path):
    Image.new("RGB", (3000, 1), "red").save(tmp_path / "rule.png")
    _, content = clean_raster(tmp_path / "rule.png", longest_side=1000)
    assert Image.open(BytesIO(content)).size == (1000, 1)
