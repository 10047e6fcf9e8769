"""What holds for the browser code as a whole."""

import json
import re

import pytest

from scripts import catalogue

MODULE = catalogue.LANG.parent


def test_the_catalogue_is_up_to_date():
    for path, content in catalogue.wanted_files().items():
        assert json.loads(path.read_text("utf-8")) == content, "Run: python scripts/catalogue.py"


def test_the_catalogue_finds_every_way_of_writing_a_template_and_refuses_a_computed_one(tmp_path):
    script = tmp_path / "a.js"
    script.write_text("""[t("A \\"b\\""), t(\n'It "is" {x}', {x}), list.at(1), split("c")]""")
    assert list(catalogue.script_templates(script)) == ['A "b"', 'It "is" {x}']
    script.write_text('\nt("Hello " + name)')
    with pytest.raises(ValueError, match=r"a\.js:2"):
        list(catalogue.script_templates(script))


def test_every_selector_is_scoped():
    selectors = []
    for path in MODULE.rglob("*.css"):
        sheet = re.sub(r"/\*.*?\*/|@keyframes[^{]*\{.*?\}\s*\}", "", path.read_text("utf-8"), flags=re.S)
        for rule in re.findall(r"([^{};]+)\{", sheet):
            selectors += re.findall(r"(?:[^,(]|\((?:[^()]|\([^()]*\))*\))+", rule) if "@" not in rule else []
    assert selectors
    assert [selector for selector in selectors if not re.search(r"phasekeeper|\.pk-", selector)] == []
