# The language itself: loaders, invokers, and look-alikes that stay in the process.
writers:
  - receiver: builtins
    calls: {dynamic.exec: [exec, eval]}
  - receiver: "**"
    proof: {by: import, at: [0, name], package: [1, package]}
    calls: {dynamic.import: [import_module]}
  - receiver: "**"
    proof: {by: import, at: [0, name], members: [3, fromlist]}
    calls: {dynamic.import: [__import__]}
  - receiver: "**"
    calls: {dynamic.import: [exec_module]}
  - receiver: "{runpy,pkgutil,pydoc,django.utils.module_loading,werkzeug.utils}"
    proof: &by_name {by: import, at: [0, mod_name, name, path, dotted_path, import_name]}
    calls: {dynamic.import: [run_module, resolve_name, locate, import_string]}
  - receiver: runpy
    calls: {dynamic.exec: [run_path]}
  - receiver: "{importlib.machinery,importlib.util,zipimport}.**"
    calls: {dynamic.import: [load_module]}
  - receiver: importlib.metadata.**
    calls: {dynamic.import: [load]}
  - receiver: code{,.InteractiveInterpreter(),.InteractiveConsole()}
    calls: {dynamic.exec: [interact, runsource, runcode]}

invokers:
  - {path: "functools.{partial,partialmethod}", at: [0], passes: some}
  - {path: "**.{to_thread,run_in_threadpool,add_task,call_soon,
      call_soon_threadsafe,submit,start_soon}", at: [0, func, fn], passes: all}
  - {path: "{atexit,operator}.{register,call}", at: [0], passes: all}
  - {path: "{anyio,trio}.to_thread.run_sync", at: [0], passes: all}
  - {path: "**.{run_in_executor,call_later,call_at}", at: [1, func], passes: all}
  - {path: "**.{map,imap,imap_unordered}", at: [0, fn, func], passes: items}
  - {path: "**.{starmap,apply,apply_async,reduce,add_job,add_done_callback,on_commit,
      enqueue}", at: [0, func]}
  - {path: "**.{sync_to_async,async_to_sync}", at: [0, func], passes: some}
  - {path: "builtins.filter", at: [0]}
  - {path: "**.{Thread,Process,Timer}", at: [1, target, function]}

