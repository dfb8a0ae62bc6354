"""How pages look and speak: templates, strings, the palette, and inlined scripts and styles."""

from explainer.theme.environment import Theme
from explainer.theme.strings import Strings

__all__ = ["Strings", "Theme"]
