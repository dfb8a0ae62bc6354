import os
import subprocess
import sys
import zipfile

from tests.benchmarks.course import write_course
from tests.support import REPOSITORY


def test_the_wheel_builds_a_course_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=REPOSITORY, check=True
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "installed")
    write_course(tmp_path / "content", lessons=1)
    script = "import explainer; explainer.build('content', 'site'); print(explainer.__file__)"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert result.stdout.startswith(str(tmp_path / "installed")), result.stderr
    assert (tmp_path / "site/frames/run-1a/000.png").exists()
    assert (tmp_path / "site/lesson-1.html").stat().st_size < 200_000
