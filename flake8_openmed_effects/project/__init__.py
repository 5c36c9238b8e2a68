"""Configuration, files, manifest and cache, and what links facts across files."""
