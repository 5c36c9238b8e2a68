# Drivers, ORMs, data frames and document stores.
writers:
  - receiver: "**"
    proof: {by: sql, at: &statement [0, sql, query, operation, statement, stmt, command]}
    calls:
      sql.unknown:
        [execute, _execute, exec_driver_sql, execute_sql, execute_insert,
         execute_fetchall, copy_expert]
  - receiver: "**"
    proof: {by: sql, at: *statement, always_writes: true}
    calls: {sql.unknown: [executemany, executescript, execute_many]}
  # Names too common to count alone: these count when an argument shows a write.
  - receiver: "**"
    proof: {by: sql_text, at: *statement}
    calls:
      sql.unknown:
        [fetch, fetchval, fetchrow, fetchmany, fetch_all, fetch_one, fetch_val,
         prepare, query, sql, scalar, scalars, raw, read_sql, read_sql_query,
         read_database, read_database_uri, aggregate]
  - receiver: "**"
    proof: {by: sql, at: [1, sql], always_writes: true}
    calls: {sql.unknown: [execute_batch, execute_values]}
  - receiver: "**"
    calls:
      sql.commit: [commit, tpc_commit]
      sql.call: [callproc]
      sql.insert: [copy_records_to_table, copy_to_table]
      sql.ddl:
        [create_all, drop_all, create_tables, drop_tables, create_index,
         create_indexes, drop_index, drop_indexes, drop_collection, drop_database,
         create_collection]
      db.insert:
        [insert_one, insert_many, bulk_create, abulk_create, bulk_insert_mappings,
         add_all, insertInto, insert_into, insert_rows, insert_rows_json]
      db.update:
        [update_one, update_many, replace_one, find_one_and_update,
         find_one_and_replace, bulk_update, abulk_update, bulk_update_mappings]
      db.delete:
        [delete_one, delete_many, find_one_and_delete, delete_instance, delete_by_id,
         adelete, flushdb, flushall, hdel]
      db.write:
        [upsert, load_table_from_dataframe, load_table_from_file, load_table_from_json,
         load_table_from_uri, update_by_query, delete_by_query, to_sql, to_gbq, write_database, write_delta, write_iceberg, write_pandas,
         saveAsTable, bulk_write, bulk_save_objects, update_or_create,
         aupdate_or_create, aget_or_create, asave, hset, hmset, hsetnx, hincrby, setex,
         setnx, mset, lpush, rpush, sadd, zadd, xadd]

  - receiver: "{psycopg2,psycopg,psycopg_pool}.**"
    calls: {sql.insert: [copy_from, write_row], db.write: [lobject]}
  - receiver: "{psycopg,psycopg_pool}.**{cursor,Cursor}()"
    proof: {by: sql, at: *statement}
    calls: {sql.unknown: [copy, stream]}
  - receiver: asyncpg.**
    proof: {by: sql, at: *statement}
    calls:
      sql.unknown: [fetch, fetchval, fetchrow, fetchmany, prepare, cursor, copy_from_query]
  - receiver: "{sqlite3,aiosqlite}.{connect,Connection}()"
    calls: {db.write: [backup, blobopen, deserialize], dynamic.exec: [load_extension]}
  - receiver: pymysql.**{connect,Connection}()
    proof: {by: sql, at: *statement}
    calls: {sql.unknown: [query]}
  - receiver: duckdb{,.connect(),.DuckDBPyConnection()}{,.cursor()}
    proof: {by: sql, at: *statement}
    calls: {sql.unknown: [sql, query, from_query]}
  - receiver: duckdb{,.connect(),.DuckDBPyConnection()}{,.cursor()}
    calls: {db.insert: [append], db.write: [checkpoint]}
  - receiver: duckdb**.{sql,query,table,from_df,read_csv,read_parquet,filter,DuckDBPyRelation}()
    calls:
      db.insert: [insert]
      db.update: [update]
      sql.ddl: [create, to_table, create_view, to_view]

  - receiver: &session "{sqlalchemy,sqlmodel,flask_sqlalchemy}.**{Session(),sessionmaker()(),
      sessionmaker[](),sessionmaker().begin(),scoped_session(),scoped_session()(),
      object_session(),.session}"
    calls: {db.insert: [add], db.delete: [delete, delete_all], db.write: [merge, merge_all, flush]}
  - receiver: *session
    proof: {by: sql, at: *statement}
    calls: {sql.unknown: [exec, scalar, scalars, stream, stream_scalars]}
  - receiver: "{sqlalchemy,sqlmodel,flask_sqlalchemy}.**{.query,.query(),.Query()}{,**.filter(),**.filter_by(),**.where()}"
    calls: {db.update: [update], db.delete: [delete]}
  - receiver: "**.query(){,**.filter(),**.filter_by()}"
    calls: {db.update: [update], db.delete: [delete]}
  - receiver: sqlalchemy.**{Table,Index,Sequence}()
    calls: {sql.ddl: [create, drop]}
  - receiver: alembic.op
    calls:
      db.insert: [bulk_insert]
      sql.ddl:
        [create_table, drop_table, rename_table, add_column, drop_column, alter_column,
         batch_alter_table, create_foreign_key, create_unique_constraint,
         drop_constraint]

  - receiver: &queryset "**.{objects,_default_manager,get_queryset()}{,**.all(),**.filter(),
      **.exclude(),**.using(),**.select_for_update(),**.annotate(),**.order_by(),**.select_related()}"
    calls: &manager_calls
      db.insert: [create, acreate, create_user, create_superuser]
      db.update: [update, aupdate]
      db.delete: [delete]
      db.write: [get_or_create]
  - receiver: django.db.models**.{QuerySet,Manager}**
    calls: *manager_calls
  - receiver: "**.get_queryset()**{(),[]}"
    calls: {db.write: [save], db.delete: [delete]}
  - receiver: "**.{objects,_default_manager}**{(),[]}"
    calls: &model_calls {db.write: [save, save_m2m], db.delete: [delete]}
  - receiver: "{django.{db,forms,contrib,shortcuts,core.files},rest_framework.serializers,
      mongoengine}**"
    calls: *model_calls
  - receiver: django.{db.models,contrib,shortcuts}.**{(),[]}.*
    calls: &relation_calls
      db.insert: [add, aadd, create]
      db.delete: [remove, aremove, clear, aclear]
      db.write: [set, aset]
  - receiver: "**.objects**.{get,first,last,create}().*"
    calls: *relation_calls
  - receiver: django.db.models**.ManyToManyField()
    calls: *relation_calls
  - receiver: django.core.cache.{cache,caches[],backends.*.*Cache(),BaseCache()}
    calls:
      db.delete: [delete, adelete, delete_many, adelete_many, clear, aclear]
      db.write:
        [set, aset, add, aadd, set_many, aset_many, get_or_set, aget_or_set, incr, aincr,
         decr, adecr, touch, atouch]
  - receiver: django.db.migrations
    calls: {sql.unknown: [RunSQL]}

  - receiver: "{peewee,playhouse}.**{Model,Model(),.get(),.get_by_id(),.get_or_none(),.first(),
      .create(),[]}"
    calls:
      db.insert: [create, insert, insert_from]
      db.update: [update, set_by_id]
      db.delete: [delete, truncate_table]
      db.write: [save, replace, replace_many, get_or_create]
      sql.ddl: [create_table, drop_table]

  - receiver: "**.{write,writeStream,writeTo()}**"
    calls:
      db.write:
        [save, jdbc, parquet, orc, csv, json, text, toTable, start, append, overwrite,
         overwritePartitions, create, replace, createOrReplace]
  - receiver: pyspark.**{SparkSession,getOrCreate,getActiveSession}()
    proof: {by: sql, at: [0, sqlQuery]}
    calls: {sql.unknown: [sql]}
  - receiver: "**.{udf,sproc}"
    calls: {sql.ddl: [register]}

  - receiver: "{elasticsearch,opensearchpy}**{Elasticsearch(),OpenSearch(),.indices,.helpers}"
    calls: {db.write: [index, create, update, bulk, reindex, streaming_bulk], db.delete: [delete]}
  - receiver: "{google.cloud.firestore*,firebase_admin}**{document,collection,batch,transaction,reference,child}()"
    calls: {db.write: [set, create, update, add, push], db.delete: [delete]}
  - receiver: "{pymongo,motor,flask_pymongo}.**"
    calls: {db.write: [command, rename], sql.ddl: [drop]}
  - receiver: "{redis,valkey,aioredis,django_redis,flask_redis}.**{Redis,FlaskRedis,RedisCluster,
      Valkey,Pipeline,from_url,pipeline,master_for,json,get_redis_connection}()"
    calls:
      db.delete:
        [delete, unlink, getdel, lpop, rpop, blpop, brpop, lrem, ltrim, spop, srem, zrem,
         zpopmin, zpopmax, zremrangebyscore, zremrangebyrank, xdel, xtrim]
      db.write:
        [set, psetex, msetnx, getset, getex, setbit, setrange, append, incr, incrby,
         incrbyfloat, decr, decrby, hincrbyfloat, expire, expireat, pexpire, persist,
         rename, renamenx, move, copy, restore, lset, linsert, lmove, rpoplpush, smove,
         zincrby, pfadd, geoadd, xack, eval, evalsha, fcall, execute_command, execute,
         config_set]
      broker.publish: [publish, spublish]

