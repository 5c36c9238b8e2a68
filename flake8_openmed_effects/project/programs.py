"""Running another program, whose complaints may quote source and are never shown."""

import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from .errors import UsageError


def output_of(
    command: Sequence[str],
    folder: Path,
    variables: Mapping[str, str],
    failure: str,
    stdin: bytes = b"",
) -> bytes:
    """`failure` is what the user is told if the program is missing or fails."""
    try:
        return subprocess.run(
            command,
            cwd=folder,
            env=variables,
            input=stdin,
            capture_output=True,
            check=True,
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        raise UsageError(failure) from None
