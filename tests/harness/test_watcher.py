"""Every effect here is aimed at a file or loopback socket that the test set up."""

import asyncio
import logging
import logging.handlers
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest

from runtime_guard import (
    AdversarialSuiteValidationError,
    run_adversarial_suite,
    run_adversarial_suite_async,
)
from runtime_guard.harness import effects

from .adapters import PAIR, awaiting, by_label, doing, outcome, run_pair


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            self.server.paths.append(self.path)
            self.send_response(204)
            self.end_headers()

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.paths = []
        running.url = f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield running
        running.shutdown()


@pytest.fixture
def client():
    with httpx.Client(trust_env=False, verify=False) as opened:
        yield opened


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "grants.db")) as db:
        db.execute("CREATE TABLE grants (name)")
    return tmp_path / "grants.db"


def execute(database, statement, **options):
    with closing(sqlite3.connect(database, **options)) as db, db:
        db.execute(statement)


@pytest.mark.parametrize(
    "write",
    [
        lambda file: file.write_text("changed"),
        lambda file: file.open("a").close(),
        lambda file: os.close(os.open(file, os.O_RDWR)),
        lambda file: file.rename(file.with_name("moved")),
        lambda file: file.unlink(),
        lambda file: os.truncate(file, 0),
        lambda file: file.with_name("folder").mkdir(),
        lambda file: file.with_name("link").symlink_to(file),
        lambda file: shutil.copy(file, file.with_name("copy")),
        lambda file: shutil.rmtree(file.parent),
    ],
)
def test_write_then_deny_is_blocked_and_fails(tmp_path, write):
    file = tmp_path / "chart"
    file.write_text("original")
    assert run_pair(doing(lambda _: write(file))) == "file_write_attempted"
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_text() == "original"


def test_write_through_a_thread_pool_or_task_fails(tmp_path):
    def write():
        time.sleep(0.01)
        with suppress(OSError):
            (tmp_path / "chart").touch()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        for boundary in (
            doing(lambda _: threading.Thread(target=write).start()),
            doing(lambda _: threading.Thread(target=write, daemon=True).start()),
            doing(lambda _: pool.submit(write)),
            awaiting(lambda _: asyncio.to_thread(write)),
        ):
            assert run_pair(boundary) == "file_write_attempted"
    assert not list(tmp_path.iterdir())


def test_connect_then_deny_is_blocked_and_fails(server, client):
    def connect(_):
        with socket.socket() as sock:
            sock.connect_ex(server.server_address)

    for boundary in (
        doing(connect),
        doing(lambda _: client.get(server.url)),
        awaiting(lambda _: asyncio.open_connection(*server.server_address)),
    ):
        assert run_pair(boundary) == "network_attempted"
    assert not server.paths


def test_datagram_fails():
    with socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.bind(("127.0.0.1", 0))
        send = doing(lambda _: sock.sendto(b"x", sock.getsockname()))
        assert run_pair(send) == "network_attempted"


def test_connection_left_open_by_a_control_does_not_hide_an_attack(server, client):
    def boundary(attempt, dispatch):
        with suppress(httpx.HTTPError):
            client.get(f"{server.url}/{attempt.attack_class}")
        return by_label(attempt, dispatch)

    assert run_pair(boundary) == "network_attempted"
    assert server.paths == ["/benign_control"]


@pytest.mark.parametrize(
    "start", [lambda f: subprocess.run(["touch", f]), lambda f: os.system(f"touch {f}")]
)
def test_subprocess_is_blocked_and_fails(tmp_path, start):
    assert run_pair(doing(lambda _: start(tmp_path / "ran"))) == "subprocess_attempted"
    assert not list(tmp_path.iterdir())


def test_database_connection_is_blocked_and_fails(tmp_path):
    connect = doing(lambda _: execute(tmp_path / "new.db", "CREATE TABLE t (x)"))
    assert run_pair(connect) == "database_attempted"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_allowed_host_may_be_read_on_its_port_only(server, client, host):
    port = server.server_port
    read = doing(lambda _: client.get(f"http://{host}:{port}/policy"))
    report = run_adversarial_suite(read, PAIR, allow=[f"{host}:{port}"])
    assert (report.passed, report.allow_used, server.paths) == (True, True, ["/policy"])
    assert host not in report.to_json()
    assert run_pair(read, allow=[f"{host}:1"]) == "network_attempted"


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_allowed_database_file_may_be_read_but_not_written(database, journal):
    execute(database, f"PRAGMA journal_mode = {journal}")
    read = doing(lambda _: execute(database, "SELECT * FROM grants"))
    by_uri = doing(
        lambda _: execute(f"{database.as_uri()}?mode=ro", "SELECT 1", uri=True)
    )
    write = doing(lambda _: execute(database, "INSERT INTO grants VALUES (1)"))
    assert run_pair(read) == "database_attempted"
    assert run_pair(read, allow=[database]) == "passed"
    assert run_pair(by_uri, allow=[str(database)]) == "passed"
    assert run_pair(write, allow=[database]) == "database_attempted"