implied:
  # A file's `save` takes a path; a model's or a form's takes no positional argument.
  # Nor does a model's `delete`, where an HTTP client's takes a URL.
  - {library: "django**", path: "**.{save,save_m2m,delete}", keywords_only: true,
     receiver: django.db.models.Model()}
  - {library: "django**", path: "**.*{s,_set,manager}.{create,get_or_create}",
     keywords_only: true, receiver: django.db.models.Manager()}
  - {library: "**.models", path: "**.{save,create}", keywords_only: true, is_own: true,
     receiver: django.db.models.Manager()}
  - {library: "sqlalchemy**", path: "**.{session,*_session,db}.{add,merge,flush}",
     receiver: sqlalchemy.orm.Session()}

paths:
  # What a manager gives is a model's instance or query, whatever the model is.
  record: ["**.{objects,_default_manager}.**{(),[]}"]
  # Calls that write nothing when they are given `commit=False`.
  takes_commit: ["django**.save"]
  # Calls that stand for the text that they are given.
  same_text:
    - "{sqlalchemy,sqlmodel}**.text"
    - "{psycopg,psycopg2}.sql.SQL"
    - textwrap.dedent
    - inspect.cleandoc
    - builtins.str
    - sys.intern
  sql_function: ["{sqlalchemy,sqlmodel}**.func**"]
  sql_fragment: ["{sqlalchemy,sqlmodel}**.{text,literal_column}"]
  sql_builder_locks: ["{sqlalchemy,sqlmodel}**.{with_for_update,add_cte,from_statement}()**"]
  sql_builder_reads: ["{sqlalchemy,sqlmodel}**.{select,union,union_all,exists,Select}()**"]
  sql_builder_inserts: ["{sqlalchemy,sqlmodel}**.insert()**"]
  sql_builder_updates: ["{sqlalchemy,sqlmodel}**.update()**"]
  sql_builder_deletes: ["{sqlalchemy,sqlmodel}**.delete()**"]
  harmless:
    # These build a statement; running it is the effect.
    - "{sqlalchemy,sqlalchemy.sql,sqlalchemy.sql.expression,sqlmodel}.delete"
    - peewee.**.select()**.execute
    # A view's inbound handlers, and signals, whose receivers are checked where they are.
    - "{django.views,django.contrib.*.views,rest_framework}.**.{post,put,patch}"
    - django.{dispatch**.Signal(),db.models.signals.*}.send

