import json
import subprocess
import sys

from tests.support import explainer, tree


def test_build_uses_the_default_folders_and_gives_the_same_bytes_twice(course):
    course.scenario("four")
    course.lesson("/// player | four\n///")
    result = explainer("build", cwd=course.folder)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.strip().endswith("build/site/index.html")
    site = tree(course.folder / "build/site")
    assert {"index.html", "intro.html", "traces/four.json", "frames/four/000.png", "frames/four/003.png"} <= site.keys()
    assert list((course.folder / "build/cache").iterdir())
    explainer("build", course.root, "-o", course.out, "--no-cache")
    assert tree(course.out) == site


def test_a_draft_never_loads_matplotlib(course):
    course.scenario("four")
    course.lesson("/// player | four\n///\n/// chart | four\n///")
    command = [sys.executable, "-X", "importtime", "-m", "explainer", "build", "--draft"]
    result = subprocess.run(command, cwd=course.folder, capture_output=True, text=True, check=True)
    assert "matplotlib" not in result.stderr
    assert not [name for name in tree(course.folder / "build/draft") if name.startswith("frames/")]


def test_one_run_reports_every_mistake_without_a_traceback(course):
    course.scenario("bad", 'k = true\nseeed = 1\n[data]\ngenerator = "blobs"')
    course.lesson("/// player | bad\n///\n\n/// quizz | Why?\n///\n\n{{ bad.k }}")
    result = explainer("build", cwd=course.folder)
    assert (result.returncode, result.stdout) == (1, "")
    assert [line.split(": ")[0] for line in result.stderr.splitlines()] == [
        "content/lessons/01-intro.md:6",
        "content/scenarios/bad.toml:1",
        "content/scenarios/bad.toml:2",
    ]


def test_a_missing_course_says_how_to_start_one(tmp_path):
    result = explainer("build", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stderr == "content/course.toml:1: there is no course here. Start one with: explainer init DIR\n"


def test_what_the_system_refuses_is_a_message(tmp_path):
    result = explainer("init", "x" * 300, cwd=tmp_path)
    assert result.returncode == 1
    assert "too long" in result.stderr
    assert "Traceback" not in result.stderr


def test_trace_prints_json(course):
    trace = json.loads(explainer("trace", course.scenario("four")).stdout)
    assert (trace["format"], trace["inertia"], trace["labels"]) == (1, 9, [0, 1, 0, 1])
