"""Times every interface of the gate: `python benchmarks/gate.py [PROJECT ...]`.

A project is `small` (ten generated files) or a PyPI requirement, which is downloaded
without its dependencies and never imported. Peers that are not on PATH are skipped.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

DEFAULT_PROJECTS = ("small", "django-oscar==4.2.1", "langchain-community==0.4.2")
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
GIT = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.invalid"]
GATE = "openmed-effects"

SMALL_FILE = '''\
"""Part {n} of a small service."""

import httpx

from clinic import part{before}


def find(db, key):
    return db.execute("SELECT name FROM item{n} WHERE id = ?", (key,)).fetchone()


def publish(db, key):
    return httpx.post("https://example.invalid/{n}", json=part{before}.find(db, key))
'''


def prepare(project: str, root: Path) -> Path:
    """Lay the project out, and give its package."""
    if project == "small":
        (root / "clinic").mkdir()
        (root / "clinic/__init__.py").touch()
        for n in range(9):
            text = SMALL_FILE.format(n=n, before=(n + 1) % 9)
            (root / f"clinic/part{n}.py").write_text(text)
    else:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
        subprocess.run([*pip, "--no-compile", "--target", root, project], check=True)
    folders = (path for path in root.iterdir() if path.is_dir())
    return max(folders, key=lambda folder: len(list(folder.rglob("*.py"))))


def seconds(root: Path, argv: list[str], stdin: str = "") -> float:
    started = time.perf_counter()
    done = subprocess.run(
        argv,
        cwd=root,
        input=stdin.encode(),
        capture_output=True,
        env=os.environ | {"PATH": PATH, "PYTHONPATH": str(root)},
        check=False,
    )
    if done.returncode > 1 or b"effect_inventory_failed" in done.stdout:
        sys.exit(f"{' '.join(argv)} failed:\n{done.stderr.decode()}")
    return time.perf_counter() - started


def timings(root: Path, package: Path, slow: bool) -> Iterator[tuple[str, float]]:
    def warm(*argv: str, stdin: str = "") -> float:
        runs = [seconds(root, list(argv), stdin) for _ in range(4)]
        return statistics.median(runs[1:])

    edited = max(package.rglob("*.py"), key=lambda path: path.stat().st_size)
    name = edited.relative_to(root).as_posix()
    seconds(root, [GATE, "init"])
    yield "check, cold", seconds(root, [GATE, "check", "--no-cache"])
    yield (
        "review",
        seconds(root, [GATE, "review", "--classify=operational", "--match=*"]),
    )
    for command in ["init", "-q"], ["add", "."], ["commit", "-qm", "base"]:
        subprocess.run([*GIT, *command], cwd=root, check=True)
    yield "check, nothing changed", warm(GATE, "check")
    with edited.open("a") as stream:
        stream.write("\n\ndef probe(client):\n    client.post('/')\n")
    yield "check, largest file edited", seconds(root, [GATE, "check"])
    yield "--check", warm(GATE, "--check")
    yield "no arguments", warm(GATE)
    buffer = edited.read_text() + "\nprobe(None)\n"
    yield (
        "flake8, that buffer",
        warm("flake8", "--stdin-display-name", name, "-", stdin=buffer),
    )
    yield "map, first", seconds(root, [GATE, "map"])
    yield "map", warm(GATE, "map")
    yield "why", warm(GATE, "why", "probe")
    yield "diff", warm(GATE, "diff", "HEAD")
    yield "fix", warm(GATE, "fix", "--diff")
    yield "rules", seconds(root, [GATE, "rules"])
    if not slow:
        return
    yield "flake8, the tree", seconds(root, ["flake8", package.name])
    if shutil.which("semgrep", path=PATH):
        yield "lint --since", seconds(root, [GATE, "lint", "--since", "HEAD"])
        yield "lint", seconds(root, [GATE, "lint"])
    yield from _peers(root, package.name)


def _peers(root: Path, package: str) -> Iterator[tuple[str, float]]:
    (root / ".importlinter").write_text(
        f"[importlinter]\nroot_package = {package}\ninclude_external_packages = True\n"
        "[importlinter:contract:ban]\nname = ban\ntype = forbidden\n"
        f"source_modules = {package}\nforbidden_modules = openmed\n"
    )
    offline = ["--metrics=off", "--disable-version-check", "--quiet"]
    peers = {
        "import-linter": ["lint-imports", "--no-cache"],
        "Bandit": ["bandit", "--quiet", "--recursive", package],
        "Semgrep": ["semgrep", "scan", *offline, "--config=semgrep_rules", package],
    }
    for label, argv in peers.items():
        if shutil.which(argv[0], path=PATH):
            yield f"peer: {label}", seconds(root, argv)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="*", default=DEFAULT_PROJECTS)
    parser.add_argument("--quick", action="store_true", help="skip whole-tree linters")
    arguments = parser.parse_args()
    for project in arguments.projects:
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder, "project")
            root.mkdir()
            os.environ["OPENMED_EFFECTS_CACHE_DIR"] = str(Path(folder, "cache"))
            package = prepare(project, root)
            files = [path.read_bytes() for path in package.rglob("*.py")]
            lines = sum(content.count(b"\n") for content in files)
            print(f"\n{project}: {len(files):,} files, {lines:,} lines")
            for label, taken in timings(root, package, not arguments.quick):
                print(f"  {label:<28}{taken:8.2f} s", flush=True)


if __name__ == "__main__":
    main()