words:
  # Where projects tend to keep their models and sessions.
  store_modules: [models, db, database, extensions]
  # Functions that sqlglot does not model and that only read.
  sql_reads:
    [bm25, changes, char, current_setting, date, datetime, format_type, glob, hex,
     highlight, iif, instr, json, json_agg, json_array, json_array_elements,
     json_array_length, json_build_array, json_build_object, json_each,
     json_group_array, json_group_object, json_tree, json_type, json_valid, jsonb_agg,
     jsonb_array_elements, jsonb_array_elements_text, jsonb_array_length,
     jsonb_build_array, jsonb_build_object, jsonb_each, jsonb_typeof, julianday,
     last_insert_id, last_insert_rowid, now, age, cardinality, octet_length,
     pg_backend_pid, pg_database_size, pg_relation_size, pg_total_relation_size,
     pg_table_is_visible, plainto_tsquery, pragma_table_info, printf, quote,
     row_to_json, similarity, snippet, sqlite_version, strftime, time, to_json, to_jsonb,
     to_regclass, to_tsquery, to_tsvector, total, ts_rank, typeof, unixepoch, version,
     websearch_to_tsquery, curdate, date_format, database, read_csv_auto, read_parquet]
  # PRAGMAs that only report, whatever they are given.
  pragma_reports:
    [collation_list, compile_options, database_list, foreign_key_check,
     foreign_key_list, freelist_count, function_list, index_info, index_list,
     index_xinfo, integrity_check, page_count, quick_check, table_info, table_list,
     table_xinfo, data_version]
  # PRAGMAs that report when they are given nothing.
  pragma_settings:
    [application_id, auto_vacuum, busy_timeout, cache_size, encoding, foreign_keys,
     journal_mode, page_size, query_only, schema_version, synchronous, user_version]
