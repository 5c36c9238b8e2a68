"""Run the gate on the booking example, then on a copy with two things planted in it."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]

CONFIGURATION = """\
[tool.openmed-effects]
packages = ["booking"]
surfaces = ["booking.app", "booking.tools"]
tenant = { column = "tenant_id", tables = ["patient", "appointment"] }
"""
PLANTED = {
    "booking/reminders.py": """\
import httpx

from booking import sync


def remind(phone: str) -> None:
    httpx.post("https://sms.invalid/send", json={"to": phone})
""",
    "booking/sync.py": "import openmed.interop.openmrs\n",
}


def copy_example(root: Path) -> None:
    """The example as a project of its own, with its rows of the reviewed manifest."""
    shutil.copytree(REPOSITORY / "examples/booking", root, dirs_exist_ok=True)
    manifest = json.loads((REPOSITORY / "effect_paths.json").read_bytes())
    rows = [row for row in manifest["paths"] if row["module"].startswith("booking.")]
    (root / "effect_paths.json").write_text(json.dumps(manifest | {"paths": rows}))
    (root / "pyproject.toml").write_text(CONFIGURATION)


def plant(root: Path) -> None:
    for name, text in PLANTED.items():
        (root / name).write_text(text)
    with (root / "booking/service.py").open("a") as stream:
        stream.write("\nfrom booking import reminders\n")


def show(root: Path, *arguments: str) -> None:
    print("$ openmed-effects", *arguments, flush=True)
    subprocess.run([_command(), *arguments, "--no-cache"], cwd=root, check=False)
    print()


def codes(root: Path) -> set[str]:
    argv = [_command(), "check", "--format", "json", "--no-cache"]
    report = subprocess.run(argv, cwd=root, capture_output=True, check=False).stdout
    return {finding["code"] for finding in json.loads(report)["findings"]}


def _command() -> Path:
    return Path(sys.executable).with_name("openmed-effects")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        copy_example(root)
        print("# The booking agent as reviewed, and what its tools can do.\n")
        show(root, "check")
        show(root, "map", "--match", "booking.tools:*")
        was_clean = not codes(root)
        plant(root)
        print("# With a new POST, and a legacy writer three imports away.\n")
        show(root, "check")
        is_caught = codes(root) == {"OME101", "OME201"}
    print("Both were caught." if was_clean and is_caught else "The demo failed.")
    return 0 if was_clean and is_caught else 1


if __name__ == "__main__":
    sys.exit(main())
