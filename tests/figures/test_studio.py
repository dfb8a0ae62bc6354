import os
import signal
import subprocess
import sys

from explainer.cache import Cache
from explainer.errors import Report
from explainer.figures.orders import Drawings
from explainer.figures.studio import WORTH_WORKERS, Studio
from explainer.theme import Strings, Theme
from tests.support import FOUR_POINTS, REPOSITORY

HERE = [str(os.getpid()).encode()]


def who_draws():
    return lambda: [str(os.getpid()).encode()]


def never():
    raise AssertionError("drawn again")


def new_studio(cache_folder=None, workers=2):
    return Studio(Cache(cache_folder), Theme().strings, Report(), workers)


def test_making_a_studio_imports_nothing_heavy():
    code = (
        "import sys; from explainer.figures.studio import Studio; Studio(None, None, None).close(); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"loky", "matplotlib", "PIL", "numpy"}.isdisjoint(modules)


def test_a_drawing_is_made_once_however_many_ask_and_small_jobs_stay_in_the_process():
    with new_studio() as studio:
        first = studio.order("a", who_draws)
        assert studio.order("a", never).pictures() == first.pictures() == HERE


def test_the_cache_answers_until_the_strings_change(tmp_path):
    new_studio(tmp_path).order("a", lambda: lambda: [b"one", b"two"]).pictures()
    studio = new_studio(tmp_path)
    assert studio.order("a", never).pictures() == [b"one", b"two"]
    studio.strings = Strings({"figure.points": "Puntos"})
    assert studio.order("a", who_draws).pictures() == HERE


def test_a_new_title_is_not_answered_from_the_cache(tmp_path, run_of):
    runs = [run_of(f'title = "{title}"\n{FOUR_POINTS}') for title in "AB"]
    first, second = (Drawings(new_studio(tmp_path / "cache"), run).frames()[0] for run in runs)
    assert first != second


def test_progress_counts_the_work_and_starts_again_with_each_build():
    heard = []
    with new_studio() as studio:
        studio.on_progress = lambda *progress: heard.append(progress)
        for names in ("ab", "c"):
            for order in [studio.order(name, who_draws, work=3) for name in names]:
                order.pictures()
    assert list(dict.fromkeys(heard)) == [(0, 6), (3, 6), (6, 6), (0, 3), (3, 3)]


def test_workers_draw_the_same_bytes_as_this_process_and_a_killed_one_loses_nothing(run_of):
    run = run_of('k = 9\ninit = "partition"\nmax_iter = 10\n[data]\ngenerator = "uniform"\nn = 500')
    with new_studio() as studio:
        first, second = (studio.order(name, who_draws, WORTH_WORKERS) for name in "ab")
        assert HERE not in (first.pictures(), second.pictures())
        assert list(Drawings(studio, run).frames()) == list(Drawings(new_studio(workers=1), run).frames())
        os.kill(int(first.pictures()[0]), signal.SIGTERM)
        assert studio.order("c", lambda: lambda: [b"drawn"]).pictures() == [b"drawn"]


def test_a_script_needs_no_main_guard_and_killing_it_ends_its_workers(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from tests.figures.test_studio import new_studio, who_draws\n"
        "studio = new_studio()\nstudio.warm_up()\n"
        "print(int(studio.order('a', who_draws).pictures()[0]), flush=True)\ninput()\n"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, script], env=os.environ | {"PYTHONPATH": str(REPOSITORY)}, **pipes) as build:
        assert int(build.stdout.readline()) != build.pid
        build.kill()
        # The pipes close only when every process that inherited them has ended.
        build.communicate(timeout=60)
