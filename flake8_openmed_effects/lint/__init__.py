"""Second opinions: ruff and Semgrep, held to the same policy as the gate."""
