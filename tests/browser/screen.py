"""Whether parts of a figure can be seen together."""


def on_one_screen(page, first, last):
    """From the top of `first` to the bottom of `last` fits the screen, and nothing makes the page scroll sideways."""
    top, bottom = (page.locator(selector).first.bounding_box() for selector in (first, last))
    screen = page.viewport_size
    fits_across = page.evaluate("document.documentElement.scrollWidth") <= screen["width"]
    return fits_across and bottom["y"] + bottom["height"] - top["y"] <= screen["height"]
