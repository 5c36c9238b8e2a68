"""`rules`: write the project's Semgrep rules, or say that they are out of date."""

from argparse import Namespace
from pathlib import Path

from ..output.text import plural, repository_prefix, show_findings
from ..project.files import replace_file
from ..rules.gate import Gate
from ..semgrep.ruleset import HEADER, Ruleset
from .common import UsageError, open_project, page_for

FOLDER = "semgrep_rules"


def rules(arguments: Namespace) -> int:
    with open_project(arguments) as project:
        page, root = page_for(project), project.config.root
        if problems := sorted(Gate(project).setup):
            show_findings(page, problems)
            return 1
        ruleset = Ruleset(project, project.layout.checked(), repository_prefix(root))
        wanted = ruleset.files()
    folder = root / FOLDER
    try:
        present = _texts_in(folder)
        ours = {name for name, text in present.items() if text.startswith(HEADER)}
        outdated = sorted(
            name for name in {*ours, *wanted} if present.get(name) != wanted.get(name)
        )
        if not arguments.check:
            if foreign := sorted(wanted.keys() & present.keys() - ours):
                raise UsageError(
                    f"{FOLDER}/{foreign[0]} was not written by this command; move it."
                )
            _update(folder, {name: wanted.get(name) for name in outdated})
    except OSError:
        raise UsageError(f"{FOLDER} cannot be read or written to.") from None
    if not outdated:
        page.line(f"{page.place(FOLDER)} is up to date.")
    elif not arguments.check:
        page.line(f"Updated {plural(len(outdated), 'file')} in {page.place(FOLDER)}.")
    else:
        for name in outdated:
            page.line(("bold", page.place(f"{FOLDER}/{name}")), " is out of date.")
        page.line("Next: ", ("bold", "openmed-effects rules"))
    return int(arguments.check and bool(outdated))


def _texts_in(folder: Path) -> dict[str, str]:
    """Line ends are left to git, which may have changed them."""
    return {
        path.name: path.read_text(encoding="utf-8-sig", errors="replace")
        for path in folder.glob("*")
        if path.is_file()
    }


def _update(folder: Path, texts: dict[str, str | None]) -> None:
    for name, text in texts.items():
        if text is None:
            (folder / name).unlink()
        else:
            replace_file(folder / name, text.encode())
