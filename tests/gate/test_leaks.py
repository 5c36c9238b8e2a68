"""No source literal, SQL, endpoint or comment reaches any output or the cache."""

MARKER = "zebra crossing 4711"

SOURCE = '''
"""MARKER"""
import importlib, logging, requests  # MARKER
from agents import function_tool

TABLE = {"MARKER": "MARKER", "key": "MARKER"}
ESCAPE = "MARKER \\d"

def load(name):
    return importlib.import_module(TABLE[name])

@function_tool(name_override="MARKER")
def tool(db, fhir, url, note: "MARKER" = "MARKER"):
    requests.post("https://a.invalid/MARKER", json={"MARKER": note})
    requests.request("MARKER", url)
    db.execute("SELECT 'MARKER' FROM patient")
    db.execute("VACUUM 'MARKER' (((")
    db.execute("SELECT 'MARKER' FROM ((( patient")
    db.execute("SELECT 'MARKER")
    getattr(db, "MARKER")()
    importlib.import_module("openmed.interop.openmrs.MARKER")
    load("MARKER")
    resource = fhir.get_resource("Patient", "MARKER")
    logging.info("MARKER %s", resource["MARKER"])
    return resource
'''.replace("MARKER", MARKER)

COMMANDS = [
    "",
    "--check",
    "check",
    "check --format json",
    "check --format sarif",
    "check --format github",
    "scan",
    "scan --format json",
    "map",
    "map --format json",
    "map --format mermaid",
    "why http",
    "init",
    "review --classify governed --match *",
]


def test_the_marker_is_nowhere(sample, cache_folder):
    files = {"app/a.py": SOURCE, "app/broken.py": f"x = '{MARKER}' {MARKER}\n"}
    sample.write(files, 'tenant = { column = "t", tables = ["patient"] }')
    runs = [sample.run(*command.split()) for command in COMMANDS]
    runs.append(sample.tool("flake8", "--select=OME", "app"))
    for name, text in {
        "effect_paths.json": f'{{"schema_version": 2, "paths": [{{"{MARKER}": 1}}]}}',
        "pyproject.toml": f"[tool.openmed-effects]\nsurfaces = ['{MARKER}']",
    }.items():
        runs.append(sample.write({name: text}).run("check"))
    printed = "".join(run.stdout + run.stderr for run in runs)
    for code in "OME001", "OME002", "OME003", "OME102", "OME301", "OME302", "OME307":
        assert code in printed
    assert "zebra" not in printed
    cached = [path.read_bytes() for path in cache_folder.rglob("*") if path.is_file()]
    assert len(cached) > 1
    assert not any(b"zebra" in content for content in cached)
