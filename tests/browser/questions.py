"""Answering questions as a reader does."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect


def one_answer(question, shuffle=False):
    options = "    shuffle: true\n" * shuffle
    return (
        f"/// quiz | {question}\n{options}- [x] Good\n  > Well done.\n- [ ] Bad\n  > Think again.\n- [ ] Worse\n///\n"
    )


def check(question, result):
    question.get_by_role("button", name="Check").click()
    expect(question).to_have_attribute("data-result", result)


def choose(question, option):
    question.get_by_label(option).check()
    check(question, "right" if option == "Good" else "wrong")


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def served(folder):
    """The address of `folder`, on the loopback interface."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
