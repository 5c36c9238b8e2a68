"""Real servers on loopback: the application, and a record system for it to read."""

import json
import socket
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import uvicorn

EHR_TOKEN = "made-up-ehr-token"


@contextmanager
def serving(app):
    """Yield the URL of an ASGI application."""
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False))
    with socket.socket(proto=socket.IPPROTO_TCP) as listener:
        listener.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            while not server.started:
                assert thread.is_alive(), "the server did not start"
                time.sleep(0.005)
            yield url
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def fhir_server(patients):
    """Yield the base URL of a FHIR server that serves `patients` by id."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            patient = patients.get(self.path.removeprefix("/fhir/Patient/"))
            if self.headers["Authorization"] != f"Bearer {EHR_TOKEN}":
                return self.send_error(401)
            if patient is None:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", "application/fhir+json")
            self.end_headers()
            return self.wfile.write(json.dumps(patient).encode())

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/fhir"
        finally:
            server.shutdown()
            thread.join()
