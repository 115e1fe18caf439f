"""The docs keep up with the code."""

import re

from docs.generate import DOCS, pages

MANUAL = [DOCS.parent / "README.md", *DOCS.glob("*.md")]


def test_the_generated_pages_are_not_stale():
    for path, text in pages().items():
        assert path.read_text(encoding="utf-8") == text, f"{path.name} is stale: run `make docs`"


def test_every_link_leads_somewhere():
    for page in MANUAL:
        for target in re.findall(r"]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
