"""Reading and replacing the files that people edit."""

import os
import re
from pathlib import Path

from ..facts.source import conflict_in


class InvalidFile(Exception):
    """Carries our own words only, never the file's text."""

    def __init__(self, reason: str, line: int = 1) -> None:
        self.reason = reason
        self.line = line

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InvalidFile) and vars(self) == vars(other)


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise InvalidFile("it does not exist") from None
    except OSError:
        raise InvalidFile("it cannot be read") from None
    except UnicodeError:
        raise InvalidFile("it is not UTF-8; save it as UTF-8") from None


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def syntax_problem(text: str, line: int, language: str) -> InvalidFile:
    if conflict := conflict_in(text):
        return InvalidFile(*conflict)
    return InvalidFile(f"line {line} is not valid {language}", line)


def quoted(name: object) -> str:
    """A name from a file, if it is one: anything else could be a payload."""
    is_name = isinstance(name, str) and re.fullmatch(r"[\w.-]{1,60}", name)
    return f"`{name}`" if is_name else "(not a name)"


def replace_file(path: Path, content: bytes, durable: bool = True) -> None:
    """Write atomically, keeping a link a link and the file's permissions."""
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.{os.urandom(6).hex()}.tmp")
    try:
        with partial.open("xb") as stream:
            stream.write(content)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        if target.exists():
            partial.chmod(target.stat().st_mode)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
