# Subprocesses, sockets, mail, brokers and object stores.
writers:
  - receiver: "**"
    calls:
      process.run: [create_subprocess_exec, create_subprocess_shell, Popen, exec_command]
      socket.send: [sendall, sendto, sendmsg, sendfile, sock_sendall]
      mail.send: [sendmail, send_mail, send_mass_mail, send_email, send_raw_email]
      broker.publish:
        [produce, send_and_wait, send_async, basic_publish, acknowledge,
         acknowledge_cumulative, negative_acknowledge, commit_transaction,
         send_message_batch, publish_batch, put_record, put_records, create_topics,
         delete_topics, send_task]
      store.write:
        [put_object, delete_object, delete_objects, copy_object, upload_file,
         upload_fileobj, upload_part, upload_folder, upload_large_folder, create_bucket,
         delete_bucket, put_item, update_item, delete_item, batch_write_item,
         transact_write_items, create_repo, delete_repo, create_commit, push_to_hub,
         upload_blob, delete_blob, upload_from_string, upload_from_file,
         upload_from_filename, pipe_file, put_file, rm_file]

  - receiver: subprocess
    calls:
      process.run: [run, call, check_call, check_output, getoutput, getstatusoutput]
  - receiver: os
    calls:
      process.run:
        [system, popen, startfile, execl, execle, execlp, execlpe, execv, execve, execvp,
         execvpe, spawnl, spawnle, spawnlp, spawnlpe, spawnv, spawnve, spawnvp, spawnvpe,
         posix_spawn, posix_spawnp]
  - receiver: pty
    calls: {process.run: [spawn]}
  - receiver: "{socket,ssl}.**()"
    calls: {socket.send: [send, write]}
  - receiver: asyncio
    calls: {socket.send: [open_connection, open_unix_connection]}
  - receiver: "{smtplib,aiosmtplib}**"
    calls: {mail.send: [send, send_message, data]}
  - receiver: django.core.mail**
    calls: {mail.send: [send, send_messages, mail_admins, mail_managers]}
  - receiver: ftplib.**()
    calls: {store.write: [storbinary, storlines, rename, mkd, rmd, delete]}

  - receiver: "{kafka,aiokafka,confluent_kafka,pulsar}.**"
    calls: {broker.publish: [send, send_batch, commit, commit_async, unsubscribe]}

  - receiver: "{boto3,botocore,aioboto3,aiobotocore,mypy_boto3_*,types_boto3_*,
      types_aiobotocore_*}.**()"
    calls:
      broker.publish: [publish, send_message, delete_message, put_events]
      store.write:
        [put, delete, copy, copy_from, batch_writer, invoke, start_execution,
         create_multipart_upload, complete_multipart_upload, put_object_acl,
         put_object_tagging, put_bucket_policy, put_bucket_acl, put_parameter,
         put_secret_value, put_metric_data, put_log_events, create_secret, update_secret,
         delete_secret, create_table, delete_table, execute_statement,
         start_fhir_import_job, start_fhir_export_job]
  - receiver: &filesystem "{fsspec,s3fs,gcsfs,adlfs,huggingface_hub}**{.filesystem(),FileSystem(),.url_to_fs()[]}"
    calls:
      store.write:
        [put, upload, pipe, write_bytes, write_text, rm, delete, rmdir, mv, move, rename,
         cp, copy, cp_file, touch, mkdir, makedirs, mkdirs]
  - receiver: *filesystem
    proof: &open_mode {by: mode, at: [1, mode], reads_by_default: true}
    calls: {store.write: [open]}
  - receiver: "{fsspec,fsspec.core,smart_open}"
    proof: *open_mode
    calls: {store.write: [open, open_files]}
  - receiver: huggingface_hub{,.hf_api,**.HfApi()}
    calls:
      store.write:
        [delete_file, delete_files, delete_folder, move_repo, update_repo_settings,
         create_branch, delete_branch, create_tag, delete_tag, create_discussion,
         create_pull_request, comment_discussion, merge_pull_request, metadata_update,
         super_squash_history, add_space_secret, restart_space]
  - receiver: "celery.Task(){,.s(),.si(),.signature()}{,.set()}"
    calls: {broker.publish: [delay, apply_async]}

decorators:
  shared_task: celery.Task()
  task: celery.Task()

implied:
  # For tasks whose definition is not in the project.
  - {library: "celery**", path: "**.{delay,apply_async}", receiver: celery.Task()}
  - {library: "**.tasks", path: "**.{delay,apply_async}", is_own: true, receiver: celery.Task()}
