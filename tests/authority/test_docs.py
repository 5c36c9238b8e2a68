"""Runs the examples in the manuals of the harness and the authority checks."""

import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import httpx
import pytest

from runtime_guard import Connector, ConnectorRegistry, Forbidden

DOCS = Path(__file__).parents[2] / "docs"
REDIRECTS = {"/fhir/moved": "note", "/fhir/away": "/admin", "/fhir/loop": "loop"}


def examples(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    return "\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))


def test_harness_examples(tmp_path):
    (tmp_path / "test_manual.py").write_text(examples("harness.md"))
    command = [sys.executable, "-m", "pytest", "-q"]
    assert "13 passed" in subprocess.check_output(command, cwd=tmp_path, text=True)


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.paths.append(self.path)
            self.send_response(302 if self.path in REDIRECTS else 200)
            self.send_header("Location", REDIRECTS.get(self.path, ""))
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(b"a note")

    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.paths = []
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield running
        running.shutdown()


def test_authority_examples_and_their_download_against_a_real_server(server):
    manual = {}
    exec(examples("authority.md"), manual)
    base = f"http://127.0.0.1:{server.server_port}/fhir"
    connectors = ConnectorRegistry(
        [Connector("ehr", base, "north", "ehr.read", {"text/plain"})]
    )

    def download(name):
        with httpx.Client(trust_env=False) as http:
            return manual["download"](
                http, connectors, manual["actor"], f"{base}/{name}"
            )

    assert download("moved") == b"a note"
    with pytest.raises(Forbidden, match="destination_denied"):
        download("away")
    with pytest.raises(Forbidden, match="too_many_redirects"):
        download("loop")
    assert "/admin" not in server.paths
