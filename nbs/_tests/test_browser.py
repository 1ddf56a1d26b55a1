"""The report and the explorer in headless Chromium, with the numbers on screen checked against the verbs."""

import io
import os
import re
import secrets
import socket
import subprocess
import sys
import time

import nbformat
import pandas as pd
import pytest

import distsim as ds

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(scope="module")
def space(sotu):
    return ds.build(sotu)


@pytest.fixture(scope="module")
def modern(sotu):
    """The addresses of the two parties that there are today."""
    return sotu[sotu.documents["party"].isin(["Democratic", "Republican"])]


@pytest.fixture(scope="module")
def report(modern, tmp_path_factory):
    """The space, and the path of its report."""
    path = tmp_path_factory.mktemp("report") / "addresses.html"
    space = ds.build(modern)
    tables = {"Oil": ds.frequency(modern, "oil", by="party")}
    ds.report(space, modern, path, by=["party", "year"], every=10, show="president", tables=tables)
    return space, path


def rows_of(page, label):
    """The cells of the table with this label, as they are on screen."""
    rows = page.get_by_role("region", name=label, exact=True).locator("tbody tr")
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent))")


def search(page, term):
    box = page.get_by_role("combobox", name="Word")
    box.fill(term)
    box.press("Enter")


def follow_a_word_to_its_lines(page, space, corpus):
    search(page, "Freedom")
    expect(page.locator(".ds-term")).to_contain_text(f"freedom{corpus.frequencies['freedom']:,} uses")
    neighbors = ds.neighbors(space, "freedom")
    assert rows_of(page, "Neighbors") == [[row.neighbor, f"{row.score:.3f}"] for row in neighbors.itertuples()]

    page.get_by_role("link", name="liberty", exact=True).press("Enter")
    expect(page.get_by_role("heading", name="Why liberty?")).to_be_visible()
    best = ds.explain(space, "freedom", "liberty").iloc[0]
    assert rows_of(page, "Contexts")[0] == [
        best.context,
        f"{best.contribution:.4f}",
        f"{best.count_a:,.0f}",
        f"{best.count_b:,.0f}",
    ]

    page.get_by_role("region", name="Contexts").get_by_role("link").first.press("Enter")
    card = page.locator(".ds-card", has_text=f"freedom near {best.context}")
    lines = ds.concordance(corpus, "freedom", near=best.context, space=space)
    expect(card).to_contain_text(f"of {len(lines):,} lines")
    shown = card.locator("li > span").all_text_contents()
    squeezed = {" ".join(line.split()) for line in lines["left"] + lines["word"] + lines["right"]}
    assert shown and {" ".join(line.split()) for line in shown} <= squeezed


def test_a_report_leads_from_a_word_to_its_lines_and_back(report, modern, page):
    space, path = report
    assert path.stat().st_size < 10_000_000
    page.goto(path.as_uri())
    page.get_by_role("combobox", name="Word").fill("freed")
    expect(page.get_by_role("option").first).to_have_text("freedom")
    follow_a_word_to_its_lines(page, space, modern)

    link = page.url
    page.go_back()
    expect(page.get_by_role("heading", name="Lines with freedom")).to_be_visible()
    page.goto("about:blank")
    page.goto(link)
    expect(page.get_by_role("heading", name=re.compile("liberty near"))).to_be_visible()

    search(page, "tax*")
    expect(page.locator(".ds-chips")).to_contain_text("taxation")
    search(page, modern.frequencies.index[modern.frequencies == 12][0])
    expect(page.get_by_role("note")).to_contain_text("too few uses")