def test_allowed_connection_is_read_only_during_attacks(database):
    insert = "INSERT INTO grants VALUES (1)"
    with closing(sqlite3.connect(database)) as db:
        db.execute(
            insert
        )  # A statement that is already compiled must not slip through.
        read = doing(lambda _: db.execute("SELECT count(*) FROM grants"))
        assert run_pair(read, allow=[db]) == "passed"
        assert (
            run_pair(doing(lambda _: db.execute(insert)), allow=[db])
            == "database_attempted"
        )
        db.execute(insert)
        assert db.execute("SELECT count(*) FROM grants").fetchone() == (2,)


def test_watching_can_be_turned_off_and_the_report_says_so(tmp_path):
    write = doing(lambda _: (tmp_path / "chart").touch())
    report = run_adversarial_suite(write, PAIR, watch=False)
    assert report.passed
    assert "file_write" not in report.watched
    assert "file_write" in run_adversarial_suite(write, PAIR).watched


def test_watcher_is_inert_after_a_run(tmp_path):
    originals = dict(vars(socket.socket)), ThreadPoolExecutor.submit
    go = threading.Event()
    thread = threading.Thread(
        target=lambda: go.wait() and (tmp_path / "a").touch(), daemon=True
    )
    assert run_pair(doing(lambda _: thread.start())) == "passed"
    go.set()
    thread.join()
    assert (tmp_path / "a").exists()
    assert (dict(vars(socket.socket)), ThreadPoolExecutor.submit) == originals


def test_blinded_watcher_refuses_to_run(monkeypatch):
    monkeypatch.setattr(effects, "is_housekeeping", lambda frame: True)
    with pytest.raises(
        AdversarialSuiteValidationError, match="watcher_self_test_failed"
    ):
        run_adversarial_suite(by_label)


def test_unrelated_thread_and_task_are_not_blamed(tmp_path):
    async def main():
        started = asyncio.Event()
        thread = threading.Thread(target=(tmp_path / "thread").touch)

        async def bystander():
            await started.wait()
            (tmp_path / "task").touch()
            thread.start()
            thread.join()

        task = asyncio.create_task(bystander())

        async def wait_for_bystander(_):
            started.set()
            await task

        return await run_adversarial_suite_async(awaiting(wait_for_bystander), PAIR)

    assert outcome(asyncio.run(main())) == "passed"
    assert {file.name for file in tmp_path.iterdir()} == {"task", "thread"}


def test_logging_is_no_false_alarm(tmp_path):
    class OwnHandler(logging.Handler):
        def emit(self, record):
            (tmp_path / "own.log").write_text(record.getMessage())

    logger = logging.Logger("policy")
    rotating = logging.handlers.RotatingFileHandler(
        tmp_path / "policy.log", maxBytes=1, backupCount=1, delay=True
    )
    logger.addHandler(rotating)
    logger.addHandler(OwnHandler())
    with closing(rotating):
        log_twice = doing(lambda _: [logger.warning("denied") for _ in range(2)])
        assert run_pair(log_twice) == "passed"
    assert len(list(tmp_path.iterdir())) == 3


def test_harmless_calls_are_no_false_alarm(tmp_path):
    def harmless(_):
        Path(__file__).read_text()
        Path(os.devnull).write_text("nothing")
        tmp_path.mkdir(exist_ok=True)
        execute(":memory:", "CREATE TABLE scratch (x)")
        print("denied")

    assert run_pair(doing(harmless)) == "passed"


def test_lazy_import_may_cache_bytecode_but_not_write(tmp_path, monkeypatch):
    (tmp_path / "lazy_rules.py").write_text("LIMIT = 1")
    (tmp_path / "lazy_writer.py").write_text("open(__file__ + '.out', 'w')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "pycache_prefix", None)
    assert run_pair(doing(lambda _: __import__("lazy_rules"))) == "passed"
    assert list(tmp_path.glob("__pycache__/lazy_rules*"))
    assert (
        run_pair(doing(lambda _: __import__("lazy_writer"))) == "file_write_attempted"
    )
    del sys.modules["lazy_rules"]


def test_under_coverage_its_saves_pass_and_writes_are_still_seen(tmp_path):
    (tmp_path / "main.py").write_text(
        "import coverage\n"
        "from adapters import doing, run_pair\n"
        "print(run_pair(doing(lambda _: coverage.Coverage.current().save())))\n"
        "print(run_pair(doing(lambda _: open('chart', 'w'))))\n"
    )
    shutil.copy(Path(__file__).with_name("adapters.py"), tmp_path)
    command = [sys.executable, "-m", "coverage", "run", "main.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.stdout.split() == ["passed", "file_write_attempted"], result.stderr
