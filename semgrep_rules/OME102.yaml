# Written by `openmed-effects rules`. Run it again instead of editing this.
rules:
- id: OME102
  languages: [python]
  severity: ERROR
  message: OME102 Unreviewed database write. Run `openmed-effects review` and classify the
    function. If it writes nothing, let the source prove so, with a constant argument or an
    annotated receiver. A `noqa` does not pass the gate.
  metadata:
    code: OME102
    cwe: CWE-862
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
    - /examples/booking/booking/diagnostics.py
    - /examples/booking/booking/store.py
    - /flake8_openmed_effects/cli/diff.py
    - /runtime_guard/src/runtime_guard/harness/allowance.py
  options:
    symbolic_propagation: true
  patterns:
  - pattern-either:
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(_execute | abulk_create
            | abulk_update | add_all | adelete | aget_or_create | asave | aupdate_or_create
            | bulk_create | bulk_insert_mappings | bulk_save_objects | bulk_update | bulk_update_mappings
            | bulk_write | callproc | commit | copy_expert | copy_records_to_table | copy_to_table
            | create_all | create_collection | create_index | create_indexes | create_tables
            | delete_by_id | delete_by_query | delete_instance | delete_many | delete_one
            | drop_all | drop_collection | drop_database | drop_index | drop_indexes | drop_tables
            | exec_driver_sql | execute | execute_batch | execute_fetchall | execute_insert
            | execute_many | execute_sql | execute_values | executemany | executescript |
            find_one_and_delete | find_one_and_replace | find_one_and_update | flushall |
            flushdb | hdel | hincrby | hmset | hset | hsetnx | insertInto | insert_into |
            insert_many | insert_one | insert_rows | insert_rows_json | load_table_from_dataframe
            | load_table_from_file | load_table_from_json | load_table_from_uri | lpush |
            mset | replace_one | rpush | sadd | saveAsTable | setex | setnx | to_gbq | to_sql
            | tpc_commit | update_by_query | update_many | update_one | update_or_create |
            upsert | write_database | write_delta | write_iceberg | write_pandas | xadd |
            zadd)\b)).*
      - pattern-either:
        - pattern: $OBJECT.$NAME(...)
        - pattern: $NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(_execute | abulk_create | abulk_update | add_all | adelete | aget_or_create
            | asave | aupdate_or_create | bulk_create | bulk_insert_mappings | bulk_save_objects
            | bulk_update | bulk_update_mappings | bulk_write | callproc | commit | copy_expert
            | copy_records_to_table | copy_to_table | create_all | create_collection | create_index
            | create_indexes | create_tables | delete_by_id | delete_by_query | delete_instance
            | delete_many | delete_one | drop_all | drop_collection | drop_database | drop_index
            | drop_indexes | drop_tables | exec_driver_sql | execute | execute_batch | execute_fetchall
            | execute_insert | execute_many | execute_sql | execute_values | executemany |
            executescript | find_one_and_delete | find_one_and_replace | find_one_and_update
            | flushall | flushdb | hdel | hincrby | hmset | hset | hsetnx | insertInto | insert_into
            | insert_many | insert_one | insert_rows | insert_rows_json | load_table_from_dataframe
            | load_table_from_file | load_table_from_json | load_table_from_uri | lpush |
            mset | replace_one | rpush | sadd | saveAsTable | setex | setnx | to_gbq | to_sql
            | tpc_commit | update_by_query | update_many | update_one | update_or_create |
            upsert | write_database | write_delta | write_iceberg | write_pandas | xadd |
            zadd)$
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(aggregate | fetch | fetch_all
              | fetch_one | fetch_val | fetchmany | fetchrow | fetchval | prepare | query
              | raw | read_database | read_database_uri | read_sql | read_sql_query | scalar
              | scalars | sql)\b)).*
        - pattern-either:
          - pattern: $OBJECT.$NAME(...)
          - pattern: $NAME(...)
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(aggregate | fetch | fetch_all | fetch_one | fetch_val | fetchmany
              | fetchrow | fetchval | prepare | query | raw | read_database | read_database_uri
              | read_sql | read_sql_query | scalar | scalars | sql)$
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN|(CREATE|DROP|ALTER)\s+TABLE))).*
        - pattern: $CALL("=~/^\s*(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN|(CREATE|DROP|ALTER)\s+TABLE)(\W|$)/",
            ...)
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(_execute | abulk_create
            | abulk_update | add_all | adelete | aget_or_create | asave | aupdate_or_create
            | bulk_create | bulk_insert_mappings | bulk_save_objects | bulk_update | bulk_update_mappings
            | bulk_write | callproc | commit | copy_expert | copy_records_to_table | copy_to_table
            | create_all | create_collection | create_index | create_indexes | create_tables
            | delete_by_id | delete_by_query | delete_instance | delete_many | delete_one
            | drop_all | drop_collection | drop_database | drop_index | drop_indexes | drop_tables
            | exec_driver_sql | execute | execute_batch | execute_fetchall | execute_insert
            | execute_many | execute_sql | execute_values | executemany | executescript |
            find_one_and_delete | find_one_and_replace | find_one_and_update | flushall |
            flushdb | hdel | hincrby | hmset | hset | hsetnx | insertInto | insert_into |
            insert_many | insert_one | insert_rows | insert_rows_json | load_table_from_dataframe
            | load_table_from_file | load_table_from_json | load_table_from_uri | lpush |
            mset | replace_one | rpush | sadd | saveAsTable | setex | setnx | to_gbq | to_sql
            | tpc_commit | update_by_query | update_many | update_one | update_or_create |
            upsert | write_database | write_delta | write_iceberg | write_pandas | xadd |
            zadd)\b)).*
      - pattern-either:
        - pattern-either:
          - pattern: getattr($OBJECT, "=~/^(?:_execute|abulk_create|abulk_update|add_all|adelete|aget_or_create|asave|aupdate_or_create|bulk_create|bulk_insert_mappings|bulk_save_objects|bulk_update|bulk_update_mappings|bulk_write|callproc|commit|copy_expert|copy_records_to_table|copy_to_table|create_all|create_collection|create_index|create_indexes|create_tables|delete_by_id|delete_by_query|delete_instance|delete_many|delete_one|drop_all|drop_collection|drop_database|drop_index|drop_indexes|drop_tables|exec_driver_sql|execute|execute_batch|execute_fetchall|execute_insert|execute_many|execute_sql|execute_values|executemany|executescript|find_one_and_delete|find_one_and_replace|find_one_and_update|flushall|flushdb|hdel|hincrby|hmset|hset|hsetnx|insertInto|insert_into|insert_many|insert_one|insert_rows|insert_rows_json|load_table_from_dataframe|load_table_from_file|load_table_from_json|load_table_from_uri|lpush|mset|replace_one|rpush|sadd|saveAsTable|setex|setnx|to_gbq|to_sql|tpc_commit|update_by_query|update_many|update_one|update_or_create|upsert|write_database|write_delta|write_iceberg|write_pandas|xadd|zadd)$/",
              ...)(...)
          - pattern: operator.methodcaller("=~/^(?:_execute|abulk_create|abulk_update|add_all|adelete|aget_or_create|asave|aupdate_or_create|bulk_create|bulk_insert_mappings|bulk_save_objects|bulk_update|bulk_update_mappings|bulk_write|callproc|commit|copy_expert|copy_records_to_table|copy_to_table|create_all|create_collection|create_index|create_indexes|create_tables|delete_by_id|delete_by_query|delete_instance|delete_many|delete_one|drop_all|drop_collection|drop_database|drop_index|drop_indexes|drop_tables|exec_driver_sql|execute|execute_batch|execute_fetchall|execute_insert|execute_many|execute_sql|execute_values|executemany|executescript|find_one_and_delete|find_one_and_replace|find_one_and_update|flushall|flushdb|hdel|hincrby|hmset|hset|hsetnx|insertInto|insert_into|insert_many|insert_one|insert_rows|insert_rows_json|load_table_from_dataframe|load_table_from_file|load_table_from_json|load_table_from_uri|lpush|mset|replace_one|rpush|sadd|saveAsTable|setex|setnx|to_gbq|to_sql|tpc_commit|update_by_query|update_many|update_one|update_or_create|upsert|write_database|write_delta|write_iceberg|write_pandas|xadd|zadd)$/",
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
              regex: ^(?x)(_execute | abulk_create | abulk_update | add_all | adelete | aget_or_create
                | asave | aupdate_or_create | bulk_create | bulk_insert_mappings | bulk_save_objects
                | bulk_update | bulk_update_mappings | bulk_write | callproc | commit | copy_expert
                | copy_records_to_table | copy_to_table | create_all | create_collection |
                create_index | create_indexes | create_tables | delete_by_id | delete_by_query
                | delete_instance | delete_many | delete_one | drop_all | drop_collection
                | drop_database | drop_index | drop_indexes | drop_tables | exec_driver_sql
                | execute | execute_batch | execute_fetchall | execute_insert | execute_many
                | execute_sql | execute_values | executemany | executescript | find_one_and_delete
                | find_one_and_replace | find_one_and_update | flushall | flushdb | hdel |
                hincrby | hmset | hset | hsetnx | insertInto | insert_into | insert_many |
                insert_one | insert_rows | insert_rows_json | load_table_from_dataframe |
                load_table_from_file | load_table_from_json | load_table_from_uri | lpush
                | mset | replace_one | rpush | sadd | saveAsTable | setex | setnx | to_gbq
                | to_sql | tpc_commit | update_by_query | update_many | update_one | update_or_create
                | upsert | write_database | write_delta | write_iceberg | write_pandas | xadd
                | zadd)$
- id: OME102_typed
  languages: [python]
  severity: ERROR
  message: OME102 Unreviewed database write. Run `openmed-effects review` and classify the
    function. If it writes nothing, let the source prove so, with a constant argument or an
    annotated receiver. A `noqa` does not pass the gate.
  metadata:
    code: OME102
    cwe: CWE-862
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
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(psycopg | psycopg2 | psycopg_pool)\b)
            (?=.*?\b(?=\w\w)(copy_from | lobject | write_row)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(psycopg | psycopg2 | psycopg_pool)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(psycopg | psycopg2 | psycopg_pool)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(copy_from | lobject | write_row)$
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(psycopg | psycopg_pool)\b)
              (?=.*?\b(?=\w\w)(copy)\b)).*
        - pattern-either:
          - patterns:
            - pattern-either:
              - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
              - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
              - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
            - metavariable-regex:
                metavariable: $LIBRARY
                regex: ^(?x)(psycopg | psycopg_pool)$
            - pattern: $FROM.$MAKER(...).$NAME(...)
            - metavariable-regex:
                metavariable: $MAKER
                regex: (\w*Cursor|\w*cursor)$
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - pattern-inside:
                pattern-either:
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
            - metavariable-regex:
                metavariable: $LIBRARY
                regex: ^(?x)(psycopg | psycopg_pool)$
            - metavariable-regex:
                metavariable: $MAKER
                regex: (\w*Cursor|\w*cursor)$
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(copy)$
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN|(CREATE|DROP|ALTER)\s+TABLE))).*
        - pattern: $CALL("=~/^\s*(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN|(CREATE|DROP|ALTER)\s+TABLE)(\W|$)/",
            ...)
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(asyncpg)\b) (?=.*?\b(?=\w\w)(copy_from_query
              | cursor | fetch | fetchmany | fetchrow | fetchval | prepare)\b)).*
        - pattern-either:
          - patterns:
            - pattern-either:
              - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
              - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
              - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
            - metavariable-regex:
                metavariable: $LIBRARY
                regex: ^(?x)(asyncpg)$
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - pattern-inside:
                pattern-either:
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
            - metavariable-regex:
                metavariable: $LIBRARY
                regex: ^(?x)(asyncpg)$
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(copy_from_query | cursor | fetch | fetchmany | fetchrow | fetchval
              | prepare)$
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN|(CREATE|DROP|ALTER)\s+TABLE))).*
        - pattern: $CALL("=~/^\s*(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN|(CREATE|DROP|ALTER)\s+TABLE)(\W|$)/",
            ...)
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(aiosqlite | sqlite3)\b)
            (?=.*?\b(?=\w\w)(backup | blobopen | deserialize)\b)).*
      - pattern-either:
        - pattern: aiosqlite.Connection(...).$NAME(...)
        - pattern: aiosqlite.connect(...).$NAME(...)
        - pattern: sqlite3.Connection(...).$NAME(...)
        - pattern: sqlite3.connect(...).$NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(backup | blobopen | deserialize)$
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(pymysql)\b) (?=.*?\b(?=\w\w)(query)\b)).*
        - pattern-either:
          - patterns:
            - pattern-either:
              - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
              - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
              - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
            - metavariable-regex:
                metavariable: $LIBRARY
                regex: ^(?x)(pymysql)$
            - pattern: $FROM.$MAKER(...).$NAME(...)
            - metavariable-regex:
                metavariable: $MAKER
                regex: (\w*Connection|\w*connect)$
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - pattern-inside:
                pattern-either:
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
            - metavariable-regex:
                metavariable: $LIBRARY
                regex: ^(?x)(pymysql)$
            - metavariable-regex:
                metavariable: $MAKER
                regex: (\w*Connection|\w*connect)$
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(query)$
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN|(CREATE|DROP|ALTER)\s+TABLE))).*
        - pattern: $CALL("=~/^\s*(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN|(CREATE|DROP|ALTER)\s+TABLE)(\W|$)/",
            ...)
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(duckdb)\b) (?=.*?\b(?=\w\w)(from_query
              | query | sql)\b)).*
        - pattern-either:
          - pattern: duckdb.$NAME(...)
          - pattern: duckdb.DuckDBPyConnection(...).$NAME(...)
          - pattern: duckdb.DuckDBPyConnection(...).cursor(...).$NAME(...)
          - pattern: duckdb.connect(...).$NAME(...)
          - pattern: duckdb.connect(...).cursor(...).$NAME(...)
          - pattern: duckdb.cursor(...).$NAME(...)
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(from_query | query | sql)$
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN|(CREATE|DROP|ALTER)\s+TABLE))).*
        - pattern: $CALL("=~/^\s*(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN|(CREATE|DROP|ALTER)\s+TABLE)(\W|$)/",
            ...)
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(duckdb)\b) (?=.*?\b(?=\w\w)(append
            | checkpoint)\b)).*
      - pattern-either:
        - pattern: duckdb.$NAME(...)
        - pattern: duckdb.DuckDBPyConnection(...).$NAME(...)
        - pattern: duckdb.DuckDBPyConnection(...).cursor(...).$NAME(...)
        - pattern: duckdb.connect(...).$NAME(...)
        - pattern: duckdb.connect(...).cursor(...).$NAME(...)
        - pattern: duckdb.cursor(...).$NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(append | checkpoint)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(duckdb)\b) (?=.*?\b(?=\w\w)(create
            | create_view | insert | to_table | to_view | update)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(duckdb)$
          - pattern: $FROM.$MAKER(...).$NAME(...)
          - metavariable-regex:
              metavariable: $MAKER
              regex: (DuckDBPyRelation|filter|from_df|query|read_csv|read_parquet|sql|table)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(duckdb)$
          - metavariable-regex:
              metavariable: $MAKER
              regex: (DuckDBPyRelation|filter|from_df|query|read_csv|read_parquet|sql|table)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(create | create_view | insert | to_table | to_view | update)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(flask_sqlalchemy | sqlalchemy
            | sqlmodel)\b) (?=.*?\b(?=\w\w)(add | delete_all | flush | merge | merge_all)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(flask_sqlalchemy | sqlalchemy | sqlmodel)$
          - pattern: $FROM.$MAKER(...).$NAME(...)
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*Session|\w*object_session|\w*scoped_session)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(flask_sqlalchemy | sqlalchemy | sqlmodel)$
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*Session|\w*object_session|\w*scoped_session)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(add | delete_all | flush | merge | merge_all)$
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(flask_sqlalchemy | sqlalchemy
              | sqlmodel)\b) (?=.*?\b(?=\w\w)(exec | scalar | scalars | stream_scalars)\b)).*
        - pattern-either:
          - patterns:
            - pattern-either:
              - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
              - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
              - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
            - metavariable-regex:
                metavariable: $LIBRARY
                regex: ^(?x)(flask_sqlalchemy | sqlalchemy | sqlmodel)$
            - pattern: $FROM.$MAKER(...).$NAME(...)
            - metavariable-regex:
                metavariable: $MAKER
                regex: (\w*Session|\w*object_session|\w*scoped_session)$
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - pattern-inside:
                pattern-either:
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
            - metavariable-regex:
                metavariable: $LIBRARY
                regex: ^(?x)(flask_sqlalchemy | sqlalchemy | sqlmodel)$
            - metavariable-regex:
                metavariable: $MAKER
                regex: (\w*Session|\w*object_session|\w*scoped_session)$
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(exec | scalar | scalars | stream_scalars)$
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN|(CREATE|DROP|ALTER)\s+TABLE))).*
        - pattern: $CALL("=~/^\s*(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN|(CREATE|DROP|ALTER)\s+TABLE)(\W|$)/",
            ...)
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(flask_sqlalchemy | sqlalchemy
            | sqlmodel)\b) (?=.*?\b(?=\w\w)(update)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(flask_sqlalchemy | sqlalchemy | sqlmodel)$
          - pattern: $FROM.$MAKER(...).$NAME(...)
          - metavariable-regex:
              metavariable: $MAKER
              regex: (Query|query)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(flask_sqlalchemy | sqlalchemy | sqlmodel)$
          - metavariable-regex:
              metavariable: $MAKER
              regex: (Query|query)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(update)$
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(query\()) (?=.*?\b(?=\w\w)(update)\b)).*
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - metavariable-regex:
              metavariable: $OBJECT
              regex: (?s)(?:.*\.)?query(\((?:[^()]++|(?-1))*+\))(?:|(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*\s*\.filter(\((?:[^()]++|(?-1))*+\))|(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*\s*\.filter_by(\((?:[^()]++|(?-1))*+\)))$
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(update)$
      - metavariable-regex:
          metavariable: $OBJECT
          regex: (?!(self\.)?\w+$)
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(sqlalchemy)\b) (?=.*?\b(?=\w\w)(create
            | drop)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(sqlalchemy)$
          - pattern: $FROM.$MAKER(...).$NAME(...)
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*Index|\w*Sequence|\w*Table)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(sqlalchemy)$
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*Index|\w*Sequence|\w*Table)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(create | drop)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(alembic)\b) (?=.*?\b(?=\w\w)(add_column
            | alter_column | batch_alter_table | bulk_insert | create_foreign_key | create_table
            | create_unique_constraint | drop_column | drop_constraint | drop_table | rename_table)\b)).*
      - pattern: alembic.op.$NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(add_column | alter_column | batch_alter_table | bulk_insert | create_foreign_key
            | create_table | create_unique_constraint | drop_column | drop_constraint | drop_table
            | rename_table)$
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(_default_manager\s*\.
              | get_queryset\( | objects\s*\.)) (?=.*?\b(?=\w\w)(acreate | aupdate | create
              | create_superuser | create_user | get_or_create | update)\b)).*
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - metavariable-regex:
              metavariable: $OBJECT
              regex: (?s)(?:.*\.)?(?:objects|_default_manager|get_queryset(\((?:[^()]++|(?-1))*+\)))(?:|(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*\s*\.all(\((?:[^()]++|(?-1))*+\))|(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*\s*\.filter(\((?:[^()]++|(?-1))*+\))|(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*\s*\.exclude(\((?:[^()]++|(?-1))*+\))|(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*\s*\.using(\((?:[^()]++|(?-1))*+\))|(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*\s*\.select_for_update(\((?:[^()]++|(?-1))*+\))|(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*\s*\.annotate(\((?:[^()]++|(?-1))*+\))|(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*\s*\.order_by(\((?:[^()]++|(?-1))*+\))|(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*\s*\.select_related(\((?:[^()]++|(?-1))*+\)))$
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(acreate | aupdate | create | create_superuser | create_user | get_or_create
              | update)$
      - metavariable-regex:
          metavariable: $OBJECT
          regex: (?!(self\.)?\w+$)
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(get_queryset\()) (?=.*?\b(?=\w\w)(save)\b)).*
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - metavariable-regex:
              metavariable: $OBJECT
              regex: (?s)(?:.*\.)?get_queryset(\((?:[^()]++|(?-1))*+\))(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*(?:(\((?:[^()]++|(?-1))*+\))|\[[^][]*\])$
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(save)$
      - metavariable-regex:
          metavariable: $OBJECT
          regex: (?!(self\.)?\w+$)
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(_default_manager\s*\.
              | objects\s*\.)) (?=.*?\b(?=\w\w)(save | save_m2m)\b)).*
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - metavariable-regex:
              metavariable: $OBJECT
              regex: (?s)(?:.*\.)?(?:objects|_default_manager)(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*(?:(\((?:[^()]++|(?-1))*+\))|\[[^][]*\])$
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(save | save_m2m)$
      - metavariable-regex:
          metavariable: $OBJECT
          regex: (?!(self\.)?\w+$)
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(django | mongoengine | rest_framework)\b)
            (?=.*?\b(?=\w\w)(save | save_m2m)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(mongoengine)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(mongoengine)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(save | save_m2m)$
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(objects\s*\.)) (?=.*?\b(?=\w\w)(aadd
              | aclear | add | aremove | aset | clear | remove | set)\b)).*
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - metavariable-regex:
              metavariable: $OBJECT
              regex: (?s)(?:.*\.)?objects(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*\s*\.(?:get|first|last|create)(\((?:[^()]++|(?-1))*+\))\s*\.\w*$
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(aadd | aclear | add | aremove | aset | clear | remove | set)$
      - metavariable-regex:
          metavariable: $OBJECT
          regex: (?!(self\.)?\w+$)
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(django)\b) (?=.*?\b(?=\w\w)(aadd
            | aclear | add | adecr | adelete_many | aget_or_set | aincr | aset | aset_many
            | atouch | clear | decr | get_or_set | incr | set | set_many | touch)\b)).*
      - pattern-either:
        - pattern: django.core.cache.BaseCache(...).$NAME(...)
        - pattern: django.core.cache.cache.$NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(aadd | aclear | add | adecr | adelete_many | aget_or_set | aincr |
            aset | aset_many | atouch | clear | decr | get_or_set | incr | set | set_many
            | touch)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(django)\b) (?=.*?\b(?=\w\w)(RunSQL)\b)).*
      - pattern: django.db.migrations.$NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(RunSQL)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(peewee | playhouse)\b) (?=.*?\b(?=\w\w)(create
            | create_table | drop_table | get_or_create | insert | insert_from | replace |
            replace_many | save | set_by_id | truncate_table | update)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(peewee | playhouse)$
          - pattern: $FROM.$MAKER(...).$NAME(...)
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*Model|create|first|get|get_by_id|get_or_none)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(peewee | playhouse)$
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*Model|create|first|get|get_by_id|get_or_none)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(create | create_table | drop_table | get_or_create | insert | insert_from
            | replace | replace_many | save | set_by_id | truncate_table | update)$
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(writeStream\s*\. | writeTo\(
              | write\s*\.)) (?=.*?\b(?=\w\w)(append | create | createOrReplace | csv | jdbc
              | json | orc | overwrite | overwritePartitions | parquet | replace | save |
              start | text | toTable)\b)).*
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - metavariable-regex:
              metavariable: $OBJECT
              regex: (?s)(?:.*\.)?(?:write|writeStream|writeTo(\((?:[^()]++|(?-1))*+\)))(?!\B\w)(?:\s*\.\w+|(\((?:[^()]++|(?-1))*+\)))*$
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(append | create | createOrReplace | csv | jdbc | json | orc | overwrite
              | overwritePartitions | parquet | replace | save | start | text | toTable)$
      - metavariable-regex:
          metavariable: $OBJECT
          regex: (?!(self\.)?\w+$)
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(pyspark)\b) (?=.*?\b(?=\w\w)(sql)\b)).*
        - pattern-either:
          - patterns:
            - pattern-either:
              - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
              - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
              - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
            - metavariable-regex:
                metavariable: $LIBRARY
                regex: ^(?x)(pyspark)$
            - pattern: $FROM.$MAKER(...).$NAME(...)
            - metavariable-regex:
                metavariable: $MAKER
                regex: (\w*SparkSession|\w*getActiveSession|\w*getOrCreate)$
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - pattern-inside:
                pattern-either:
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
            - metavariable-regex:
                metavariable: $LIBRARY
                regex: ^(?x)(pyspark)$
            - metavariable-regex:
                metavariable: $MAKER
                regex: (\w*SparkSession|\w*getActiveSession|\w*getOrCreate)$
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(sql)$
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN|(CREATE|DROP|ALTER)\s+TABLE))).*
        - pattern: $CALL("=~/^\s*(?is:INSERT\s+INTO|UPDATE\s+\S+\s+SET|DELETE\s+FROM|COPY\s.*\sFROM\s+STDIN|(CREATE|DROP|ALTER)\s+TABLE)(\W|$)/",
            ...)
    - patterns:
      - patterns:
        - pattern-inside:
            pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(sproc\s*\. | udf\s*\.))
              (?=.*?\b(?=\w\w)(register)\b)).*
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - metavariable-regex:
              metavariable: $OBJECT
              regex: (?s)(?:.*\.)?(?:udf|sproc)$
        - metavariable-regex:
            metavariable: $NAME
            regex: ^(?x)(register)$
      - metavariable-regex:
          metavariable: $OBJECT
          regex: (?!(self\.)?\w+$)
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(elasticsearch | elasticsearch\*\*Elasticsearch
            | elasticsearch\*\*OpenSearch | opensearchpy | opensearchpy\*\*Elasticsearch |
            opensearchpy\*\*OpenSearch)\b) (?=.*?\b(?=\w\w)(bulk | create | index | reindex
            | streaming_bulk | update)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(elasticsearch | opensearchpy)$
          - pattern: $FROM.$MAKER(...).$NAME(...)
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*Elasticsearch|\w*OpenSearch)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(elasticsearch | opensearchpy)$
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*Elasticsearch|\w*OpenSearch)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(bulk | create | index | reindex | streaming_bulk | update)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(firebase_admin\*\*batch
            | firebase_admin\*\*child | firebase_admin\*\*collection | firebase_admin\*\*document
            | firebase_admin\*\*reference | firebase_admin\*\*transaction | google)\b) (?=.*?\b(?=\w\w)(add
            | create | push | set | update)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(firebase_admin)$
          - pattern: $FROM.$MAKER(...).$NAME(...)
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*batch|\w*child|\w*collection|\w*document|\w*reference|\w*transaction)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(firebase_admin)$
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*batch|\w*child|\w*collection|\w*document|\w*reference|\w*transaction)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(add | create | push | set | update)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(flask_pymongo | motor |
            pymongo)\b) (?=.*?\b(?=\w\w)(command | drop | rename)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(flask_pymongo | motor | pymongo)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(flask_pymongo | motor | pymongo)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(command | drop | rename)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(aioredis | django_redis
            | flask_redis | redis | valkey)\b) (?=.*?\b(?=\w\w)(append | blpop | brpop | config_set
            | copy | decr | decrby | eval | evalsha | execute_command | expire | expireat
            | fcall | geoadd | getdel | getex | getset | hincrbyfloat | incr | incrby | incrbyfloat
            | linsert | lmove | lpop | lrem | lset | ltrim | move | msetnx | persist | pexpire
            | pfadd | psetex | rename | renamenx | restore | rpop | rpoplpush | set | setbit
            | setrange | smove | spop | srem | unlink | xack | xdel | xtrim | zincrby | zpopmax
            | zpopmin | zrem | zremrangebyrank | zremrangebyscore)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(aioredis | django_redis | flask_redis | redis | valkey)$
          - pattern: $FROM.$MAKER(...).$NAME(...)
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*FlaskRedis|\w*Pipeline|\w*Redis|\w*RedisCluster|\w*Valkey|\w*from_url|\w*get_redis_connection|\w*json|\w*master_for|\w*pipeline)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(aioredis | django_redis | flask_redis | redis | valkey)$
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*FlaskRedis|\w*Pipeline|\w*Redis|\w*RedisCluster|\w*Valkey|\w*from_url|\w*get_redis_connection|\w*json|\w*master_for|\w*pipeline)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(append | blpop | brpop | config_set | copy | decr | decrby | eval |
            evalsha | execute_command | expire | expireat | fcall | geoadd | getdel | getex
            | getset | hincrbyfloat | incr | incrby | incrbyfloat | linsert | lmove | lpop
            | lrem | lset | ltrim | move | msetnx | persist | pexpire | pfadd | psetex | rename
            | renamenx | restore | rpop | rpoplpush | set | setbit | setrange | smove | spop
            | srem | unlink | xack | xdel | xtrim | zincrby | zpopmax | zpopmin | zrem | zremrangebyrank
            | zremrangebyscore)$
