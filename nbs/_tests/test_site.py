"""The built site, in headless Chromium. Run .ci/site first."""

import functools
import threading
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

pytestmark = pytest.mark.browser
ROOT = Path(__file__).parents[2]
SITE = ROOT / "_docs"


class Links(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.targets, self.ids = [], set()
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.targets += [value for name, value in attributes if name in ("href", "src") and value]
        self.ids |= {value for name, value in attributes if name == "id"}


def test_no_link_is_dead():
    pages = {path: Links(path) for path in SITE.rglob("*.html")}
    notebooks = [path for path in (ROOT / "nbs").rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts]
    assert len(pages) == len(notebooks) + 1  # the report of the addresses
    dead, reached = [], set()
    for path, links in pages.items():
        for link in (link for link in map(urlsplit, links.targets) if not link.scheme):
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            reached.add(target := target / "index.html" if target.is_dir() else target)
            if (
                not target.is_file()
                or target.suffix == ".ipynb"
                or link.fragment not in {"", *getattr(pages.get(target), "ids", ())}
            ):
                dead.append((path.name, link.geturl()))
    assert not dead and set(pages) <= reached


@pytest.fixture
def site():
    """The address at which the built site is served."""
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=SITE)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_equations_and_search_need_no_network(site, page):
    from playwright.sync_api import expect

    for chapter in sorted(SITE.glob("book/*.html")):
        page.goto(f"{site}/book/{chapter.name}")
        assert page.locator("math").count() and "$" not in "".join(page.locator("main p").all_inner_texts())
    page.locator("#quarto-search input").press_sequentially("Jaccard")
    expect(page.locator(".aa-Panel")).to_contain_text("Set measures")


def test_the_manual_fits_a_phone(site, page):
    page.set_viewport_size({"width": 390, "height": 800})
    cut_off = """() => [...document.querySelectorAll("main table, main .cell-output pre")].filter(box => {
        const overflows = item => /auto|scroll/.test(getComputedStyle(item).overflowX);
        const scrolls = item => item && (overflows(item) || scrolls(item.parentElement));
        const isTooWide = box.getBoundingClientRect().right > innerWidth || box.scrollWidth > box.clientWidth + 1;
        return isTooWide && (box.matches("pre") || !scrolls(box));
    }).length + (document.documentElement.scrollWidth > innerWidth)"""
    faults = {}
    for path in [SITE / "index.html", *SITE.glob("*/*.html")]:
        page.goto(f"{site}/{path.relative_to(SITE).as_posix()}")
        faults[path.name] = page.evaluate(cut_off)
    assert not {name: count for name, count in faults.items() if count}


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("how to control for a variable", "Regression"),
        ("confidence interval", "trends and confidence intervals"),
        ("permutation test", "What differs?"),
        ("KWIC", "Reasons and lines"),
        ("sentiment analysis", "From a concept to a measure"),
    ],
)
def test_the_fields_usual_terms_lead_to_their_pages(site, page, typed, found):
    from playwright.sync_api import expect

    page.goto(f"{site}/index.html")
    page.locator("#quarto-search input").fill(typed)  # all at once, or its first letters might find the page
    expect(page.locator(".aa-Panel .search-result-title", has_text=found).first).to_be_attached()
