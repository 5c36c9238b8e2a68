# One edit can make a finding in another file, so each hook judges the whole project.
- id: openmed-effects
  name: openmed-effects check
  description: Hold every way that the code can write against the reviewed manifest.
  entry: openmed-effects check
  language: python
  pass_filenames: false
  always_run: true
- id: openmed-effects-rules
  name: openmed-effects rules --check
  description: Fail if the committed Semgrep rules are out of date.
  entry: openmed-effects rules --check
  language: python
  pass_filenames: false
  always_run: true
