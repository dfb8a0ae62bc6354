import os

from hypothesis import given
from hypothesis import strategies as st

from explainer import cache
from explainer.cache import Cache


@given(st.dictionaries(st.text(), st.binary()))
def test_what_is_put_comes_back(tmp_path_factory, files):
    store = Cache(tmp_path_factory.getbasetemp() / "cache")
    store.put("key", files)
    assert store.get("key") == files


def test_an_upgrade_misses_the_old_entries(tmp_path, monkeypatch):
    Cache(tmp_path).put("key", {"a": b"1"})
    monkeypatch.setattr("importlib.metadata.version", lambda library: "99")
    monkeypatch.setattr(cache, "_software", cache._software.__wrapped__)
    assert Cache(tmp_path).get("key") is None


def test_pruning_removes_only_our_own_idle_entries(tmp_path):
    store = Cache(tmp_path)
    store.put("idle", {})
    store.put("used", {})
    (tmp_path / "theirs.txt").touch()
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    store.get("used")
    store.prune()
    assert (store.get("idle"), store.get("used")) == (None, {})
    assert (tmp_path / "theirs.txt").exists()
