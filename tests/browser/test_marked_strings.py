"""Every word of ours comes from the strings, in every block and for every algorithm.

The course's strings are the English ones in Cyrillic letters, and the author writes no Latin letter either. So a Latin
word on a page was put there by the code, and no translation could change it.
"""

import json
import re
import string
from typing import Literal, get_args, get_origin

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from explainer.labs.tasks import TASKS
from explainer.lessons.blocks import BLOCKS, chart
from explainer.lessons.blocks.challenge import kinds as challenge
from explainer.lessons.playback.views import VIEWS
from explainer.scenarios import load_run
from explainer.scenarios.algorithms import ALGORITHMS, REQUIRED
from explainer.scenarios.schema import Scenario
from explainer.scenarios.value_names import RUN_VALUES
from explainer.theme import Theme
from tests.support import Course

CYRILLIC = str.maketrans(string.ascii_letters, "".join(chr(first + at) for first in (0x430, 0x410) for at in range(26)))
REQUIRED_SETTINGS = {"k": 2, "eps": 2.5}
DATA = {
    "плоско": '[data]\ngenerator = "blobs"\nn = 16\nspread = 2.5',
    "плитки": 'scale = "standard"\n[data]\nfile = "t.csv"\ncolumns = "all"\nlabel = "род"\ntile = [2, 2]',
    "фото": '[data]\nimage = "photo.png"',
}
SCENARIOS = dict(zip(["RUN", "TILES", "PHOTO"], DATA, strict=True))
VIEW_DATA = {"parallel": "TILES", "tiles": "TILES", "image": "PHOTO", "matrix": "TILES"}
# What follows `/// name | ` for each block, with the keys of SCENARIOS in place of scenarios. The default is "RUN".
FORMS = {
    # A draft has no frames, and shows the scatter view in their place.
    "player": [f"{VIEW_DATA.get(view, 'RUN')}\n    view: {view}" for view in VIEWS if view != "frames"]
    + ["RUN\n    view: matrix"],
    "data": ["RUN", "RUN\n    show: matrix", "TILES", "PHOTO"],
    "clusters": ["RUN\n    members: yes", "TILES", "PHOTO"],
    "compare": ["RUN, плоско-0"],
    "story": ["RUN\n@ 0\nРаз.\n\n@ last\nДва."],
    "chart": [f"RUN\n    kind: {kind}" for kind in chart.KINDS],
    "challenge": [f"RUN\n    kind: {kind}" for kind in challenge.KINDS] + ["TILES\n    show: matrix"],
    "lab": ["RUN", *(f"RUN\n    task: {task}" for task in TASKS)],
    "quiz": [
        "Что?\n- [x] да\n- [ ] нет\n\nHint: так\n\n> Так.",
        "Что?\n- [x] да\n- [x] ну\n- [ ] нет",
        "Что?\n    answer: 2\n    tolerance: 1",
        "Что?\n1. раз\n2. два",
        "Что?\n> Так.",
    ],
    "timeline": ["\n- 1957: Раз."],
    "details": ["\nРаз."],
}
# The names of other libraries, and of files, are the same in every language.
NAMES = re.compile(r"explainer|scikit-learn|SciPy|kmedoids|\S+\.(?:py|ipynb|csv|toml|json)")
CODE = "script, style, pre, code, textarea, math"
SPOKEN = ["alt", "title", "placeholder", "label", "aria-label", "aria-valuetext", "aria-description"]

