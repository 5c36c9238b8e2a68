"""All the rules, run together."""

from functools import cached_property

from ..facts.source import deep_stack
from ..project.layout import SourceFile
from ..project.manifest import Manifest
from ..project.project import Project
from ..project.reach import Reach
from .adapters import adapter_findings, without_waived
from .finding import Finding
from .inventory import inventory_findings
from .reachability import reachability_findings
from .setup import invalid_configuration, invalid_manifest, unreadable_sources


class Gate:
    def __init__(self, project: Project) -> None:
        self.project = project

    def findings(self) -> list[Finding]:
        found = [*self.setup, *self.across_files, *self._against_manifest(None)]
        return without_waived(self.project, sorted(set(found)))

    def findings_in(self, file: SourceFile) -> list[Finding]:
        found = [*self.across_files, *self._against_manifest(file.module)]
        return sorted({finding for finding in found if finding.path == file.path})

    def waived(self) -> list[Finding]:
        found = set(self.across_files)
        return sorted(found.difference(without_waived(self.project, found)))

    def rows_without_a_file(self) -> list[Finding]:
        listed = {module for module, _ in self.project.rows}
        gone = listed - {file.module for file in self.project.layout.checked()}
        return [
            finding
            for module in sorted(gone)
            for finding in self._against_manifest(module)
        ]

    @cached_property
    def setup(self) -> list[Finding]:
        project = self.project
        found = [*invalid_configuration(project), *invalid_manifest(project)]
        return (
            found if project.config.problem else [*found, *unreadable_sources(project)]
        )

    @property
    def gaps(self) -> list[Finding]:
        """What kept the gate from reading everything. The manifest has no part."""
        return sorted(finding for finding in self.setup if finding.code != "OME002")

    @cached_property
    def across_files(self) -> list[Finding]:
        project = self.project
        if project.config.problem:
            return []
        reachable = reachability_findings(project, Reach(project))
        with deep_stack():
            found = [*reachable, *adapter_findings(project)]
        checked = {file.path for file in project.layout.checked()}
        return [f for f in found if f.path in checked or not f.code.startswith("OME3")]

    def _against_manifest(self, module: str | None) -> list[Finding]:
        project, manifest = self.project, self.project.manifest
        if not isinstance(manifest, Manifest) and not project.manifest_path.exists():
            manifest = Manifest()
        if project.config.problem or not isinstance(manifest, Manifest):
            return []
        return list(inventory_findings(project, manifest, module))
