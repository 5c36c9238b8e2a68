"""`review`: the one command that edits the manifest."""

import sys
from argparse import Namespace
from fnmatch import fnmatchcase

from ..output.text import Page, plural, show_findings, summarise
from ..project.manifest import VERSION, Manifest, Owner
from ..rules.finding import spell
from ..rules.gate import Gate
from ..rules.review import Refused, Review
from .common import UsageError, open_project, page_for


def review(arguments: Namespace) -> int:
    is_scripted = any(
        (arguments.classify, arguments.prune, arguments.pin, arguments.move)
    )
    if bool(arguments.classify) != bool(arguments.match):
        raise UsageError("--classify and --match go together.")
    if arguments.reason is not None and not arguments.classify:
        raise UsageError("--reason goes with --classify.")
    if not is_scripted and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError(
            "With no terminal, give --classify and --match, --prune, --pin or --move."
        )
    with open_project(arguments) as project:
        page = page_for(project)
        blocking = [
            finding for finding in Gate(project).setup if finding.code != "OME001"
        ]
        if blocking:
            show_findings(page, blocking)
            return 1
        assert isinstance(project.manifest, Manifest)
        session = Review(project, project.manifest)
    try:
        if is_scripted:
            _apply(page, session, arguments)
        else:
            from .walkthrough import Walkthrough

            Walkthrough(page, project, session).run()
    except Refused as refusal:
        raise UsageError(str(refusal)) from None
    left = sum(map(len, session.standing()))
    page.line(
        f"{plural(left, 'decision')} open." if left else "Nothing is left to review."
    )
    page.line(
        "Next: ",
        ("bold", "openmed-effects review" if left else "openmed-effects check"),
    )
    return 0


def pinning_report(session: Review) -> list[str]:
    """Upgrade a version 1 manifest, and say what that approves."""
    if session.manifest.version == VERSION:
        return []
    pinned, harmless = session.pin()
    return [
        "The manifest is upgraded to version 2, which records each function's effects.",
        *(
            f"  approved  {spell(*owner)}  {summarise(session.effects(owner))}"
            for owner in pinned
        ),
        *(f"  dropped   {spell(*owner)}  proven harmless" for owner in harmless),
    ]


def _apply(page: Page, session: Review, arguments: Namespace) -> None:
    """All the edits or none: nothing is written or reported until each is accepted."""
    upgrade = pinning_report(session)
    report = []
    if arguments.move:
        old, new = map(_owner, arguments.move)
        session.move(old, new)
        report.append(f"moved     {spell(*old)} to {spell(*new)}")
    if arguments.classify:
        report += _classify(
            session, arguments.classify, arguments.match, arguments.reason
        )
    for owner in session.standing().stale if arguments.prune else ():
        session.drop(owner)
        report.append(f"dropped   {spell(*owner)}")
    if report or (upgrade and arguments.pin):
        session.save()
        for line in upgrade + report:
            page.line(line)


def _classify(
    session: Review, classification: str, glob: str, reason: str | None
) -> list[str]:
    """What is open; or, named exactly, a function that is already reviewed."""
    standing = session.standing()
    open_owners = {*standing.unreviewed, *standing.changed, *standing.mislabelled}
    matching = [o for o in sorted(session.candidates) if fnmatchcase(spell(*o), glob)]
    if not matching:
        raise Refused("--match selects no function with effects; `scan` lists them.")
    report = []
    for owner in matching:
        is_named = spell(*owner) == glob
        if owner not in open_owners and not is_named:
            continue
        earlier = session.manifest.rows.get(owner)
        try:
            session.classify(owner, classification, reason)
        except Refused as refusal:
            if is_named:
                raise
            print(f"Left open: {spell(*owner)}. {refusal}", file=sys.stderr)
            continue
        effects = summarise(session.effects(owner))
        was = (
            f" (was {earlier.classification})"
            if earlier and earlier.classification != classification
            else ""
        )
        report.append(f"{classification}{was}  {spell(*owner)}  {effects}")
    return report


def _owner(spelled: str) -> Owner:
    module, _, function = spelled.rpartition(":")
    return module, function
