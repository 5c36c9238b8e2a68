# Written by `openmed-effects rules`. Run it again instead of editing this.
rules:
- id: OME104
  languages: [python]
  severity: ERROR
  message: OME104 Unreviewed dynamic call, import or exec. Limit the name to constants that
    the source shows, or run `openmed-effects review` and classify the function.
  metadata:
    code: OME104
    cwe: CWE-470
    category: security
  paths:
    include:
    - /examples/booking/booking/**/*.py
    - /flake8_openmed_effects/**/*.py
    - /runtime_guard/src/runtime_guard/**/*.py
    exclude:
    - /examples/booking/booking/**/.*
    - /flake8_openmed_effects/**/.*
    - /runtime_guard/src/runtime_guard/**/.*
    - /runtime_guard/src/runtime_guard/__init__.py
  options:
    symbolic_propagation: true
  patterns:
  - pattern-either:
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(__import__ | exec_module
            | import_module)\b)).*
      - pattern-either:
        - pattern: $OBJECT.$NAME(...)
        - pattern: $NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(__import__ | exec_module | import_module)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(__import__ | exec_module
            | import_module)\b)).*
      - pattern-either:
        - pattern-either:
          - pattern: getattr($OBJECT, "=~/^(?:__import__|exec_module|import_module)$/", ...)(...)
          - pattern: operator.methodcaller("=~/^(?:__import__|exec_module|import_module)$/",
              ...)(...)
        - patterns:
          - patterns:
            - pattern-either:
              - pattern: $CALL($OBJECT.$NAME, ...)
              - pattern: $CALL($_, $OBJECT.$NAME, ...)
              - pattern: $CALL(..., fn=$OBJECT.$NAME, ...)
              - pattern: $CALL(..., func=$OBJECT.$NAME, ...)
              - pattern: $CALL(..., function=$OBJECT.$NAME, ...)
              - pattern: $CALL(..., target=$OBJECT.$NAME, ...)
            - metavariable-regex:
                metavariable: $CALL
                regex: (?s)(?:.*\.)?(?:Process|Thread|Timer|add_done_callback|add_job|add_task|apply|apply_async|async_to_sync|call|call_at|call_later|call_soon|call_soon_threadsafe|enqueue|filter|imap|imap_unordered|map|on_commit|partial|partialmethod|reduce|register|run_in_executor|run_in_threadpool|run_sync|starmap|start_soon|submit|sync_to_async|to_thread)$
          - metavariable-regex:
              metavariable: $NAME
              regex: ^(?x)(__import__ | exec_module | import_module)$
    - patterns:
      - pattern-either:
        - pattern: getattr($OBJECT, $COMPUTED, ...)(...)
        - pattern: operator.methodcaller($COMPUTED, ...)(...)
      - pattern-not:
          pattern-either:
          - pattern: getattr($OBJECT, "...", ...)(...)
          - pattern: operator.methodcaller("...", ...)(...)
- id: OME104_typed
  languages: [python]
  severity: ERROR
  message: OME104 Unreviewed dynamic call, import or exec. Limit the name to constants that
    the source shows, or run `openmed-effects review` and classify the function.
  metadata:
    code: OME104
    cwe: CWE-470
    category: security
  paths:
    include:
    - /examples/booking/booking/**/*.py
    - /flake8_openmed_effects/**/*.py
    - /runtime_guard/src/runtime_guard/**/*.py
    exclude:
    - /examples/booking/booking/**/.*
    - /flake8_openmed_effects/**/.*
    - /runtime_guard/src/runtime_guard/**/.*
  options:
    symbolic_propagation: true
  patterns:
  - pattern-either:
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(aiosqlite | sqlite3)\b)
            (?=.*?\b(?=\w\w)(load_extension)\b)).*
      - pattern-either:
        - pattern: aiosqlite.Connection(...).$NAME(...)
        - pattern: aiosqlite.connect(...).$NAME(...)
        - pattern: sqlite3.Connection(...).$NAME(...)
        - pattern: sqlite3.connect(...).$NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(load_extension)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(eval | exec)\b)).*
      - pattern: $NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(eval | exec)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(runpy)\b) (?=.*?\b(?=\w\w)(run_path)\b)).*
      - pattern: runpy.$NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(run_path)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(importlib | zipimport)\b)
            (?=.*?\b(?=\w\w)(load_module)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(zipimport)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(zipimport)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(load_module)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(code)\b) (?=.*?\b(?=\w\w)(interact
            | runcode | runsource)\b)).*
      - pattern-either:
        - pattern: code.$NAME(...)
        - pattern: code.InteractiveConsole(...).$NAME(...)
        - pattern: code.InteractiveInterpreter(...).$NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(interact | runcode | runsource)$
