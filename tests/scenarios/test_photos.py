import io

import numpy as np
import pytest
from PIL import Image, ImageCms

from explainer.scenarios.photos import open_picture
from explainer.scenarios.values import lookup

RED, BLUE = [200, 30, 30], [20, 40, 220]
HALVES = Image.fromarray(np.array([[RED] * 16 + [BLUE] * 16] * 16, np.uint8))


@pytest.fixture
def photo(course, run_of):
    def photo(picture, kind="PNG", data="", k=1, **options):
        picture.save(stored := io.BytesIO(), kind, **options)
        course.write(f"data/p.{kind.lower()}", stored.getvalue())
        return run_of(f'k = {k}\n[data]\nimage = "../data/p.{kind.lower()}"\n{data}')

    return photo


@pytest.mark.parametrize(
    ("picture", "kind", "colour"),
    [
        (HALVES, "JPEG", RED),
        (HALVES, "BMP", RED),
        (HALVES.convert("CMYK"), "JPEG", RED),
        (HALVES.convert("CMYK"), "TIFF", RED),
        (HALVES.quantize(2), "PNG", RED),
        (HALVES.quantize(2), "GIF", RED),
        (Image.new("L", (4, 4), 90), "PNG", [90] * 3),
        (Image.new("LA", (4, 4), (90, 255)), "PNG", [90] * 3),
        (Image.new("1", (4, 4), 1), "PNG", [255] * 3),
        (Image.new("I;16", (4, 4), 90 * 257), "PNG", [90] * 3),
        (Image.new("F", (4, 4), 0.2), "TIFF", [51] * 3),
    ],
)
def test_every_kind_of_picture_gives_the_colours_that_a_viewer_shows(photo, picture, kind, colour):
    assert photo(picture, kind).points[0] == pytest.approx(colour, abs=3)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_a_photo_taken_sideways_is_upright(photo, kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    dataset = photo(HALVES, kind, exif=exif).dataset
    assert (dataset.image.width, dataset.image.height) == (16, 32)
    assert dataset.values[[15, -16]] == pytest.approx(np.array([RED, BLUE]), abs=8)


def test_an_opened_picture_is_saved_without_its_place_or_profile(tmp_path):
    exif = Image.Exif()
    exif.get_ifd(0x8825)[2] = (51.0, 30.0, 0.0)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    HALVES.save(tmp_path / "p.jpg", exif=exif, icc_profile=profile, comment=b"private")
    picture = open_picture(tmp_path / "p.jpg")
    assert picture.getpixel((0, 0)) == pytest.approx([*RED, 255], abs=3)
    assert not picture.info and not picture.getexif()


def test_a_colour_profile_is_applied(photo):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    assert photo(HALVES, icc_profile=swapped).points[0] == pytest.approx(RED[::-1], abs=3)


@pytest.mark.parametrize("max_side", [400, 15])
def test_clear_pixels_are_not_clustered_and_do_not_tint_their_neighbours(photo, max_side):
    pixels = np.array(HALVES.convert("RGBA"))
    pixels[:, 16:, 3] = 0
    dataset = photo(Image.fromarray(pixels), data=f"max_side = {max_side}").dataset
    assert np.abs(dataset.values - RED).max() <= 2
    assert dataset.image.width == min(max_side, 32) and not dataset.image.opaque[:, -7:].any()


def test_the_sizes_before_and_after_count_the_palette(photo):
    run = photo(HALVES, k=2)
    assert [lookup(run, name) for name in ("colours", "bytes_before", "bytes_after")] == [2, 512 * 3, 512 // 8 + 6]


def test_a_wholly_clear_picture_is_refused(photo, problems_of):
    assert "every pixel is clear" in problems_of(photo, Image.new("RGBA", (2, 2)))[0]


def test_a_damaged_picture_is_a_mistake_and_not_a_crash(tmp_path, problems_of):
    HALVES.save(path := tmp_path / "p.png")
    for content in (path.read_bytes()[:60], b"text"):
        path.write_bytes(content)
        assert problems_of(open_picture, path)[0].startswith("p.png:1: this is not a picture")
