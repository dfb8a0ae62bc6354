import sys
from xml.etree import ElementTree

import imageio_ffmpeg
import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image, ImageSequence

from explainer.errors import AuthorError
from explainer.site.export import export_file
from tests.support import explainer


@pytest.fixture
def scenario(course):
    return course.scenario("pairs")


def test_a_gif_shows_each_step_for_a_second_and_lingers_on_the_last(scenario, tmp_path):
    export_file(scenario, tmp_path / "run.GIF")
    with Image.open(tmp_path / "run.GIF") as gif:
        assert gif.size == (800, 600)
        assert [frame.info["duration"] for frame in ImageSequence.Iterator(gif)] == [1000, 1000, 1000, 3000]


def test_an_mp4_is_h264_of_the_same_frames_and_length(scenario, tmp_path):
    export_file(scenario, tmp_path / "run.mp4")
    export_file(scenario, tmp_path / "run.gif")
    about, *frames = imageio_ffmpeg.read_frames(str(tmp_path / "run.mp4"))
    assert (about["codec"], about["pix_fmt"][:7], about["duration"]) == ("h264", "yuv420p", 6)
    with Image.open(tmp_path / "run.gif") as gif:
        gif.seek(3)
        assert abs(np.asarray(gif.convert("RGB"), int).ravel() - np.frombuffer(frames[-1], np.uint8)).mean() < 2


def test_storyboards_are_real_files_of_their_kinds(scenario, tmp_path):
    for extension in ("png", "svg", "pdf"):
        export_file(scenario, tmp_path / f"run.{extension}")
    with Image.open(tmp_path / "run.png") as picture:
        assert (0, 0x72, 0xB2) in {colour for _, colour in picture.convert("RGB").getcolors(1 << 16)}
    assert ElementTree.parse(tmp_path / "run.svg").getroot().tag.endswith("svg")
    assert "The run converged" in (tmp_path / "run.svg").read_text(encoding="utf-8")
    assert (tmp_path / "run.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("extension", [".gif", ".mp4", ".html"])
def test_two_exports_give_the_same_bytes(scenario, tmp_path, extension):
    first, second = tmp_path / f"first{extension}", tmp_path / f"second{extension}"
    export_file(scenario, first)
    export_file(scenario, second)
    assert first.read_bytes() == second.read_bytes()


def test_a_page_holds_the_player_and_its_strip(scenario, tmp_path):
    export_file(scenario, tmp_path / "run.html")
    page = BeautifulSoup((tmp_path / "run.html").read_text(encoding="utf-8"), "html.parser")
    assert len(page.select("[data-player] .strip img")) == 4


@pytest.mark.parametrize("extension", [".png", ".svg", ".pdf"])
def test_the_command_gives_the_same_bytes_whatever_the_users_matplotlibrc(scenario, tmp_path, extension):
    export_file(scenario, tmp_path / f"first{extension}")
    (tmp_path / "matplotlibrc").write_text(
        "savefig.bbox: tight\nfont.weight: bold\ntext.hinting: none\nsvg.fonttype: none"
    )
    result = explainer("export", scenario, "-o", f"second{extension}", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert (tmp_path / f"second{extension}").read_bytes() == (tmp_path / f"first{extension}").read_bytes()


def test_another_extension_is_refused_with_the_choices(scenario, tmp_path):
    with pytest.raises(AuthorError, match=r"cannot export '\.avi' files.*\.gif, \.mp4"):
        export_file(scenario, tmp_path / "run.avi")


def test_an_mp4_without_the_video_extra_says_what_to_install(scenario, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    with pytest.raises(AuthorError, match="pip install imageio-ffmpeg"):
        export_file(scenario, tmp_path / "run.mp4")


def test_the_scenarios_own_photo_is_never_overwritten(course):
    scenario = course.scenario("photo", 'k = 2\n[data]\nimage = "photo.png"')
    photo = scenario.with_suffix(".png")
    Image.linear_gradient("L").resize((8, 8)).save(photo)
    before = photo.read_bytes()
    with pytest.raises(AuthorError, match="is an input"):
        export_file(scenario, photo)
    assert photo.read_bytes() == before


def test_rows_left_out_are_mentioned(course, tmp_path):
    course.write("scenarios/gaps.csv", "x,y\n1,1\n2,\n5,5\n")
    [notice] = export_file(course.scenario("gaps", 'k = 2\n[data]\nfile = "gaps.csv"'), tmp_path / "run.gif")
    assert notice.place.file.name == "gaps.csv"


def test_an_export_speaks_the_language_of_its_course(course, scenario, tmp_path):
    course.write("course.toml", 'title = "Curso"\nlanguage = "es"')
    export_file(scenario, tmp_path / "run.html")
    page = BeautifulSoup((tmp_path / "run.html").read_text(encoding="utf-8"), "html.parser")
    assert page.html["lang"] == "es"
    assert "Ronda" in page.img["alt"] + page.main.text


def test_an_export_spares_the_other_files_of_its_course(course, scenario):
    other = course.write("data/photo.png", "mine")
    with pytest.raises(AuthorError, match="not overwritten"):
        export_file(scenario, other)
    assert other.read_text() == "mine"
