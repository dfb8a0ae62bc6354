"""Pictures as a viewer shows them, and a photo's pixels as rows of red, green and blue."""

import io
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from explainer import limits
from explainer.errors import Place
from explainer.scenarios.dataset import Dataset, Photo

# Pillow knows others, but some of them run outside programs.
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "TIFF", "BMP")
_HALF_OPAQUE = 128


def open_picture(path: Path, max_side: int | None = None, embedded: bytes | None = None) -> Image.Image:
    """Upright, in sRGB with an alpha band, without metadata, and no larger than `max_side` if that is given.

    With `embedded`, those bytes are the picture, and `path` is the file that holds them.
    """
    try:
        with warnings.catch_warnings(action="ignore"), _open_within_limit(path, embedded) as stored:
            if max_side:
                # JPEG can decode straight to a smaller size, which saves most of the time and memory.
                stored.draft(None, (2 * max_side, 2 * max_side))
            stored.load()
            ImageOps.exif_transpose(stored, in_place=True)
            picture = _eight_bit(stored)
            if max_side:
                picture = shrunk(picture, max_side, Image.Resampling.BOX, reducing_gap=None)
            picture = _in_srgb(picture, stored.info.get("icc_profile"))
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Place(path).error("this is not a picture, or it is damaged. Save it again as JPEG or PNG.") from None
    picture.info = {}
    return picture


def shrunk(
    picture: Image.Image, side: int, resample: Image.Resampling = Image.Resampling.BICUBIC, reducing_gap: int | None = 2
) -> Image.Image:
    """No larger than `side` either way. The picture that is given may be changed."""
    if max(picture.size) > side * min(picture.size):
        # `thumbnail` would round the short side down to nothing.
        return picture.resize((side, 1) if picture.width > picture.height else (1, side), resample)
    picture.thumbnail((side, side), resample, reducing_gap)
    return picture


def read_photo(path: Path, max_side: int, sized_at: Place) -> Dataset:
    picture = open_picture(path, max_side)
    if picture.width * picture.height > limits.ROWS:
        raise sized_at.error(
            f"at {picture.width:,} × {picture.height:,} pixels the photo passes the limit of {limits.ROWS:,} rows. "
            "Lower 'max_side' to 1000 or less."
        )
    pixels = np.asarray(picture)
    opaque = pixels[..., 3] >= _HALF_OPAQUE
    if not opaque.any():
        raise Place(path).error("every pixel is clear, so there is nothing to cluster. Choose another picture.")
    colours = pixels[opaque, :3].astype(float)
    return Dataset(colours, ["red", "green", "blue"], image=Photo(picture.width, picture.height, opaque))


def _open_within_limit(path: Path, embedded: bytes | None) -> Image.Image:
    """Opening reads only the header."""
    refusal = (
        f"this picture is larger than the limit of {limits.PHOTO_PIXELS // 10**6} megapixels. Save a smaller copy."
    )
    Image.preinit()
    if path.suffix.lower() not in (".jpg", ".jpeg", ".png"):
        Image.init()
    try:
        source = path if embedded is None else io.BytesIO(embedded)
        stored = Image.open(source, formats=[name for name in _FORMATS if name in Image.OPEN or name != "AVIF"])
    except Image.DecompressionBombError:
        raise Place(path).error(refusal) from None
    if stored.width * stored.height > limits.PHOTO_PIXELS:
        stored.close()
        raise Place(path).error(refusal)
    return stored


def _eight_bit(picture: Image.Image) -> Image.Image:
    """In a mode that can be resized: L, LA, RGB, RGBA or CMYK."""
    if picture.mode.startswith(("I", "F")):
        # Pillow's own conversion clips these at 255, which turns nearly all of a picture white.
        levels = np.asarray(picture)
        white = 1 if picture.mode == "F" and levels.max() <= 1 else 255 if picture.mode == "F" else 65535
        grey = Image.fromarray(np.rint(levels.clip(0, white) * np.float32(255 / white)).astype(np.uint8))
        if "transparency" in picture.info:
            grey.putalpha(Image.fromarray(levels != picture.info["transparency"]))
        return grey
    colours = "CMYK" if picture.mode == "CMYK" else "L" if picture.mode in ("1", "L", "LA") else "RGB"
    mode = colours + "A" if picture.has_transparency_data else colours
    return picture if picture.mode == mode else picture.convert(mode)


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    plain = picture.convert("RGBA")
    if not profile:
        return plain
    from PIL import ImageCms

    try:
        source, target = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
        transform = ImageCms.buildTransform(source, target, mode := picture.mode.removesuffix("A"), "RGB")
        managed = transform.apply(picture.convert(mode))
    except (OSError, ImageCms.PyCMSError):
        return plain  # Viewers ignore a damaged profile too.
    managed.putalpha(plain.getchannel("A"))
    return managed
