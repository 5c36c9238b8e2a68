"""FHIR input screening."""
