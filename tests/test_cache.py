import os
from functools import partial

from hypothesis import given
from hypothesis import strategies as st

from explainer import cache
from explainer.authoring.check import check
from explainer.cache import Cache
from explainer.site.pack import pack
from tests.support import FOUR_POINTS


@given(st.lists(st.binary()))
def test_what_is_put_comes_back(tmp_path_factory, files):
    store = Cache(tmp_path_factory.getbasetemp() / "cache")
    store.put("key", files)
    assert store.get("key") == files


def test_an_upgrade_misses_the_old_entries(tmp_path, monkeypatch):
    Cache(tmp_path).put("key", [b"1"])
    (tmp_path / "numpy-99.0.dist-info").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(cache, "_software", cache._software.__wrapped__)
    assert Cache(tmp_path).get("key") is None


def test_check_and_pack_read_the_cache_and_leave_it_as_it_was(course, monkeypatch):
    def snapshot():
        return {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in folder.iterdir()}

    def spy(store, key):
        found.append(get(store, key))
        return found[-1]

    folder, get, found = course.folder / "cache", Cache.get, []
    course.scenario("four")
    course.lesson("{{ four.silhouette }}")
    check(course.root, folder)
    assert not folder.exists()
    course.build(cache_dir=folder)
    before = snapshot()
    course.scenario("new", FOUR_POINTS.replace("[4, 3]", "[5, 3]"))
    course.lesson("{{ new.silhouette }}", "02-new")
    monkeypatch.setattr(Cache, "get", spy)
    for command in (partial(check, course.root), partial(pack, course.root, "zip", course.folder / "a.zip")):
        found.clear()
        command(cache_dir=folder)
        assert any(found) and not all(found)
        assert snapshot() == before


def test_pruning_removes_only_our_own_idle_entries(tmp_path):
    store = Cache(tmp_path)
    store.put("idle", [])
    store.put("used", [])
    (tmp_path / "theirs.txt").touch()
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    store.get("used")
    store.prune()
    assert (store.get("idle"), store.get("used")) == (None, [])
    assert (tmp_path / "theirs.txt").exists()
