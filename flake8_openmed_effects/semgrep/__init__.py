"""A project's policy, written as Semgrep rules that need nothing of ours to run."""
