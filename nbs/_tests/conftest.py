import io
import json
import shlex
import shutil
import signal
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from hypothesis import HealthCheck, settings

import distsim as ds
from distsim._cli import main

# Seeded, so that a failure repeats; no deadline, because a first call compiles.
settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def from_book():
    """A plain definition, taken from the chapter that shows it."""

    def load(chapter, name):
        cells = json.loads((Path(__file__).parents[1] / "book" / f"{chapter}.ipynb").read_text("utf-8"))["cells"]
        [source] = [text for cell in cells if f"def {name}(" in (text := "".join(cell["source"]))]
        scope = {}
        exec("from collections import Counter\nimport numpy as np\nimport distsim as ds\n" + source, scope)
        return scope[name]

    return load


@pytest.fixture(scope="session")
def sotu():
    return ds.datasets.sotu()


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def run(capsys, monkeypatch, tmp_path, write):
    """Run a command in a folder that has my.txt. It gives the status, the output and the lines of standard error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    write("my.txt", "the cat ran\nthe dog ran\nthe car\n")

    def run(line, stdin=""):
        monkeypatch.setattr(sys, "argv", ["distsim", *shlex.split(line)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return stop.value.code or 0, out, [line for line in err.splitlines() if "compiling" not in line]

    return run


@pytest.fixture
def page():
    """A page that can reach only this machine. It fails the test if it tries anything else."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    outside = []

    def allow_local(route):
        if urlsplit(route.request.url).hostname in ("127.0.0.1", None):
            route.continue_()
        else:
            outside.append(route.request.url)
            route.abort()

    with sync_playwright() as playwright:
        program = shutil.which("google-chrome") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        page = browser.new_page(viewport={"width": 1200, "height": 1000})
        page.set_default_timeout(60_000)
        page.route("**/*", allow_local)
        yield page
        browser.close()
    assert not outside
