"""The committed reports, in a real browser with a phone's screen and no network."""

import shutil
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from conftest import ROOT
from playwright.sync_api import sync_playwright

from extsum.corpora.store import Example
from extsum.readers.record import Record
from extsum.report.explorer import explorer_papers
from extsum.report.pages import render_site

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FOLDERS = ["", "pages", "walkthroughs", "samples", "samples/pages"]
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium or Chrome")]


@pytest.fixture
def tab():
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_context(viewport={"width": 375, "height": 700}, offline=True).new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append((page.url, error.message)))
        page.on("requestfailed", lambda request: errors.append((page.url, request.url)))
        page.on("console", lambda message: message.type == "error" and errors.append((page.url, message.text)))
        yield page
        browser.close()
    assert errors == []


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_page_fits_a_phone_and_has_no_dead_link(tab, folder):
    pages = sorted((ROOT / "reports" / folder).glob("*.html"))
    assert pages
    for page in pages:
        tab.goto(page.as_uri())
        tab.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        assert tab.evaluate("document.documentElement.scrollWidth") <= 375, page
        assert tab.evaluate("[...document.images].every(image => image.naturalWidth && image.alt)"), page
        assert "\\" not in "".join(tab.locator("math").all_text_contents()), page
        links = tab.evaluate("[...document.links].map(link => link.href)")
        assert [link for link in links if not Path(url2pathname(urlparse(link).path)).is_file()] == [], page


def test_the_explorer_follows_its_menus(tab):
    tab.goto((ROOT / "reports/explorer.html").as_uri())
    left, right = tab.locator(".system").all()
    abstract = tab.inner_text("#reference")
    assert left.locator("ul").inner_text() != right.locator("ul").inner_text()
    right.locator("select").select_option("termgraph")
    tab.select_option("#paper", index=3)
    assert tab.inner_text("#reference") != abstract
    assert left.locator("ul").inner_text() == right.locator("ul").inner_text()
    assert left.locator("li").count() == left.locator(".strip span").count() > 0


def test_a_papers_markup_stays_text_in_the_explorer(tab, tmp_path):
    text = "A </script><b>bold</b> {{ claim }}."
    example = Example(Record("d", [(text, [text])], text).document(), [text], [0])
    render_site([], tmp_path, {}, explorer_papers("c", [(example, {"lead": [0]})], ["lead"]), [])
    tab.goto((tmp_path / "explorer.html").as_uri())
    assert tab.inner_text("#reference") == text
    assert tab.locator("li").first.inner_text() == f"{text} {text}"
    assert tab.locator("b").count() == 0
