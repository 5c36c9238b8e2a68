name: openmed-effects
description: Show on a pull request which new thing its Python code can do, and where.
branding:
  icon: shield
  color: blue

inputs:
  root:
    description: The project's folder, relative to the workspace.
    default: "."
  base:
    description: >-
      The revision to compare with, which the checkout must hold. Empty means that
      every file is scanned and no difference is shown.
    default: ${{ github.event.pull_request.base.sha }}
  python:
    description: A Python of 3.11 or newer that can parse the project.
    default: python3
  semgrep-version:
    description: The release of Semgrep to install.
    default: 1.190.0
  check-rules:
    description: Whether to fail if the committed `semgrep_rules` are out of date.
    default: "false"
  sarif-file:
    description: Where to write the findings as SARIF too. Empty means nowhere.
    default: ""

runs:
  using: composite
  steps:
    # `-I` keeps a pull request's own `venv.py` or `pip` folder from being imported.
    - name: Install
      shell: bash
      env:
        PYTHON: ${{ inputs.python }}
        SEMGREP_VERSION: ${{ inputs.semgrep-version }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/openmed-effects"
        "$PYTHON" -I -m venv "$RUNNER_TEMP/openmed-effects-semgrep"
        "$RUNNER_TEMP/openmed-effects/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
        "$RUNNER_TEMP/openmed-effects-semgrep/bin/pip" install --quiet "semgrep==$SEMGREP_VERSION"

    - name: Lint
      shell: bash
      env:
        ROOT: ${{ inputs.root }}
        BASE: ${{ inputs.base }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        OPENMED_EFFECTS_SEMGREP: ${{ runner.temp }}/openmed-effects-semgrep/bin/semgrep
      run: |
        "$RUNNER_TEMP/openmed-effects/bin/openmed-effects" lint --format github \
          --since="$BASE" --sarif-file="$SARIF_FILE" -- "$ROOT"

    - name: Summarise what changed
      if: ${{ !cancelled() && inputs.base != '' }}
      shell: bash
      env:
        ROOT: ${{ inputs.root }}
        BASE: ${{ inputs.base }}
      run: |
        "$RUNNER_TEMP/openmed-effects/bin/openmed-effects" diff --format markdown \
          -- "$BASE" "$ROOT" >> "$GITHUB_STEP_SUMMARY"

    - name: Check the Semgrep rules
      if: ${{ !cancelled() && inputs.check-rules == 'true' }}
      shell: bash
      env:
        ROOT: ${{ inputs.root }}
      run: |
        "$RUNNER_TEMP/openmed-effects/bin/openmed-effects" rules --check -- "$ROOT"
