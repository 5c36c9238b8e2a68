"""Arguments in, exit status out."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

from .. import __version__
from ..project.manifest import CLASSIFICATIONS
from .common import UsageError, report_crash

Handler = Callable[[argparse.Namespace], int]


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    gc.disable()  # Scanning syntax trees for cycles would take a third of the time.
    try:
        arguments = _parse(argv)
        status = _handler(arguments.command)(arguments)
        sys.stdout.flush()
    except UsageError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        try:
            if not isinstance(error, BrokenPipeError):
                report_crash(error, as_json="json" in argv or "--format=json" in argv)
            sys.stdout.flush()
        except OSError:  # The output is closed or full; Python would complain at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    finally:
        gc.freeze()
        gc.enable()
    return status


class _OpenMedForm(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError("effect_arguments_invalid")


def _parse(argv: list[str]) -> argparse.Namespace:
    parser, names = _parser()
    if argv and argv[0] in (*names, "-h", "--help", "--version"):
        return parser.parse_args(argv)
    form = _OpenMedForm(add_help=False, allow_abbrev=False)
    form.add_argument("--check", action="store_true")
    _add_project_arguments(form)
    arguments = form.parse_args(argv, argparse.Namespace(command="openmed"))
    if arguments.root and not os.path.isdir(arguments.root):
        form.error("")
    return arguments


def _add_project_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "root",
        nargs="?",
        metavar="ROOT",
        help="default: the nearest folder upward with a pyproject.toml",
    )
    parser.add_argument("--no-cache", action="store_true", help="read every file anew")


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="openmed-effects",
        description="Hold every way that code can write against a reviewed manifest.",
        epilog="With no command it prints the inventory, and with --check one code, "
        "as OpenMed's script does. Exit status: 0 clean, 1 findings, 2 wrong usage.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(
        name: str,
        summary: str,
        formats: Sequence[str] = (),
        subject: tuple[str, str] | None = None,
    ) -> argparse.ArgumentParser:
        command = commands.add_parser(
            name, help=summary, description=summary, allow_abbrev=False
        )
        if subject:
            command.add_argument(
                subject[0].lower(), metavar=subject[0], help=subject[1]
            )
        _add_project_arguments(command)
        if formats:
            command.add_argument("--format", choices=formats, default=formats[0])
        return command

    reports = "text", "json", "github", "sarif"
    add("check", "report every finding", reports).add_argument(
        "--since", metavar="REF", help="put findings on lines changed since then first"
    )
    lint = add("lint", "run the gate, ruff and Semgrep as one", reports)
    lint.add_argument("--sarif-file", metavar="PATH", help="write SARIF there too")
    lint.add_argument(
        "--since",
        metavar="REF",
        help="give ruff and Semgrep only the files changed since then, "
        "and put findings on changed lines first",
    )
    add("rules", "write the project's Semgrep rules").add_argument(
        "--check", action="store_true", help="fail if they are stale; write nothing"
    )
    add(
        "diff",
        "say which effects, rows and safeguards changed since a git revision",
        ("text", "markdown"),
        subject=("REF", "a commit, branch or tag"),
    )
    add("scan", "list every effect, whatever the manifest says", ("text", "json"))
    add("init", "write the configuration and an empty manifest")
    review = add("review", "decide what is open, and record it in the manifest")
    review.add_argument(
        "--classify", choices=CLASSIFICATIONS, help="approve what --match selects"
    )
    review.add_argument("--match", metavar="GLOB", help="over module:function")
    review.add_argument("--reason", metavar="TEXT", help="recorded in each row")
    review.add_argument("--prune", action="store_true", help="drop stale rows")
    review.add_argument(
        "--pin", action="store_true", help="upgrade a version 1 manifest"
    )
    review.add_argument(
        "--move", nargs=2, metavar=("OLD", "NEW"), help="carry a review over a rename"
    )
    add(
        "why",
        "show how a surface reaches a function, effect or module",
        subject=("NAME", "module, module:function, or a kind such as sql.delete"),
    )
    chart = add(
        "map",
        "list each tool, route and command with the effects that it can reach",
        ("text", "json", "mermaid"),
    )
    chart.add_argument(
        "--match", metavar="GLOB", help="only these handlers, over module:function"
    )
    fix = add("fix", "guard unscreened FHIR reads, and log findings in place of values")
    fix.add_argument(
        "--diff", action="store_true", help="show the edits; write nothing"
    )
    add("explain", "describe a rule, with examples", subject=("CODE", "such as OME101"))
    return parser, list(commands.choices)


def _handler(command: str) -> Handler:
    if command == "review":
        from .review import review

        return review
    if command == "init":
        from .init import init

        return init
    if command in ("why", "map"):
        from .graph import chart, why

        return why if command == "why" else chart
    if command == "fix":
        from .fix import fix

        return fix
    if command == "rules":
        from .rules import rules

        return rules
    if command == "lint":
        from .lint import lint

        return lint
    if command == "diff":
        from .diff import diff

        return diff
    from . import check

    handlers = {"check": check.check, "scan": check.scan, "explain": check.explain}
    return handlers.get(command, check.openmed_form)
