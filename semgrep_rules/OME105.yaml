# Written by `openmed-effects rules`. Run it again instead of editing this.
rules:
- id: OME105
  languages: [python]
  severity: ERROR
  message: OME105 Unreviewed outbound effect. Run `openmed-effects review` and classify the
    function.
  metadata:
    code: OME105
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
    - /runtime_guard/src/runtime_guard/harness/watcher.py
  options:
    symbolic_propagation: true
  patterns:
  - pattern-either:
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(Popen | acknowledge | acknowledge_cumulative
            | basic_publish | batch_write_item | commit_transaction | copy_object | create_bucket
            | create_commit | create_repo | create_subprocess_exec | create_subprocess_shell
            | create_topics | delete_blob | delete_bucket | delete_item | delete_object |
            delete_objects | delete_repo | delete_topics | exec_command | negative_acknowledge
            | pipe_file | produce | publish_batch | push_to_hub | put_file | put_item | put_object
            | put_record | put_records | rm_file | send_and_wait | send_async | send_email
            | send_mail | send_mass_mail | send_message_batch | send_raw_email | send_task
            | sendall | sendfile | sendmail | sendmsg | sendto | sock_sendall | transact_write_items
            | update_item | upload_blob | upload_file | upload_fileobj | upload_folder | upload_from_file
            | upload_from_filename | upload_from_string | upload_large_folder | upload_part)\b)).*
      - pattern-either:
        - pattern: $OBJECT.$NAME(...)
        - pattern: $NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(Popen | acknowledge | acknowledge_cumulative | basic_publish | batch_write_item
            | commit_transaction | copy_object | create_bucket | create_commit | create_repo
            | create_subprocess_exec | create_subprocess_shell | create_topics | delete_blob
            | delete_bucket | delete_item | delete_object | delete_objects | delete_repo |
            delete_topics | exec_command | negative_acknowledge | pipe_file | produce | publish_batch
            | push_to_hub | put_file | put_item | put_object | put_record | put_records |
            rm_file | send_and_wait | send_async | send_email | send_mail | send_mass_mail
            | send_message_batch | send_raw_email | send_task | sendall | sendfile | sendmail
            | sendmsg | sendto | sock_sendall | transact_write_items | update_item | upload_blob
            | upload_file | upload_fileobj | upload_folder | upload_from_file | upload_from_filename
            | upload_from_string | upload_large_folder | upload_part)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(Popen | acknowledge | acknowledge_cumulative
            | basic_publish | batch_write_item | commit_transaction | copy_object | create_bucket
            | create_commit | create_repo | create_subprocess_exec | create_subprocess_shell
            | create_topics | delete_blob | delete_bucket | delete_item | delete_object |
            delete_objects | delete_repo | delete_topics | exec_command | negative_acknowledge
            | pipe_file | produce | publish_batch | push_to_hub | put_file | put_item | put_object
            | put_record | put_records | rm_file | send_and_wait | send_async | send_email
            | send_mail | send_mass_mail | send_message_batch | send_raw_email | send_task
            | sendall | sendfile | sendmail | sendmsg | sendto | sock_sendall | transact_write_items
            | update_item | upload_blob | upload_file | upload_fileobj | upload_folder | upload_from_file
            | upload_from_filename | upload_from_string | upload_large_folder | upload_part)\b)).*
      - pattern-either:
        - pattern-either:
          - pattern: getattr($OBJECT, "=~/^(?:Popen|acknowledge|acknowledge_cumulative|basic_publish|batch_write_item|commit_transaction|copy_object|create_bucket|create_commit|create_repo|create_subprocess_exec|create_subprocess_shell|create_topics|delete_blob|delete_bucket|delete_item|delete_object|delete_objects|delete_repo|delete_topics|exec_command|negative_acknowledge|pipe_file|produce|publish_batch|push_to_hub|put_file|put_item|put_object|put_record|put_records|rm_file|send_and_wait|send_async|send_email|send_mail|send_mass_mail|send_message_batch|send_raw_email|send_task|sendall|sendfile|sendmail|sendmsg|sendto|sock_sendall|transact_write_items|update_item|upload_blob|upload_file|upload_fileobj|upload_folder|upload_from_file|upload_from_filename|upload_from_string|upload_large_folder|upload_part)$/",
              ...)(...)
          - pattern: operator.methodcaller("=~/^(?:Popen|acknowledge|acknowledge_cumulative|basic_publish|batch_write_item|commit_transaction|copy_object|create_bucket|create_commit|create_repo|create_subprocess_exec|create_subprocess_shell|create_topics|delete_blob|delete_bucket|delete_item|delete_object|delete_objects|delete_repo|delete_topics|exec_command|negative_acknowledge|pipe_file|produce|publish_batch|push_to_hub|put_file|put_item|put_object|put_record|put_records|rm_file|send_and_wait|send_async|send_email|send_mail|send_mass_mail|send_message_batch|send_raw_email|send_task|sendall|sendfile|sendmail|sendmsg|sendto|sock_sendall|transact_write_items|update_item|upload_blob|upload_file|upload_fileobj|upload_folder|upload_from_file|upload_from_filename|upload_from_string|upload_large_folder|upload_part)$/",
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
              regex: ^(?x)(Popen | acknowledge | acknowledge_cumulative | basic_publish |
                batch_write_item | commit_transaction | copy_object | create_bucket | create_commit
                | create_repo | create_subprocess_exec | create_subprocess_shell | create_topics
                | delete_blob | delete_bucket | delete_item | delete_object | delete_objects
                | delete_repo | delete_topics | exec_command | negative_acknowledge | pipe_file
                | produce | publish_batch | push_to_hub | put_file | put_item | put_object
                | put_record | put_records | rm_file | send_and_wait | send_async | send_email
                | send_mail | send_mass_mail | send_message_batch | send_raw_email | send_task
                | sendall | sendfile | sendmail | sendmsg | sendto | sock_sendall | transact_write_items
                | update_item | upload_blob | upload_file | upload_fileobj | upload_folder
                | upload_from_file | upload_from_filename | upload_from_string | upload_large_folder
                | upload_part)$
- id: OME105_typed
  languages: [python]
  severity: ERROR
  message: OME105 Unreviewed outbound effect. Run `openmed-effects review` and classify the
    function.
  metadata:
    code: OME105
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
    - /flake8_openmed_effects/project/programs.py
    - /runtime_guard/src/runtime_guard/harness/self_test.py
  options:
    symbolic_propagation: true
  patterns:
  - pattern-either:
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(aioredis | django_redis
            | flask_redis | redis | valkey)\b) (?=.*?\b(?=\w\w)(publish | spublish)\b)).*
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
          regex: ^(?x)(publish | spublish)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(aiohttp)\b) (?=.*?\b(?=\w\w)(send_bytes
            | send_frame | send_json | send_str)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(aiohttp)$
          - pattern: $FROM.$MAKER(...).$NAME(...)
          - metavariable-regex:
              metavariable: $MAKER
              regex: (ws_connect)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(aiohttp)$
          - metavariable-regex:
              metavariable: $MAKER
              regex: (ws_connect)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(send_bytes | send_frame | send_json | send_str)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(subprocess)\b) (?=.*?\b(?=\w\w)(call
            | check_call | check_output | getoutput | getstatusoutput | run)\b)).*
      - pattern: subprocess.$NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(call | check_call | check_output | getoutput | getstatusoutput | run)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(os)\b) (?=.*?\b(?=\w\w)(execl
            | execle | execlp | execlpe | execv | execve | execvp | execvpe | popen | posix_spawn
            | posix_spawnp | spawnl | spawnle | spawnlp | spawnlpe | spawnv | spawnve | spawnvp
            | spawnvpe | startfile | system)\b)).*
      - pattern: os.$NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(execl | execle | execlp | execlpe | execv | execve | execvp | execvpe
            | popen | posix_spawn | posix_spawnp | spawnl | spawnle | spawnlp | spawnlpe |
            spawnv | spawnve | spawnvp | spawnvpe | startfile | system)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(pty)\b) (?=.*?\b(?=\w\w)(spawn)\b)).*
      - pattern: pty.$NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(spawn)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(socket | ssl)\b) (?=.*?\b(?=\w\w)(write)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(socket | ssl)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(socket | ssl)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(write)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(asyncio)\b) (?=.*?\b(?=\w\w)(open_connection
            | open_unix_connection)\b)).*
      - pattern: asyncio.$NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(open_connection | open_unix_connection)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(aiosmtplib | smtplib)\b)
            (?=.*?\b(?=\w\w)(data | send_message)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(aiosmtplib | smtplib)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(aiosmtplib | smtplib)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(data | send_message)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(ftplib)\b) (?=.*?\b(?=\w\w)(mkd
            | rename | rmd | storbinary | storlines)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(ftplib)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(ftplib)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(mkd | rename | rmd | storbinary | storlines)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(aiokafka | confluent_kafka
            | kafka | pulsar)\b) (?=.*?\b(?=\w\w)(commit_async | send_batch | unsubscribe)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(aiokafka | confluent_kafka | kafka | pulsar)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(aiokafka | confluent_kafka | kafka | pulsar)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(commit_async | send_batch | unsubscribe)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(aioboto3 | aiobotocore |
            boto3 | botocore | mypy_boto3_ | types_aiobotocore_ | types_boto3_)\b) (?=.*?\b(?=\w\w)(batch_writer
            | complete_multipart_upload | copy | copy_from | create_multipart_upload | create_secret
            | create_table | delete_message | delete_secret | delete_table | execute_statement
            | invoke | publish | put_bucket_acl | put_bucket_policy | put_events | put_log_events
            | put_metric_data | put_object_acl | put_object_tagging | put_parameter | put_secret_value
            | send_message | start_execution | start_fhir_export_job | start_fhir_import_job
            | update_secret)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(aioboto3 | aiobotocore | boto3 | botocore)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(aioboto3 | aiobotocore | boto3 | botocore)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(batch_writer | complete_multipart_upload | copy | copy_from | create_multipart_upload
            | create_secret | create_table | delete_message | delete_secret | delete_table
            | execute_statement | invoke | publish | put_bucket_acl | put_bucket_policy |
            put_events | put_log_events | put_metric_data | put_object_acl | put_object_tagging
            | put_parameter | put_secret_value | send_message | start_execution | start_fhir_export_job
            | start_fhir_import_job | update_secret)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(adlfs | adlfs\*\*FileSystem
            | fsspec | fsspec\*\*FileSystem | gcsfs | gcsfs\*\*FileSystem | huggingface_hub
            | huggingface_hub\*\*FileSystem | s3fs | s3fs\*\*FileSystem)\b) (?=.*?\b(?=\w\w)(copy
            | cp | cp_file | makedirs | mkdir | mkdirs | move | mv | pipe | rename | rm |
            rmdir | touch | upload | write_bytes | write_text)\b)).*
      - pattern-either:
        - patterns:
          - pattern-either:
            - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
            - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(adlfs | fsspec | gcsfs | huggingface_hub | s3fs)$
          - pattern: $FROM.$MAKER(...).$NAME(...)
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*FileSystem|filesystem)$
        - patterns:
          - pattern: $OBJECT.$NAME(...)
          - pattern-inside:
              pattern-either:
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
              - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
          - metavariable-regex:
              metavariable: $LIBRARY
              regex: ^(?x)(adlfs | fsspec | gcsfs | huggingface_hub | s3fs)$
          - metavariable-regex:
              metavariable: $MAKER
              regex: (\w*FileSystem|filesystem)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(copy | cp | cp_file | makedirs | mkdir | mkdirs | move | mv | pipe
            | rename | rm | rmdir | touch | upload | write_bytes | write_text)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(huggingface_hub)\b) (?=.*?\b(?=\w\w)(add_space_secret
            | comment_discussion | create_branch | create_discussion | create_pull_request
            | create_tag | delete_branch | delete_file | delete_files | delete_folder | delete_tag
            | merge_pull_request | metadata_update | move_repo | restart_space | super_squash_history
            | update_repo_settings)\b)).*
      - pattern-either:
        - pattern: huggingface_hub.$NAME(...)
        - pattern: huggingface_hub.hf_api.$NAME(...)
        - pattern-either:
          - patterns:
            - pattern-either:
              - pattern: $LIBRARY.$FIRST(...). ... .$NAME(...)
              - pattern: $LIBRARY.$A.$FIRST(...). ... .$NAME(...)
              - pattern: $LIBRARY.$A.$B.$FIRST(...). ... .$NAME(...)
            - metavariable-regex:
                metavariable: $LIBRARY
                regex: ^(?x)(huggingface_hub)$
            - pattern: $FROM.$MAKER(...).$NAME(...)
            - metavariable-regex:
                metavariable: $MAKER
                regex: (HfApi)$
          - patterns:
            - pattern: $OBJECT.$NAME(...)
            - pattern-inside:
                pattern-either:
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$MAKER, ...): ...'
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$MAKER, ...): ...'
                - pattern: 'def $F(..., $OBJECT: $LIBRARY.$A.$B.$MAKER, ...): ...'
            - metavariable-regex:
                metavariable: $LIBRARY
                regex: ^(?x)(huggingface_hub)$
            - metavariable-regex:
                metavariable: $MAKER
                regex: (HfApi)$
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(add_space_secret | comment_discussion | create_branch | create_discussion
            | create_pull_request | create_tag | delete_branch | delete_file | delete_files
            | delete_folder | delete_tag | merge_pull_request | metadata_update | move_repo
            | restart_space | super_squash_history | update_repo_settings)$
    - patterns:
      - pattern-inside:
          pattern-regex: (?sx)\A((.{60000}){3} | (?=.*?\b(?=\w\w)(celery)\b) (?=.*?\b(?=\w\w)(apply_async
            | delay)\b)).*
      - pattern-either:
        - pattern: celery.Task(...).$NAME(...)
        - pattern: celery.Task(...).s(...).$NAME(...)
        - pattern: celery.Task(...).s(...).set(...).$NAME(...)
        - pattern: celery.Task(...).set(...).$NAME(...)
        - pattern: celery.Task(...).si(...).$NAME(...)
        - pattern: celery.Task(...).si(...).set(...).$NAME(...)
        - pattern: celery.Task(...).signature(...).$NAME(...)
        - pattern: celery.Task(...).signature(...).set(...).$NAME(...)
      - metavariable-regex:
          metavariable: $NAME
          regex: ^(?x)(apply_async | delay)$