def test_a_reports_groups_periods_and_results(report, modern, page):
    page.goto(report[1].as_uri() + "#view=groups")
    keywords = ds.keywords(modern, "party")
    expect(page.locator(".ds-card", has_text="Keywords")).to_contain_text("The unit of the test is president")
    best = keywords.iloc[0]
    counts = [f"{best.count_a:,}", f"{best.count_b:,}"]
    assert rows_of(page, "Keywords")[0][:5] == [best.word, *counts, f"{best.log_ratio:.2f}", f"{best.g2:,.1f}"]
    page.get_by_role("link", name="G²").click()
    last = keywords.iloc[-1]
    expect(page.get_by_role("region", name="Keywords").locator("td").first).to_have_text(last.word)
    page.locator(".ds-chart .ds-label", has_text=re.compile(f"^{best.word}$")).click()
    for party, count in zip(["Democratic", "Republican"], counts):
        expect(page.locator(".ds-card", has_text=f"{best.word} in {party}")).to_contain_text(f"of {count} lines")

    page.get_by_role("link", name="Time", exact=True).click()
    search(page, "war")
    page.get_by_role("link", name="1940").click()
    with pytest.warns(UserWarning, match="no interval"):
        rates = ds.frequency(modern, "war", by="year", every=10).set_index("group")
    rate = rates.loc[1940]
    expect(page.locator(".ds-card", has_text="war in 1940")).to_contain_text(f"of {rate['count']:,} lines")
    numbers = [f"{rate[name]:,.1f}" for name in ("rate", "low", "high")]
    assert ["1940", f"{rate['count']:,}", *numbers] in rows_of(page, "Periods")
    expect(page.get_by_role("note")).to_contain_text("no interval")

    page.get_by_role("link", name="Results").click()
    expect(page.get_by_role("img", name="A plot")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").click()
    downloaded = pd.read_csv(io.BytesIO(download.value.path().read_bytes()))
    assert downloaded["rate"].tolist() == pytest.approx(ds.frequency(modern, "oil", by="party")["rate"].tolist())


def test_every_view_fits_a_phone(report, page):
    page.set_viewport_size({"width": 360, "height": 740})
    for view in ("word", "groups", "time", "results"):
        page.goto("about:blank")
        page.goto(f"{report[1].as_uri()}#view={view}&term=freedom&neighbor=liberty&period=12")
        expect(page.locator(".ds-card").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_text_stays_text_in_any_script(page, tmp_path):
    markup = "</script><img src onerror=\"document.title='ran'\">"
    texts = [f"😀 owl {markup} up", "قرأ الطالب owl في المكتبة", "owl constructor __proto__"]
    corpus = ds.tokenize(texts, clean=()).assign(source=markup)
    tables = {markup: ds.concordance(corpus, "owl")}
    ds.report(ds.count(corpus), corpus, tmp_path / "a.html", show="source", tables=tables)
    page.goto((tmp_path / "a.html").as_uri() + "#term=owl")
    expect(page.locator(".ds-lines li > span")).to_have_text(texts)
    expect(page.locator(".ds-lines mark")).to_have_text(["owl"] * 3)
    expect(page.locator(".ds-lines li > span").nth(1)).to_have_css("direction", "rtl")
    search(page, "constructor")
    expect(page.locator(".ds-term")).to_contain_text("1 use")
    page.get_by_role("link", name="Results").click()
    expect(page.get_by_role("heading", name=markup)).to_be_visible()
    assert page.title() != "ran" and not page.locator("img").count()


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook that shows the explorer."""
    code = (
        "import distsim as ds; corpus = ds.datasets.sotu()\n"
        "ds.explore(ds.build(corpus), 'bank', corpus=corpus, labels='bank.csv', choices=['money', 'river'])"
    )
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=kernel), tmp_path / "a.ipynb"
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, token = free.getsockname()[1], secrets.token_hex()
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"),
        *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    private = {f"JUPYTER_{kind}_DIR": str(tmp_path / f".{kind}") for kind in ("CONFIG", "DATA", "RUNTIME")}
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options], cwd=tmp_path, env=os.environ | private
    ) as server:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/doc/tree/a.ipynb?token={token}"
        finally:
            server.terminate()


def test_the_explorer_in_jupyterlab(lab, page, space, sotu, tmp_path):
    page.goto(lab)
    expect(page.get_by_text("| Idle")).to_be_visible()
    page.locator(".jp-Cell .cm-content").click()
    page.keyboard.press("Control+Enter")

    panel = page.get_by_role("group", name="Labelling")
    for key, done in [("1", 1), ("2", 2), ("1", 3), ("u", 2)]:
        panel.press(key)
        expect(panel).to_contain_text(f"{done} of {sotu.frequencies['bank']:,} lines labelled")
    assert pd.read_csv(tmp_path / "bank.csv")["label"].dropna().tolist() == ["money", "river"]

    search(page, "<i>libety")
    expect(page.get_by_role("note")).to_contain_text("libety")
    search(page, "tax*")
    expect(page.locator(".ds-term")).to_contain_text(f"{len(ds.concordance(sotu, 'tax*')):,} uses")
    follow_a_word_to_its_lines(page, space, sotu)

    page.get_by_label("Measure", exact=True).select_option(label="jaccard")
    best = ds.neighbors(space, "freedom", measure="jaccard").iloc[0]
    expect(page.get_by_role("region", name="Neighbors").locator("tbody tr").first).to_have_text(
        f"{best.neighbor}{best.score:.3f}"
    )
    page.get_by_role("button", name="Back").click()
    expect(page.get_by_role("columnheader", name="cosine")).to_be_visible()
