"""Values and words as Python source. Whatever the words are, they stay a comment or a string."""

import json
import textwrap

from explainer.core import Floats, Ints

WIDTH = 72


def one_line(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def comment(text: str) -> str:
    return textwrap.fill(one_line(text), WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)


def string(text: str) -> str:
    return json.dumps(one_line(text), ensure_ascii=False)


def number(value: float) -> str:
    """The shortest spelling that reads back as exactly the same number."""
    return repr(value).removesuffix(".0") if abs(value) < 2**53 else repr(float(value))


def assignment(name: str, values: Floats | Ints, around: str = "np.array({})") -> str:
    """`name = np.array([...])`, on one line if it fits."""
    items = [number(item) if values.ndim == 1 else f"[{', '.join(map(number, item))}]" for item in values.tolist()]
    line = f"{name} = " + around.format(f"[{', '.join(items)}]")
    if len(line) <= WIDTH:
        return line
    # Rows are kept whole by hiding their spaces from textwrap.
    words = " ".join(item.replace(" ", "_") + "," for item in items)
    lines = textwrap.wrap(words, WIDTH - 4, break_long_words=False, break_on_hyphens=False)
    return f"{name} = " + around.format("[\n" + "".join(f"    {row.replace('_', ' ')}\n" for row in lines) + "]")
