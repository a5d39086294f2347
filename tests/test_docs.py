"""The manual's links lead somewhere, and the README leads to every page."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
FOLDERS = "docs", "benchmarks", "resources/foretype_resources/help"
PAGES = [page for folder in FOLDERS for page in sorted((ROOT / folder).glob("*.md"))]


def links(page):
    """The file and the anchor of each link within the repository."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / (name or page.name)).resolve(), anchor) for name, anchor in found]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [README, ROOT / "CHANGELOG.md", *PAGES], ids=lambda p: p.name)
def test_every_link_leads_somewhere(page):
    broken = [
        f"{target.name}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    assert {page.resolve() for page in PAGES} <= {target for target, _ in links(README)}
