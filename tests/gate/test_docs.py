"""The manual's examples, tables and links hold."""

import re
import runpy
from pathlib import Path

import msgspec
import pytest

from flake8_openmed_effects import catalog
from flake8_openmed_effects.catalog.model import CatalogFile
from flake8_openmed_effects.rules.codes import code_for

REPOSITORY = Path(__file__).parents[2]
PAGES = sorted([*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/*.md")])


def text_of(page):
    return (REPOSITORY / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.M | re.S)


def test_the_rules_page_is_current():
    page = runpy.run_path(REPOSITORY / "docs/write_rules.py")["page"]
    assert text_of("docs/rules.md") == page()


def test_the_readme_shows_real_output(sample):
    demo = sample.tool("python", REPOSITORY / "examples/demo.py")
    assert demo.returncode == 0
    assert blocks("README.md", "text")[0] in demo.stdout


def test_the_sample_configuration_and_manifest_pass(sample):
    store = "class Store:\n def hold(self): self.db.execute('UPDATE slot SET a = 1')"
    files = {
        "pyproject.toml": blocks("docs/configuration.md", "toml")[0],
        "effect_paths.json": blocks("docs/configuration.md", "json")[0],
        "src/clinic/slots.py": store,
        "src/clinic/mcp/server.py": "",
        "src/clinic/old_sync.py": "",
    }
    assert sample.write(files).check() == []


def test_the_first_review(sample):
    sample.write({"app/a.py": "def f(client): client.post()"})
    statuses = []
    for line in blocks("docs/adopting.md", "console")[1].splitlines():
        _, command = line.partition("#")[0].split()
        script = ["--classify", "governed", "--match", "*"] * (command == "review")
        statuses.append(sample.run(command, *script).returncode)
    assert statuses == [0, 0, 0, 0]


def test_every_kind_is_listed_with_its_code():
    rows = re.findall(
        r"^\| (`.*`) \| (OME\d+) \|$", text_of("docs/configuration.md"), re.M
    )
    listed = {
        kind: code for kinds, code in rows for kind in re.findall("`(.*?)`", kinds)
    }
    assert listed == {k: code_for(k) for k in catalog.load(catalog.Policy()).kinds}


def test_the_sample_library_is_recognised():
    added = msgspec.yaml.decode(
        blocks("docs/architecture.md", "yaml")[0], type=CatalogFile
    )
    extended = catalog.Catalog([*catalog._files(), added], catalog.Policy())
    assert extended.writer("ledger.AsyncClient().append_entry").kind == "db.insert"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(linked), re.M)
            slugs = [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]
            assert anchor in slugs