RECORD = """
const [code, spoken] = %s;
window.written = new Set();
function record(node) {
  if (node instanceof Text && !node.parentElement?.closest(code)) written.add(node.data);
  if (node instanceof Element) for (const name of spoken) written.add(node.getAttribute(name) ?? "");
}
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    record(target);
    for (const added of addedNodes) {
      const walker = document.createTreeWalker(added);
      if (!target.closest?.(code)) for (let node = added; node; node = walker.nextNode()) record(node);
    }
  }
}).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: spoken });
// Every figure acts as if it were on screen, so that all can be used at once.
window.IntersectionObserver = class {
  constructor(report) { this.observe = (target) => setTimeout(report, 0, [{ target, isIntersecting: true }]); }
  disconnect() {}
};
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
  written.add(text);
  fillText.call(this, text, ...rest);
};
"""
USE_EVERYTHING = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  do await frame(); while (document.querySelector(".opening, :is(.player-stage, .compare-stage):empty"));
  async function use(block) {
    for (const fold of block.querySelectorAll("details")) fold.open = true;
    for (const range of block.querySelectorAll("input[type=range]")) {
      for (const value of [range.min, Number(range.min) + 1, range.max]) {
        range.value = value;
        range.dispatchEvent(new Event("input", { bubbles: true }));
        await frame();
      }
    }
    for (const plot of block.querySelectorAll("[tabindex='0']:not(pre, .scroll-x)")) {
      plot.focus({ preventScroll: true });
      for (const key of ["Enter", "ArrowDown"])
        plot.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      await frame();
    }
    for (const box of block.querySelectorAll("input[type=checkbox], input[type=radio]")) box.click();
    for (const button of block.querySelectorAll("button:not([data-tool], .full-screen-button)")) button.click();
    await frame();
  }
  await Promise.all([...document.querySelectorAll("article > *")].map(use));
  return [...written];
}"""


def marked(entry):
    if isinstance(entry, dict):
        return "{" + ", ".join(f"{form} = {marked(text)}" for form, text in entry.items()) + "}"
    text = re.sub(r"\{\w+\}|(\w)", lambda found: found[1].translate(CYRILLIC) if found[1] else found[0], entry)
    return json.dumps(text, ensure_ascii=False)


def choices(annotation):
    """The words that a setting may be."""
    if get_origin(annotation) is Literal:
        return [word for word in get_args(annotation) if isinstance(word, str)]
    return list(dict.fromkeys(word for part in get_args(annotation) for word in choices(part)))


def candidates(number, algorithm):
    """Each block in each of its forms, and each setting varied, with the form that it came from."""
    for name in BLOCKS:
        for form in FORMS.get(name, ["RUN"]):
            text, has_run = re.subn("|".join(SCENARIOS), lambda key: f"{SCENARIOS[key[0]]}-{number}", form)
            if has_run or number == 0:
                yield (name, form), f"/// {name} | {text}\n///"
    for setting in algorithm.settings:
        if words := choices(Scenario.model_fields[setting].annotation):
            yield None, f"/// player | плоско-{number}\n    vary: {setting} = {', '.join(words)}\n///"
    for name in RUN_VALUES:
        yield None, f"Раз: {{{{ плоско-{number}.{name} }}}}"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("marked"))
    course.write("course.toml", 'title = "Курс"\nlanguage = "ru"\n')
    sections = {}
    for key, entry in Theme().strings.table.items():
        section, _, name = key.partition(".")
        sections.setdefault(section, []).append(f'"{name}" = {marked(entry)}\n')
    for section, lines in sections.items():
        course.write(f"templates/strings/ru/{section}.toml", "".join(lines))
    rows = [f"{row % 2 * 9 + row / 7},{row % 2 * 9},{row % 3},{row % 5},{'аб'[row % 2]}" for row in range(12)]
    course.write("scenarios/t.csv", "\n".join(["а,б,в,г,род", *rows, ",1,1,1,а"]))
    Image.linear_gradient("L").resize((3, 3)).save(course.root / "scenarios/photo.png")

    lessons = {}
    for number, (name, algorithm) in enumerate(ALGORITHMS.items()):
        required = [key for key, default in algorithm.settings.items() if default is REQUIRED]
        settings = "".join(f"{key} = {REQUIRED_SETTINGS[key]}\n" for key in required)
        for data, toml in DATA.items():
            scenario = course.scenario(f"{data}-{number}", f'algorithm = "{name}"\n{settings}{toml}')
            if data == "плоско":
                steps = range(len(load_run(scenario).trace.steps))
        phases = " ".join(f"{{{{ плоско-{number}.steps[{step}].phase }}}}" for step in steps)
        lessons[f"{number}-{name}"] = [*candidates(number, algorithm), (None, phases)]

    def write_lessons():
        # Twenty lines for each candidate, so that a mistake's line says which one it is in.
        for name, blocks in lessons.items():
            course.lesson("# Урок\n" + "".join(text + "\n" * (20 - text.count("\n")) for _, text in blocks), name)

    # The product refuses what an algorithm cannot show. Every form must suit at least one.
    write_lessons()
    refusals = {}
    for problem in course.problems():
        name, line = re.match(r"lessons/(.+?)\.md:(\d+)", problem).groups()
        index = (int(line) - 2) // 20
        refusals[lessons[name][index][0]], lessons[name][index] = problem, (None, "")
    built = {form for blocks in lessons.values() for form, _ in blocks}
    assert [problem for form, problem in refusals.items() if form not in built] == []
    write_lessons()
    return course.build()


def latin(texts):
    return sorted(text for text in set(texts) if re.search("[a-zA-Z]{2}", NAMES.sub("", text)))


def test_each_setting_and_each_of_its_words_has_a_string():
    settings = {"scale", *(setting for algorithm in ALGORITHMS.values() for setting in algorithm.settings)}
    words = {word for setting in settings for word in [setting, *choices(Scenario.model_fields[setting].annotation)]}
    assert [word for word in words - {"k"} if f"words.{word}" not in Theme().strings.table] == []


@pytest.mark.parametrize("name", [*ALGORITHMS, "index", "404"])
def test_no_word_of_a_page_is_missing_from_the_strings(site, visit, name):
    html = BeautifulSoup((site / f"{name}.html").read_text("utf-8"), "html.parser")
    comments = [comment.text for comment in html.select("pre .c1")]
    for code in html.select(CODE):
        code.extract()
    spoken = [element[key] for key in SPOKEN for element in html.select(f"[{key}]")]
    assert not (words := latin([*html.stripped_strings, *spoken, *comments])), " | ".join(words)

    page = visit("about:blank", reduced_motion="reduce", viewport={"width": 800, "height": 600})
    page.add_init_script(RECORD % json.dumps([CODE, SPOKEN]))
    page.goto((site / f"{name}.html").as_uri())
    written = page.evaluate(USE_EVERYTHING)
    assert not (words := latin(written)), " | ".join(words)
    assert "Restart".translate(CYRILLIC) in written or name not in ALGORITHMS