paths:
  tracked: [operator, "operator.{methodcaller,attrgetter}()", importlib, uvicorn, unittest.mock,
            django.urls, "{queue,multiprocessing}.**", asyncio.Queue(), sys]
  # Calls that give a module by name, and are a route to it but no effect.
  finds_module: ["sys.modules.{get,pop}"]
  # Calls that load what a string names: a module, an object in one, a file or code.
  names_code:
    - builtins.{exec,eval}
    - runpy.run_path
    - importlib.{util,machinery,metadata}.{spec_from_file_location,SourceFileLoader,EntryPoint}
    - uvicorn.run
    - django.urls.include
    - unittest.mock.patch
  harmless:
    - builtins.{str,bytes,int,float,bool,list,tuple,dict,set,frozenset,generator}().*
    - "{typing,collections.abc}.{Generator,AsyncGenerator,Coroutine}().send"
    - "{queue,asyncio,asyncio.queues,janus,gevent.queue,tornado.queues}.*Queue().*"
    - multiprocessing**.*Queue().*
    - multiprocessing**.Pipe()[].send
    - "{anyio,trio}.{create_memory_object_stream,open_memory_channel}()[].send"
    - "{unittest.mock,mock,pytest_mock}**.patch"
    - "{unittest.mock,mock}.*Mock()**"
    - "{numpy,scipy,torch,jax,cupy,tensorflow,matplotlib,tkinter,jinja2,cachetools}.**"
    - "{pandas,polars}**.{delete,put}"
    - "{re,ast,json,math,argparse,collections,jsonpatch,dictdiffer,semver,packaging}.**.
      {patch,delete,post,commit,put,stream}"
    - "{jsonpatch,dictdiffer}.patch"
    - logging.**.stream
  builtin: ["builtins.*", "builtins.*().*", "builtins.str().*().*"]
  # Builtins that reach outside the process or run other code.
  impure_builtin:
    - builtins.{open,exec,eval,__import__,getattr,setattr,map,filter,super,breakpoint}
  # Calls that read their arguments as data and never call them.
  reads_data:
    - builtins.{str,repr,print,format,len,int,float,bool,isinstance,issubclass,callable,
      hasattr,getattr,setattr,vars,dir,type,id,hash,min,max,sum,abs,round,sorted,list,tuple,set,range}
    - "{json,inspect,typing,importlib,importlib.resources,pkgutil}.*"
    - "**.{format,join,debug,info,warning,error,exception,wraps}"
    - "{unittest.mock,mock}.**"
  # Calls whose result is, or holds, what their first argument is.
  same_object:
    - "{contextlib,copy}.{closing,aclosing,nullcontext,copy,deepcopy}"
    - "**.{enter_context,enter_async_context,sync_to_async,async_to_sync}"
    - builtins.{list,tuple,set,frozenset,sorted,reversed,iter,staticmethod}
    - functools.{partial,partialmethod}
    - types.MappingProxyType
  # As a default, each stands for what its argument returns or yields.
  dependency: ["fastapi**.{Depends,Security}"]
  # The same, anywhere.
  getter: [builtins.property, functools.cached_property, werkzeug.local.LocalProxy]
  # Calls whose result is used as their first argument is, with other values in it.
  same_type:
    - "{dataclasses,copy}.replace"
    - "{attr,attrs}.evolve"
    - dependency_injector.providers.{Factory,Singleton,ThreadSafeSingleton}
  gives_item: [builtins.next, builtins.anext, "{random,secrets}.choice"]
  gives_module: ["**.import_module", builtins.__import__]
  gives_bases: [builtins.super]
  gives_dict: [builtins.dict]
  gives_manager: ["contextlib.{contextmanager,asynccontextmanager}"]
  # Given only a class, these give an instance of it.
  gives_instance: ["**.{resolve,get,aget,instance}"]
  cast: ["{typing,typing_extensions}.cast"]
  subtype: ["{typing,typing_extensions}.{NewType,TypeVar}"]
  field: ["{dataclasses,attr,attrs}.{field,ib}", "pydantic.{Field,PrivateAttr}"]
  # Annotations that say nothing about a value.
  vague_type:
    - "{typing,typing_extensions,collections.abc}.{Any,Callable,Final,ClassVar,TypeAlias}"
    - builtins.object
  # With a subscript, these are types even outside an annotation.
  generic:
    - "{typing,typing_extensions,collections.abc}.*"
    - builtins.{list,set,frozenset,tuple,dict,type}
  transparent_type:
    - "{typing,typing_extensions,collections.abc}.{Optional,Union,Final,ClassVar,Awaitable,
      ContextManager,AsyncContextManager,Required,NotRequired}"
    - "{contextlib,sqlalchemy.orm}.{AbstractContextManager,AbstractAsyncContextManager,Mapped}"
  collection_type:
    - builtins.{list,set,frozenset,tuple,dict}
    - contextvars.ContextVar
    - "**.{RunContext,RunContextWrapper,ToolContext,Runtime,ToolRuntime}"
    - "{typing,collections.abc,collections}.{List,Set,Tuple,Dict,Sequence,Iterable,Iterator,
      Generator,AsyncIterator,AsyncIterable,AsyncGenerator,Mapping,MutableMapping,
      Collection,deque,defaultdict}"
  empty_base:
    - "{typing,typing_extensions,abc,builtins}.{Generic,Protocol,ABC,object,NamedTuple}"
  command:
    - "{click,typer}**.{command,group,callback}"

words:
  # Besides the writers' own names, these make a function worth reading.
  telling: [__getattribute__, __getattr__, __dict__, globals, locals, vars, methodcaller,
            attrgetter, modules, find_spec]
  # Steps from an object to a receiver. Another file's object with one is followed.
  receiver_steps: [.cursor(), .session, .ws_connect(), .collection(), .reference(), .query(),
                   .getOrCreate(), .master_for()]
  # Namespaces that every module shares, and how the names end whose `.state` is one.
  shared_state: [flask.g, quart.g]
  state_holders: [app, application, request]
  lookups: [getattr, hasattr, getattr_static]
  # Writers' names that are also the names of data, such as a version's `patch`.
  nouns: [post, patch, commit, delete, produce, acknowledge]
  # The same, where data is by far the usual meaning.
  data_names: [request, _request, stream, transport, _transport, opener, _opener]
  # Parts of a variable's name that suggest that it holds a connection.
  connections:
    [client, session, http, conn, connection, db, database, cursor, api, requests, httpx,
     producer, consumer, tx, transaction]
  callback_keywords: [target, func, fn, function, callback, handler, action, sender, send]
