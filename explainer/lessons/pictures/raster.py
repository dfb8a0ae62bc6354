"""A photo or an animation, encoded again from its pixels alone."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageSequence

from explainer import limits
from explainer.errors import Place
from explainer.scenarios.photos import open_picture, shrunk


def clean_raster(path: Path, embedded: bytes | None = None, longest_side: int | None = None) -> tuple[str, bytes]:
    """The media type and bytes of the picture at `path`, or of one that is `embedded` in that file."""
    picture, encoded = open_picture(path, embedded=embedded), BytesIO()
    with Image.open(path if embedded is None else BytesIO(embedded)) as original:
        if original.format in ("GIF", "PNG", "WEBP") and getattr(original, "is_animated", False):
            return "image/webp", _animation(original, path)
        lossy = original.format in ("JPEG", "MPO")
    if longest_side:
        picture = shrunk(picture, longest_side)
    if lossy:
        picture.convert("RGB").save(encoded, "JPEG", quality=85)
        return "image/jpeg", encoded.getvalue()
    picture.save(encoded, "PNG")
    return "image/png", encoded.getvalue()


def _animation(original: Image.Image, path: Path) -> bytes:
    """Pillow decodes and encodes one frame at a time, so memory does not grow with their number."""
    place, encoded = Place(path), BytesIO()
    try:
        pixels = getattr(original, "n_frames", 1) * original.width * original.height
        if pixels > limits.ANIMATION_PIXELS or path.stat().st_size > limits.ANIMATION_BYTES:
            raise place.error(
                f"this animation is over the limit of {limits.ANIMATION_BYTES // 10**6} MB, or of "
                f"{limits.ANIMATION_PIXELS // 10**6:,} megapixels in all its frames. Save a smaller or shorter copy."
            )
        loop, durations = original.info.get("loop", 1), []
        for frame in ImageSequence.Iterator(original):
            frame.load()  # A WebP frame has no duration until then.
            durations.append(frame.info.get("duration", 100))
        original.seek(0)
        # Key frames help only with seeking, which a browser does not offer.
        settings = {"lossless": True, "quality": 25, "kmin": 0, "kmax": 0}
        original.save(encoded, "WEBP", save_all=True, duration=durations, loop=loop, **settings)
    except (OSError, ValueError, SyntaxError, EOFError, IndexError):
        raise place.error("this animation is damaged. Save it again as GIF or WebP.") from None
    return encoded.getvalue()
