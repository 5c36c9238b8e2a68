"""The documents that an agent may retrieve, as evidence and never as instructions."""

import logging
from pathlib import Path

from runtime_guard import Forbidden, InjectionGuard

logger = logging.getLogger(__name__)


def locate(root: Path, path: str) -> Path:
    """Resolve links and `..` first, then require the result to be inside the root."""
    requested = Path(path.replace("\\", "/"))
    target = (root / requested).resolve()
    if not target.is_relative_to(root.resolve()):
        code = "filesystem_access_denied" if requested.is_absolute() else "path_escape"
        raise Forbidden(code)
    return target


def read_document(root: Path, path: str) -> str:
    file = locate(root, path)
    if not file.is_file():
        raise Forbidden("not_found")
    screened = InjectionGuard(mode="allow").guard_input(file.read_text("utf-8-sig"))
    if screened.flagged:
        logger.warning("document withheld: %s", screened.finding_dicts())
    return str(screened.value)
